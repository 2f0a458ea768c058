import type { Corpus, Document } from '../corpus.ts';
import type { VectorMatrix } from './vector-matrix.ts';

/** The vectors of a corpus's passages: a snapshot, which `VectorStore.vectorsOf` renews when either side changes. */
export class PassageVectors {
  /** Live passages that have a vector. */
  readonly count: number;
  /** By passage number, the row in the matrix; -1 where there is no vector. */
  readonly #rows: Int32Array;
  readonly #matrix: VectorMatrix;

  constructor(corpus: Corpus<unknown>, matrix: VectorMatrix, rowByHash: Map<number, number>) {
    this.#matrix = matrix;
    this.#rows = new Int32Array(corpus.size);
    let count = 0;
    for (let passage = 0; passage < corpus.size; passage++) {
      const row = corpus.documentOf[passage] === -1 ? undefined : rowByHash.get(corpus.textHashes[passage] ?? 0);
      this.#rows[passage] = row ?? -1;
      if (row !== undefined) count++;
    }
    this.count = count;
  }

  covers({ first, count }: Document<unknown>): boolean {
    return !this.#rows.subarray(first, first + count).includes(-1);
  }

  /** Writes the cosine with `query` into `cosines`, by passage number. Passages without a vector are left as they are. */
  score(query: Float32Array, cosines: Float32Array): Float32Array {
    const byRow = this.#matrix.similarities(query);
    const rows = this.#rows;
    for (let passage = 0; passage < rows.length; passage++) {
      const row = rows[passage] ?? -1;
      if (row >= 0) cosines[passage] = byRow[row] ?? 0;
    }
    return cosines;
  }

  /** The sum of the vectors of `count` passages, from number `first` on; by default of all. */
  sum(first: number = 0, count: number = this.#rows.length): Float32Array {
    return this.#matrix.sum(this.#rows.subarray(first, first + count));
  }
}
