import type { Corpus, Document } from '../corpus.ts';
import type { Nearest } from './replica.ts';
import type { VectorMatrix } from './vector-matrix.ts';

/** The cosine of a passage that a service did not name, as a share of the last that it did. */
const BELOW_LAST = 0.85;

/** The vectors of a corpus's passages: a snapshot, which `VectorStore.vectorsOf` renews when either side changes. */
export class PassageVectors {
  /** Live passages that have a vector. */
  readonly count: number;
  /** By passage number, the row in the matrix; -1 where there is no vector. */
  readonly #rows: Int32Array;
  readonly #matrix: VectorMatrix;
  readonly #corpus: Corpus<unknown>;
  readonly #counts = new WeakMap<ReadonlySet<number>, number>();

  constructor(corpus: Corpus<unknown>, matrix: VectorMatrix, rowByHash: Map<number, number>) {
    this.#matrix = matrix;
    this.#corpus = corpus;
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

  /** Live passages that have no vector here, and whose text is among these. */
  countAmong(hashes: ReadonlySet<number>): number {
    if (hashes.size > 0 && !this.#counts.has(hashes)) {
      const { documentOf, textHashes } = this.#corpus;
      const isAmong = (row: number, passage: number): boolean =>
        row === -1 && documentOf[passage] !== -1 && hashes.has(textHashes[passage] ?? 0);
      this.#counts.set(hashes, this.#rows.filter(isAmong).length);
    }
    return this.#counts.get(hashes) ?? 0;
  }

  /** Writes a service's cosines for the passages without a vector here. */
  fillIn(nearest: Nearest, cosines: Float32Array): void {
    const floor = BELOW_LAST * Math.max(0, [...nearest.values()].at(-1) ?? 0);
    const { textHashes } = this.#corpus;
    for (let passage = 0; passage < this.#rows.length; passage++)
      if (this.#rows[passage] === -1) cosines[passage] = nearest.get(textHashes[passage] ?? 0) ?? floor;
  }

  /** The sum of the vectors of `count` passages, from number `first` on; by default of all. */
  sum(first: number = 0, count: number = this.#rows.length): Float32Array {
    return this.#matrix.sum(this.#rows.subarray(first, first + count));
  }
}
