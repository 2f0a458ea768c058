import { join } from 'node:path';
import type { Embedder } from '../embedding/embedder.ts';
import { daysAgo } from '../platform/days.ts';
import { Deadline } from '../platform/deadline.ts';
import type { UserError } from '../platform/errors.ts';
import { fingerprint } from '../platform/hash.ts';
import { Job, type ProgressListener } from '../platform/job.ts';
import type { Settings } from '../platform/settings.ts';
import { PassageIndex } from '../search/passage-index.ts';
import { type BackfillOutcome, EmbeddingIndex } from '../search/vectors/embedding-index.ts';
import type { ReplicaService } from '../search/vectors/replica.ts';
import type { Answer } from './answer/answer.ts';
import { Answerer } from './answer/answerer.ts';
import { type Reading, readArticle } from './answer/reading.ts';
import { type ReleaseHistory, releaseHistory } from './answer/release-history.ts';
import type { CorpusStats } from './index/corpus-stats.ts';
import { embeddingSourceOf, type KnowledgeEmbeddings } from './index/embeddings.ts';
import { IndexSync, type SyncState } from './index/index-sync.ts';
import { Indexer, type KnowledgeIndex } from './index/indexer.ts';
import { type Learned, Learner } from './learner.ts';
import type { Entry } from './model/entry.ts';
import { rated, STALE_DAYS } from './model/entry-quality.ts';
import { maskEntry } from './model/entry-secrets.ts';
import type { HarvestReport } from './model/harvest-report.ts';
import type { KnowledgeCounts, KnowledgeStatus, Readiness } from './model/status.ts';
import { embedQuestion, type QueryEmbedding } from './retrieval/query-embedding.ts';
import type { Question } from './retrieval/ranking/question.ts';
import { Searcher, type SearchRequest } from './retrieval/searcher.ts';
import type { Submission } from './sources/entries/submission.ts';
import { type HarvestRequest, HarvestRunner } from './sources/harvest/harvest-runner.ts';
import { StatusReporter, servicesDown } from './status-reporter.ts';
import type { EntryQuery, KnowledgeStore } from './store/store.ts';
import { type Analytics, figuresByDay, firstDayOf, withCountsMerged } from './usage/analytics.ts';
import { GapList } from './usage/gaps.ts';
import { withMaskedQuestion } from './usage/mask.ts';
import { UsageRecorder } from './usage/recorder.ts';

/** Raise the number when passages, terms or segments change: the new file is then built from the store. */
export const INDEX_FILE = 'knowledge-3.db';

export interface KnowledgeParts {
  settings: Settings;
  store: KnowledgeStore;
  /** Undefined when embeddings are switched off. */
  embedder: Embedder | undefined;
  /** Absent when vectors are kept in the cache alone. */
  replicaService?: ReplicaService;
  /** A server fills in vectors by itself, in the background. */
  serving: boolean;
}

/**
 * The documentation, the built-in practices and a team's entries, as operations see them. It wires the parts and hands
 * each call on: a question to `Answerer`, an entry to `Learner`, a harvest to `HarvestRunner`.
 */
export class KnowledgeBase {
  readonly usage: UsageRecorder;
  /** The store, the vectors or the model is a service, which others change and which may be down for a while. */
  readonly usesServices: boolean;
  readonly #settings: Settings;
  readonly #learner: Learner;
  readonly #gaps: GapList;
  readonly #store: KnowledgeStore;
  readonly #serving: boolean;
  readonly #index: KnowledgeIndex;
  readonly #indexer: Indexer;
  readonly #indexSync: IndexSync;
  readonly #searcher: Searcher;
  readonly #answerer: Answerer;
  readonly #harvests: HarvestRunner;
  readonly #reporter: StatusReporter;
  readonly #embeddings: KnowledgeEmbeddings | undefined;

  constructor({ settings, store, embedder, replicaService, serving }: KnowledgeParts) {
    // A local store and a team's may be used from one home folder, and must not follow each other's index.
    const cache = join(settings.home, 'cache', store.team ? `team-${fingerprint(store.team.address)}` : '');
    this.#store = store;
    this.#serving = serving;
    this.#index = new PassageIndex(join(cache, INDEX_FILE));
    this.#indexer = new Indexer(store, this.#index, { serving });
    this.#searcher = new Searcher(this.#index, settings);
    const source = embeddingSourceOf(this.#index, () => this.#indexSync.update());
    const teamLease = store.team?.lease;
    const embeddings =
      embedder && new EmbeddingIndex({ source, embedder, cacheFolder: cache, replicaService, teamLease });
    this.#embeddings = embeddings;
    this.#indexSync = new IndexSync({ store, index: this.#index, indexer: this.#indexer, embeddings, serving });
    this.usesServices = store.team !== undefined || embeddings?.usesService === true;
    this.#answerer = new Answerer({ index: this.#index, searcher: this.#searcher });
    this.#settings = settings;
    this.#learner = new Learner(store, this.#index, this.#indexer, this.#embeddings);
    this.#gaps = new GapList(store.usage);
    this.usage = new UsageRecorder(store.usage, settings.questionDays);
    this.#harvests = new HarvestRunner(store, settings, (report) => this.#updateIndex(report));
    this.#reporter = new StatusReporter({ settings, store, embeddings, harvests: this.#harvests });
  }

  async ask(request: SearchRequest): Promise<Answer> {
    const start = performance.now();
    const answer = await this.#answer(request);
    if (!request.isFromLog) this.usage.recordAnswer(request, answer, performance.now() - start);
    return answer;
  }

  learn(submissions: Submission[]): Promise<(Learned | UserError)[]> {
    return this.#learner.learn(submissions);
  }

  async forget(id: string): Promise<Entry> {
    await this.usage.save();
    return this.#learner.forget(id);
  }

  /** Every entry as it is stored, secrets included, the least recently changed first. */
  async export(): Promise<Entry[]> {
    await this.usage.save();
    return (await this.#store.entries.list()).entries.reverse().map(rated);
  }

  /** With their secrets masked. With `stale`, only those worth checking again. */
  async entries({
    stale,
    ...query
  }: EntryQuery & { stale?: boolean } = {}): Promise<{ total: number; entries: Entry[] }> {
    await this.usage.save();
    const { total, entries } = await this.#store.entries.list({
      ...query,
      changedBefore: stale ? daysAgo(STALE_DAYS) : undefined,
    });
    return { total, entries: entries.map((entry) => maskEntry(rated(entry))) };
  }

  async analytics(days: number): Promise<Analytics> {
    await this.usage.settle();
    const { answers, topQuestions, calls } = await this.#store.usage.summary(firstDayOf(days));
    const state = await this.#withCurrentIndex(async () => this.#indexer.checkpoints);
    const gaps = await this.#gaps.open(state, ({ question, major }) =>
      this.#answer({ text: question, version: major?.toString(), mode: 'hybrid', limit: 1, detail: 'basic' }),
    );
    return {
      ...figuresByDay(answers, days),
      topQuestions: withCountsMerged(topQuestions.map(withMaskedQuestion)),
      calls,
      gaps,
      questionsKeptDays: this.#settings.questionDays,
    };
  }

  read(ref: string): Promise<Reading> {
    return this.#withCurrentIndex(() => readArticle(ref, this.#index, this.#store));
  }

  releaseHistory(from: string, to: string): Promise<ReleaseHistory> {
    return this.#withCurrentIndex((stats) => releaseHistory(from, to, stats, this.#store));
  }

  /** The job ends once the pages are in the keyword index. Vectors follow later. */
  harvest(request: HarvestRequest): Job<HarvestReport> {
    return this.#harvests.start(request);
  }

  /** Builds the keyword index again from the store. The next backfill then repairs the replica. */
  reindex(): Job<void> {
    return new Job((report) => this.#updateIndex(report, { force: true }));
  }

  /** Undefined when embeddings are switched off. */
  fillVectors(): Job<BackfillOutcome> | undefined {
    return this.#embeddings?.backfill();
  }

  status(): Promise<KnowledgeStatus> {
    return this.#withCurrentIndex((stats) => this.#reporter.status(stats));
  }

  /** The counts as the index has them now, without waiting for it to catch up. It throws if the store is down. */
  async counts(): Promise<KnowledgeCounts> {
    await (this.#indexer.hasStarted ? this.#store.revision() : this.#withCurrentIndex(async () => {}));
    return this.#reporter.counts(this.#searcher.stats());
  }

  /** Whether it can answer, and which service is down. It throws if the store is. */
  async readiness(): Promise<Readiness> {
    const deadline = new Deadline('health');
    const probed = this.#embeddings?.probe(deadline);
    // A new server builds its index from the whole store, which takes longer than a health check may.
    if (this.#store.team && !this.#indexSync.hasCaughtUp) await deadline.wait(this.resume());
    if (this.#store.team && !this.#indexSync.hasCaughtUp) {
      await this.#store.revision();
      return { counts: undefined, down: [] };
    }
    await probed;
    const counts = await this.counts();
    return { counts, down: servicesDown(counts) };
  }

  /** Saves what waits to be recorded, just before the process ends. Background work may still be running. */
  async flush(): Promise<void> {
    if (this.#serving) this.usage.recordCall({ command: 'serve', failed: false, ms: performance.now() });
    await this.usage.save();
    this.#store.file?.checkpoint();
  }

  /** Takes up the indexing and embedding that an earlier process left undone, and drops old questions. */
  async resume(): Promise<void> {
    if (this.#store.team?.readOnly) await this.#store.team.refresh();
    await this.usage.settle();
    // A harvest on another machine indexes nothing here.
    if (this.#store.team && !this.#harvests.running) await this.#indexSync.update();
    await this.#withCurrentIndex(async () => this.#indexSync.resumeBackfill());
  }

  harvestIfDue(): Promise<void> {
    return this.#harvests.runIfDue();
  }

  nextHarvestAt(): Promise<number | undefined> {
    return this.#harvests.nextDueAt();
  }

  async close(): Promise<void> {
    this.#indexSync.close();
    await this.usage.save();
    this.#embeddings?.embedder.close();
    this.#embeddings?.close();
    this.#index.close();
    await this.#store.close();
  }

  #answer(request: SearchRequest): Promise<Answer> {
    const deadline = new Deadline('answer');
    return this.#withCurrentIndex(async (stats, { isPartial, outage }) => {
      const notices = isPartial ? ['A harvest is under way; this answer is from the pages indexed so far.'] : [];
      if (outage) notices.push(`This answer may lack the latest changes. ${outage}`);
      if (stats.pageCount === 0 && !isPartial)
        notices.push(
          'No documentation is held yet, only the built-in practices. Run `harvest` (`mxpert harvest`) to add the whole Mendix documentation.',
        );
      const embed = (question: Question): Promise<QueryEmbedding> => this.#embed(request, question, stats, deadline);
      return this.#answerer.answer(request, { embed, notices });
    });
  }

  async #embed(
    request: SearchRequest,
    question: Question,
    stats: CorpusStats,
    deadline: Deadline,
  ): Promise<QueryEmbedding> {
    if (request.mode === 'keyword') return { notices: [] };
    await this.#indexSync.waitForVectors(deadline);
    return embedQuestion(this.#embeddings, { request, question, stats }, deadline);
  }

  async #updateIndex(report?: ProgressListener, options?: { force: boolean }): Promise<void> {
    await this.#indexSync.update(report, options);
    this.#embeddings?.replica?.markDirty();
    this.#indexSync.resumeBackfill();
  }

  #withCurrentIndex<Result>(work: (stats: CorpusStats, syncState: SyncState) => Promise<Result>): Promise<Result> {
    return this.#indexSync.withCurrentIndex((syncState) => work(this.#searcher.stats(), syncState));
  }
}
