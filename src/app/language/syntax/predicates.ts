// SQL's IS NULL, IN, LIKE and BETWEEN. OQL has the first three; elsewhere each is reported with its Mendix form.
import { quoted } from './lexer.ts';
import { LANGUAGE_NAMES, LEVEL } from './operators.ts';
import { fitted } from './rewrite.ts';
import type { TokenStream } from './token-stream.ts';
import { type Node, type Span, spanOf } from './tree.ts';

interface OperandParser {
  readonly tokens: TokenStream;
  expression(lowestLevel: number): Node;
  invalid(from: Span, items: Node[]): Node;
}

interface Predicate {
  word: string;
  negated: boolean;
  left: Node;
  right: Node[];
}

const WORDS = new Set(['is', 'in', 'like', 'ilike', 'between', 'contains']);
const IN_OQL = new Set(['is', 'in', 'like']);

/** The predicate that follows `left`, if one does. */
export function parsePredicate(parser: OperandParser, left: Node): Node | undefined {
  const { tokens } = parser;
  const first = tokens.peek();
  if (first.kind !== 'name') return undefined;
  let negated = tokens.at('not');
  const word = tokens.word(negated ? 1 : 0);
  if (!WORDS.has(word)) return undefined;
  if (negated) tokens.next();
  tokens.next();
  if (word === 'is' && tokens.at('not')) negated = Boolean(tokens.next());
  const operatorSpan = tokens.since(first);

  if (tokens.language === 'oql' && IN_OQL.has(word)) {
    const operand = tokens.nested(() => parser.expression(LEVEL.sum));
    if (word === 'is' && operand.kind !== 'empty') {
      tokens.report(operatorSpan, 'IS only tests for NULL.', negated ? '!=' : '=');
    }
    const negation = word === 'is' ? 'is not' : `not ${word}`;
    const operator = { text: negated ? negation : word, ...operatorSpan };
    return { kind: 'operation', first: left, rest: [{ operator, operand }], ...tokens.since(left) };
  }

  // Without a list, `'a' in $Text` asks what a value contains.
  const isListless = word === 'in' && !tokens.at('(');
  const right = tokens.nested(() => parseRight(parser, word));
  const span = tokens.since(left);
  const rewritten = isListless ? [] : rewrite(parser, { word, negated, left, right });
  tokens.faults.push({
    ...span,
    message: `${LANGUAGE_NAMES[tokens.language]} has no operator ${word.toUpperCase()}.`,
    repairs: (): string[] =>
      rewritten.map((text) => (/ (and|or) /i.test(text) ? fitted(tokens.text, span, text) : text)),
  });
  return parser.invalid(spanOf(left), [left, ...right]);
}

function parseRight(parser: OperandParser, word: string): Node[] {
  const { tokens } = parser;
  if (word === 'is' && tokens.at('null')) return [{ kind: 'empty', value: '', ...spanOf(tokens.next()) }];
  const value = parser.expression(LEVEL.sum);
  if (word === 'in' && value.kind === 'group') return value.items;
  if (word !== 'between' || !tokens.at('and')) return [value];
  tokens.next();
  return [value, parser.expression(LEVEL.sum)];
}

/** A longer list makes no readable chain of comparisons. */
const MOST_ALTERNATIVES = 20;

function rewrite({ tokens }: OperandParser, { word, negated, left, right }: Predicate): string[] {
  const subject = tokens.source(left);
  const values = right.map((node) => (node.kind === 'empty' ? 'empty' : tokens.source(node)));
  const [value, upper] = values;
  const [and, or] = tokens.language === 'oql' ? [' AND ', ' OR '] : [' and ', ' or '];
  const negate = (text: string): string[] => [negated ? `not(${text})` : text];
  if (word === 'is' || word === 'in') {
    if (values.length === 0 || values.length > MOST_ALTERNATIVES) return [];
    return [values.map((each) => `${subject} ${negated ? '!=' : '='} ${each}`).join(negated ? and : or)];
  }
  if (word === 'between') return upper ? negate(`${subject} >= ${value}${and}${subject} <= ${upper}`) : [];
  if (tokens.language === 'oql') {
    const isFixed = word === 'ilike' && right[0]?.kind === 'string';
    return isFixed ? negate(`LOWER(${subject}) LIKE ${value?.toLowerCase()}`) : [];
  }
  if (word === 'ilike') return [];
  if (word === 'contains') return negate(`contains(${subject}, ${value})`);

  const pattern = right[0]?.kind === 'string' ? right[0].value.match(/^(%?)([^%_\\]*)(%?)$/) : undefined;
  if (!pattern) return [];
  const [, openStart, text = '', openEnd] = pattern;
  if (!openStart && !openEnd) return negate(`${subject} = ${quoted(text)}`);
  const [starts, ends] = tokens.language === 'xpath' ? ['starts-with', 'ends-with'] : ['startsWith', 'endsWith'];
  const oneSided = openEnd ? starts : ends;
  return negate(`${openStart && openEnd ? 'contains' : oneSided}(${subject}, ${quoted(text)})`);
}
