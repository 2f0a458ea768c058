import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Deadline } from '../platform/deadline.ts';
import type { Job } from '../platform/job.ts';
import { isDamagedCache } from '../platform/shared-database.ts';
import { PassageIndex } from '../search/passage-index.ts';
import type { CodeIndex } from './index/documents.ts';
import { CodeEmbeddings, clearVectors, type Embedders } from './index/embeddings.ts';
import { IncrementalIndexer } from './index/incremental-indexer.ts';
import { type Changes, type IndexParts, isComplete } from './index/index-run.ts';
import { StatCache } from './index/stat-cache.ts';
import { workspaceStatsOf } from './index/workspace-stats.ts';
import { rank } from './retrieval/scoring.ts';
import { CodeSearcher, type Hit, hitOf, type SearchRequest } from './retrieval/searcher.ts';
import type { ModelReader } from './sources/model-element.ts';
import type { CodeSettings } from './sources/settings.ts';
import { type CodeStatus, skippedIn } from './status.ts';

export interface WorkspaceOptions {
  root: string;
  cacheFolder: string;
  /** Absent when vectors are switched off. */
  embedders: Embedders | undefined;
  /** A server watches, fetches the model and embeds in the background. */
  serving: boolean;
  readSettings(): CodeSettings;
  readAppModel: ModelReader;
}

export interface SearchResult {
  query: string;
  results: Hit[];
  vectorSearchUsed: boolean;
  /** No result holds a word of the query. */
  byMeaningOnly: boolean;
  index: CodeStatus;
}

/** Waits for a job as long as the caller can. Undefined means that it is still running. */
export type Wait = <Result>(job: Job<Result>) => Promise<Result | undefined>;

/** A file that changes faster than it can be indexed is left out of the results after this many tries. */
const ATTEMPTS = 3;

/** The code search of one folder. It joins the indexer, the embeddings and the searcher, which do the work. */
export class Workspace {
  readonly indexer: IncrementalIndexer;
  readonly searcher: CodeSearcher;
  readonly embeddings: CodeEmbeddings | undefined;
  readonly #options: WorkspaceOptions;
  readonly #parts: IndexParts;

  constructor(options: WorkspaceOptions) {
    const { root, cacheFolder, embedders, serving, readSettings, readAppModel } = options;
    const index: CodeIndex = new PassageIndex(join(cacheFolder, 'index.db'));
    this.#options = options;
    this.#parts = { root, index, statCache: new StatCache(join(cacheFolder, 'files.db')), readAppModel };
    this.embeddings = embedders && new CodeEmbeddings(index, embedders, cacheFolder);
    this.searcher = new CodeSearcher(this.#parts, this.embeddings);
    const onUpdated = (): unknown => serving && this.embeddings?.resume();
    this.indexer = new IncrementalIndexer(this.#parts, { readSettings, mayWatch: serving, onUpdated });
  }

  /**
   * Has `IncrementalIndexer` update the index for as long as `wait` allows, waits for new vectors until the deadline, and
   * then reads the index through `CodeSearcher`.
   */
  async search(request: SearchRequest, wait: Wait, deadline?: Deadline): Promise<SearchResult> {
    // The watcher may have events waiting for a file that was saved just before this call.
    await setImmediate();
    // A backfill that is already running may be a long one, so only the search that starts it waits for it.
    const embeddings = this.embeddings?.hasEmbeddingModel && !this.embeddings.isRunning ? this.embeddings : undefined;
    let job = this.indexer.check();
    for (let attempt = 1; ; attempt++) {
      const isCurrent = (await wait(job)) !== undefined;
      if (isCurrent && attempt === 1 && embeddings)
        await (deadline ?? new Deadline('answer')).wait(embeddings.resume().done);
      try {
        const { stale, ...result } = await this.#answer(request);
        if (stale.length > 0) job = this.indexer.reindexPaths(stale);
        if (stale.length === 0 || !isCurrent || attempt === ATTEMPTS) return { ...result, index: this.status() };
      } catch (error) {
        if (!isDamagedCache(error) || attempt === ATTEMPTS) throw error;
        job = this.indexer.walk({ force: false });
      }
    }
  }

  index({ force }: { force: boolean }): Job<Changes> {
    return this.indexer.walk({ force });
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
    await this.indexer.stop();
    this.#parts.statCache.clear();
    try {
      this.#parts.index.clear();
    } catch (error) {
      // Damage has emptied it already.
      if (!isDamagedCache(error)) throw error;
    }
    clearVectors(this.#options.cacheFolder, this.embeddings);
  }

  async close(): Promise<void> {
    await this.indexer.stop();
    await this.embeddings?.close();
    this.#parts.index.close();
    this.#parts.statCache.close();
  }

  async #answer(request: SearchRequest): Promise<Omit<SearchResult, 'index'> & { stale: string[] }> {
    const { settings } = this.indexer;
    const { query, limit = settings.maxResults, offset = 0 } = request;
    const retrieved = await this.searcher.retrieve(request, offset + limit, settings);
    const best = rank(retrieved, settings).slice(offset, offset + limit);
    const stale = await this.searcher.stalePaths(best, settings);
    const results = best
      .filter(({ document }) => !stale.includes(document.meta.path))
      .map((each) => hitOf(each, retrieved.question));
    const byMeaningOnly = best.length > 0 && best.every(({ signals }) => signals.keywords + signals.defines === 0);
    return { query, results, vectorSearchUsed: retrieved.hasVectors, byMeaningOnly, stale };
  }

  #status(): CodeStatus {
    const { root, index } = this.#parts;
    const { running, isWatching, tree } = this.indexer;
    return index.read((corpus) => {
      const { files, elements } = workspaceStatsOf(corpus);
      const unfinished = corpus.byKey.size === 0 ? 'empty' : 'partial';
      return {
        workspace: root,
        cacheFolder: this.#options.cacheFolder,
        state: running ? 'indexing' : isComplete(index) ? 'ready' : unfinished,
        progress: running?.progress,
        files: files.length,
        elements: elements.length,
        chunks: corpus.passageCount,
        watching: isWatching,
        skipped: skippedIn(tree),
        vectors: this.embeddings?.status(corpus) ?? { state: 'off', embedded: 0 },
      };
    });
  }
}
