import { join } from 'node:path';
import type { Embedder } from '../embedding/embedder.ts';
import { messageOf } from '../platform/errors.ts';
import { Job } from '../platform/job.ts';
import { log } from '../platform/log.ts';
import { VectorIndex } from '../search/vector-index.ts';
import type { KnowledgeIndex } from './indexer.ts';
import { VectorFiller } from './vector-filler.ts';

export interface FillOutcome {
  /** Texts that this run embedded. */
  embedded: number;
  /** Why it stopped early. */
  error?: string;
}

const RETRY_AFTER_MS = 10 * 60_000;

export function vectorFileOf(model: string): string {
  return `vectors-${model.replace(/[^\w.-]+/g, '_')}.db`;
}

/** The model and the vectors that it has made for the index. Search does without both. */
export class Semantics {
  readonly embedder: Embedder;
  readonly vectors: VectorIndex;
  readonly #filler: VectorFiller;
  #fill: Job<FillOutcome> | undefined;
  #failure: { message: string; at: number } | undefined;

  constructor(index: KnowledgeIndex, embedder: Embedder, cacheFolder: string) {
    this.embedder = embedder;
    this.vectors = new VectorIndex(join(cacheFolder, vectorFileOf(embedder.model)), embedder.dimensions);
    this.#filler = new VectorFiller(index, this.vectors, embedder);
  }

  get running(): Job<FillOutcome> | undefined {
    return this.#fill?.running ? this.#fill : undefined;
  }

  /** Why the last fill stopped early. */
  get failure(): string | undefined {
    return this.#failure?.message;
  }

  /** Gets the model if need be, and embeds what has no vector yet. A fill that is running takes in new work by itself. */
  fill(): Job<FillOutcome> {
    this.#fill =
      this.running ??
      new Job(async (report) => {
        try {
          this.#failure = undefined;
          return { embedded: await this.#filler.fill(report) };
        } catch (error) {
          this.#failure = { message: messageOf(error), at: Date.now() };
          log('debug', `Vectors are not being filled in: ${messageOf(error)}`);
          return { embedded: 0, error: messageOf(error) };
        }
      });
    return this.#fill;
  }

  /** As `fill`, but after a failure it leaves the hub alone for a while. */
  fillInBackground(): void {
    if (!this.#failure || Date.now() - this.#failure.at > RETRY_AFTER_MS) this.fill();
  }

  close(): void {
    this.embedder.close();
    this.vectors.close();
  }
}
