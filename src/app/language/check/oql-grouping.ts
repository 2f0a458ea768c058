import { lastPart } from '../../../platform/text.ts';
import { childrenOf, type Node, type Select } from '../syntax/tree.ts';
import type { Checker } from './checker.ts';
import { AGGREGATES } from './functions.ts';

const isAggregate = (node: Node): boolean => node.kind === 'call' && AGGREGATES.has(node.name.text.toUpperCase());

/** The aggregates and the paths of a value. What is inside an aggregate or a subquery is left out. */
function termsOf(node: Node): Node[] {
  if (isAggregate(node) || node.kind === 'path') return [node];
  return node.kind === 'query' ? [] : childrenOf(node).flatMap(termsOf);
}

/** One attribute can be written in several ways, so only its own name is compared. */
function keyOf(node: Node): string {
  return node.kind === 'path' ? lastPart(node.steps.at(-1)?.text ?? '').toLowerCase() : '';
}

/** No aggregate in WHERE; and in a query that aggregates, no plain attribute that it does not group by. */
export function checkGrouping(checker: Checker, select: Select): void {
  const { findings } = checker;
  const { columns, groupBy, where, having } = select;
  for (const node of where ? termsOf(where).filter(isAggregate) : []) {
    findings.report(node, 'An aggregate cannot stand in WHERE. Use GROUP BY and HAVING, or a subquery.');
  }
  if (groupBy.length === 0 && !columns.some(({ value }) => termsOf(value).some(isAggregate))) return;
  const keys = new Set(groupBy.flatMap(termsOf).map(keyOf));
  // A database may allow any attribute of an entity whose id is a key.
  if (keys.has('id')) return;
  const loose = columns.filter(({ value, alias }) => {
    const key = keyOf(value);
    return key !== '' && key !== '*' && !keys.has(key) && !keys.has(alias?.text.toLowerCase() ?? '');
  });
  const [first] = loose;
  // A column that is wrong in itself is repaired first.
  if (!first || findings.faults.some(({ start }) => start >= first.value.start && start < first.value.end)) return;
  const names = loose.map(({ value }) => checker.source(value)).join(', ');
  const { start } = first.value;
  const end = groupBy.at(-1)?.end ?? (having ? start : select.end);
  const addition = groupBy.length > 0 ? `, ${names}` : ` GROUP BY ${names}`;
  const message = `A query that aggregates must group by what else it selects: ${names}.`;
  if (end <= start) findings.report(first.value, message);
  else findings.report({ start, end }, message, () => [checker.source({ start, end }) + addition]);
}
