import { join } from 'node:path';
import type { Embedder } from '../embedding/embedder.ts';
import { messageOf } from '../platform/errors.ts';
import { Job, type ProgressListener } from '../platform/job.ts';
import type { Settings } from '../platform/settings.ts';
import { isDamagedCache } from '../platform/shared-database.ts';
import { PassageIndex } from '../search/passage-index.ts';
import { type Answer, toAnswer } from './answer.ts';
import { type HarvestRequest, HarvestRunner } from './harvest/harvest-runner.ts';
import type { HarvestReport } from './harvest/report.ts';
import { Indexer, type KnowledgeIndex } from './indexer.ts';
import { parseQuestion } from './ranking/question.ts';
import type { Shelf } from './ranking/shelf.ts';
import { type Reading, readArticle } from './reading.ts';
import { type Meaning, Searcher, type SearchRequest } from './searcher.ts';
import { type FillOutcome, Semantics } from './semantics.ts';
import { type KnowledgeStatus, type VectorStatus, vectorShortfall } from './status.ts';
import type { KnowledgeStore } from './stores/store.ts';

/** Raise the number when passages, terms or segments change: the new file is then built from the store. */
export const INDEX_FILE = 'knowledge-1.db';
/** A command embeds this many missing passages before it answers, which takes a few seconds. */
const EMBEDDED_ON_THE_SPOT = 250;
/** Below this share of passages, vectors would only ever find the same few pages. */
const USEFUL_VECTOR_SHARE = 0.05;

export interface KnowledgeParts {
  settings: Settings;
  store: KnowledgeStore;
  /** Undefined when embeddings are switched off. */
  embedder: Embedder | undefined;
  /** A server fills in vectors by itself, in the background. */
  serving: boolean;
}

/** The documentation and the built-in practices: harvested, indexed and searched. */
export class KnowledgeBase {
  readonly #store: KnowledgeStore;
  readonly #serving: boolean;
  readonly #index: KnowledgeIndex;
  readonly #indexer: Indexer;
  readonly #searcher: Searcher;
  readonly #harvests: HarvestRunner;
  readonly #semantics: Semantics | undefined;

  constructor({ settings, store, embedder, serving }: KnowledgeParts) {
    const cache = join(settings.home, 'cache');
    this.#store = store;
    this.#serving = serving;
    this.#index = new PassageIndex(join(cache, INDEX_FILE));
    this.#indexer = new Indexer(store, this.#index);
    this.#searcher = new Searcher(this.#index, settings);
    this.#semantics = embedder && new Semantics(this.#index, embedder, cache);
    this.#harvests = new HarvestRunner(store, settings, (report) => this.#updateIndex(report));
  }

  ask(request: SearchRequest): Promise<Answer> {
    return this.#onCurrentIndex(async (shelf, isPartial) => {
      const notices = isPartial ? ['A harvest is under way; this answer is from the pages indexed so far.'] : [];
      if (shelf.pageCount === 0 && !isPartial)
        notices.push(
          'Only the built-in practices were searched. Run `harvest` (`mxpert harvest`) to add the whole Mendix documentation.',
        );
      const question = parseQuestion(request.text, shelf.corpus);
      const meaning = request.mode === 'keyword' ? undefined : await this.#meaningOf(question.meaning, shelf, notices);
      const findings = this.#searcher.find(request, question, meaning);
      return toAnswer(request.text, findings, { vectorSearchUsed: meaning !== undefined, notices });
    });
  }

  read(ref: string): Promise<Reading> {
    return this.#onCurrentIndex(() => readArticle(ref, this.#index, this.#store));
  }

  /** Done when keywords answer. */
  harvest(request: HarvestRequest): Job<HarvestReport> {
    return this.#harvests.start(request);
  }

  /** Builds the keyword index again from the store. */
  reindex(): Job<void> {
    return new Job((report) => this.#updateIndex(report, { force: true }));
  }

  /** Undefined when embeddings are switched off. */
  fillVectors(): Job<FillOutcome> | undefined {
    return this.#semantics?.fill();
  }

  status(): Promise<KnowledgeStatus> {
    return this.#onCurrentIndex(async (shelf) => ({
      pages: shelf.pageCount,
      practices: shelf.articles.filter(({ meta }) => meta.origin === 'practice').length,
      passages: shelf.corpus.passageCount,
      mendixVersions: shelf.majors,
      categories: shelf.categories,
      vectors: this.#vectorStatus(shelf),
      harvest: {
        running: this.#isHarvesting(),
        progress: this.#harvests.running?.progress,
        last: await this.#store.lastHarvest(),
      },
    }));
  }

  /** Takes up the indexing and embedding that an earlier process left undone. */
  resume(): Promise<void> {
    return this.#onCurrentIndex(async (shelf) => {
      if (shelf.pageCount > 0) this.#semantics?.fillInBackground();
    });
  }

  close(): void {
    this.#semantics?.close();
    this.#index.close();
    this.#store.close();
  }

  #isHarvesting(): boolean {
    return this.#harvests.running !== undefined || this.#store.harvestLease.isHeld();
  }

  #updateIndex(report?: ProgressListener, options?: { force: boolean }): Promise<void> {
    return onceMoreAfterDamage(async () => {
      await this.#indexer.update(report, options);
      if (this.#serving) this.#semantics?.fillInBackground();
    });
  }

  /** A running harvest indexes its own pages, and meanwhile the others answer from what is there. */
  #onCurrentIndex<Result>(work: (shelf: Shelf, isPartial: boolean) => Promise<Result>): Promise<Result> {
    return onceMoreAfterDamage(async () => {
      const isPartial = this.#store.harvestLease.isHeld();
      if (!isPartial || this.#searcher.shelf().articles.length === 0) await this.#indexer.update();
      return work(this.#searcher.shelf(), isPartial);
    });
  }

  /** The question's vector, where that is of use. Whatever holds vectors back is added to `notices`. */
  async #meaningOf(text: string, shelf: Shelf, notices: string[]): Promise<Meaning | undefined> {
    const semantics = this.#semantics;
    let status = this.#vectorStatus(shelf);
    if (semantics && status.embedded < status.total) {
      const isQuick = status.modelReady && !status.running && status.total - status.embedded <= EMBEDDED_ON_THE_SPOT;
      if (this.#serving) semantics.fillInBackground();
      else if (isQuick) await semantics.fill().done;
      status = this.#vectorStatus(shelf);
    }
    const shortfall = vectorShortfall(status);
    const isUseful = status.modelReady && status.embedded > USEFUL_VECTOR_SHARE * status.total;
    if (shortfall)
      notices.push(isUseful || shortfall.startsWith('Keywords') ? shortfall : `Keywords only. ${shortfall}`);
    if (!semantics || !isUseful) return undefined;
    try {
      return { vector: await semantics.embedder.embedQuery(text), vectors: semantics.vectors };
    } catch (error) {
      notices.push(`Keywords only: ${messageOf(error)}`);
      return undefined;
    }
  }

  #vectorStatus({ corpus }: Shelf): VectorStatus {
    const total = corpus.passageCount;
    if (!this.#semantics) return { model: null, modelReady: false, embedded: 0, total, running: false };
    const { embedder, vectors, running, failure } = this.#semantics;
    vectors.catchUp();
    const { embedded } = this.#searcher.rowsOf(corpus, vectors);
    const isRunning = embedded < total && (running !== undefined || vectors.lease.isHeld());
    return {
      model: embedder.model,
      modelReady: embedder.isReady(),
      embedded,
      total,
      running: isRunning,
      error: failure,
    };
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
