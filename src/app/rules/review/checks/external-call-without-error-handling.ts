import type { Element } from '../../../model/elements.ts';
import { catchesErrors, type Step } from '../../../model/flows/flow.ts';
import { isFlow } from '../../../model/kinds.ts';
import type { Problem } from '../../rule.ts';
import { isExternalCall } from '../facts/actions.ts';
import type { FlowFacts } from '../facts/flow.ts';
import { callers } from '../facts/loops.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

const isGuarded = (step: Step, flow: FlowFacts): boolean => [step, ...flow.loopsAround(step)].some(catchesErrors);

export const externalCallWithoutErrorHandling: ReviewRule = {
  id: 'external-call-without-error-handling',
  category: 'correctness',
  severity: 'warning',
  title: 'An external call has no error handling',
  why: 'When the other system is down or refuses, everything is rolled back and the user gets a message that explains nothing.',
  fix: 'Give the call, or the call of a sub-microflow around it, a custom error handler that logs the response and tells the user or the caller.',
  practice: 'error-handling-on-external-calls',
  page: 'refguide/error-handling-in-microflows',
  kinds: ['microflow'],

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);

    const bare = flow.activities.filter((activity) => isExternalCall(activity) && !isGuarded(activity, flow));
    if (bare.length === 0 || isCaughtAbove(element, inspection)) return [];
    return bare.map((activity) =>
      flow.problem(activity, 'has no error handler, and its error is not always caught by a caller.'),
    );
  },
};

/** Whether every way up from a flow passes an error handler before it reaches a place where the app starts it. */
function isCaughtAbove(flow: Element, inspection: Inspection): boolean {
  const exposed = new Set([flow]);
  for (const each of exposed) {
    const calls = inspection.once(callers).get(each) ?? [];
    const isStartedOtherwise = inspection.graph.to(each).some(({ from }) => !from.excluded && !isFlow(from.kind));
    if (isStartedOtherwise || calls.every(({ caller }) => caller === each)) return false;
    for (const { step, caller } of calls) if (!isGuarded(step, inspection.flow(caller))) exposed.add(caller);
  }
  return true;
}
