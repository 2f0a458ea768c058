import { join } from 'node:path';
import type { Embedder } from '../embedding/embedder.ts';
import { messageOf, type UserError } from '../platform/errors.ts';
import { Job, type ProgressListener } from '../platform/job.ts';
import type { Settings } from '../platform/settings.ts';
import { isDamagedCache } from '../platform/shared-database.ts';
import { PassageIndex } from '../search/passage-index.ts';
import { type Answer, toAnswer } from './answer.ts';
import type { KnowledgeOrigin } from './choices.ts';
import { type HarvestRequest, HarvestRunner } from './harvest/harvest-runner.ts';
import type { HarvestReport } from './harvest/report.ts';
import { Indexer, type KnowledgeIndex } from './indexer.ts';
import type { Entry, Submission } from './learning/entry.ts';
import { rated, STALE_DAYS } from './learning/entry-quality.ts';
import { type Learned, Learner } from './learning/learner.ts';
import { parseQuestion } from './ranking/question.ts';
import type { Shelf } from './ranking/shelf.ts';
import { type Reading, readArticle } from './reading.ts';
import { type Meaning, Searcher, type SearchRequest } from './searcher.ts';
import { type FillOutcome, Semantics } from './semantics.ts';
import { type KnowledgeCounts, type KnowledgeStatus, type VectorStatus, vectorShortfall } from './status.ts';
import type { EntryQuery, KnowledgeStore } from './stores/store.ts';
import { type Analytics, figuresByDay, firstDayOf } from './usage/analytics.ts';
import { GapList } from './usage/gaps.ts';
import { daysAgo, UsageRecorder } from './usage/recorder.ts';

/** Raise the number when passages, terms or segments change: the new file is then built from the store. */
export const INDEX_FILE = 'knowledge-1.db';
/** A command embeds this many missing passages before it answers, which takes a few seconds. */
const EMBEDDED_ON_THE_SPOT = 250;
/** Below this share of passages, vectors would only ever find the same few pages, unless those are entries. */
const USEFUL_VECTOR_SHARE = 0.05;

export interface KnowledgeParts {
  settings: Settings;
  store: KnowledgeStore;
  /** Undefined when embeddings are switched off. */
  embedder: Embedder | undefined;
  /** A server fills in vectors by itself, in the background. */
  serving: boolean;
}

/** The documentation, the built-in practices and what a team has learned: kept, indexed and searched. */
export class KnowledgeBase {
  readonly usage: UsageRecorder;
  readonly #settings: Settings;
  readonly #learner: Learner;
  readonly #gaps: GapList;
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
    this.#indexer = new Indexer(store, this.#index, { serving });
    this.#searcher = new Searcher(this.#index, settings);
    this.#semantics = embedder && new Semantics(this.#index, embedder, cache);
    this.#settings = settings;
    this.#learner = new Learner(store.entries, this.#index, this.#indexer, this.#semantics);
    this.#gaps = new GapList(store.usage);
    this.usage = new UsageRecorder(store.usage, settings.questionDays);
    this.#harvests = new HarvestRunner(store, settings, (report) => this.#updateIndex(report));
  }

  async ask(request: SearchRequest): Promise<Answer> {
    const start = performance.now();
    const answer = await this.#answer(request);
    this.usage.noteAnswer(request, answer, performance.now() - start);
    return answer;
  }

  learn(submissions: Submission[]): Promise<(Learned | UserError)[]> {
    return this.#learner.learn(submissions);
  }

  forget(id: string): Promise<Entry> {
    return this.#learner.forget(id);
  }

  /** With `stale`, only those worth checking again. */
  async entries({
    stale,
    ...query
  }: EntryQuery & { stale?: boolean } = {}): Promise<{ total: number; entries: Entry[] }> {
    await this.usage.save();
    const { total, entries } = await this.#store.entries.list({
      ...query,
      changedBefore: stale ? daysAgo(STALE_DAYS) : undefined,
    });
    return { total, entries: entries.map(rated) };
  }

  async analytics(days: number): Promise<Analytics> {
    await this.usage.settle();
    const { answers, ...totals } = await this.#store.usage.summary(firstDayOf(days));
    const state = await this.#onCurrentIndex(async () => this.#indexer.state);
    const gaps = await this.#gaps.open(state, ({ question, major }) =>
      this.#answer({ text: question, major: major ?? undefined, mode: 'hybrid', limit: 1, detail: 'basic' }),
    );
    return { ...figuresByDay(answers, days), ...totals, gaps, questionsKeptDays: this.#settings.questionDays };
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
    return this.#onCurrentIndex(async (shelf) => {
      const [harvests, nextAt] = [await this.#store.harvests(), await this.nextHarvestAt()];
      return {
        ...this.#counts(shelf),
        stale: (await this.#store.entries.list({ limit: 0, changedBefore: daysAgo(STALE_DAYS) })).total,
        passages: shelf.corpus.passageCount,
        words: shelf.corpus.wordCount,
        mendixVersions: shelf.majors,
        categories: shelf.categories,
        harvest: {
          running: this.#isHarvesting(),
          progress: this.#harvests.running?.progress,
          last: harvests[0],
          count: harvests.length,
          nextAt: nextAt === undefined ? null : new Date(Math.max(nextAt, Date.now())).toISOString(),
          intervalDays: this.#settings.harvestIntervalDays,
        },
      };
    });
  }

  /** The counts as the index has them now, without waiting for it to catch up. It throws if the store is down. */
  async glance(): Promise<KnowledgeCounts> {
    await (this.#indexer.hasPractices ? this.#store.revision() : this.#onCurrentIndex(async () => {}));
    return this.#counts(this.#searcher.shelf());
  }

  /** Saves what waits to be recorded, just before the process ends. Background work may still be running. */
  async leave(): Promise<void> {
    if (this.#serving) this.usage.noteCall({ command: 'serve', failed: false, ms: performance.now() });
    await this.usage.save();
  }

  /** Takes up the indexing and embedding that an earlier process left undone, and drops old questions. */
  async resume(): Promise<void> {
    await this.usage.settle();
    await this.#onCurrentIndex(async ({ articles }) => {
      if (articles.some(({ meta }) => meta.origin !== 'practice')) this.#semantics?.fillInBackground();
    });
  }

  harvestIfDue(): Promise<void> {
    return this.#harvests.runIfDue();
  }

  nextHarvestAt(): Promise<number | undefined> {
    return this.#harvests.nextDueAt();
  }

  async close(): Promise<void> {
    await this.usage.save();
    this.#semantics?.close();
    this.#index.close();
    await this.#store.close();
  }

  #answer(request: SearchRequest): Promise<Answer> {
    return this.#onCurrentIndex(async (shelf, isPartial) => {
      const notices = isPartial ? ['A harvest is under way; this answer is from the pages indexed so far.'] : [];
      if (shelf.pageCount === 0 && !isPartial)
        notices.push(
          'No documentation is held yet, only the built-in practices. Run `harvest` (`mxpert harvest`) to add the whole Mendix documentation.',
        );
      const question = parseQuestion(request.text, shelf.corpus);
      const meaning = request.mode === 'keyword' ? undefined : await this.#meaningOf(question.meaning, shelf, notices);
      const findings = this.#searcher.find(request, question, meaning);
      return toAnswer(request.text, findings, { vectorSearchUsed: meaning !== undefined, notices });
    });
  }

  #counts(shelf: Shelf): KnowledgeCounts {
    const count = (origin: KnowledgeOrigin): number =>
      shelf.articles.filter(({ meta }) => meta.origin === origin).length;
    return {
      store: this.#store.kind,
      pages: shelf.pageCount,
      practices: count('practice'),
      learned: count('learned'),
      vectors: this.#vectorStatus(shelf),
    };
  }

  #isHarvesting(): boolean {
    return this.#harvests.running !== undefined || this.#store.harvestLease.isHeld();
  }

  #updateIndex(report?: ProgressListener, options?: { force: boolean }): Promise<void> {
    return onceMoreAfterDamage(async () => {
      await this.#indexer.updatePages(report, options);
      await this.#indexer.updateEntries(options);
      if (this.#serving) this.#semantics?.fillInBackground();
    });
  }

  /** A running harvest indexes its own pages, and meanwhile the others answer from what is there. */
  #onCurrentIndex<Result>(work: (shelf: Shelf, isPartial: boolean) => Promise<Result>): Promise<Result> {
    return onceMoreAfterDamage(async () => {
      const isPartial = this.#store.harvestLease.isHeld();
      if (!isPartial || !this.#indexer.hasPractices) await this.#indexer.updatePages();
      await this.#indexer.updateEntries();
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
    const hasEntries = status.embedded > 0 && shelf.hasEntries;
    const isUseful = status.modelReady && (hasEntries || status.embedded > USEFUL_VECTOR_SHARE * status.total);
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
