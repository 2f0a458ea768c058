import { readFileSync } from 'node:fs';
import { packageFile } from '../../platform/paths.ts';

type Kernel = (query: number, rows: number, count: number, dimensions: number, out: number) => void;

const PAGE_BYTES = 65_536;
const ROWS_PER_CALL = 4096;
const QUERY_SCALE = 32_767;

/** Vectors as int8 with a scale each: a quarter of the memory, at a recall that cannot be told from Float32. */
export interface QuantizedRows {
  scales: Float32Array;
  values: Int8Array;
}

/** Rows are padded to a multiple of 16, which the kernel reads at a time. */
function rowWidth(dimensions: number): number {
  return Math.ceil(dimensions / 16) * 16;
}

export function quantize(vectors: Float32Array[], dimensions: number): QuantizedRows {
  const width = rowWidth(dimensions);
  const rows = { scales: new Float32Array(vectors.length), values: new Int8Array(vectors.length * width) };
  for (const [row, vector] of vectors.entries()) {
    let scale = 0;
    for (let at = 0; at < vector.length; at++) scale = Math.max(scale, Math.abs(vector[at] ?? 0));
    scale /= 127;
    if (vector.length !== dimensions || !(scale > 0 && Number.isFinite(scale))) {
      throw new Error(`The model gave an unusable vector: it must have ${dimensions} finite values, not all zero.`);
    }
    rows.scales[row] = scale;
    for (let at = 0; at < dimensions; at++) rows.values[row * width + at] = Math.round((vector[at] ?? 0) / scale);
  }
  return rows;
}

/** Unit vectors in WebAssembly memory, all compared with a query in one exact SIMD scan. */
export class VectorMatrix {
  rowCount = 0;
  readonly #width: number;
  readonly #memory = new WebAssembly.Memory({ initial: 1 });
  readonly #kernel: Kernel;
  /** Memory holds the query, then one call's results, then the rows. */
  readonly #resultsAt: number;
  readonly #rowsAt: number;
  #scales = new Float32Array(0);
  #similarities = new Float32Array(0);

  constructor(dimensions: number) {
    this.#width = rowWidth(dimensions);
    this.#resultsAt = 2 * this.#width;
    this.#rowsAt = this.#resultsAt + 4 * ROWS_PER_CALL;
    const module = new WebAssembly.Module(readFileSync(packageFile('dist', 'dot-product.wasm')));
    this.#kernel = new WebAssembly.Instance(module, { host: { memory: this.#memory } }).exports.dotProducts as Kernel;
  }

  append({ scales, values }: QuantizedRows): void {
    const start = this.#rowsAt + this.rowCount * this.#width;
    const lacking = start + values.length - this.#memory.buffer.byteLength;
    // Pages that are never written cost nothing, while each growth is slow.
    if (lacking > 0) this.#memory.grow(Math.ceil((lacking + start / 2) / PAGE_BYTES));
    new Int8Array(this.#memory.buffer).set(values, start);
    if (this.rowCount + scales.length > this.#scales.length) {
      const grown = new Float32Array(Math.ceil(1.5 * (this.rowCount + scales.length)));
      grown.set(this.#scales);
      this.#scales = grown;
      this.#similarities = new Float32Array(grown.length);
    }
    this.#scales.set(scales, this.rowCount);
    this.rowCount += scales.length;
  }

  /** A copy of some rows. */
  pick(rows: number[]): QuantizedRows {
    const values = new Int8Array(rows.length * this.#width);
    for (const [place, row] of rows.entries()) {
      values.set(
        new Int8Array(this.#memory.buffer, this.#rowsAt + row * this.#width, this.#width),
        place * this.#width,
      );
    }
    return { scales: Float32Array.from(rows, (row) => this.#scales[row] ?? 0), values };
  }

  /** Some rows added up. A row of -1 is left out. */
  sum(rows: Int32Array): Float32Array {
    const values = new Int8Array(this.#memory.buffer, this.#rowsAt);
    const sum = new Float32Array(this.#width);
    for (const row of rows) {
      const scale = this.#scales[row] ?? 0;
      for (let at = 0; row >= 0 && at < sum.length; at++)
        sum[at] = (sum[at] ?? 0) + scale * (values[row * sum.length + at] ?? 0);
    }
    return sum;
  }

  /** The cosine of each row with a unit query. The array is reused by the next call. */
  similarities(query: Float32Array): Float32Array {
    if (this.rowCount === 0) return this.#similarities;
    new Int16Array(this.#memory.buffer, 0, this.#width).set(query.map((value) => Math.round(value * QUERY_SCALE)));
    const products = new Int32Array(this.#memory.buffer, this.#resultsAt, ROWS_PER_CALL);
    const scales = this.#scales;
    const similarities = this.#similarities;
    for (let first = 0; first < this.rowCount; first += ROWS_PER_CALL) {
      const count = Math.min(ROWS_PER_CALL, this.rowCount - first);
      this.#kernel(0, this.#rowsAt + first * this.#width, count, this.#width, this.#resultsAt);
      for (let at = 0; at < count; at++)
        similarities[first + at] = (products[at] ?? 0) * (scales[first + at] ?? 0) * (1 / QUERY_SCALE);
    }
    return similarities.subarray(0, this.rowCount);
  }
}
