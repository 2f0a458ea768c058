import { stem } from 'porter2';

/** A run of letters and digits, with the joiners that hold an identifier, a version or a contraction together. */
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:(?:_+|[.'’-])[\p{L}\p{N}][\p{L}\p{N}\p{M}]*)*/gu;
const ASCII_WORD = /[A-Za-z0-9]+(?:(?:_+|[.'-])[A-Za-z0-9]+)*/g;
const BEYOND_ASCII = /[\u0080-\uffff]/;
const CAMEL_PART = /[A-Z]+s?(?![a-z])\d*|[A-Z]?[^A-Z]+/g;
/** Longer runs are hashes or encoded data. */
const LONGEST_WORD = 120;

/** Negations are kept: they are much of an error message. */
const STOP_WORDS = new Set(
  `a about again all also am an and any are as at be been being but by can could did do does doing for from had has
  have having he her here him his how i if in into is it its just me my nor of on onto or our please she should so
  some such than that the their them then there these they this those to too us very was we were what when where whether
  which while who whom why will with would yet you your`.split(/\s+/),
);

/** The terms under which one written word is indexed and looked up. */
export interface Terms {
  /** The word as a whole; undefined for a stop word. */
  whole: string | undefined;
  /** The pieces of an identifier, a hyphenated word or a version. */
  parts: string[];
}

export function wordsOf(text: string): string[] {
  return text.match(BEYOND_ASCII.test(text) ? WORD : ASCII_WORD) ?? [];
}

export function replaceWords(text: string, replace: (word: string) => string): string {
  return text.replace(WORD, replace);
}

/** `Core.addWebSocket` is found whole, by `addWebSocket`, and by `core`, `add`, `web` and `socket`. */
export function termsOf(written: string): Terms {
  if (written.length > LONGEST_WORD) return { whole: undefined, parts: [] };
  if (/^[A-Za-z][a-z]*$/.test(written)) return { whole: termOf(written), parts: [] };
  const word = written
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/^\w+n['’]t$/i, 'not')
    .replace(/['’](s|re|ve|ll|d|m)$/i, '');
  if (/^\d+(\.\d+)+$/.test(word)) return { whole: word, parts: word.match(/^\d+\.\d+(?=\.)/g) ?? [] };

  const whole = termOf(word.replace(/[_.'’-]/g, ''));
  const pieces = word.split(/[_.'’-]+/);
  const parts = [
    ...word.split('.').map((name) => name.replace(/[_'’-]/g, '')),
    ...pieces,
    ...pieces.flatMap(camelParts),
  ]
    .filter((part) => part.length > 1)
    .flatMap((part) => termOf(part) ?? []);
  return { whole, parts: [...new Set(parts)].filter((part) => part !== whole) };
}

/** `XPath` and `iOS` are single words. */
function camelParts(piece: string): string[] {
  const parts = piece.match(CAMEL_PART) ?? [];
  return parts.length === 2 && parts[0]?.length === 1 ? [] : parts;
}

function termOf(word: string): string | undefined {
  const lower = word.toLowerCase();
  if (lower === '' || STOP_WORDS.has(lower)) return undefined;
  if (lower === 'cannot') return 'not';
  return /^[a-z]+$/.test(lower) ? stem(lower) : lower;
}

/** Terms are stored as 32-bit hashes (FNV-1a). An unknown word hits one of a million terms once in 4,000 tries. */
export function hashTerm(term: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
  return hash | 0;
}

/** The term for two words in a row, stop words aside. It is what makes a quoted error message stand out. */
export function hashPair(first: number, second: number): number {
  return (Math.imul(first ^ (first >>> 15), 0x2c1b3c6d) + second + 1) | 0;
}
