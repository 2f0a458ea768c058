export interface VectorStatus {
  /** Null when embeddings are switched off. */
  model: string | null;
  /** What embeds now. */
  provider: 'local' | 'openai' | 'azure' | null;
  keptIn: 'cache' | 'pgvector' | 'pinecone';
  modelReady: boolean;
  /** Passages that have a vector, of all. */
  embedded: number;
  /** Those of them whose vector stays in the service. */
  remoteOnly?: number;
  total: number;
  /** Some process is embedding now. */
  running: boolean;
  /** Why the last backfill stopped early. */
  error?: string;
  /** Why no provider answers. */
  providerError?: string;
  /** Says that one provider is standing in for another. */
  standIn?: string;
  /** Why the replica's service does not answer. */
  serviceError?: string;
  /** Says that the vectors will not fit the service's free plan. */
  serviceWarning?: string;
}

export function statusWithoutEmbeddings(total: number): VectorStatus {
  return { model: null, provider: null, keptIn: 'cache', modelReady: false, embedded: 0, total, running: false };
}
