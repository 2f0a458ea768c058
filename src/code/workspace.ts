import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Embedder } from '../embedding/embedder.ts';
import type { Job } from '../platform/job.ts';
import { isDamagedCache } from '../platform/shared-database.ts';
import type { Corpus } from '../search/corpus.ts';
import { PassageIndex } from '../search/passage-index.ts';
import type { CodeIndex, Entry, ModelReader } from './documents.ts';
import { Freshness } from './freshness.ts';
import type { Changes, Stores } from './indexer.ts';
import { Ledger } from './ledger.ts';
import { rank, weightsFor } from './ranking/scoring.ts';
import { type Hit, hitOf, type SearchRequest, Searcher } from './searcher.ts';
import type { CodeSettings } from './settings.ts';
import { type CodeStatus, countsOf, skippedIn, type VectorStatus } from './status.ts';
import { CodeVectors } from './vectors.ts';

export interface WorkspaceOptions {
  root: string;
  cacheFolder: string;
  /** Absent when vectors are switched off. */
  embedder: Embedder | undefined;
  /** A server watches, fetches the model and embeds in the background. */
  serving: boolean;
  readSettings(): CodeSettings;
  readModel: ModelReader;
}

export interface SearchResult {
  query: string;
  results: Hit[];
  vectorSearchUsed: boolean;
  index: CodeStatus;
}

/** Waits for a job as long as the caller can. Undefined means that it is still running. */
export type Wait = <Result>(job: Job<Result>) => Promise<Result | undefined>;

/** A file that changes faster than it can be indexed is left out of the results after this many tries. */
const ATTEMPTS = 3;

/** One folder's index: kept current, searched and cleared. */
export class Workspace {
  readonly freshness: Freshness;
  readonly searcher: Searcher;
  readonly vectors: CodeVectors | undefined;
  readonly #options: WorkspaceOptions;
  readonly #stores: Stores;

  constructor(options: WorkspaceOptions) {
    const { root, cacheFolder, embedder, serving, readSettings, readModel } = options;
    const index: CodeIndex = new PassageIndex(join(cacheFolder, 'index.db'));
    this.#options = options;
    this.#stores = { root, index, ledger: new Ledger(join(cacheFolder, 'files.db')), readModel };
    this.vectors = embedder && new CodeVectors(index, embedder, cacheFolder);
    this.searcher = new Searcher(this.#stores, this.vectors);
    const onFollowed = (): void => this.vectors?.fillInBackground();
    this.freshness = new Freshness(this.#stores, { readSettings, mayWatch: serving, onFollowed });
  }

  /** Brings the index up to date as far as `wait` allows, and answers from what is ready. */
  async search(request: SearchRequest, wait: Wait): Promise<SearchResult> {
    // The watcher may have events waiting for a file that was saved just before this call.
    await setImmediate();
    let job = this.freshness.check();
    for (let attempt = 1; ; attempt++) {
      const isCurrent = (await wait(this.#thenEmbed(job))) !== undefined;
      if (isCurrent && this.vectors?.embedder.isReady()) await wait(this.vectors.fill());
      try {
        const { stale, ...result } = await this.#answer(request);
        if (stale.length > 0) job = this.freshness.update(stale);
        if (stale.length === 0 || !isCurrent || attempt === ATTEMPTS) return { ...result, index: this.status() };
      } catch (error) {
        if (!isDamagedCache(error) || attempt === ATTEMPTS) throw error;
        job = this.freshness.walk({ force: false });
      }
    }
  }

  index({ force }: { force: boolean }): Job<Changes> {
    return this.#thenEmbed(this.freshness.walk({ force }));
  }

  status(): CodeStatus {
    try {
      return this.#status();
    } catch (error) {
      if (!isDamagedCache(error)) throw error;
      return this.#status();
    }
  }

  /** Empties the files in place, since another process may have them open. */
  async clear(): Promise<void> {
    await this.freshness.stop();
    if (this.vectors?.embedder.isReady()) await this.vectors.running?.done;
    this.#stores.ledger.clear();
    try {
      this.#stores.index.clear();
    } catch (error) {
      // Damage has emptied it already.
      if (!isDamagedCache(error)) throw error;
    }
    this.vectors?.store.clear();
    this.#removeOtherVectors();
  }

  async close(): Promise<void> {
    await this.freshness.stop();
    await this.vectors?.running?.done;
    for (const store of [this.#stores.index, this.#stores.ledger, this.vectors?.store]) store?.close();
  }

  #thenEmbed(job: Job<Changes>): Job<Changes> {
    const embed = (): void => this.vectors?.fillInBackground();
    if (this.#options.serving) job.done.then(embed, (): void => {});
    return job;
  }

  async #answer(request: SearchRequest): Promise<Omit<SearchResult, 'index'> & { stale: string[] }> {
    const { settings } = this.freshness;
    const { query, limit = settings.maxResults, offset = 0 } = request;
    const { question, candidates, hasVectors } = await this.searcher.gather(request, offset + limit, settings);
    const best = rank(candidates, weightsFor(question, settings, hasVectors)).slice(offset, offset + limit);
    const stale = await this.searcher.stalePaths(best, settings);
    const results = best.filter(({ document }) => !stale.includes(document.meta.path)).map((each) => hitOf(each, question));
    return { query, results, vectorSearchUsed: hasVectors, stale };
  }

  #status(): CodeStatus {
    const { root, index } = this.#stores;
    const { running, isWatching, tree } = this.freshness;
    return index.read((corpus) => {
      const unfinished = corpus.byKey.size === 0 ? 'empty' : 'partial';
      return {
        workspace: root,
        cacheFolder: this.#options.cacheFolder,
        state: running ? 'indexing' : index.stamp === undefined ? unfinished : 'ready',
        progress: running?.progress,
        ...countsOf(corpus),
        watching: isWatching,
        skipped: skippedIn(tree),
        vectors: this.#vectorStatus(corpus),
      };
    });
  }

  #vectorStatus(corpus: Corpus<Entry>): VectorStatus {
    if (!this.vectors) return { state: 'off', embedded: 0 };
    const error = this.vectors.failure?.message;
    if (!this.vectors.embedder.isReady()) return { state: 'no model', embedded: 0, error };
    const { embedded } = this.vectors.rowsFor(corpus);
    return { state: embedded < corpus.passageCount ? 'partial' : 'ready', embedded, error };
  }

  /** Those of an earlier model, or all of them while vectors are switched off. */
  #removeOtherVectors(): void {
    const { cacheFolder } = this.#options;
    try {
      for (const name of readdirSync(cacheFolder)) {
        const isOwn = this.vectors !== undefined && name.startsWith(this.vectors.fileName);
        if (name.startsWith('vectors-') && !isOwn) rmSync(join(cacheFolder, name), { force: true });
      }
    } catch {
      // The cache is in memory, or another process still uses that model.
    }
  }
}
