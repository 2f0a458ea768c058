import { LRUCache } from 'lru-cache';
import { messageOf } from '../../platform/errors.ts';
import type { ProgressListener } from '../../platform/job.ts';
import { log } from '../../platform/log.ts';
import type { Settings } from '../../platform/settings.ts';
import { ModelFiles, type ModelSpec } from '../model-files.ts';
import { ModelPool, ONE_PROCESS } from '../model-pool.ts';

/** Hubs and their mirrors all have the checkpoint, but not all have an ONNX file, so that is made here. */
export const RERANKER: ModelSpec = {
  name: 'cross-encoder/ms-marco-MiniLM-L6-v2',
  revision: '233902d25c440f23af6f7d6e94d2946bac0bee0a',
  files: {
    tokenizer: {
      path: 'tokenizer.json',
      size: 711_396,
      sha256: 'd241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66',
    },
    weights: {
      path: 'mxpert-uint8.onnx',
      size: 23_045_335,
      sha256: '5b043a72981fd1efc8d62de354de7b3bd5ba0313cbcf934218b7cc08cfdb6af7',
      madeFrom: {
        path: 'model.safetensors',
        size: 90_870_598,
        sha256: '821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae',
        convert: async (checkpoint: Buffer): Promise<Uint8Array> =>
          (await import('./convert.ts')).checkpointToOnnx(checkpoint),
      },
    },
  },
};

export interface RerankerStatus {
  model: string;
  ready: boolean;
  /** Why the last download or run failed. */
  error?: string;
}

const CACHED_PAIRS = 2000;
/** With more pairs waiting, a question would lose over 100 ms, so it does without. */
const MOST_WAITING = 8;
/** After a failure, neither the download nor the model is tried again sooner than this. */
const RETRY_AFTER_MS = { download: 60 * 60_000, run: 60_000 };

/** A cross-encoder, which reads a question and a passage together. Answers work without it, so it never throws. */
export class Reranker {
  readonly #settings: Settings;
  readonly #files: ModelFiles;
  readonly #pool: ModelPool;
  readonly #logits = new LRUCache<string, number>({ max: CACHED_PAIRS });
  #download: Promise<void> | undefined;
  #failure: { message: string; at: number; hadModel: boolean } | undefined;
  #waiting = 0;

  constructor(settings: Settings) {
    this.#settings = settings;
    this.#files = new ModelFiles(settings, RERANKER);
    this.#pool = new ModelPool(this.#files, ONE_PROCESS);
  }

  status(): RerankerStatus {
    const error = this.#isBackingOff() ? this.#failure?.message : undefined;
    return { model: RERANKER.name, ready: this.#isReady(), error };
  }

  /** Fetches the model if it is missing. */
  async prepare(report: ProgressListener): Promise<void> {
    if (this.#files.isPresent() || this.#isBackingOff()) return;
    this.#download ??= this.#files.fetch(report).catch((error: unknown) => this.#recordFailure(error));
    await this.#download;
    this.#download = undefined;
  }

  /** For each passage, the log-odds that it answers the question. Undefined when the model is missing, busy or fails. */
  async logits(question: string, passages: string[]): Promise<number[] | undefined> {
    if (!this.#isReady() || this.#waiting >= MOST_WAITING) return undefined;
    this.#waiting += passages.length;
    try {
      return await Promise.all(passages.map((passage) => this.#logit(question, passage)));
    } catch (error) {
      this.#recordFailure(error);
      return undefined;
    } finally {
      this.#waiting -= passages.length;
    }
  }

  close(): void {
    this.#pool.close();
  }

  #isReady(): boolean {
    return this.#files.isPresent() && !this.#isBackingOff();
  }

  /** A failed download no longer counts once another process has fetched the model. */
  #isBackingOff(): boolean {
    const failure = this.#failure;
    if (failure?.hadModel !== this.#files.isPresent()) return false;
    return Date.now() - failure.at < RETRY_AFTER_MS[failure.hadModel ? 'run' : 'download'];
  }

  #recordFailure(error: unknown): void {
    this.#failure = { message: messageOf(error), at: Date.now(), hadModel: this.#files.isPresent() };
    log(this.#settings.offline ? 'debug' : 'warn', `Answers are labelled without the reranker. ${messageOf(error)}`);
  }

  async #logit(question: string, passage: string): Promise<number> {
    const key = `${question}\n${passage}`;
    const logit = this.#logits.get(key) ?? (await this.#pool.run({ question, texts: [passage] }))[0]?.[0];
    if (logit === undefined) throw new Error('The model gave no score.');
    this.#logits.set(key, logit);
    return logit;
  }
}
