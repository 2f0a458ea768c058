import { treeOf } from '../../../language/reading.ts';
import { type Node, nodesOf, operandsOf } from '../../../language/syntax/tree.ts';
import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import type { Problem } from '../../rule.ts';
import { emptyWhen, needs } from '../facts/conditions.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const lateEmptyCheck: ReviewRule = {
  id: 'late-empty-check',
  category: 'correctness',
  severity: 'warning',
  title: 'A value is checked for empty after it is used',
  why: 'A condition is worked out from left to right, so an empty value raises an error before the check is reached.',
  fix: 'Put the check for empty first.',
  practice: 'check-for-empty',
  page: 'refguide/special-checks',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    return flow.expressions
      .filter(({ source }) => source.includes('empty'))
      .flatMap(({ source, step }) =>
        nodesOf(treeOf(source))
          .flatMap(checkedTooLate)
          .map((value) => flow.problem(step, `uses ${value} before it checks that for empty.`)),
      );
  },
};

/** The values whose first check in a chain of `and` or `or` comes after a part that needs them. */
function checkedTooLate(node: Node): string[] {
  const operator = node.kind === 'operation' && node.rest[0]?.operator.text;
  if (node.kind !== 'operation' || (operator !== 'and' && operator !== 'or')) return [];
  const parts = operandsOf(node);
  // A guard ends the chain when its value is empty: by false in an `and`, and by true in an `or`.
  const guarded = parts.map((part) => emptyWhen(part, operator === 'or'));
  return [...new Set(guarded.flat())].filter((value) => {
    const firstCheck = guarded.findIndex((values) => values.includes(value));
    return parts.slice(0, firstCheck).some((part) => needs(part, value));
  });
}
