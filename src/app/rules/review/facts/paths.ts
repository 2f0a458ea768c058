import type { Step } from '../../../model/flows/flow.ts';
import { reachedFrom, successorsOf, type Vertex } from '../../../model/flows/graph.ts';
import type { FlowFacts } from './flow.ts';

export const isEnabled = (step: Step): boolean => step.kind !== 'activity' || !step.disabled;

/** The steps that run from here on, whatever the data, up to and including the first decision. Loops are not entered. */
export function certainlyFrom(start: Vertex | undefined): Step[] {
  const passed = new Set<Vertex>();
  for (let vertex = start; vertex && !passed.has(vertex); vertex = vertex.exits[0]?.to) {
    passed.add(vertex);
    if (vertex.step.kind === 'decision' || vertex.step.kind === 'type decision') break;
  }
  return [...passed].map(({ step }) => step).filter(isEnabled);
}

export function certainlyAfter(step: Step, flow: FlowFacts): Step[] {
  return certainlyFrom(flow.vertexOf(step)?.exits[0]?.to).filter((each) => each !== step);
}

/** The steps that can run after this one, for some data. */
export function possiblyAfter(step: Step, flow: FlowFacts): Step[] {
  const vertex = flow.vertexOf(step);
  return vertex ? [...reachedFrom(successorsOf(vertex))].map((each) => each.step).filter(isEnabled) : [];
}
