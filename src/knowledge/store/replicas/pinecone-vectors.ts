import * as z from 'zod';
import { batchesOf } from '../../../platform/batches.ts';
import {
  BACKGROUND,
  INTERACTIVE,
  JsonService,
  type RequestLimits,
  ServiceError,
} from '../../../platform/json-service.ts';
import type { PineconeChoice } from '../../../platform/services.ts';
import { type VectorModel, type VectorReplica, vectorAsJson } from '../../../search/vectors/replica.ts';
import { findIndex } from './pinecone-index.ts';

const API_VERSION = '2026-04';
const RECORDS_PER_WRITE = 1000;
/** Under the limit of 2 MB a request. */
const UPSERT_BYTES = { weight: 1_900_000, of: (record: string): number => record.length + 1 };
/** The ids of a fetch go in its address, which must stay short. */
const IDS_PER_FETCH = 100;

const PREFIX = 'mx-';
const idOf = (hash: number): string => PREFIX + hash.toString(16);
/** Ids that are not mxpert's are passed over, and so are never deleted. */
const hashesOf = (records: { id: string }[]): number[] =>
  records.filter(({ id }) => /^mx-[\da-f]{1,14}$/.test(id)).map(({ id }) => Number(id.replace(PREFIX, '0x')));

const records = z.array(z.object({ id: z.string() })).default([]);
const matched = z.object({ matches: records });
const listed = z.object({ vectors: records, pagination: z.object({ next: z.string().optional() }).nullish() });
const fetched = z.object({ vectors: z.record(z.string(), z.object({ values: z.array(z.number()) })).default({}) });

/** One model's namespace in a Pinecone index. It holds numbers and hashes, and no text. */
export class PineconeVectors implements VectorReplica {
  readonly #service: JsonService;
  readonly #namespace: string;
  readonly #findHost: () => Promise<string>;
  #host: Promise<string> | undefined;

  constructor(choice: PineconeChoice, { model, dimensions }: VectorModel, { offline }: { offline: boolean }) {
    const { key } = choice;
    const headers = { 'api-key': key, 'x-pinecone-api-version': API_VERSION };
    this.#service = new JsonService({ name: 'Pinecone', key, keyVariable: 'PINECONE_API_KEY', headers, offline });
    this.#namespace = `mxpert-${model.replace(/[^\w.-]+/g, '-')}`;
    this.#findHost = (): Promise<string> => findIndex(this.#service, choice, dimensions);
  }

  async put(vectors: Map<number, Float32Array>): Promise<void> {
    // A filter can name metadata but not ids, so the id is there too.
    const all = [...vectors].map(
      ([hash, vector]) => `{"id":"${idOf(hash)}","values":${vectorAsJson(vector)},"metadata":{"key":"${idOf(hash)}"}}`,
    );
    for (const batch of batchesOf(all, RECORDS_PER_WRITE, UPSERT_BYTES))
      await this.#call(
        '/vectors/upsert',
        `{"namespace":"${this.#namespace}","vectors":[${batch.join()}]}`,
        z.unknown(),
      );
  }

  async get(hashes: number[]): Promise<Map<number, Float32Array>> {
    const found = new Map<number, Float32Array>();
    const fetchSome = async (batch: number[]): Promise<void> => {
      const ids = batch.map((hash) => `&ids=${idOf(hash)}`).join('');
      const { vectors } = await this.#call(`/vectors/fetch?namespace=${this.#namespace}${ids}`, undefined, fetched);
      for (const hash of batch) {
        const record = vectors[idOf(hash)];
        if (record) found.set(hash, Float32Array.from(record.values));
      }
    };
    for (const together of batchesOf(batchesOf(hashes, IDS_PER_FETCH), 5)) await Promise.all(together.map(fetchSome));
    return found;
  }

  async remove(hashes: number[]): Promise<void> {
    for (const ids of batchesOf(hashes.map(idOf), RECORDS_PER_WRITE)) {
      await this.#call('/vectors/delete', JSON.stringify({ namespace: this.#namespace, ids }), z.unknown()).catch(
        // A namespace exists only once it has been written to.
        (error) => isNotFound(error) || Promise.reject(error),
      );
    }
  }

  async list(): Promise<number[]> {
    const hashes: number[] = [];
    const query = new URLSearchParams({ namespace: this.#namespace, prefix: PREFIX, limit: '100' });
    for (;;) {
      const { vectors, pagination } = await this.#call(`/vectors/list?${query}`, undefined, listed);
      hashes.push(...hashesOf(vectors));
      if (!pagination?.next) return hashes;
      query.set('paginationToken', pagination.next);
    }
  }

  async nearest(query: Float32Array, count: number, among?: number[]): Promise<number[]> {
    if (among?.length === 0) return [];
    const filter = among && { key: { $in: among.map(idOf) } };
    const body = JSON.stringify({ namespace: this.#namespace, vector: [...query], topK: count, filter });
    return hashesOf((await this.#call('/query', body, matched, INTERACTIVE)).matches);
  }

  async #call<Reply>(
    path: string,
    body: string | undefined,
    reply: z.ZodType<Reply>,
    limits: RequestLimits = BACKGROUND,
  ): Promise<Reply> {
    try {
      this.#host ??= this.#findHost();
      return await this.#service.call((await this.#host) + path, body, reply, limits);
    } catch (error) {
      // The index may have been deleted or moved.
      this.#host = undefined;
      throw error;
    }
  }
}

function isNotFound(error: unknown): boolean {
  return error instanceof ServiceError && error.status === 404;
}
