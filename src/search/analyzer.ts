import { FIELDS, type Field, PostingsBuilder } from './postings.ts';
import type { Segment } from './segment.ts';
import { hashPair, hashTerm, termsOf, wordsOf } from './words.ts';

export type FieldTexts = Partial<Record<Field, string>>;

interface HashedWord {
  /** Absent for a stop word. */
  whole: number | undefined;
  parts: number[];
}

const MOST_REMEMBERED = 200_000;

/** Turns passages into postings. It remembers each word's terms, since stemming costs more than all the rest. */
export class Analyzer {
  readonly #words = new Map<string, HashedWord & { seenIn: number }>();
  #batch = 0;

  analyze(passages: FieldTexts[]): Omit<Segment<unknown>, 'documents' | 'removed' | 'textHashes'> {
    if (this.#words.size > MOST_REMEMBERED) this.#words.clear();
    this.#batch++;
    const postings = new PostingsBuilder();
    const spellings = new Set<string>();
    const lengths = new Uint16Array(passages.length);
    for (const [place, texts] of passages.entries()) {
      for (const [index, field] of FIELDS.entries()) {
        const length = this.#addText(texts[field] ?? '', (place << 16) | (1 << (4 * index)), postings, spellings);
        if (field === 'body') lengths[place] = Math.min(length, 0xffff);
      }
    }
    return { ...postings.build(), lengths, spellings: Buffer.from([...spellings].join('\n')) };
  }

  /** Returns the number of words that count. */
  #addText(text: string, entry: number, postings: PostingsBuilder, spellings: Set<string>): number {
    let previous = 0;
    let length = 0;
    for (const written of wordsOf(text)) {
      const { whole, parts } = this.#lookUp(written, spellings);
      for (const part of parts) postings.add(part, entry);
      if (whole === undefined) continue;
      postings.add(whole, entry);
      if (length++ > 0) postings.add(hashPair(previous, whole), entry);
      previous = whole;
    }
    return length;
  }

  #lookUp(written: string, spellings: Set<string>): HashedWord {
    let word = this.#words.get(written);
    if (!word) {
      const { whole, parts } = termsOf(written);
      word = { whole: whole === undefined ? undefined : hashTerm(whole), parts: parts.map(hashTerm), seenIn: 0 };
      // A copy, because a substring keeps its whole page in memory.
      this.#words.set(Buffer.from(written).toString(), word);
    }
    if (word.seenIn !== this.#batch) {
      word.seenIn = this.#batch;
      if (/^[A-Za-z]{3,40}$/.test(written)) spellings.add(written.toLowerCase());
    }
    return word;
  }
}
