import type { Language, Span } from './tree.ts';

const KINDS = [
  'comment',
  'string',
  'foreign string',
  'token',
  'variable',
  'constant',
  'number',
  'name',
  'symbol',
] as const;

export interface Token extends Span {
  /** A `foreign string` has quotes that Mendix does not know. A `name` includes its dots. */
  kind: (typeof KINDS)[number] | 'end';
  /** As written. */
  text: string;
}

const WORD = String.raw`[\p{L}_][\p{L}\d_]*`;
const DOTTED = String.raw`${WORD}(?:\.${WORD})*`;
const OQL_WORD = `(?:${WORD}|"[^"]*"?)`;
const BLOCK_COMMENT = String.raw`/\*[^]*?(?:\*/|$)`;
const CURLY_OR_BACKTICKS = '[‘’][^‘’]*[‘’]?|[“”][^“”]*[“”]?|`[^`]*`?';

/** Closing marks are optional, so no pattern backtracks; the parser reports what is left open. */
const COMMON: Record<(typeof KINDS)[number], string> = {
  comment: BLOCK_COMMENT,
  string: "'[^']*(?:''[^']*)*'?",
  'foreign string': `"[^"]*"?|${CURLY_OR_BACKTICKS}`,
  token: String.raw`\[%\w*%?\]?`,
  variable: String.raw`\$[\p{L}\d_]+`,
  constant: `@${DOTTED}`,
  number: String.raw`\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|\.\d+`,
  name: DOTTED,
  symbol: String.raw`[=!]==?|<[=>]|>=|=[<>]|&&|\|\||\*\*|\?[?.]|->|::|//|\S`,
};

function patternOf(differences: Partial<typeof COMMON>): RegExp {
  return new RegExp(KINDS.map((kind) => `(${differences[kind] ?? COMMON[kind]})`).join('|'), 'gu');
}

const PATTERNS: Record<Language, RegExp> = {
  expression: patternOf({ comment: `${BLOCK_COMMENT}|//.*` }),
  xpath: patternOf({ name: String.raw`[a-z]{1,12}(?:-[a-zA-Z]{1,12}){1,4}(?= ?\()|${DOTTED}` }),
  oql: patternOf({
    // The slash and star of `alias/*` open no comment.
    comment: String.raw`(?<![\w"])${BLOCK_COMMENT}|--.*`,
    'foreign string': CURLY_OR_BACKTICKS,
    name: `${OQL_WORD}(?:[.$]${OQL_WORD})*`,
  }),
};

/** Every character but white space is in one token, whatever the text. */
export function tokenize(text: string, language: Language): Token[] {
  const tokens: Token[] = [];
  const pattern = PATTERNS[language];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const kind = KINDS[match.indexOf(match[0], 1) - 1] ?? 'symbol';
    tokens.push({ kind, text: match[0], start: match.index, end: pattern.lastIndex });
  }
  return tokens;
}

export function isClosed({ text }: Token): boolean {
  return text.split("'").length % 2 === 1;
}

/** The text that a string token stands for. */
export function stringValue(token: Token): string {
  return token.text.slice(1, isClosed(token) ? -1 : undefined).replaceAll("''", "'");
}

export function quoted(value: string): string {
  return `'${value.replaceAll("'", "''")}'`;
}
