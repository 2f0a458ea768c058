import { join } from 'node:path';
import type { Embedder } from '../embedding/embedder.ts';
import { messageOf } from '../platform/errors.ts';
import { numericFingerprint } from '../platform/hash.ts';
import { Job } from '../platform/job.ts';
import { log } from '../platform/log.ts';
import { VectorIndex } from '../search/vector-index.ts';
import type { KnowledgeIndex } from './indexer.ts';
import type { Meaning } from './searcher.ts';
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

  /**
   * Embeds a few texts at once, beside any fill, and returns the meaning of the one at `wanted`. Undefined when there
   * is no model or it fails: the next fill makes up for that.
   */
  async embedNow(texts: string[], wanted: number): Promise<Meaning | undefined> {
    if (!this.embedder.isReady()) return undefined;
    try {
      this.vectors.catchUp();
      const missing = [...new Set(texts)].filter((text) => this.vectors.rowOf(numericFingerprint(text)) < 0);
      const vectors: Float32Array[] = [];
      for (const text of missing) vectors.push(await this.embedder.embedQuery(text));
      if (missing.length > 0) this.vectors.add(missing.map(numericFingerprint), vectors);
      const text = texts[wanted] ?? '';
      return {
        vector: vectors[missing.indexOf(text)] ?? (await this.embedder.embedQuery(text)),
        vectors: this.vectors,
      };
    } catch (error) {
      log('warn', `An entry was left to keywords for now: ${messageOf(error)}`);
      return undefined;
    }
  }

  close(): void {
    this.embedder.close();
    this.vectors.close();
  }
}
