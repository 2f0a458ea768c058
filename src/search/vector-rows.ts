import type { Corpus, Document } from './corpus.ts';
import type { VectorIndex } from './vector-index.ts';

/** Which vector belongs to which passage. It holds until the corpus or the vectors change. */
export class VectorRows {
  /** By passage number; -1 where there is no vector yet. */
  readonly rows: Int32Array;
  /** Live passages that have a vector. */
  readonly embedded: number;
  readonly #corpus: Corpus<unknown>;
  readonly #state: string;

  constructor(corpus: Corpus<unknown>, vectors: VectorIndex) {
    this.#corpus = corpus;
    this.#state = `${corpus.segments.length} ${vectors.generation}`;
    this.rows = new Int32Array(corpus.size);
    let embedded = 0;
    for (let passage = 0; passage < corpus.size; passage++) {
      const row = corpus.documentOf[passage] === -1 ? -1 : vectors.rowOf(corpus.textHashes[passage] ?? 0);
      this.rows[passage] = row;
      if (row >= 0) embedded++;
    }
    this.embedded = embedded;
  }

  isFor(corpus: Corpus<unknown>, vectors: VectorIndex): boolean {
    return corpus === this.#corpus && this.#state === `${corpus.segments.length} ${vectors.generation}`;
  }

  covers({ first, count }: Document<unknown>): boolean {
    return !this.rows.subarray(first, first + count).includes(-1);
  }

  /** Similarities by row become similarities by passage, with 0 where there is no vector. */
  byPassage(similarities: Float32Array, into: Float32Array): Float32Array {
    const { rows } = this;
    for (let passage = 0; passage < rows.length; passage++) {
      const row = rows[passage] ?? -1;
      into[passage] = row < 0 ? 0 : (similarities[row] ?? 0);
    }
    return into;
  }
}
