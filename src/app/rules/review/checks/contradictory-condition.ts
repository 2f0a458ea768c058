import { groupBy } from '../../../../platform/groups.ts';
import { brief } from '../../../../platform/text.ts';
import { treeOf } from '../../../language/reading.ts';
import { print } from '../../../language/syntax/print.ts';
import { type Node, nodesOf, operandsOf } from '../../../language/syntax/tree.ts';
import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import type { Problem } from '../../rule.ts';
import { comparisonOf } from '../facts/conditions.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const contradictoryCondition: ReviewRule = {
  id: 'contradictory-condition',
  category: 'correctness',
  severity: 'warning',
  title: 'A condition is always true or always false',
  why: 'A value cannot equal two different things, so `and` and `or` were mixed up.',
  fix: 'Swap `and` and `or`.',
  practice: 'trace-every-path',
  page: 'refguide/boolean-expressions',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    return flow.expressions
      .filter(({ source }) => source.indexOf('=') < source.lastIndexOf('='))
      .flatMap(({ step, source }) =>
        nodesOf(treeOf(source)).flatMap((node) => {
          const fault = contradictionIn(node);
          return fault ? flow.problem(step, fault) : [];
        }),
      );
  },
};

function contradictionIn(node: Node): string | undefined {
  const joint = node.kind === 'operation' ? node.rest[0]?.operator.text : undefined;
  if (node.kind !== 'operation' || (joint !== 'and' && joint !== 'or')) return undefined;
  const operator = joint === 'and' ? '=' : '!=';
  const tests = operandsOf(node).flatMap((operand) => {
    const test = comparisonOf(operand);
    return test?.operator === operator && isFixed(test.right)
      ? { subject: textOf(test.left), value: textOf(test.right) }
      : [];
  });
  for (const [subject, alike] of groupBy(tests, (test) => test.subject)) {
    const [first, second] = new Set(alike.map(({ value }) => value));
    if (second === undefined) continue;
    return `tests \`${subject} ${operator} ${first} ${joint} ${subject} ${operator} ${second}\`, which is always ${joint === 'or'}.`;
  }
  return undefined;
}

const textOf = (node: Node): string => brief(print(node, 'expression'), 200);

/** A literal or an enumeration value. Decimals are left out, since 1 and 1.0 are equal. */
function isFixed(node: Node): boolean {
  if (node.kind === 'path') return !node.variable;
  if (node.kind === 'number') return !node.value.includes('.');
  return node.kind === 'string' || node.kind === 'empty' || node.kind === 'boolean';
}
