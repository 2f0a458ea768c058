import type { Element } from '../../../model/elements.ts';
import type { Activity, Step } from '../../../model/flows/flow.ts';
import { reachedFrom, type Vertex } from '../../../model/flows/graph.ts';
import { isUnitTest } from '../../../model/kinds.ts';
import type { Problem } from '../../rule.ts';
import { commits, staysInMemory } from '../facts/actions.ts';
import type { FlowFacts } from '../facts/flow.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const commitLostToRollback: ReviewRule = {
  id: 'commit-lost-to-rollback',
  category: 'correctness',
  severity: 'warning',
  title: 'A flow goes on after a rollback has undone its commits',
  why: 'Error handling with rollback undoes all that the transaction did before, yet the flow carries on as if that were stored.',
  fix: 'Use Custom without rollback, on a call to a sub-microflow that holds the risky part. Or end the handler with an error event.',
  practice: 'do-not-swallow-errors',
  page: 'refguide/error-handling-in-microflows',
  kinds: ['microflow'],

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    const stores = flow.activities.filter((each) => commits(each) && !staysInMemory(each, flow, inspection.app));
    // These two actions of Community Commons put the earlier commits out of a rollback's reach.
    const splitsTransaction = flow.ofKind('call java').some(({ action }) => /Transaction$/i.test(action.call.target));
    if (stores.length === 0 || splitsTransaction || isUnitTest(element)) return [];
    return [...flow.activities, ...flow.loops].flatMap((step) => {
      if (step.errorHandling !== 'custom with rollback' || !carriesOn(step, flow)) return [];
      const lost = stores.find((store) => runsBefore(store, step, flow));
      return lost
        ? flow.problem(step, `rolls back \`${flow.label(lost)}\` after an error, and the flow carries on.`)
        : [];
    });
  },
};

/** Whether the handler goes on to the next item of a loop, or joins the normal path before that path's last activity. */
function carriesOn(step: Step, flow: FlowFacts): boolean {
  const vertex = flow.vertexOf(step);
  if (!vertex?.onError) return false;
  const handler = [...reachedFrom([vertex.onError])];
  if (step.loopId)
    return handler.some(
      ({ step: { kind }, exits }) => exits.length === 0 && kind !== 'raise error' && kind !== 'break',
    );
  const usual = reachedFrom(vertex.exits.map(({ to }) => to));
  return handler.some((each) => usual.has(each) && each.step.kind !== 'raise error' && !onlyEnds(each, vertex));
}

/** A handler with activities of its own that shares just the end event has dealt with the error. */
function onlyEnds({ step }: Vertex, { onError }: Vertex): boolean {
  return step.kind === 'end' && onError?.step !== step;
}

/** In a loop, a commit for an earlier item counts too, unless it is part of handling the error. */
function runsBefore(store: Activity, step: Step, flow: FlowFacts): boolean {
  if (flow.runsOnlyOnError(store)) return false;
  const [ofStore, ofStep] = [store, step].map((each) => [each, ...flow.loopsAround(each)].at(-1));
  if (ofStore === ofStep) return step.loopId !== '';
  const start = ofStore && flow.vertexOf(ofStore);
  return [...reachedFrom(start ? [start] : [])].some((vertex) => vertex.step === ofStep);
}
