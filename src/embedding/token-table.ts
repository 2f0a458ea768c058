import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import { MODEL, type ModelPaths } from './model-files.ts';

/** Where the pinned weights file keeps its token embeddings, as bytes around a zero point. */
const TOKENS = { offset: 288_600, count: 30_522, zero: 128 };
/** The vocabulary lists its words by frequency, from this id on. */
const FIRST_WORD = 1996;
/** A word of this rank counts half as much as a rare one. */
const HALF_WEIGHT_RANK = 150;
const MOST_REMEMBERED = 20_000;
const WORD = /[A-Z]{2,24}(?![a-z])|[A-Z]?[a-z]{2,24}/g;

interface Word {
  tokens: number[];
  weight: number;
  /** Makes the sum of its tokens' vectors a unit vector. */
  scale: number;
}

/** The plain words of a text in lower case, with identifiers taken apart. */
export function plainWords(text: string): string[] {
  const unaccented = /[À-ɏ]/.test(text) ? text.normalize('NFD').replace(/\p{M}/gu, '') : text;
  return (unaccented.match(WORD) ?? []).map((word) => word.toLowerCase());
}

/** The model's vector for each token, without the layers above: a text is embedded by adding up its words. */
export class TokenTable {
  readonly #ids: Map<string, number>;
  readonly #values: Int8Array;
  readonly #words = new LRUCache<string, Word>({ max: MOST_REMEMBERED });

  constructor({ tokenizer, weights }: ModelPaths) {
    const vocabulary: Record<string, number> = JSON.parse(readFileSync(tokenizer, 'utf8')).model.vocab;
    this.#ids = new Map(Object.entries(vocabulary));
    const bytes = new Uint8Array(TOKENS.count * MODEL.dimensions);
    const file = openSync(weights, 'r');
    try {
      readSync(file, bytes, 0, bytes.length, TOKENS.offset);
    } finally {
      closeSync(file);
    }
    // Flipping the top bit takes off the zero point, four bytes at a time.
    const words = new Uint32Array(bytes.buffer);
    for (let at = 0; at < words.length; at++) words[at] = (words[at] ?? 0) ^ (TOKENS.zero * 0x01010101);
    this.#values = new Int8Array(bytes.buffer);
  }

  /** A unit vector. Texts without any word all get the same one. */
  embed(text: string): Float32Array {
    const counts = new Map<string, number>();
    for (const word of plainWords(text)) counts.set(word, (counts.get(word) ?? 0) + 1);
    if (counts.size === 0) counts.set('nothing', 1);
    const sum = new Float32Array(MODEL.dimensions);
    for (const [written, count] of counts) {
      const { tokens, weight, scale } = this.#word(written);
      this.#add(tokens, scale * weight * Math.sqrt(count), sum);
    }
    const length = lengthOf(sum);
    for (let at = 0; at < sum.length; at++) sum[at] = (sum[at] ?? 0) / length;
    return sum;
  }

  #word(written: string): Word {
    let word = this.#words.get(written);
    if (word) return word;
    const tokens = this.#tokenize(written);
    const rank = tokens.length === 1 ? Math.max(1, (tokens[0] ?? 0) - FIRST_WORD) : TOKENS.count;
    const sum = new Float32Array(MODEL.dimensions);
    this.#add(tokens, 1, sum);
    word = { tokens, weight: rank / (rank + HALF_WEIGHT_RANK), scale: 1 / lengthOf(sum) };
    this.#words.set(written, word);
    return word;
  }

  /** WordPiece: the longest known start, again and again. Every single letter is known. */
  #tokenize(word: string): number[] {
    const tokens: number[] = [];
    for (let start = 0, end = word.length; start < end; ) {
      const id = this.#ids.get(`${start > 0 ? '##' : ''}${word.slice(start, end)}`);
      if (id === undefined) end--;
      else {
        tokens.push(id);
        [start, end] = [end, word.length];
      }
    }
    return tokens;
  }

  #add(tokens: number[], factor: number, sum: Float32Array): void {
    const values = this.#values;
    for (const token of tokens) {
      const row = token * sum.length;
      for (let at = 0; at < sum.length; at++) sum[at] = (sum[at] ?? 0) + factor * (values[row + at] ?? 0);
    }
  }
}

function lengthOf(vector: Float32Array): number {
  let squares = 0;
  for (let at = 0; at < vector.length; at++) squares += (vector[at] ?? 0) ** 2;
  return Math.sqrt(squares);
}
