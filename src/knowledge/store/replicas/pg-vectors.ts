import * as z from 'zod';
import { batchesOf } from '../../../platform/batches.ts';
import { type Nearest, type VectorModel, type VectorReplica, vectorAsJson } from '../../../search/vectors/replica.ts';
import { FREE_SUPABASE_MB, type TeamDatabase } from '../team/database.ts';

const VECTORS_PER_WRITE = 128;
const VECTORS_PER_READ = 1000;
/** pgvector's binary form starts with the dimension and a spare field. */
const HEADER_BYTES = 4;
/** The most room that a vector takes, with the indexes and what it leaves empty of a page. */
const STORED_BYTES = { perDimension: 2.7, perVector: 100 };

/** A model's table is made by its first write; until then every reply is null. */
const hashList = z.array(z.number()).nullable();
const cosines = z.array(z.tuple([z.number(), z.number()])).nullable();
const encodedVectors = z.record(z.string(), z.string()).nullable();

/** One model's vectors in the team's database. */
export class PgVectors implements VectorReplica {
  readonly #database: TeamDatabase;
  readonly #model: VectorModel;

  constructor(database: TeamDatabase, { model, dimensions }: VectorModel) {
    this.#database = database;
    this.#model = { model, dimensions };
  }

  put(all: Map<number, Float32Array>): Promise<void> {
    return this.#database.inBatches('put_vectors', batchesOf([...all], VECTORS_PER_WRITE), (batch) => {
      const vectors = Object.fromEntries(batch.map(([hash, vector]) => [hash, vectorAsJson(vector)]));
      return this.#database.write('put_vectors', { ...this.#model, vectors });
    });
  }

  async get(wanted: number[]): Promise<Map<number, Float32Array>> {
    const found = new Map<number, Float32Array>();
    await this.#database.inBatches('get_vectors', batchesOf(wanted, VECTORS_PER_READ), async (hashes) => {
      const reply = await this.#database.read('get_vectors', { ...this.#model, hashes }, encodedVectors);
      for (const [hash, encoded] of Object.entries(reply ?? {}))
        found.set(Number(hash), decoded(Buffer.from(encoded, 'base64')));
    });
    return found;
  }

  remove(all: number[]): Promise<void> {
    return this.#database.inBatches('remove_vectors', batchesOf(all, VECTORS_PER_READ), (hashes) =>
      this.#database.write('remove_vectors', { ...this.#model, hashes }),
    );
  }

  async list(): Promise<number[]> {
    let hashes: number[] = [];
    for (;;) {
      const next = await this.#database.read('list_vectors', { ...this.#model, after: hashes.at(-1) ?? 0 }, hashList);
      if (!next?.length) return hashes;
      hashes = hashes.concat(next);
    }
  }

  async nearest(query: Float32Array, count: number, among?: number[]): Promise<Nearest> {
    const args = { ...this.#model, query: vectorAsJson(query), count, hashes: among };
    return new Map(await this.#database.read('nearest_vectors', args, cosines, 'interactive'));
  }

  /** Nothing says which plan a project has, but one that is past the limit already is not a free one. */
  async lacksRoomFor(count: number): Promise<string | undefined> {
    if (!this.#database.isSupabase) return undefined;
    const now = (await this.#database.read('size', {}, z.number())) / 1e6;
    const then = now + (count * (STORED_BYTES.perDimension * this.#model.dimensions + STORED_BYTES.perVector)) / 1e6;
    if (now > FREE_SUPABASE_MB || then <= FREE_SUPABASE_MB) return undefined;
    return `With these vectors the database will have about ${Math.round(then)} MB, and Supabase makes a free project read-only at ${FREE_SUPABASE_MB}. On that plan, use a smaller model or MXPERT_VECTORS=pinecone, or drop the tables of models no longer used.`;
  }
}

/** A `halfvec`, or a `vector` where pgvector is older than that type. Both are big-endian. */
function decoded(bytes: Buffer): Float32Array {
  const vector = new Float32Array(bytes.readUInt16BE(0));
  const isHalf = bytes.length === HEADER_BYTES + 2 * vector.length;
  for (let at = 0; at < vector.length; at++)
    vector[at] = isHalf
      ? fromHalf(bytes.readUInt16BE(HEADER_BYTES + 2 * at))
      : bytes.readFloatBE(HEADER_BYTES + 4 * at);
  return vector;
}

/** IEEE 754's 16 bits: a sign, five of exponent and ten of fraction. Node reads them itself only from version 24. */
function fromHalf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 0x1f, bits & 0x3ff];
  const size = exponent === 0 ? fraction : (0x400 + fraction) * (1 << (exponent - 1));
  return (bits & 0x8000 ? -size : size) / 2 ** 24;
}
