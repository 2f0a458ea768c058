// What OQL no longer accepts, or answers in another way.
import { tokenize } from '../../../language/syntax/lexer.ts';
import { type Column, type Node, nodesOf, type Select, ungrouped } from '../../../language/syntax/tree.ts';
import { inTexts, type Parsed, sourceOf, type TextFilter } from '../detectors/language.ts';
import { GUIDES, rulesOf } from '../rule.ts';

const OQL: TextFilter = { language: 'oql' };
const NEW_KEYWORD =
  /^(delete|insert|replace|update|upsert|into|set|values|ignore|matched|duplicate|key|conflict|merge|using|source|target|with)$/i;

export const oqlRules = rulesOf('oql', [
  {
    id: 'oql-path-in-outer-join',
    since: ['10.0'],
    effect: 'stops',
    page: GUIDES[10],
    why: 'The ON of an outer join may not follow an association.',
    fix: 'Join the other entity first, and use its alias.',
    find: inTexts(
      OQL,
      (node) =>
        node.kind === 'select' &&
        node.sources.some(({ join, on }) => join !== 'inner join' && on && nodesOf(on).some(followsAssociation)),
    ),
  },
  {
    id: 'oql-duplicate-column',
    since: ['10.0'],
    effect: 'stops',
    why: 'Two columns of a query may not have one name.',
    fix: 'Give one of them an alias.',
    find: inTexts(OQL, (node) => {
      const names = node.kind === 'select' ? node.columns.flatMap((column) => nameOf(column) ?? []) : [];
      return new Set(names).size < names.length;
    }),
  },
  {
    id: 'oql-open-range',
    since: ['10.0'],
    effect: 'changes',
    page: GUIDES[10],
    why: 'A comparison with the open end of a range is true or false. It was dropped from the query.',
    fix: 'Test the query with an open range, above all where it has OR.',
    find: inTexts(OQL, (node) => node.kind === 'call' && /^range(begin|end)$/i.test(node.name.text)),
  },
  {
    id: 'oql-keywords',
    since: ['11.0'],
    effect: 'stops',
    why: 'OQL has 18 new keywords, such as KEY, SOURCE and TARGET.',
    fix: 'Put the name in double quotes.',
    find: inTexts(OQL, (node, text) => {
      if (node.kind === 'select') return aliasesOf(node, text).some(hasKeyword);
      return (
        node.kind === 'path' &&
        tokenize(sourceOf(node, text), 'oql').some((token) => token.kind === 'name' && hasKeyword(token.text))
      );
    }),
  },
  {
    id: 'oql-dot-in-alias',
    since: ['11.0'],
    effect: 'stops',
    why: 'An alias in OQL may not have a dot.',
    fix: 'Rename the alias.',
    find: inTexts(
      OQL,
      (node, text) => node.kind === 'select' && aliasesOf(node, text).some((alias) => alias.includes('.')),
    ),
  },
  {
    id: 'oql-union-order',
    since: ['11.0'],
    effect: 'stops',
    why: 'A UNION can be ordered only by the aliases of its columns.',
    fix: 'Give the column an alias, and order by that.',
    find: inTexts(OQL, (node, text) => {
      if (node.kind !== 'query' || node.unions.length === 0) return false;
      const select = nodesOf(node.first).find((each) => each.kind === 'select');
      const aliases = select?.columns.map(({ alias }) => alias?.text.toLowerCase()) ?? [];
      return node.orderBy.some(
        ({ value }) => !aliases.includes(sourceOf(value, text).replaceAll('"', '').toLowerCase()),
      );
    }),
  },
]);

/** An association has its module before it, and an entity and an attribute after it. */
function followsAssociation(node: Node): boolean {
  return node.kind === 'path' && node.steps.length > 2;
}

function nameOf({ alias, value }: Column): string | undefined {
  const plain = ungrouped(value);
  const name = alias?.text ?? (plain.kind === 'path' ? plain.steps.at(-1)?.text.split('.').at(-1) : undefined);
  return name === '*' ? undefined : name?.toLowerCase();
}

/** As they are written, with their quotes. */
function aliasesOf({ columns, sources }: Select, { text }: Parsed): string[] {
  return [...columns, ...sources].flatMap(({ alias }) => (alias ? text.slice(alias.start, alias.end) : []));
}

function hasKeyword(name: string): boolean {
  return name.split('.').some((part) => NEW_KEYWORD.test(part));
}
