import type { Element } from '../../../model/elements.ts';
import { resultOf, type Step } from '../../../model/flow.ts';
import { isUnitTest } from '../../../model/kinds.ts';
import type { ModelNode } from '../../../mpr/node.ts';
import { catchesErrors, type FlowFacts, reachedFrom } from '../facts/flow.ts';
import type { Inspection } from '../inspection.ts';
import { FLOWS, type Problem, type Rule } from '../rule.ts';

export const swallowedError: Rule = {
  id: 'swallowed-error',
  category: 'correctness',
  severity: 'warning',
  title: 'An error is swallowed',
  why: 'The flow goes on as if nothing had happened, and neither the user nor the caller learns of the failure.',
  fix: 'Use a custom error handler that logs $latestError, then raises the error again or reports the failure.',
  practice: 'do-not-swallow-errors',
  page: 'refguide/error-handling-in-microflows',
  kinds: FLOWS,

  check(element: Element, inspection: Inspection): Problem[] {
    // A unit test catches the error that it expects.
    if (isUnitTest(element)) return [];
    const flow = inspection.flow(element);

    const handled = [...flow.activities.map(({ node }) => node), ...flow.loops].filter(catchesErrors);
    // Only a handler can read $latestError, which settles the usual case without the flow's graph.
    if (handled.length === 1 && flow.usesOf('latestError').length > 0) return [];
    return handled.flatMap((node) => {
      const step = flow.steps.get(node.id);
      if (!step) return [];
      const ignores = (node.child('Action') ?? node).string('ErrorHandlingType') === 'Continue';
      if (!ignores && !isEmptyHandler(step)) return [];
      const next = step.onError ?? step.exits[0]?.to;
      if (next && looksAtOutcome(next, node, flow)) return [];
      return flow.problem(
        node,
        ignores ? 'is set to continue after an error.' : 'has an error handler that does nothing.',
      );
    });
  },
};

/** One that joins the normal path at once, or ends without a result that could tell of the failure. */
function isEmptyHandler({ onError, exits }: Step): boolean {
  if (!onError || onError.type === 'ErrorEvent') return false;
  if (exits.some(({ to }) => to === onError)) return true;
  return onError.type.endsWith('Event') && onError.node.string('ReturnValue').trim() === '';
}

/** Whether a later step reads the error, or decides by the result that the failed activity did not give. */
function looksAtOutcome(next: Step, failed: ModelNode, flow: FlowFacts): boolean {
  const result = resultOf(failed.child('Action') ?? failed);
  const uses = [
    ...['latestError', 'latestHttpResponse', 'latestSoapFault'].flatMap((variable) => flow.usesOf(variable)),
    ...flow.usesOf(result).filter(({ node }) => node.shortType === 'ExpressionSplitCondition'),
  ];
  const later = [...reachedFrom([next])];
  return uses.some((use) => later.some((step) => use.node.closest((around) => around.is(step.node))));
}
