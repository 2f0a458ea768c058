import type { Comparison } from '../../../language/reading.ts';
import { COMPARISONS } from '../../../language/syntax/operators.ts';
import { print } from '../../../language/syntax/print.ts';
import { type Node, nodesOf, operandsOf, ungrouped } from '../../../language/syntax/tree.ts';

const FAILS_ON_EMPTY = ['<', '<=', '>', '>=', '-', '*', 'div', ':', 'mod'];

/** The comparison that a node is as a whole, if it is one. */
export function comparisonOf(grouped: Node): Comparison | undefined {
  const node = ungrouped(grouped);
  const [only, more] = node.kind === 'operation' ? node.rest : [];
  if (node.kind !== 'operation' || !only || more || !COMPARISONS.includes(only.operator.text)) return undefined;
  return { left: ungrouped(node.first), operator: only.operator.text, right: ungrouped(only.operand) };
}

/** The variables and members that must be empty for a condition to have this outcome. */
export function emptyWhen(condition: Node, outcome: boolean): string[] {
  const node = ungrouped(condition);
  if (node.kind === 'call' && node.name.text === 'not')
    return node.arguments.flatMap((each) => emptyWhen(each, !outcome));
  if (node.kind === 'operation' && node.rest[0]?.operator.text === (outcome ? 'and' : 'or'))
    return operandsOf(node).flatMap((operand) => emptyWhen(operand, outcome));
  const test = comparisonOf(node);
  const isEmpty = test?.operator === (outcome ? '=' : '!=') && test.right.kind === 'empty' && test.left.kind === 'path';
  return isEmpty ? [print(test.left, 'expression')] : [];
}

/** Whether an expression has a `+` anywhere. */
export function adds(tree: Node): boolean {
  return nodesOf(tree).some(
    (node) => node.kind === 'operation' && node.rest.some(({ operator }) => operator.text === '+'),
  );
}

/** Whether an expression fails without the value. Only the part that is always worked out counts. */
export function needs(grouped: Node, value: string): boolean {
  const node = ungrouped(grouped);
  if (node.kind === 'call') return node.arguments.some((each) => needs(each, value));
  if (node.kind !== 'operation') return false;
  const operator = node.rest[0]?.operator.text ?? '';
  if (operator === 'and' || operator === 'or') return needs(node.first, value);
  const isValue = (operand: Node): boolean => `${print(ungrouped(operand), 'expression')}/`.startsWith(`${value}/`);
  return operandsOf(node).some(
    (operand) => (FAILS_ON_EMPTY.includes(operator) && isValue(operand)) || needs(operand, value),
  );
}
