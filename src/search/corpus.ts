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

const MOST_REMEMBERED_TERMS = 10_000;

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
  /** Passage numbers in use, those of documents that are gone included. */
  size = 0;
  passageCount = 0;
  wordCount = 0;
  /** Once passages have gone, a term's holders have to be counted one by one. */
  readonly #frequencies = new Map<number, number>();
  readonly #speller = new Speller();
  #spelledSegments = 0;

  append(segment: Segment<Meta>): void {
    this.#frequencies.clear();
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
      this.byKey.set(record.key, document);
      this.documentOf.fill(document.number, first, this.size);
      this.passageCount += record.count;
      this.wordCount += length;
    }
  }

  /** The number of passages that hold a term. */
  frequency(term: number): number {
    const count = this.#frequencies.get(term) ?? this.#countHolders(term);
    if (this.#frequencies.size === MOST_REMEMBERED_TERMS) this.#frequencies.clear();
    this.#frequencies.set(term, count);
    return count;
  }

  /** Whether any of `count` passages of one document, from number `from` on, holds a term. */
  holds(term: number, from: number, count: number = 1): boolean {
    const holder = this.segments.findLast(({ first }) => first <= from);
    if (!holder) return false;
    const entries = entriesOf(holder.segment, term);
    const place = from - holder.first;
    const entry = entries[lowerBound(entries, place * 0x10000)];
    return entry !== undefined && entry >>> 16 < place + count;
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

  #countHolders(term: number): number {
    const { documentOf } = this;
    let count = 0;
    for (const { segment, first } of this.segments) {
      const entries = entriesOf(segment, term);
      count += entries.length;
      if (this.passageCount === this.size) continue;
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
