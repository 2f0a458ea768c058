import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { catchesErrors, endsPath, type Step } from '../../../model/flows/flow.ts';
import { reachedFrom, type Vertex } from '../../../model/flows/graph.ts';
import { isUnitTest } from '../../../model/kinds.ts';
import type { Problem } from '../../rule.ts';
import type { FlowFacts } from '../facts/flow.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const swallowedError: ReviewRule = {
  id: 'swallowed-error',
  category: 'correctness',
  severity: 'warning',
  title: 'An error is swallowed',
  why: 'The flow goes on as if nothing had happened, and neither the user nor the caller learns of the failure.',
  fix: 'Use a custom error handler that logs $latestError, then raises the error again or reports the failure.',
  practice: 'do-not-swallow-errors',
  page: 'refguide/error-handling-in-microflows',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    // A unit test catches the error that it expects.
    if (isUnitTest(element)) return [];
    const flow = inspection.flow(element);
    const handled = [...flow.activities, ...flow.loops].filter(catchesErrors);
    // Only a handler can read $latestError, so the one handler does, even if that is after the loop around it.
    if (handled.length === 1 && flow.usesOf('latestError').length > 0) return [];
    return handled.flatMap((step) => {
      const vertex = flow.vertexOf(step);
      const ignores = step.errorHandling === 'continue';
      if (!vertex || !(ignores || hasEmptyHandler(vertex))) return [];
      const next = vertex.onError ?? vertex.exits[0]?.to;
      if (next && looksAtOutcome(next, step, flow)) return [];
      return flow.problem(
        step,
        ignores ? 'is set to continue after an error.' : 'has an error handler that does nothing.',
      );
    });
  },
};

/** One that joins the normal path at once, or ends without a result that could tell of the failure. */
function hasEmptyHandler({ onError, exits }: Vertex): boolean {
  if (!onError || onError.step.kind === 'raise error') return false;
  if (exits.some(({ to }) => to === onError)) return true;
  return onError.step.kind === 'end' ? onError.step.value.trim() === '' : endsPath(onError.step);
}

/** Whether a later step reads the error, or decides by the result that the failed activity did not give. */
function looksAtOutcome(next: Vertex, failed: Step, flow: FlowFacts): boolean {
  const ofResult = failed.kind === 'activity' ? flow.usesOf(failed.result) : [];
  const uses = [
    ...['latestError', 'latestHttpResponse', 'latestSoapFault'].flatMap((variable) => flow.usesOf(variable)),
    ...ofResult.filter(({ step }) => step.kind === 'decision' && !step.rule),
  ];
  const later = new Set([...reachedFrom([next])].map(({ step }) => step));
  return uses.some(({ step }) => [step, ...flow.loopsAround(step)].some((each) => later.has(each)));
}
