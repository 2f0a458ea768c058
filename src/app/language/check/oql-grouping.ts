// Where an aggregate may stand, and what a query that aggregates may name beside it.
import { lastPart } from '../../../platform/text.ts';
import { childrenOf, type Node, type Select } from '../syntax/tree.ts';
import type { Checker } from './checker.ts';
import { AGGREGATES, takesUnit } from './functions.ts';
import { isOwnPath, type QueryScope } from './oql-scope.ts';

const isAggregate = (node: Node): boolean => node.kind === 'call' && AGGREGATES.has(node.name.text.toUpperCase());

/** The aggregates and the paths of a value. What is inside an aggregate or a subquery is left out. */
function termsOf(node: Node | undefined): Node[] {
  if (!node || node.kind === 'query' || node.kind === 'invalid') return [];
  if (isAggregate(node) || node.kind === 'path') return [node];
  const hasUnit = node.kind === 'call' && takesUnit(node.name.text.toUpperCase());
  return childrenOf(node)
    .slice(hasUnit ? 1 : 0)
    .flatMap(termsOf);
}

const termsInside = (aggregate: Node): Node[] => childrenOf(aggregate).flatMap(termsOf);

/** One attribute can be written in several ways, so only its own name is compared. */
function keyOf(node: Node): string {
  return node.kind === 'path' ? lastPart(node.steps.at(-1)?.text ?? '').toLowerCase() : '';
}

/** Checks one SELECT, with the keys of the ORDER BY that belongs to it alone. */
export function checkGrouping(checker: Checker, scope: QueryScope, select: Select, orderBy: Node[]): void {
  const { findings } = checker;
  const { columns, sources, groupBy, where, having } = select;
  const isOwn = (node: Node): boolean => node.kind === 'path' && isOwnPath(checker, scope, node);
  // A subquery may use an aggregate of the query around it.
  const isOwnAggregate = (node: Node): boolean => {
    const paths = isAggregate(node) && termsInside(node).filter((term) => !['', '*'].includes(keyOf(term)));
    return paths && (!scope.isInner || paths.length === 0 || paths.some(isOwn));
  };
  const refuseAggregates = (terms: Node[], message: string): void => {
    for (const node of terms.filter(isOwnAggregate)) findings.report(node, message);
  };
  const selected = columns.flatMap(({ value }) => termsOf(value));
  const later = [having, ...orderBy].flatMap(termsOf);
  const aggregates = [...selected, ...later].filter(isOwnAggregate);
  refuseAggregates(termsOf(where), 'An aggregate cannot stand in WHERE. Use GROUP BY and HAVING, or a subquery.');
  refuseAggregates(
    sources.flatMap(({ on }) => termsOf(on)),
    'An aggregate cannot stand in ON. Use a subquery.',
  );
  refuseAggregates(groupBy.flatMap(termsOf), 'An aggregate cannot stand in GROUP BY. Use a subquery.');
  refuseAggregates(aggregates.flatMap(termsInside), 'An aggregate cannot stand in another. Use a subquery.');

  const keys = new Set(groupBy.flatMap(termsOf).map(keyOf));
  // A database may allow any attribute of an entity whose id is a key, and may read a number as a column's place.
  const isOpen = keys.has('id') || groupBy.some(({ kind }) => kind === 'number');
  if (isOpen || (groupBy.length === 0 && aggregates.length === 0)) return;
  const aliasesOf = (some: Select['columns']): string[] => some.flatMap(({ alias }) => alias?.text.toLowerCase() ?? []);
  const isLoose = (node: Node): boolean => isOwn(node) && keyOf(node) !== '*' && !keys.has(keyOf(node));
  // A name that is wrong in itself is repaired first.
  const faulty = new Set(findings.faults.map(({ start }) => start));
  const isSound = ({ start, end }: Node): boolean =>
    Array.from({ length: end - start }, (_, offset) => start + offset).every((at) => !faulty.has(at));

  const star = columns.find(({ value }) => keyOf(value) === '*')?.value;
  if (star && !scope.isInner && sources.every(({ value }) => value.kind === 'path')) {
    findings.report(star, 'A query that aggregates cannot select *. Name the attributes that it groups by.');
  }
  const ungrouped = columns.filter((column) => !aliasesOf([column]).some((alias) => keys.has(alias)));
  const loose = ungrouped.flatMap(({ value }) => termsOf(value)).filter(isLoose);
  const values = new Set(columns.map(({ value }) => value));
  const isPlain = loose.every((node) => values.has(node));
  if (loose[0] && isSound(loose[0])) reportSelected(checker, select, loose, isPlain);

  const named = new Set([...aliasesOf(columns), ...selected.map(keyOf)]);
  for (const node of later.filter((each) => isLoose(each) && !named.has(keyOf(each)) && isSound(each))) {
    findings.report(node, `${checker.source(node)} must be in GROUP BY, or inside an aggregate.`);
  }
}

/** A new GROUP BY of plain columns is the only repair: one more key would change the groups that the author chose. */
function reportSelected(checker: Checker, select: Select, loose: Node[], isPlain: boolean): void {
  const [first = select] = loose;
  const names = loose.map((node) => checker.source(node)).join(', ');
  const message = `A query that aggregates must group by what else it selects: ${names}.`;
  const span = { start: first.start, end: select.end };
  if (!isPlain || select.groupBy.length > 0 || select.having) checker.findings.report(first, message);
  else checker.findings.report(span, message, () => [`${checker.source(span)} GROUP BY ${names}`]);
}
