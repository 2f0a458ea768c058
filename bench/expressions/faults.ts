// Ways to damage a valid text. Each gives the edits that it could make to one text.
import type { PlacedExpression } from '../../src/app/analysis/expressions/placed.ts';
import type { Use } from '../../src/app/language/check/findings.ts';
import type { Checked } from '../../src/app/language/check.ts';
import { type Token, tokenize } from '../../src/app/language/syntax/lexer.ts';
import { nodesOf, type Span } from '../../src/app/language/syntax/tree.ts';

export interface Edit extends Span {
  text: string;
}

export type Sample = PlacedExpression & Checked;
type Fault = (sample: Sample) => Edit[];

const edit = ({ start, end }: Span, text: string): Edit => ({ start, end, text });
const source = ({ text }: Sample, { start, end }: Span) => text.slice(start, end);
/** Doubles the last letter, as a slip of the finger does. */
const misspelt = (name: string) => name.replace(/([a-zA-Z\d])(\W*)$/, '$1$1$2');

const atTokens =
  (test: (token: Token, sample: Sample) => boolean, change: (text: string) => string): Fault =>
  (sample) =>
    tokenize(sample.text, sample.language)
      .filter((token) => test(token, sample))
      .map((token) => edit(token, change(token.text)));
const atWord = (word: string, replacement: string) =>
  atTokens(
    ({ text }) => text === word,
    () => replacement,
  );
const atUses =
  (kind: Use['kind'], change: (text: string, sample: Sample) => string = misspelt): Fault =>
  (sample) =>
    sample.uses.filter((use) => use.kind === kind).map((use) => edit(use, change(source(sample, use), sample)));
const inExpressions =
  (fault: Fault): Fault =>
  (sample) =>
    sample.language === 'expression' ? fault(sample) : [];
const callsIn = ({ tree }: Sample) => nodesOf(tree).filter((node) => node.kind === 'call');
const pathsIn = ({ tree }: Sample) => nodesOf(tree).filter((node) => node.kind === 'path');

function strangeAssociation(name: string, { environments: [{ schema }] }: Sample): string {
  const own = schema.associations.get(name);
  const isStrange = (entity: string) =>
    !schema.entities.get(entity)?.generalization &&
    !entity.startsWith('System.') &&
    entity !== own?.from &&
    entity !== own?.to;
  return [...schema.associations.values()].find(({ from, to }) => isStrange(from) && isStrange(to))?.name ?? name;
}

export const FAULTS: Record<string, Fault> = {
  'Misspelt attribute': atUses('attribute'),
  'Misspelt association': atUses('association'),
  'Misspelt entity': atUses('entity'),
  'Misspelt enumeration value or key': atUses('enumeration value'),
  'Misspelt constant': atUses('constant'),
  'Misspelt variable': atTokens(({ kind }) => kind === 'variable', misspelt),
  'Misspelt token': atTokens(({ text }) => /^'?\[%\w+%\]'?$/.test(text), misspelt),
  'Misspelt function': (sample) => callsIn(sample).map(({ name }) => edit(name, misspelt(name.text))),
  'Association of other entities': atUses('association', strangeAssociation),
  'Entity step left out': (sample) =>
    pathsIn(sample).flatMap(({ steps }) => {
      const [association, entity, member] = steps.slice(-3);
      return member && association.text.includes('.') && entity.predicates.length === 0
        ? edit({ start: association.end, end: entity.end }, '')
        : [];
    }),
  'Dot for a slash': (sample) =>
    pathsIn(sample).flatMap(({ variable, steps }) =>
      variable && steps[0] ? edit({ start: variable.end, end: steps[0].start }, '.') : [],
    ),
  'No dollar sign': atTokens(
    ({ kind }) => kind === 'variable',
    (text) => text.slice(1),
  ),
  'One argument too many': (sample) => callsIn(sample).map(({ end }) => edit({ start: end - 1, end }, ', 1, 2, 3, 4)')),
  'Argument of the wrong type': inExpressions((sample) =>
    callsIn(sample).flatMap(({ name, arguments: [first] }) =>
      first ? edit(first, name.text === 'isNew' ? '1' : '[%CurrentUser%]') : [],
    ),
  ),
  'Comparison of a text with a date': inExpressions((sample) =>
    nodesOf(sample.tree).flatMap((node) => {
      const [last] = node.kind === 'operation' ? node.rest : [];
      return last?.operator.text.endsWith('=') && last.operand.kind === 'string'
        ? edit(last.operand, '[%CurrentDateTime%]')
        : [];
    }),
  ),
  'Result of the wrong type': inExpressions(({ text, type }) =>
    type.kind === 'empty'
      ? []
      : [edit({ start: 0, end: text.length }, type.kind === 'DateTime' ? 'true' : '[%CurrentDateTime%]')],
  ),
  '`==`': atWord('=', '=='),
  '`&&`': atWord('and', '&&'),
  '`null`': inExpressions(atWord('empty', 'null')),
  'Double quotes': atTokens(
    ({ kind, text }) => kind === 'string' && !text.includes('"'),
    (text) => `"${text.slice(1, -1)}"`,
  ),
  'No closing quote': (sample) =>
    atTokens(
      ({ kind }) => kind === 'string',
      (text) => text.slice(0, -1),
    )(sample),
  'No closing parenthesis': (sample) => callsIn(sample).map((call) => edit(call, source(sample, call).slice(0, -1))),
  'No closing bracket': atWord(']', ''),
  'No `then`': atWord('then', ''),
  'No `else`': inExpressions(({ tree }) => {
    const last = tree.kind === 'conditional' ? tree.branches.at(-1) : undefined;
    return last ? [edit({ start: last.result.end, end: tree.end }, '')] : [];
  }),
  'No operator': atWord('and', ''),
};
