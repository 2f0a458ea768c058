export interface VectorModel {
  model: string;
  dimensions: number;
}

/** The most hashes that a search can be confined to: Pinecone's limit on a filter's list. */
export const MOST_CANDIDATES = 10_000;

/** One model's vectors where every replica can reach them, keyed by the hash of their text. A write may show late. */
export interface SharedVectors {
  put(vectors: Map<number, Float32Array>): Promise<void>;
  /** Those that are there. */
  get(hashes: number[]): Promise<Map<number, Float32Array>>;
  remove(hashes: number[]): Promise<void>;
  list(): Promise<number[]>;
  /** The closest first. The list is full whenever there are that many, however few `among` leaves. */
  nearest(query: Float32Array, count: number, among?: number[]): Promise<number[]>;
}

/** A service that keeps vectors. */
export interface VectorService {
  readonly kind: 'pgvector' | 'pinecone';
  /** Tells one index from another, without any secret. */
  readonly address: string;
  open(model: VectorModel): SharedVectors;
}

/** The same vectors for a replica that may change nothing. What it embeds itself stays in its own cache. */
export function readOnlyVectors(shared: SharedVectors): SharedVectors {
  const ignore = async (): Promise<void> => {};
  return {
    put: ignore,
    remove: ignore,
    get: shared.get.bind(shared),
    list: shared.list.bind(shared),
    nearest: shared.nearest.bind(shared),
  };
}

/** Seven decimals are all that a unit vector's Float32 holds, and half the text. */
export function vectorAsJson(vector: Float32Array): string {
  return JSON.stringify(Array.from(vector, (value) => Math.round(value * 1e7) / 1e7));
}
