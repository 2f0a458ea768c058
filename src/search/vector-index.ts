import { LEASES_TABLE, Lease } from '../platform/lease.ts';
import { isDamagedCache, openCache, resetCache } from '../platform/shared-database.ts';
import type { Database } from '../platform/sqlite.ts';
import { emptyTables } from './cache-recovery.ts';
import { pack, unpack } from './packing.ts';
import { type QuantizedRows, quantize, VectorMatrix } from './vector-matrix.ts';

const SCHEMA = `CREATE TABLE IF NOT EXISTS blocks (id INTEGER PRIMARY KEY AUTOINCREMENT, data BLOB NOT NULL); ${LEASES_TABLE}`;
const ROWS_PER_BLOCK = 2048;

/** One model's vectors, keyed by the hash of their text, in one SQLite file that several processes share. */
export class VectorIndex {
  readonly #path: string;
  readonly #dimensions: number;
  #database: Database;
  #matrix: VectorMatrix;
  #rows = new Map<number, number>();
  #firstBlock = 0;
  #lastBlock = 0;
  /** Goes up whenever rows are added or move. */
  generation = 0;

  constructor(path: string, dimensions: number) {
    this.#path = path;
    this.#dimensions = dimensions;
    this.#database = openCache(path, SCHEMA);
    this.#matrix = new VectorMatrix(dimensions);
  }

  /** The vectors loaded, used or not. */
  get size(): number {
    return this.#matrix.rowCount;
  }

  /** Held by the one process that embeds. */
  get lease(): Lease {
    return new Lease(this.#database, 'embedding');
  }

  /** Loads what was added since the last call, by any process. A damaged file starts empty. */
  catchUp(): void {
    try {
      this.#loadNewBlocks();
    } catch (error) {
      if (!isDamagedCache(error)) throw error;
      this.#database = resetCache(this.#database, this.#path, SCHEMA);
      this.#forget(0);
    }
  }

  /** The row of a text's vector in `similarities`, or -1. */
  rowOf(textHash: number): number {
    return this.#rows.get(textHash) ?? -1;
  }

  similarities(query: Float32Array): Float32Array {
    return this.#matrix.similarities(query);
  }

  sum(rows: Int32Array): Float32Array {
    return this.#matrix.sum(rows).subarray(0, this.#dimensions);
  }

  add(textHashes: number[], vectors: Float32Array[]): void {
    this.#insert(textHashes, quantize(vectors, this.#dimensions));
  }

  /** Once more than half of the vectors are unused, drops those. Until then they save work when a text comes back. */
  prune(used: Set<number>): void {
    this.#database.write(() => {
      this.#loadNewBlocks();
      if (this.#matrix.rowCount <= 2 * used.size + ROWS_PER_BLOCK) return;
      const kept = [...used].filter((hash) => this.#rows.has(hash));
      this.#database.run('DELETE FROM blocks');
      for (let start = 0; start < kept.length; start += ROWS_PER_BLOCK) {
        const hashes = kept.slice(start, start + ROWS_PER_BLOCK);
        this.#insert(hashes, this.#matrix.pick(hashes.map((hash) => this.rowOf(hash))));
      }
    });
  }

  clear(): void {
    this.catchUp();
    emptyTables(this.#database, ['blocks']);
    this.catchUp();
  }

  close(): void {
    this.#database.close();
  }

  #loadNewBlocks(): void {
    this.#database.read(() => {
      const first = this.#database.get<{ id: number | null }>('SELECT min(id) AS id FROM blocks')?.id ?? 0;
      if (first !== this.#firstBlock) this.#forget(first);
      const sql = 'SELECT id, data FROM blocks WHERE id > ? ORDER BY id LIMIT 1';
      const nextBlock = (): { id: number; data: Uint8Array } | undefined => this.#database.get(sql, this.#lastBlock);
      for (let block = nextBlock(); block; block = nextBlock()) {
        const next = unpack(block.data);
        for (const [place, hash] of next(Float64Array).entries()) this.#rows.set(hash, this.#matrix.rowCount + place);
        this.#matrix.append({ scales: next(Float32Array), values: next(Int8Array) });
        this.#lastBlock = block.id;
        this.generation++;
      }
    });
  }

  #insert(textHashes: number[], { scales, values }: QuantizedRows): void {
    this.#database.run('INSERT INTO blocks (data) VALUES (?)', pack([Float64Array.from(textHashes), scales, values]));
  }

  #forget(firstBlock: number): void {
    this.#matrix = new VectorMatrix(this.#dimensions);
    this.#rows = new Map();
    this.#firstBlock = firstBlock;
    this.#lastBlock = 0;
    this.generation++;
  }
}
