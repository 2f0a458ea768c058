import { LEASES_TABLE, Lease } from '../../platform/lease.ts';
import { isDamagedCache, openCache, resetCache } from '../../platform/shared-database.ts';
import type { Database } from '../../platform/sqlite.ts';
import { emptyTables } from '../cache-recovery.ts';
import type { Corpus } from '../corpus.ts';
import { pack, unpack } from '../packing.ts';
import { PassageVectors } from './passage-vectors.ts';
import { type QuantizedRows, quantize, VectorMatrix } from './vector-matrix.ts';

const SCHEMA = `CREATE TABLE IF NOT EXISTS blocks (id INTEGER PRIMARY KEY AUTOINCREMENT, data BLOB NOT NULL); ${LEASES_TABLE}`;
const ROWS_PER_BLOCK = 2048;

/** One model's vectors, keyed by the hash of their text, in one SQLite file that several processes share. */
export class VectorStore {
  readonly dimensions: number;
  readonly #path: string;
  #database: Database;
  #matrix: VectorMatrix;
  #rows = new Map<number, number>();
  #firstBlock = 0;
  #lastBlock = 0;
  #snapshot: { corpus: Corpus<unknown>; segmentCount: number; vectors: PassageVectors } | undefined;

  constructor(path: string, dimensions: number) {
    this.#path = path;
    this.dimensions = dimensions;
    this.#database = openCache(path, SCHEMA);
    this.#matrix = new VectorMatrix(dimensions);
  }

  /** Held by the one process that embeds. */
  get lease(): Lease {
    return new Lease(this.#database, 'embedding');
  }

  /** Loads what was added since the last call, by any process. A damaged file starts empty. */
  refresh(): void {
    try {
      this.#loadNewBlocks();
    } catch (error) {
      if (!isDamagedCache(error)) throw error;
      this.#database = resetCache(this.#database, this.#path, SCHEMA);
      this.#reset(0);
    }
  }

  has(textHash: number): boolean {
    return this.#rows.has(textHash);
  }

  /** As of the last `refresh`. */
  vectorsOf(corpus: Corpus<unknown>): PassageVectors {
    const segmentCount = corpus.segments.length;
    if (this.#snapshot?.corpus !== corpus || this.#snapshot.segmentCount !== segmentCount)
      this.#snapshot = { corpus, segmentCount, vectors: new PassageVectors(corpus, this.#matrix, this.#rows) };
    return this.#snapshot.vectors;
  }

  /** Stores the vectors of the texts that have none yet. */
  add(byTextHash: Map<number, Float32Array>): void {
    this.refresh();
    const fresh = new Map([...byTextHash].filter(([hash]) => !this.has(hash)));
    if (fresh.size > 0) this.#insert([...fresh.keys()], quantize([...fresh.values()], this.dimensions));
  }

  /** Once more than half of the vectors are unused, drops those. Until then they save work when a text comes back. */
  prune(corpus: Corpus<unknown>): void {
    this.#database.write(() => {
      this.#loadNewBlocks();
      if (this.#matrix.rowCount <= 2 * corpus.passageCount + ROWS_PER_BLOCK) return;
      const kept = [...corpus.liveTextHashes()].filter((hash) => this.has(hash));
      this.#database.run('DELETE FROM blocks');
      for (let start = 0; start < kept.length; start += ROWS_PER_BLOCK) {
        const hashes = kept.slice(start, start + ROWS_PER_BLOCK);
        this.#insert(hashes, this.#matrix.pick(hashes.map((hash) => this.#rows.get(hash) ?? 0)));
      }
    });
  }

  clear(): void {
    this.refresh();
    emptyTables(this.#database, ['blocks']);
    this.refresh();
  }

  close(): void {
    this.#database.close();
  }

  #loadNewBlocks(): void {
    this.#database.read(() => {
      const first = this.#database.get<{ id: number | null }>('SELECT min(id) AS id FROM blocks')?.id ?? 0;
      if (first !== this.#firstBlock) this.#reset(first);
      const sql = 'SELECT id, data FROM blocks WHERE id > ? ORDER BY id LIMIT 1';
      const nextBlock = (): { id: number; data: Uint8Array } | undefined => this.#database.get(sql, this.#lastBlock);
      for (let block = nextBlock(); block; block = nextBlock()) {
        const next = unpack(block.data);
        for (const [place, hash] of next(Float64Array).entries()) this.#rows.set(hash, this.#matrix.rowCount + place);
        this.#matrix.append({ scales: next(Float32Array), values: next(Int8Array) });
        this.#lastBlock = block.id;
        this.#snapshot = undefined;
      }
    });
  }

  #insert(textHashes: number[], { scales, values }: QuantizedRows): void {
    this.#database.run('INSERT INTO blocks (data) VALUES (?)', pack([Float64Array.from(textHashes), scales, values]));
  }

  #reset(firstBlock: number): void {
    this.#matrix = new VectorMatrix(this.dimensions);
    this.#rows = new Map();
    this.#firstBlock = firstBlock;
    this.#lastBlock = 0;
    this.#snapshot = undefined;
  }
}
