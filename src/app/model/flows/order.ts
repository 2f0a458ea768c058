import { compareText } from '../../../platform/text.ts';
import type { Call } from '../values.ts';
import type { Edge, Flow, Step } from './flow.ts';

/** The flow with everything whose stored order means nothing sorted by content, so that two saves of it read the same. */
export function inCanonicalOrder(flow: Flow): Flow {
  const steps = sortedBy(flow.steps.map(withSortedArguments), keyOfStep);
  const ranks = new Map(steps.map(({ id }, rank) => [id, String(rank).padStart(9)]));
  const keyOfEdge = ({ cases, from, to }: Edge): string =>
    [cases.toSorted(), ...[ranks.get(from.id), ranks.get(to.id)].sort()].join('\0');
  return {
    ...flow,
    parameters: sortedBy(flow.parameters, ({ name }) => name),
    steps,
    edges: sortedBy(flow.edges, keyOfEdge),
  };
}

/** The place on the canvas only settles the order of steps that say the same. */
function keyOfStep({ id: _id, loopId: _loopId, size: _size, position, ...content }: Step): string {
  return JSON.stringify([content, position]);
}

function withSortedArguments(step: Step): Step {
  const sorted = (call: Call): Call => ({ ...call, arguments: sortedBy(call.arguments, ({ parameter }) => parameter) });
  if (step.kind === 'decision' && step.rule) return { ...step, rule: sorted(step.rule) };
  if (step.kind !== 'activity' || !('call' in step.action)) return step;
  return { ...step, action: { ...step.action, call: sorted(step.action.call) } };
}

function sortedBy<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ item }) => item);
}
