import { LRUCache } from 'lru-cache';
import { stem } from 'porter2';

/** A run of letters and digits, with the joiners that hold an identifier, a version or a contraction together. */
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:(?:_+|[.'’-])[\p{L}\p{N}][\p{L}\p{N}\p{M}]*)*/gu;
const ASCII_WORD = /[A-Za-z0-9]+(?:(?:_+|[.'-])[A-Za-z0-9]+)*/g;
const BEYOND_ASCII = /[\u0080-\uffff]/;
/** Scripts without spaces between words, and Hangul, which joins particles to them. The segmenter is slow on long runs. */
const UNSPACED =
  /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]{1,300}/gu;
const CJK_WORD = /^[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}]+$/u;
/** Accents, and the optional vowel signs of Hebrew and Arabic. In other scripts a mark makes another word. */
const OPTIONAL_MARKS = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]/g;
/** Letters that Unicode does not take apart, as they are typed on a keyboard that lacks them. */
const PLAIN_SPELLINGS = new Map(
  'ßss ẞSS łl ŁL øo ØO đd ĐD ðd ÐD ħh ĦH ŧt ŦT ŋn ŊN ıi æae ÆAE œoe ŒOE þth ÞTH'
    .split(' ')
    .map((pair) => [pair.charAt(0), pair.slice(1)]),
);
const SPECIAL_LETTER = new RegExp(`[${[...PLAIN_SPELLINGS.keys()].join('')}]`, 'g');
const CAMEL_PART = /[A-Z]+s?(?![a-z])\d*|[A-Z]?[^A-Z]+/g;
const JOINERS = /[_.'’-]+/;
const MOST_REMEMBERED = 20_000;
/** Longer runs are hashes or encoded data. */
const LONGEST_WORD = 120;
const LONGEST_CJK_START = 6;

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
  if (!BEYOND_ASCII.test(text)) return text.match(ASCII_WORD) ?? [];
  return text.normalize('NFC').replace(UNSPACED, withSpaces).match(WORD) ?? [];
}

let segmenter: Intl.Segmenter | undefined;

function withSpaces(run: string): string {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  return ` ${Array.from(segmenter.segment(run.normalize('NFKC')), ({ segment }) => segment).join(' ')} `;
}

export function replaceWords(text: string, replace: (word: string) => string): string {
  return text.replace(WORD, replace);
}

/** `Core.addWebSocket` is found whole, by `addWebSocket`, and by `core`, `add`, `web` and `socket`. */
export function termsOf(written: string): Terms {
  if (written.length > LONGEST_WORD) return { whole: undefined, parts: [] };
  if (/^[A-Za-z][a-z]*$/.test(written)) return { whole: termOfPlainWord(written), parts: [] };
  if (CJK_WORD.test(written)) return { whole: written, parts: cjkParts(written) };
  const word = /^[\w.-]*$/.test(written) ? written : withoutMarks(written);
  if (/^\d+(\.\d+)+$/.test(word)) return { whole: word, parts: word.match(/^\d+\.\d+(?=\.)/g) ?? [] };

  // Code is mostly such words, so this is spelled out in loops and skips what cannot add a term.
  const pieces = JOINERS.test(word) ? word.split(JOINERS) : [word];
  const whole = termOf(pieces.join(''));
  const parts: string[] = [];
  const add = (part: string): void => {
    const term = part.length > 1 ? termOfPlainWord(part) : undefined;
    if (term !== undefined && term !== whole && !parts.includes(term)) parts.push(term);
  };
  if (pieces.length > 1) {
    if (word.includes('.') && /[_'’-]/.test(word)) for (const name of word.split('.')) add(name.replace(/[_'’-]/g, ''));
    for (const piece of pieces) add(piece);
  }
  for (const piece of pieces) if (/[A-Z]/.test(piece)) for (const part of camelParts(piece)) add(part);
  return { whole, parts };
}

/** A dictionary leaves many compounds whole, and a Korean word has its particles: its starts and bigrams find it too. */
function cjkParts(word: string): string[] {
  const characters = [...word];
  const ends = [...characters.keys()].slice(1).map((at) => at + 1);
  const bigrams = ends.map((end) => characters.slice(end - 2, end).join(''));
  const starts = ends.slice(0, LONGEST_CJK_START).map((end) => characters.slice(0, end).join(''));
  return [...new Set([...starts, ...bigrams])].filter((part) => part !== word);
}

/** Without accents, and with contractions undone. */
function withoutMarks(written: string): string {
  return written
    .normalize('NFKD')
    .replace(OPTIONAL_MARKS, '')
    .replace(SPECIAL_LETTER, (letter) => PLAIN_SPELLINGS.get(letter) ?? letter)
    .replace(/^\w+n['’]t$/i, 'not')
    .replace(/['’](s|re|ve|ll|d|m)$/i, '');
}

/** Identifiers are many, but are made of few words, and stemming is slow. A stop word's term is empty. */
const plainTerms = new LRUCache<string, string>({ max: MOST_REMEMBERED });

function termOfPlainWord(word: string): string | undefined {
  let term = plainTerms.get(word);
  if (term === undefined) {
    term = termOf(word) ?? '';
    plainTerms.set(word, term);
  }
  return term || undefined;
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
