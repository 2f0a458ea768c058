export interface VectorModel {
  model: string;
  dimensions: number;
}

/** The most hashes that a search can be confined to: Pinecone's limit on a filter's list. */
export const MOST_CANDIDATES = 10_000;

/** One model's vectors in a service that every machine of a team can reach, keyed by the hash of their text. A write may show late. */
export interface VectorReplica {
  put(vectors: Map<number, Float32Array>): Promise<void>;
  /** Leaves out the hashes that have no vector. */
  get(hashes: number[]): Promise<Map<number, Float32Array>>;
  remove(hashes: number[]): Promise<void>;
  list(): Promise<number[]>;
  /** The closest first. The list is full whenever there are that many, however few `among` leaves. */
  nearest(query: Float32Array, count: number, among?: number[]): Promise<number[]>;
}

/** A service that keeps vectors. */
export interface ReplicaService {
  readonly kind: 'pgvector' | 'pinecone';
  /** Tells one index from another, without any secret. */
  readonly address: string;
  open(model: VectorModel): VectorReplica;
}

/** For a server that may change nothing: what it embeds itself stays in its own cache. */
export function readOnlyReplica(replica: VectorReplica): VectorReplica {
  const ignore = async (): Promise<void> => {};
  return {
    put: ignore,
    remove: ignore,
    get: replica.get.bind(replica),
    list: replica.list.bind(replica),
    nearest: replica.nearest.bind(replica),
  };
}

/** Seven decimals are all that a unit vector's Float32 holds, and half the text. */
export function vectorAsJson(vector: Float32Array): string {
  return JSON.stringify(Array.from(vector, (value) => Math.round(value * 1e7) / 1e7));
}
