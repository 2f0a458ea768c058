import type { ProgressListener } from '../platform/job.ts';

/** Turns texts into unit vectors. */
export interface Embedder {
  /** Names the vector space. Vectors of different models never mix. */
  readonly model: string;
  readonly dimensions: number;
  /** Whether it can embed without fetching anything first. */
  isReady(): boolean;
  /** Fetches what it lacks, or throws an error that names the cause and the fix. */
  prepare(report: ProgressListener): Promise<void>;
  embedQuery(text: string): Promise<Float32Array>;
  /** Starts the workers for a long run. Close it when done. */
  openBulk(): BulkEmbedder;
  close(): void;
}

export interface BulkEmbedder {
  /** How many calls to keep under way at once. */
  readonly concurrency: number;
  embed(texts: string[]): Promise<Float32Array[]>;
  close(): void;
}
