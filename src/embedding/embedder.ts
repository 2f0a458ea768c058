import type { ProgressListener } from '../platform/job.ts';

/** Turns texts into unit vectors. */
export interface Embedder {
  /** Names the vector space. Vectors of different models never mix. */
  readonly model: string;
  readonly dimensions: number;
  /** Present when it is a service. */
  readonly remote?: RemoteService;
  /** Whether it can embed without fetching anything first. */
  isReady(): boolean;
  /** Fetches what it lacks, or throws an error that names the cause and the fix. */
  prepare(report: ProgressListener): Promise<void>;
  embedQuery(text: string): Promise<Float32Array>;
  /** Starts the workers for a long run. Close it when done. */
  openBulk(): BulkEmbedder;
  close(): void;
}

export interface RemoteService {
  /** The provider that answered last. */
  readonly provider: 'openai' | 'azure';
  /** Why no provider answers, going by the last call. */
  readonly failure: string | undefined;
  /** Says that another provider is standing in for the first, if one is. */
  readonly standIn: string | undefined;
  /** As `embedQuery`, for several texts in one request. */
  embedQueries(texts: string[]): Promise<Float32Array[]>;
}

export interface BulkEmbedder {
  /** How many calls to keep under way at once. */
  readonly concurrency: number;
  /** How many texts to give one call. */
  readonly batchSize: number;
  embed(texts: string[]): Promise<Float32Array[]>;
  close(): void;
}
