import { join } from 'node:path';
import type { Embedder } from '../../embedding/embedder.ts';
import type { RemoteEmbedder } from '../../embedding/remote-embedder.ts';
import { messageOf } from '../../platform/errors.ts';
import { fingerprint, numericFingerprint } from '../../platform/hash.ts';
import { Job, type ProgressListener } from '../../platform/job.ts';
import type { WorkLease } from '../../platform/lease.ts';
import { log } from '../../platform/log.ts';
import type { VectorService } from '../../search/shared-vectors.ts';
import { VectorIndex } from '../../search/vector-index.ts';
import type { KnowledgeIndex } from './indexer.ts';
import { usedHashes, VectorFiller, type VectorSpace } from './vector-filler.ts';
import { VectorMirror } from './vector-mirror.ts';

export interface FillOutcome {
  /** Texts that this run embedded. */
  embedded: number;
  /** Why it stopped early. */
  error?: string;
}

export interface SemanticsParts {
  index: KnowledgeIndex;
  /** Brings the index up to the store. */
  updateIndex(): Promise<void>;
  embedder: Embedder | RemoteEmbedder;
  cacheFolder: string;
  /** Where vectors are kept besides the cache. */
  service: VectorService | undefined;
  /** Held by the one replica that embeds for all. */
  teamLease: ((name: string) => WorkLease) | undefined;
}

/** A hub that refused the model will refuse it again; a service that is down is soon back. */
const RETRY_AFTER_MS = { download: 10 * 60_000, service: 3000 };
const TEXTS_PER_CALL = { local: 16, remote: 128 };

export function vectorFileOf(model: string): string {
  return `vectors-${model.replace(/[^\w.-]+/g, '_')}.db`;
}

/** The model and the vectors that it has made for the index. Search does without both. */
export class Semantics {
  readonly embedder: Embedder;
  /** The same embedder, if it is a service. */
  readonly remote: RemoteEmbedder | undefined;
  readonly #parts: SemanticsParts;
  readonly #spaces = new Map<string, VectorSpace>();
  #fill: Job<FillOutcome> | undefined;
  #failure: { message: string; at: number } | undefined;

  constructor(parts: SemanticsParts) {
    this.#parts = parts;
    this.embedder = parts.embedder;
    this.remote = 'provider' in parts.embedder ? parts.embedder : undefined;
  }

  /** That of the model in use. A provider may change its model at any call, and may not have named it yet. */
  get space(): VectorSpace | undefined {
    const { model } = this.embedder;
    if (model !== '' && !this.#spaces.has(model)) this.#spaces.set(model, this.#openSpace());
    return this.#spaces.get(model);
  }

  get keptIn(): VectorService['kind'] | 'cache' {
    return this.#parts.service?.kind ?? 'cache';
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
          const embedded = await this.#fillCurrentSpace(report);
          this.#failure = undefined;
          return { embedded };
        } catch (error) {
          this.#failure = { message: messageOf(error), at: Date.now() };
          log('debug', `Vectors are not being filled in: ${messageOf(error)}`);
          return { embedded: 0, error: messageOf(error) };
        }
      });
    return this.#fill;
  }

  /** As `fill`, but after a failure it waits a while. */
  fillInBackground(): void {
    const cause = this.remote || (this.#parts.service && this.embedder.isReady()) ? 'service' : 'download';
    if (!this.#failure || Date.now() - this.#failure.at > RETRY_AFTER_MS[cause]) this.fill();
  }

  /** Takes the vectors that other replicas have made, and embeds nothing. A failure shows in the mirror. */
  async copy(): Promise<void> {
    const { space } = this;
    if (space)
      await this.#fillerOf(space)
        .copy(() => {})
        .catch(() => {});
  }

  /**
   * Embeds texts at once, beside any fill, and keeps their vectors. Undefined when there is no model, or it or the
   * service fails: the next fill makes up for that.
   */
  async embedNow(texts: string[]): Promise<Map<string, Float32Array> | undefined> {
    if (!this.remote && !this.embedder.isReady()) return undefined;
    try {
      const byText = await this.#embedEach([...new Set(texts)]);
      const { space } = this;
      if (!space) return undefined;
      const byHash = new Map([...byText].map(([text, vector]) => [numericFingerprint(text), vector]));
      const isShared = (await space.mirror?.trySend(byHash)) ?? true;
      space.vectors.catchUp();
      const fresh = new Map([...byHash].filter(([hash]) => space.vectors.rowOf(hash) < 0));
      if (fresh.size > 0) space.vectors.add([...fresh.keys()], [...fresh.values()]);
      space.vectors.catchUp();
      return isShared ? byText : undefined;
    } catch (error) {
      log('warn', `An entry was left to keywords for now: ${messageOf(error)}`);
      return undefined;
    }
  }

  /** Deletes the shared vectors of texts that are gone, unless another passage says the same. */
  async drop(texts: string[]): Promise<void> {
    const mirror = this.space?.mirror;
    if (!mirror || texts.length === 0) return;
    const used = this.#parts.index.read(usedHashes);
    const gone = texts.map(numericFingerprint).filter((hash) => !used.has(hash));
    if (gone.length > 0) await mirror.tryRemove(gone);
  }

  /** Finds out whether the services answer. What they say shows in `remote` and in the mirror. */
  async check(): Promise<void> {
    if (this.remote && (this.remote.failure || !this.remote.isReady())) await this.remote.prepare().catch(() => {});
    await this.space?.mirror?.check(this.embedder.dimensions);
  }

  close(): void {
    this.embedder.close();
    for (const { vectors } of this.#spaces.values()) vectors.close();
  }

  async #fillCurrentSpace(report: ProgressListener): Promise<number> {
    await this.embedder.prepare(report);
    const { space } = this;
    if (!space) return 0;
    try {
      return await this.#fillerOf(space).fill(report);
    } catch (error) {
      if (space === this.space) throw error;
      return this.#fillCurrentSpace(report);
    }
  }

  async #embedEach(texts: string[]): Promise<Map<string, Float32Array>> {
    await this.remote?.prepare();
    const together = await this.remote?.embedSoon(texts);
    const vectors = new Map<string, Float32Array>();
    // One by one, so that a question does not queue behind them all.
    for (const [at, text] of texts.entries())
      vectors.set(text, together?.[at] ?? (await this.embedder.embedQuery(text)));
    return vectors;
  }

  #fillerOf(space: VectorSpace): VectorFiller {
    return new VectorFiller({ ...this.#parts, space, textsPerCall: TEXTS_PER_CALL[this.remote ? 'remote' : 'local'] });
  }

  #openSpace(): VectorSpace {
    const { cacheFolder, service, teamLease } = this.#parts;
    const { model, dimensions } = this.embedder;
    const file = join(cacheFolder, vectorFileOf(model));
    const vectors = new VectorIndex(file, dimensions);
    if (!service) return { model, vectors };
    const inStepFile = `${file}.${fingerprint(service.address)}.in-step`;
    const mirror = new VectorMirror(service.open({ model, dimensions }), vectors, inStepFile);
    return { model, vectors, mirror, teamLease: teamLease?.(`embedding ${model}`) };
  }
}
