import * as z from 'zod';
import { batchesOf } from '../../../platform/batches.ts';
import { type VectorModel, type VectorReplica, vectorAsJson } from '../../../search/vectors/replica.ts';
import type { TeamDatabase } from '../team/database.ts';

/** Each row is linked into the HNSW graph as it is written, which takes milliseconds. */
const VECTORS_PER_WRITE = 128;
const VECTORS_PER_READ = 1000;
/** pgvector's binary form starts with the dimension and a spare field. */
const HEADER_BYTES = 4;

/** A model's table is made by its first write; until then every reply is null. */
const hashList = z.array(z.number()).nullable();
const encodedVectors = z.record(z.string(), z.string()).nullable();

export class PgVectors implements VectorReplica {
  readonly #database: TeamDatabase;
  readonly #model: VectorModel;

  constructor(database: TeamDatabase, { model, dimensions }: VectorModel) {
    this.#database = database;
    this.#model = { model, dimensions };
  }

  async put(all: Map<number, Float32Array>): Promise<void> {
    for (const batch of batchesOf([...all], VECTORS_PER_WRITE)) {
      const vectors = Object.fromEntries(batch.map(([hash, vector]) => [hash, vectorAsJson(vector)]));
      await this.#database.write('put_vectors', { ...this.#model, vectors });
    }
  }

  async get(wanted: number[]): Promise<Map<number, Float32Array>> {
    const found = new Map<number, Float32Array>();
    for (const hashes of batchesOf(wanted, VECTORS_PER_READ)) {
      const reply = await this.#database.read('get_vectors', { ...this.#model, hashes }, encodedVectors);
      for (const [hash, encoded] of Object.entries(reply ?? {})) {
        const bigEndian = Buffer.from(encoded, 'base64').subarray(HEADER_BYTES);
        found.set(Number(hash), new Float32Array(new Uint8Array(bigEndian.swap32()).buffer));
      }
    }
    return found;
  }

  async remove(all: number[]): Promise<void> {
    for (const hashes of batchesOf(all, VECTORS_PER_READ))
      await this.#database.write('remove_vectors', { ...this.#model, hashes });
  }

  async list(): Promise<number[]> {
    let hashes: number[] = [];
    for (;;) {
      const next = await this.#database.read('list_vectors', { ...this.#model, after: hashes.at(-1) ?? 0 }, hashList);
      if (!next?.length) return hashes;
      hashes = hashes.concat(next);
    }
  }

  async nearest(query: Float32Array, count: number, among?: number[]): Promise<number[]> {
    const args = { ...this.#model, query: vectorAsJson(query), count, hashes: among };
    return (await this.#database.read('nearest_vectors', args, hashList, 'interactive')) ?? [];
  }
}
