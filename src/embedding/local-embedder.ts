import { availableParallelism } from 'node:os';
import { LRUCache } from 'lru-cache';
import type { ProgressListener } from '../platform/job.ts';
import { log } from '../platform/log.ts';
import type { Settings } from '../platform/settings.ts';
import type { BulkEmbedder, Embedder } from './embedder.ts';
import { MODEL, ModelFiles } from './model-files.ts';
import { ModelProcess, RuntimeUnavailableError } from './model-process.ts';
import type { Runtime } from './onnx-model.ts';

const CACHED_QUERIES = 500;
/** Each process takes about 100 MB, so further cores become threads. */
const MOST_PROCESSES = 8;

interface PoolShape {
  processes: number;
  threads: number;
  lowPriority: boolean;
}

/** The ONNX model on this machine: native where that loads, else WebAssembly. */
export class LocalEmbedder implements Embedder {
  readonly model = `${MODEL.name}@int8`;
  readonly dimensions = MODEL.dimensions;
  readonly #files: ModelFiles;
  readonly #inBackground: boolean;
  readonly #queries = new LRUCache<string, Float32Array>({ max: CACHED_QUERIES });
  readonly #queryPool = this.#pool({ processes: 1, threads: 1, lowPriority: false });
  #runtime: Runtime = 'native';

  /** In the background, bulk work takes half the cores at low priority; otherwise all of them. */
  constructor(settings: Settings, { inBackground }: { inBackground: boolean }) {
    this.#files = new ModelFiles(settings);
    this.#inBackground = inBackground;
  }

  isReady(): boolean {
    return this.#files.isPresent();
  }

  prepare(report: ProgressListener): Promise<void> {
    return this.#files.fetch(report);
  }

  async embedQuery(text: string): Promise<Float32Array> {
    const vector = this.#queries.get(text) ?? (await this.#queryPool.embed([text]))[0];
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

  /** Processes start when there is work for them, and again after one has died. */
  #pool({ processes, threads, lowPriority }: PoolShape): BulkEmbedder {
    let running: ModelProcess[] = [];
    const leastBusy = (): ModelProcess => {
      running = running.filter(({ alive }) => alive).sort((a, b) => a.load - b.load);
      const [best] = running;
      if (best && (best.load === 0 || running.length >= processes)) return best;
      const started = new ModelProcess({ paths: this.#files.paths, runtime: this.#runtime, threads }, { lowPriority });
      running.push(started);
      return started;
    };
    const embed = async (texts: string[]): Promise<Float32Array[]> => {
      const runtime = this.#runtime;
      try {
        return await leastBusy().embed(texts);
      } catch (error) {
        if (!(error instanceof RuntimeUnavailableError) || runtime === 'wasm') throw error;
        if (this.#runtime === 'native')
          log('warn', `Using the slower WebAssembly runtime, as the native one does not load. ${error.message}`);
        this.#runtime = 'wasm';
        return embed(texts);
      }
    };
    // Two calls a process, so that none waits for its next texts.
    return {
      concurrency: 2 * processes,
      batchSize: 16,
      embed,
      close: (): void => {
        for (const child of running.splice(0)) child.close();
      },
    };
  }
}
