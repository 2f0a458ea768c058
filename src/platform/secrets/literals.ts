import { JUDGED_LENGTH } from './harmless.ts';

/** A value as it is written, without its quotes. */
export interface Literal {
  start: number;
  end: number;
  value: string;
}

/** Reads a value that starts at `start` in a text, looking no further than `limit` characters. */
export type LiteralReader = (text: string, start: number, limit?: number) => Literal | undefined;

/** With the letters that some languages put before a string. */
const OPENING_QUOTE = /^[bruLN@]?("""|\\"|''(?=\w)|&quot;|["'`“‘„])/;
const CLOSING_QUOTES: Record<string, RegExp> = {
  '"': /(?<!\\)"|\n/,
  // Bounded: a match starts only at the first quote of a run.
  "'": /(?<![\\'])(?:'')*'(?!')|\n/,
  '`': /[`\n]/,
  '"""': /"""|\n/,
  '\\"': /\\"|\n/,
  "''": /''|\n/,
  '&quot;': /&quot;|\n/,
};
const CLOSING_CURLY_QUOTE = /[”’“\n]/;

export const readQuoted: LiteralReader = (text, position, limit = JUDGED_LENGTH): Literal | undefined => {
  const opening = OPENING_QUOTE.exec(text.slice(position, position + 8));
  if (!opening) return undefined;
  const start = position + opening[0].length;
  const rest = text.slice(start, start + limit);
  const closing = (CLOSING_QUOTES[opening[1] ?? ''] ?? CLOSING_CURLY_QUOTE).exec(rest);
  if (closing?.[0] === '\n' || (!closing && rest.length < limit)) return undefined;
  // A doubled quote stands for one, and belongs to the value.
  const doubled = opening[1] === "'" && closing ? closing[0].length - 1 : 0;
  return literalAt(start, rest.slice(0, closing ? closing.index + doubled : undefined));
};

/** A reader of an unquoted value that ends where `ending` matches. */
function readerUpTo(ending: RegExp): LiteralReader {
  return (text, start, limit = JUDGED_LENGTH): Literal | undefined => {
    const rest = text.slice(start, start + limit);
    return literalAt(start, rest.slice(0, ending.exec(rest)?.index).trimEnd());
  };
}

export const readRestOfLine = readerUpTo(/\n| #| \\\r?\n| [A-Z_]{2,60}=/);
export const readElementText = readerUpTo(/<|\n|\]\]>/);
/** In a connection string, a value may have spaces. */
export const readUpToSemicolon = readerUpTo(/[;\n"']/);
export const readUrlEncoded = readerUpTo(/%2[26]|[\s&"'`<>)]/);
const readUpToSpace = readerUpTo(/[\s"'`\u3000-\uffff]|^<|<\/|<br|\\[nr"]|[;&,](?:amp;)?[A-Za-z][\w. -]{0,40}=|\]\(/);

/** One word, without the punctuation or the closing brackets of what surrounds it. */
export const readWord: LiteralReader = (text, start, limit): Literal | undefined => {
  const word = readUpToSpace(text, start, limit)?.value ?? '';
  const trailing = /[([{]/.test(word) ? '.,;:&' : '.,;:&?)]}>';
  let length = word.length;
  while (length > 0 && trailing.includes(word.charAt(length - 1))) length--;
  return literalAt(start, word.slice(0, length));
};

function literalAt(start: number, value: string): Literal | undefined {
  return value === '' ? undefined : { start, end: start + value.length, value };
}

/** The quote of the string that is open at the end of a line's start, if any. An apostrophe opens none. */
export function openQuote(line: string): string | undefined {
  let open: string | undefined;
  for (const { 0: mark, index } of line.matchAll(/\\.|["'`]/g)) {
    if (mark === open) open = undefined;
    else if (
      !open &&
      mark.length === 1 &&
      !(mark === "'" && /\w\w$|\bI$/.test(line.slice(Math.max(0, index - 2), index)))
    )
      open = mark;
  }
  return open;
}
