import type { Deadline } from '../../platform/deadline.ts';
import { messageOf, UserError } from '../../platform/errors.ts';
import type { ProgressListener } from '../../platform/job.ts';
import { log } from '../../platform/log.ts';
import { retryAfterDamage } from '../../search/cache-recovery.ts';
import type { VectorStatus } from '../../search/vectors/status.ts';
import type { KnowledgeStore } from '../store/store.ts';
import type { KnowledgeEmbeddings } from './embeddings.ts';
import type { Indexer, KnowledgeIndex } from './indexer.ts';

export interface SyncState {
  /** A harvest is under way, and its newest pages may not be in the index. */
  isPartial: boolean;
  /** Why the index could not be compared with the store. */
  outage?: string;
}

export interface IndexSyncParts {
  store: KnowledgeStore;
  index: KnowledgeIndex;
  indexer: Indexer;
  embeddings: KnowledgeEmbeddings | undefined;
  /** True in a server, which embeds in the background. A command exits too soon for that. */
  serving: boolean;
}

/** An answer waits for this many missing vectors, which take a few seconds. */
const SMALL_BACKLOG = 250;
/** How often a server looks for passages without a vector, which other processes and machines may have added. */
const BACKFILL_EVERY_MS = 2000;

/** Decides when the keyword index and the vectors are brought up to the store. `Indexer` and `EmbeddingIndex` do the work. */
export class IndexSync {
  /** The index has been current at least once, so it can answer during an outage of the store. */
  hasCaughtUp = false;
  readonly #parts: IndexSyncParts;
  #running: Promise<unknown> = Promise.resolve();
  #queued: Promise<SyncState> | undefined;
  /** Why the last call to the store failed. */
  #outage: string | undefined;
  readonly #backfillTimer: NodeJS.Timeout | undefined;

  constructor(parts: IndexSyncParts) {
    this.#parts = parts;
    if (parts.serving) this.#backfillTimer = setInterval(() => this.#backfillOnSchedule(), BACKFILL_EVERY_MS).unref();
  }

  close(): void {
    clearInterval(this.#backfillTimer);
  }

  /** Runs `work` once the keyword index is current or, while a team's store is down, on what the index has. */
  withCurrentIndex<Result>(work: (state: SyncState) => Promise<Result>): Promise<Result> {
    return retryAfterDamage(async () => {
      const outage = this.#outage;
      const caughtUp = this.#queueCatchUp();
      // A silent store costs a timeout, which only the first question should pay.
      return work(outage === undefined ? await caughtUp : { isPartial: false, outage });
    });
  }

  /** Indexes everything that has changed, a running harvest's pages included. */
  update(report?: ProgressListener, options?: { force: boolean }): Promise<void> {
    return retryAfterDamage(async () => {
      await this.#parts.indexer.updatePages(report, options);
      await this.#parts.indexer.updateEntries(options);
      this.#markCaughtUp();
    });
  }

  /** Starts a server's backfill. The practices alone are not worth a download of the model. */
  resumeBackfill(): void {
    const { embeddings, index, serving } = this.#parts;
    if (!serving || !embeddings) return;
    const hasContent = (): boolean =>
      index.read(({ documents }) => documents.some((document) => document && document.meta.origin !== 'practice'));
    if (embeddings.embedder.isReady() || embeddings.usesService || hasContent()) embeddings.resume();
  }

  /**
   * Before an answer, copies from the replica the vectors of what was just added. A server leaves all else to its
   * schedule. A command has no later chance, so it copies any number, and embeds a small backlog.
   */
  async waitForVectors(deadline: Deadline): Promise<void> {
    const { embeddings, index, serving } = this.#parts;
    if (!embeddings) return;
    const statusNow = (): VectorStatus => index.read((corpus) => embeddings.status(corpus));
    const { embedded, total, modelReady } = statusNow();
    if (embedded === total) return;
    if (!modelReady) await embeddings.probe(deadline);
    if (!serving) await deadline.wait(embeddings.pull());

    const status = statusNow();
    const backlog = status.total - status.embedded;
    const isFailing = status.serviceError !== undefined || status.providerError !== undefined;
    if (!status.modelReady || isFailing || backlog === 0 || backlog > SMALL_BACKLOG) return;
    if (serving) {
      await embeddings.replica?.resultBy(deadline, embeddings.pull());
    } else if (!status.running) {
      const { done } = embeddings.backfill();
      await (embeddings.usesService ? deadline.wait(done) : done);
    }
  }

  #markCaughtUp(): void {
    this.hasCaughtUp = true;
    this.#outage = undefined;
  }

  #backfillOnSchedule(): void {
    try {
      if (this.hasCaughtUp) this.resumeBackfill();
    } catch (error) {
      log('debug', `The backfill did not start: ${messageOf(error)}`);
    }
  }

  /** Callers that arrive during one catch-up share the next, so a burst costs two and misses no change. */
  #queueCatchUp(): Promise<SyncState> {
    if (this.#queued) return this.#queued;
    const queued = this.#running.then(() => {
      this.#queued = undefined;
      return this.#catchUp();
    });
    this.#queued = queued;
    this.#running = queued.catch(() => {});
    return queued;
  }

  /** A running harvest indexes its own pages, and meanwhile other processes answer from what is there. */
  async #catchUp(): Promise<SyncState> {
    const { store, indexer } = this.#parts;
    try {
      // In parallel, so that a question costs one round trip when nothing has changed.
      const [isPartial, revision] = await Promise.all([
        store.harvestLease.isHeld(),
        store.revision(),
        indexer.updateEntries(),
      ]);
      const withPages = !isPartial || !indexer.hasStarted;
      if (withPages && !indexer.hasPagesOf(revision)) await indexer.updatePages();
      this.#markCaughtUp();
      return { isPartial };
    } catch (error) {
      if (!store.team || !this.hasCaughtUp || !(error instanceof UserError)) throw error;
      this.#outage = error.message;
      return { isPartial: false, outage: error.message };
    }
  }
}
