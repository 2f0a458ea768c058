import type { Corpus } from './corpus.ts';
import type { Field } from './postings.ts';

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

/** By number. The arrays are reused by the next query. */
export interface KeywordScores {
  passages: Float32Array;
  documents: Float32Array;
  /** For each document, the score of its best passage. */
  bestPassages: Float32Array;
}

export function inverseDocumentFrequency(frequency: number, total: number): number {
  return Math.log(1 + (total - frequency + 0.5) / (frequency + 0.5));
}

/** BM25F for every passage, and from the same postings for every document as a whole. */
export class Bm25 {
  readonly #tuning: Bm25Tuning;
  /** For the upper twelve bits of a posting's counts, their weighted sum. */
  readonly #fieldCounts: Float32Array;
  #passages = new Float32Array(0);
  #documents = new Float32Array(0);
  #bestPassages = new Float32Array(0);
  /** The documents that hold the term in hand, and how often each does. */
  #matches = new Int32Array(0);
  #termFrequencies = new Float32Array(0);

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
      this.#bestPassages = new Float32Array(this.#documents.length);
      this.#matches = new Int32Array(this.#documents.length);
      this.#termFrequencies = new Float32Array(this.#documents.length);
    }
    const scores = {
      passages: this.#passages.subarray(0, corpus.size).fill(0),
      documents: this.#documents.subarray(0, corpus.documents.length).fill(0),
      bestPassages: this.#bestPassages.subarray(0, corpus.documents.length).fill(0),
    };
    for (const term of terms) this.#scoreDocuments(corpus, term, this.#scorePassages(corpus, term));
    return scores;
  }

  /** Returns the number of documents that hold the term. A document's postings follow each other. */
  #scorePassages(corpus: Corpus<unknown>, { hash, weight }: WeightedTerm): number {
    const { saturation, lengthPenalty } = this.#tuning;
    const { documentOf, lengths } = corpus;
    const scores = this.#passages;
    const fieldCounts = this.#fieldCounts;
    const matches = this.#matches;
    const termFrequencies = this.#termFrequencies;
    const best = this.#bestPassages;
    const { bySegment, frequency } = corpus.occurrencesOf(hash);
    const termWeight = weight * inverseDocumentFrequency(frequency, corpus.passageCount);
    const perWord = (lengthPenalty * corpus.passageCount) / Math.max(1, corpus.wordCount);
    let matchCount = 0;
    let current = -1;
    let termFrequency = 0;
    for (const [place, entries] of bySegment.entries()) {
      const first = corpus.segments[place]?.first ?? 0;
      for (let at = 0; at < entries.length; at++) {
        const entry = entries[at] ?? 0;
        const passage = first + (entry >>> 16);
        const document = documentOf[passage] ?? -1;
        if (document === -1) continue;
        const inFields = fieldCounts[(entry >>> 4) & 4095] ?? 0;
        // Only the body's count is divided by the length. Multiplying the rest by it saves that division.
        const length = 1.001 - lengthPenalty + perWord * (lengths[passage] ?? 0);
        const count = (entry & 15) + inFields * length;
        const score = (scores[passage] ?? 0) + (termWeight * count) / (count + saturation * length);
        scores[passage] = score;
        if (score > (best[document] ?? 0)) best[document] = score;
        if (document !== current) {
          current = document;
          matches[matchCount++] = document;
          termFrequency = 0;
        }
        termFrequency += (entry & 15) + inFields;
        termFrequencies[matchCount - 1] = termFrequency;
      }
    }
    return matchCount;
  }

  #scoreDocuments(corpus: Corpus<unknown>, { weight }: WeightedTerm, matchCount: number): void {
    const { documentSaturation, documentLengthPenalty } = this.#tuning;
    const { documentLengths } = corpus;
    const scores = this.#documents;
    const matches = this.#matches;
    const termFrequencies = this.#termFrequencies;
    const termWeight = weight * inverseDocumentFrequency(matchCount, corpus.byKey.size);
    const perWord = (documentLengthPenalty * corpus.byKey.size) / Math.max(1, corpus.wordCount);
    for (let at = 0; at < matchCount; at++) {
      const document = matches[at] ?? 0;
      const length = 1.001 - documentLengthPenalty + perWord * (documentLengths[document] ?? 0);
      const count = termFrequencies[at] ?? 0;
      scores[document] = (scores[document] ?? 0) + (termWeight * count) / (count + documentSaturation * length);
    }
  }
}
