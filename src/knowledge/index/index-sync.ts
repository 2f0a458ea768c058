import { UserError } from '../../platform/errors.ts';
import type { ProgressListener } from '../../platform/job.ts';
import { isDamagedCache } from '../../platform/shared-database.ts';
import { withTimeout } from '../../platform/timeout.ts';
import type { KnowledgeStore } from '../store/store.ts';
import type { Indexer } from './indexer.ts';

export interface SyncState {
  /** A harvest is under way, and its newest pages may not be in the index. */
  isPartial: boolean;
  /** Why the index could not be compared with the store. */
  outage?: string;
}

/** A store that has gone silent costs a timeout, which only the first question should pay. */
const PATIENCE_IN_OUTAGE_MS = 500;

/** Brings the index up to the store before each use. */
export class IndexSync {
  /** The index has been level with the store at least once. */
  hasCaughtUp = false;
  readonly #store: KnowledgeStore;
  readonly #indexer: Indexer;
  #running: Promise<unknown> = Promise.resolve();
  #next: Promise<SyncState> | undefined;
  /** Why the last look at the store failed. */
  #outage: string | undefined;

  constructor(store: KnowledgeStore, indexer: Indexer) {
    this.#store = store;
    this.#indexer = indexer;
  }

  /** While a team's store is down, `work` runs on what the index has. */
  onCurrentIndex<Result>(work: (syncState: SyncState) => Promise<Result>): Promise<Result> {
    return onceMoreAfterDamage(async () => work(await this.#syncState()));
  }

  /** All of it, a running harvest's pages included. */
  update(report?: ProgressListener, options?: { force: boolean }): Promise<void> {
    return onceMoreAfterDamage(async () => {
      await this.#indexer.updatePages(report, options);
      await this.#indexer.updateEntries(options);
      this.#noteCaughtUp();
    });
  }

  async #syncState(): Promise<SyncState> {
    const outage = this.#outage;
    if (outage === undefined) return this.#catchUpSoon();
    return (await withTimeout(PATIENCE_IN_OUTAGE_MS, this.#catchUpSoon())) ?? { isPartial: false, outage };
  }

  #noteCaughtUp(): void {
    this.hasCaughtUp = true;
    this.#outage = undefined;
  }

  /** Callers that arrive during one look at the store share the next, so a burst costs two and misses nothing. */
  #catchUpSoon(): Promise<SyncState> {
    if (this.#next) return this.#next;
    const next = this.#running.then(() => {
      this.#next = undefined;
      return this.#catchUp();
    });
    this.#next = next;
    this.#running = next.catch(() => {});
    return next;
  }

  /** A running harvest indexes its own pages, and meanwhile the others answer from what is there. */
  async #catchUp(): Promise<SyncState> {
    try {
      // Together, so that a question costs one round trip when nothing has changed.
      const [isPartial, revision] = await Promise.all([
        this.#store.harvestLease.isHeld(),
        this.#store.revision(),
        this.#indexer.updateEntries(),
      ]);
      const withPages = !isPartial || !this.#indexer.hasPractices;
      if (withPages && !this.#indexer.hasPagesOf(revision)) await this.#indexer.updatePages();
      this.#noteCaughtUp();
      return { isPartial };
    } catch (error) {
      if (!this.#store.team || !this.hasCaughtUp || !(error instanceof UserError)) throw error;
      this.#outage = error.message;
      return { isPartial: false, outage: error.message };
    }
  }
}

/** An index that finds itself damaged starts empty, so the second try fills it. */
async function onceMoreAfterDamage<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!isDamagedCache(error)) throw error;
    return work();
  }
}
