import type { Language, Node } from 'web-tree-sitter';
import { fingerprint } from '../../../platform/hash.ts';
import type { NodeKinds } from './node-kinds.ts';

/** A file's words and signs, without comments and quotes. */
export interface Tokens {
  /** The inside of a literal is one token, marked by a leading `"`. */
  texts: string[];
  /** The offset of each. */
  starts: number[];
}

const TOKEN = /[\p{L}\p{N}_$]+|[^\s'"`]/gu;
const WORD = /^[\p{L}_$]/u;
const CONSTANTS = ['true', 'false', 'null', 'undefined', 'nil', 'None', 'True', 'False', 'this', 'super'];

export const isWord = (token: string | undefined): token is string => token !== undefined && WORD.test(token);
export const literalOf = (token: string | undefined): string | undefined =>
  token?.startsWith('"') ? token.slice(1) : undefined;

/** The tree says where comments and literals are, which is the hard part of reading any language. */
export function tokenize(text: string, nodes: Node[], kinds: NodeKinds): Tokens {
  const tokens: Tokens = { texts: [], starts: [] };
  let done = 0;
  const readUpTo = (end: number): void => {
    for (const { 0: token, index } of text.slice(done, end).matchAll(TOKEN)) {
      tokens.texts.push(token);
      tokens.starts.push(done + index);
    }
  };
  for (const node of nodes) {
    const meaning = kinds.get(node.type);
    const start = node.startIndex;
    if ((meaning !== 'comment' && meaning !== 'literal') || start < done) continue;
    readUpTo(start);
    done = node.endIndex;
    const literal = meaning === 'literal' && !isDocstring(text, start) ? text.slice(start, done).trim() : '';
    if (literal === '') continue;
    tokens.texts.push(`"${literal}`);
    tokens.starts.push(start);
  }
  readUpTo(text.length);
  return tokens;
}

/** Python's: triple quotes that start a line. */
function isDocstring(text: string, start: number): boolean {
  const hasTripleQuotes = text.startsWith('"""', start - 3) || text.startsWith("'''", start - 3);
  return hasTripleQuotes && /(^|\n)[ \t]*r?$/.test(text.slice(Math.max(0, start - 40), start - 3));
}

const keywordsByLanguage = new WeakMap<Language, Set<string>>();

export function keywordsOf(language: Language): Set<string> {
  const keywords =
    keywordsByLanguage.get(language) ??
    new Set([...CONSTANTS, ...language.types.filter((_, id) => !language.nodeTypeIsNamed(id))]);
  keywordsByLanguage.set(language, keywords);
  return keywords;
}

/** The tokens between two offsets. */
export function tokensBetween({ texts, starts }: Tokens, start: number, end: number): string[] {
  const firstFrom = (offset: number): number => {
    let [low, high] = [0, starts.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((starts[middle] ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return texts.slice(firstFrom(start), firstFrom(end));
}

/** The same for two pieces of code if renaming turns one into the other. Calls of different methods do differ. */
export function shapeOf(tokens: string[], keywords: Set<string>): string {
  const names = new Map<string, string>();
  const shape = tokens.map((token, at) => {
    const isCalledMember = tokens[at - 1] === '.' && tokens[at + 1] === '(';
    if (isCalledMember || keywords.has(token) || !isWord(token)) return token;
    if (!names.has(token)) names.set(token, `#${names.size}`);
    return names.get(token);
  });
  return fingerprint(shape.join(' '));
}
