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
import {
  type Nearest,
  PlanLimitError,
  type VectorModel,
  type VectorReplica,
  vectorAsJson,
} from '../../../search/vectors/replica.ts';
import { findIndex } from './pinecone-index.ts';

const API_VERSION = '2026-04';
const RECORDS_PER_WRITE = 1000;
/** Under the limit of 2 MB a request. */
const UPSERT_BYTES = { weight: 1_900_000, of: (record: string): number => record.length + 1 };

const PREFIX = 'mx-';
const idOf = (hash: number): string => PREFIX + hash.toString(16);
/** Ids that are not mxpert's are passed over, and so are never deleted. */
const isOurs = ({ id }: { id: string }): boolean => /^mx-[\da-f]{1,14}$/.test(id);
const hashOf = ({ id }: { id: string }): number => Number(id.replace(PREFIX, '0x'));

const matched = z.object({ matches: z.array(z.object({ id: z.string(), score: z.number().default(0) })).default([]) });
const listed = z.object({
  vectors: z.array(z.object({ id: z.string() })).default([]),
  pagination: z.object({ next: z.string().optional() }).nullish(),
});

/**
 * One model's namespace in a Pinecone index. It holds numbers and hashes, and no text. No vector is ever downloaded: one
 * copy of the documentation's would take most of what the free plan lets out in a month.
 */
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
      hashes.push(...vectors.filter(isOurs).map(hashOf));
      if (!pagination?.next) return hashes;
      query.set('paginationToken', pagination.next);
    }
  }

  async nearest(query: Float32Array, count: number, among?: number[]): Promise<Nearest> {
    if (among?.length === 0) return new Map();
    const filter = among && { key: { $in: among.map(idOf) } };
    const body = JSON.stringify({ namespace: this.#namespace, vector: [...query], topK: count, filter });
    const { matches } = await this.#call('/query', body, matched, INTERACTIVE);
    return new Map(matches.filter(isOurs).map((match) => [hashOf(match), match.score]));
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
      throw isPlanLimit(error) ? new PlanLimitError(error.message, { kind: 'unavailable' }) : error;
    }
  }
}

/** A limit by the second is a 429 too, and passes. */
function isPlanLimit(error: unknown): error is ServiceError {
  if (!(error instanceof ServiceError)) return false;
  return error.code === 'QUOTA_EXCEEDED' || (error.status === 429 && /month/i.test(error.message));
}

function isNotFound(error: unknown): boolean {
  return error instanceof ServiceError && error.status === 404;
}
