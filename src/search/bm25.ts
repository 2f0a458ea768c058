import type { Corpus } from './corpus.ts';
import { entriesOf, type Field } from './postings.ts';

export interface WeightedTerm {
  hash: number;
  weight: number;
}

export interface Bm25Tuning {
  /** How soon repeats of a term stop counting. */
  saturation: number;
  /** How far a long text is marked down, from 0 to 1. */
  lengthPenalty: number;
  /** Against a word in the body. */
  fieldWeights: Record<Exclude<Field, 'body'>, number>;
  /** The same two constants, for a document taken as one text. */
  documentSaturation: number;
  documentLengthPenalty: number;
}

/** By number. Both arrays are reused by the next query. */
export interface KeywordScores {
  passages: Float32Array;
  documents: Float32Array;
}

export function inverseFrequency(holders: number, total: number): number {
  return Math.log(1 + (total - holders + 0.5) / (holders + 0.5));
}

/** BM25F for every passage, and from the same postings for every document as a whole. */
export class Bm25 {
  readonly #tuning: Bm25Tuning;
  /** For the upper twelve bits of a posting's counts, their weighted sum. */
  readonly #fieldCounts: Float32Array;
  #passages = new Float32Array(0);
  #documents = new Float32Array(0);
  #countInDocument = new Float32Array(0);

  constructor(tuning: Bm25Tuning) {
    const { heading, title, context } = tuning.fieldWeights;
    this.#tuning = tuning;
    this.#fieldCounts = Float32Array.from(
      { length: 4096 },
      (_, bits) => (bits & 15) * heading + ((bits >> 4) & 15) * title + (bits >> 8) * context,
    );
  }

  score(corpus: Corpus<unknown>, terms: WeightedTerm[]): KeywordScores {
    if (this.#passages.length < corpus.size) this.#passages = new Float32Array(corpus.lengths.length);
    if (this.#documents.length < corpus.documents.length) {
      this.#documents = new Float32Array(2 * corpus.documents.length);
      this.#countInDocument = new Float32Array(this.#documents.length);
    }
    const scores = {
      passages: this.#passages.subarray(0, corpus.size).fill(0),
      documents: this.#documents.subarray(0, corpus.documents.length).fill(0),
    };
    for (const term of terms) this.#scoreDocuments(corpus, term, this.#scorePassages(corpus, term));
    return scores;
  }

  /** Returns the documents that hold the term. */
  #scorePassages(corpus: Corpus<unknown>, { hash, weight }: WeightedTerm): number[] {
    const { saturation, lengthPenalty } = this.#tuning;
    const { documentOf, lengths } = corpus;
    const [scores, fieldCounts, countInDocument] = [this.#passages, this.#fieldCounts, this.#countInDocument];
    const worth = weight * inverseFrequency(corpus.frequency(hash), corpus.passageCount);
    const perWord = (lengthPenalty * corpus.passageCount) / Math.max(1, corpus.wordCount);
    const holders: number[] = [];
    for (const { segment, first } of corpus.segments) {
      const entries = entriesOf(segment, hash);
      for (let at = 0; at < entries.length; at++) {
        const entry = entries[at] ?? 0;
        const passage = first + (entry >>> 16);
        const document = documentOf[passage] ?? -1;
        if (document === -1) continue;
        const inFields = fieldCounts[(entry >>> 4) & 4095] ?? 0;
        const count = (entry & 15) / (1.001 - lengthPenalty + perWord * (lengths[passage] ?? 0)) + inFields;
        scores[passage] = (scores[passage] ?? 0) + (worth * count) / (count + saturation);
        if (countInDocument[document] === 0) holders.push(document);
        countInDocument[document] = (countInDocument[document] ?? 0) + (entry & 15) + inFields;
      }
    }
    return holders;
  }

  #scoreDocuments(corpus: Corpus<unknown>, { weight }: WeightedTerm, holders: number[]): void {
    const { documentSaturation, documentLengthPenalty } = this.#tuning;
    const worth = weight * inverseFrequency(holders.length, corpus.byKey.size);
    const perWord = (documentLengthPenalty * corpus.byKey.size) / Math.max(1, corpus.wordCount);
    for (const document of holders) {
      const length = corpus.documents[document]?.length ?? 0;
      const count = (this.#countInDocument[document] ?? 0) / (1.001 - documentLengthPenalty + perWord * length);
      this.#documents[document] = (this.#documents[document] ?? 0) + (worth * count) / (count + documentSaturation);
      this.#countInDocument[document] = 0;
    }
  }
}
