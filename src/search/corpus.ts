import { LRUCache } from 'lru-cache';
import { entriesOf, lowerBound } from './postings.ts';
import { type DocumentRecord, type Segment, spellingsOf } from './segment.ts';
import { Speller } from './speller.ts';
import { hashTerm, termsOf } from './words.ts';

export interface Document<Meta> extends DocumentRecord<Meta> {
  /** Its place in `Corpus.documents`. */
  number: number;
  /** The number of its first passage; the others follow it. */
  first: number;
  /** Words in all its passages. */
  length: number;
}

/** Where a term stands. */
export interface Occurrences {
  /** Its postings in each segment. */
  bySegment: Uint32Array[];
  /** The passages that hold it, less those that are gone. */
  frequency: number;
}

const MOST_REMEMBERED_TERMS = 1000;

/** The index as it is searched: its segments replayed into flat arrays, with a number for each passage. */
export class Corpus<Meta> {
  readonly segments: { segment: Segment<Meta>; first: number }[] = [];
  /** A replaced or removed document leaves a gap. */
  readonly documents: (Document<Meta> | undefined)[] = [];
  readonly byKey = new Map<string, Document<Meta>>();
  /** For each passage, its document's number, or -1 once that is gone. */
  documentOf = new Int32Array(0);
  lengths = new Uint16Array(0);
  textHashes = new Float64Array(0);
  /** Each document's `length` again, where a scoring loop reaches it without a look at the document. */
  readonly documentLengths: number[] = [];
  /** Passage numbers in use, those of documents that are gone included. */
  size = 0;
  passageCount = 0;
  wordCount = 0;
  /** A query asks after each of its terms many times. */
  readonly #occurrences = new LRUCache<number, Occurrences>({ max: MOST_REMEMBERED_TERMS });
  readonly #speller = new Speller();
  #spelledSegments = 0;

  append(segment: Segment<Meta>): void {
    this.#occurrences.clear();
    this.#reserve(this.size + segment.lengths.length);
    this.segments.push({ segment, first: this.size });
    this.lengths.set(segment.lengths, this.size);
    this.textHashes.set(segment.textHashes, this.size);
    for (const key of segment.removed) this.#remove(key);
    for (const record of segment.documents) {
      this.#remove(record.key);
      const first = this.size;
      this.size += record.count;
      const length = this.lengths.subarray(first, this.size).reduce((sum, words) => sum + words, 0);
      // Spelled out, since a spread object is many times slower to read in the scoring loops.
      const { key, fingerprint, meta, firstRow, count } = record;
      const document = { key, fingerprint, meta, firstRow, count, number: this.documents.length, first, length };
      this.documents.push(document);
      this.documentLengths.push(length);
      this.byKey.set(record.key, document);
      this.documentOf.fill(document.number, first, this.size);
      this.passageCount += record.count;
      this.wordCount += length;
    }
  }

  occurrencesOf(term: number): Occurrences {
    const known = this.#occurrences.get(term);
    if (known) return known;
    const bySegment = this.segments.map(({ segment }) => entriesOf(segment, term));
    const found = { bySegment, frequency: this.#countLive(bySegment) };
    this.#occurrences.set(term, found);
    return found;
  }

  /** The number of passages that hold a term. */
  frequency(term: number): number {
    return this.occurrencesOf(term).frequency;
  }

  /** Whether any of `count` passages of one document, from number `from` on, holds a term. */
  contains(term: number, from: number, count: number = 1): boolean {
    const segment = this.segments.findLastIndex(({ first }) => first <= from);
    const entries = this.occurrencesOf(term).bySegment[segment];
    if (!entries) return false;
    const place = from - (this.segments[segment]?.first ?? 0);
    const at = lowerBound(entries, place * 0x10000);
    return at < entries.length && (entries[at] ?? 0) >>> 16 < place + count;
  }

  /** The hashes of the embedding texts of all passages, less those that are gone. */
  liveTextHashes(): Set<number> {
    return new Set(this.textHashes.subarray(0, this.size).filter((_, passage) => this.documentOf[passage] !== -1));
  }

  /** The indexed word that a misspelt one most likely stands for. */
  correct(word: string): string | undefined {
    for (const { segment } of this.segments.slice(this.#spelledSegments)) this.#speller.learn(spellingsOf(segment));
    this.#spelledSegments = this.segments.length;
    return this.#speller.correct(word, (candidate) => {
      const { whole } = termsOf(candidate);
      return whole === undefined ? this.passageCount : this.frequency(hashTerm(whole));
    });
  }

  #countLive(bySegment: Uint32Array[]): number {
    const { documentOf } = this;
    let count = 0;
    for (const [place, entries] of bySegment.entries()) {
      count += entries.length;
      if (this.passageCount === this.size) continue;
      const first = this.segments[place]?.first ?? 0;
      for (let at = 0; at < entries.length; at++) if (documentOf[first + ((entries[at] ?? 0) >>> 16)] === -1) count--;
    }
    return count;
  }

  #remove(key: string): void {
    const document = this.byKey.get(key);
    if (!document) return;
    this.byKey.delete(key);
    this.documents[document.number] = undefined;
    this.documentOf.fill(-1, document.first, document.first + document.count);
    this.passageCount -= document.count;
    this.wordCount -= document.length;
  }

  #reserve(size: number): void {
    if (size <= this.lengths.length) return;
    const grow = <View extends Int32Array | Uint16Array | Float64Array>(
      old: View,
      type: new (length: number) => View,
    ): View => {
      const grown = new type(Math.ceil(size * 1.5));
      grown.set(old);
      return grown;
    };
    this.documentOf = grow(this.documentOf, Int32Array);
    this.lengths = grow(this.lengths, Uint16Array);
    this.textHashes = grow(this.textHashes, Float64Array);
  }
}
