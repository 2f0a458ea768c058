import { availableParallelism } from 'node:os';
import { LRUCache } from 'lru-cache';
import type { ProgressListener } from '../platform/job.ts';
import type { Settings } from '../platform/settings.ts';
import type { BulkEmbedder, Embedder } from './embedder.ts';
import { MODEL, ModelFiles } from './model-files.ts';
import { ModelPool, ONE_PROCESS, type PoolShape } from './model-pool.ts';

const CACHED_QUERIES = 500;
/** Each process takes about 100 MB, so further cores become threads. */
const MOST_PROCESSES = 8;

/** The ONNX model on this machine. */
export class LocalEmbedder implements Embedder {
  readonly model = `${MODEL.name}@int8`;
  readonly dimensions = MODEL.dimensions;
  readonly #files: ModelFiles;
  readonly #inBackground: boolean;
  readonly #queries = new LRUCache<string, Float32Array>({ max: CACHED_QUERIES });
  readonly #queryPool: ModelPool;

  /** In the background, bulk work takes half the cores at low priority; otherwise all of them. */
  constructor(settings: Settings, { inBackground }: { inBackground: boolean }) {
    this.#files = new ModelFiles(settings);
    this.#queryPool = new ModelPool(this.#files, ONE_PROCESS);
    this.#inBackground = inBackground;
  }

  isReady(): boolean {
    return this.#files.isPresent();
  }

  prepare(report: ProgressListener): Promise<void> {
    return this.#files.fetch(report);
  }

  async embedQuery(text: string): Promise<Float32Array> {
    const vector = this.#queries.get(text) ?? (await this.#queryPool.run({ texts: [text] }))[0];
    if (!vector) throw new Error('The model gave no vector.');
    this.#queries.set(text, vector);
    return vector;
  }

  openBulk(): BulkEmbedder {
    const cores = availableParallelism();
    if (this.#inBackground) return this.#pool({ processes: 1, threads: Math.ceil(cores / 2), lowPriority: true });
    const threads = Math.ceil(cores / MOST_PROCESSES);
    return this.#pool({ processes: Math.floor(cores / threads), threads, lowPriority: false });
  }

  close(): void {
    this.#queryPool.close();
  }

  #pool(shape: PoolShape): BulkEmbedder {
    const pool = new ModelPool(this.#files, shape);
    return {
      // Two calls a process, so that none waits for its next texts.
      concurrency: 2 * shape.processes,
      batchSize: 16,
      embed: (texts: string[]): Promise<Float32Array[]> => pool.run({ texts }),
      close: (): void => pool.close(),
    };
  }
}
