import { messageOf } from '../../platform/errors.ts';
import { withTimeout } from '../../platform/timeout.ts';
import { MOST_CANDIDATES } from '../../search/shared-vectors.ts';
import type { CorpusStats } from '../index/corpus-stats.ts';
import type { Semantics } from '../index/semantics.ts';
import { serviceNotices, type VectorStatus, vectorShortfall } from '../model/status.ts';
import type { Question } from './ranking/question.ts';
import { scopeOf } from './ranking/scope.ts';
import type { QueryVector, Searcher, SearchRequest } from './searcher.ts';

/** A command embeds this many missing passages before it answers, which takes a few seconds. */
const EMBEDDED_ON_THE_SPOT = 250;
/** How long a question waits for vectors that come from a service, or from another replica. */
const PATIENCE_MS = { serving: 1000, command: 10_000 };
/** Below this share of passages, vectors would only ever find the same few pages, unless those are entries. */
const USEFUL_VECTOR_SHARE = 0.05;
/** What a new replica fetches for a question. The ranking looks at 50 pages, of a few matching passages each. */
const NEAREST_PASSAGES = 300;

/** Gives a question its vector where that is of use, and says what holds vectors back. */
export class QueryEmbedder {
  readonly #semantics: Semantics | undefined;
  readonly #searcher: Searcher;
  readonly #serving: boolean;

  constructor(semantics: Semantics | undefined, searcher: Searcher, { serving }: { serving: boolean }) {
    this.#semantics = semantics;
    this.#searcher = searcher;
    this.#serving = serving;
  }

  status({ corpus }: CorpusStats): VectorStatus {
    const total = corpus.passageCount;
    if (!this.#semantics)
      return { model: null, provider: null, keptIn: 'cache', modelReady: false, embedded: 0, total, running: false };
    const { embedder, remote, space, keptIn, running, failure } = this.#semantics;
    space?.vectors.catchUp();
    const embedded = space ? this.#searcher.rowsOf(corpus, space.vectors).embedded : 0;
    return {
      model: space?.model ?? 'unknown',
      provider: remote?.provider ?? 'local',
      keptIn,
      modelReady: embedder.isReady(),
      embedded,
      total,
      running: embedded < total && (running !== undefined || space?.vectors.lease.isHeld() === true),
      error: failure ?? remote?.failure,
      providerError: remote?.failure,
      standIn: remote?.standIn,
      serviceError: space?.mirror?.failure,
    };
  }

  /** Starts a fill in the background, if there is anything for one to do. */
  resume(stats: CorpusStats): void {
    const { embedded, total, modelReady, error } = this.status(stats);
    if (embedded < total || !modelReady || error !== undefined || this.#semantics?.space?.mirror?.isInStep === false)
      this.#semantics?.fillInBackground();
  }

  async find(
    request: SearchRequest,
    question: Question,
    stats: CorpusStats,
    notices: string[],
  ): Promise<QueryVector | undefined> {
    const semantics = this.#semantics;
    const status = semantics ? await this.#statusAfterQuickWork(semantics, stats) : this.status(stats);
    const { embedded, total, modelReady, serviceError } = status;
    const mirror = semantics?.space?.mirror;
    const asksService = embedded < total && mirror?.isCopying === true && serviceError === undefined;
    const hasEnough = (embedded > 0 && stats.hasEntries) || embedded > USEFUL_VECTOR_SHARE * total;
    const isUseful = modelReady && (hasEnough || asksService);
    const noteShortfall = (isUsed: boolean): void => {
      const shortfall = vectorShortfall(status);
      if (shortfall)
        notices.push(isUsed || shortfall.startsWith('Keywords') ? shortfall : `Keywords only. ${shortfall}`);
    };
    if (!semantics || !isUseful) {
      noteShortfall(false);
      return undefined;
    }
    try {
      const vector = await semantics.embedder.embedQuery(question.embeddingText);
      const { space } = semantics;
      if (!space || space.model !== status.model) throw new Error('the model has just changed.');
      const among = asksService ? candidatesOf(request, question, stats) : undefined;
      const isComplete = asksService && (await mirror.copyNearest(vector, NEAREST_PASSAGES, among));
      const now = this.status(stats);
      const isUsed = hasEnough || now.embedded > 0;
      if (isUsed && isComplete)
        notices.push('This replica is still copying the vectors, so the order may change a little.');
      else noteShortfall(isUsed);
      if (!isUsed) return undefined;
      notices.push(...serviceNotices(now));
      return { vector, vectors: space.vectors, isComplete, isCalibrated: !semantics.remote };
    } catch (error) {
      notices.push(`Keywords only: ${messageOf(error)}`);
      return undefined;
    }
  }

  /** A server starts the missing vectors in the background. Few enough of them are worth waiting for. */
  async #statusAfterQuickWork(semantics: Semantics, stats: CorpusStats): Promise<VectorStatus> {
    let status = this.status(stats);
    if (status.embedded === status.total) return status;
    if (semantics.remote && !status.modelReady) await semantics.check();
    const mirror = semantics.space?.mirror;
    if (this.#serving) semantics.fillInBackground();
    else if (mirror) await withTimeout(PATIENCE_MS.command, semantics.copy());

    status = this.status(stats);
    const lacking = status.total - status.embedded;
    const isFailing = status.serviceError !== undefined || status.providerError !== undefined;
    if (!status.modelReady || isFailing || lacking === 0 || lacking > EMBEDDED_ON_THE_SPOT) return status;
    if (this.#serving) {
      if (mirror && semantics.running) await withTimeout(PATIENCE_MS.serving, semantics.running.done);
    } else if (!status.running) {
      await semantics.fill().follow(() => {}, mirror || semantics.remote ? PATIENCE_MS.command : undefined);
    }
    return this.status(stats);
  }
}

/** The texts that the question's filters leave. Undefined when they are so many that the nearest of all will do. */
function candidatesOf(request: SearchRequest, question: Question, stats: CorpusStats): number[] | undefined {
  const { priors } = scopeOf(stats, question, request);
  const articles = stats.articles.filter(({ number }) => !Number.isNaN(priors[number]));
  if (articles.reduce((sum, { count }) => sum + count, 0) > MOST_CANDIDATES) return undefined;
  return articles.flatMap(({ first, count }) => [...stats.corpus.textHashes.subarray(first, first + count)]);
}
