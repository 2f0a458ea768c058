import { UserError } from '../../platform/errors.ts';

export interface VectorModel {
  model: string;
  dimensions: number;
}

/** The most hashes that a search can be confined to: Pinecone's limit on a filter's list. */
export const MOST_CANDIDATES = 10_000;

/** By the hash of a text, the cosine of its vector with a query, the closest first. */
export type Nearest = Map<number, number>;

/** One model's vectors in a service that every machine of a team can reach, keyed by the hash of their text. A write may show late. */
export interface VectorReplica {
  put(vectors: Map<number, Float32Array>): Promise<void>;
  /** Leaves out the hashes that have no vector. Absent where downloads are rationed: each query then asks the service. */
  get?(hashes: number[]): Promise<Map<number, Float32Array>>;
  remove(hashes: number[]): Promise<void>;
  list(): Promise<number[]>;
  /** The list is full whenever there are that many, however few `among` leaves. */
  nearest(query: Float32Array, count: number, among?: number[]): Promise<Nearest>;
  /** A warning, if so many more vectors would pass the limit of the service's free plan. */
  lacksRoomFor?(count: number): Promise<string | undefined>;
}

/** The service's plan is used up, so that trying again soon is of no use. */
export class PlanLimitError extends UserError {}

/** A service that keeps vectors. */
export interface ReplicaService {
  readonly kind: 'pgvector' | 'pinecone';
  /** Tells one index from another, without any secret. */
  readonly address: string;
  open(model: VectorModel): VectorReplica;
}

/** While a server may change nothing, what it embeds itself stays in its own cache. */
export function writingOnlyIf(mayWrite: () => boolean, replica: VectorReplica): VectorReplica {
  return {
    put: async (vectors): Promise<void> => (mayWrite() ? replica.put(vectors) : undefined),
    remove: async (hashes): Promise<void> => (mayWrite() ? replica.remove(hashes) : undefined),
    get: replica.get?.bind(replica),
    list: replica.list.bind(replica),
    nearest: replica.nearest.bind(replica),
    lacksRoomFor: replica.lacksRoomFor?.bind(replica),
  };
}

/** Seven decimals are all that a unit vector's Float32 holds, and half the text. */
export function vectorAsJson(vector: Float32Array): string {
  return JSON.stringify(Array.from(vector, (value) => Math.round(value * 1e7) / 1e7));
}
