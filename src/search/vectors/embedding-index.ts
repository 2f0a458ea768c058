import { join } from 'node:path';
import type { Embedder } from '../../embedding/embedder.ts';
import { Deadline } from '../../platform/deadline.ts';
import { messageOf } from '../../platform/errors.ts';
import { fingerprint } from '../../platform/hash.ts';
import { Job, type ProgressListener } from '../../platform/job.ts';
import type { WorkLease } from '../../platform/lease.ts';
import { log } from '../../platform/log.ts';
import type { Corpus } from '../corpus.ts';
import { Backfill, type EmbeddingSource, passageRefsOf, type VectorSpace } from './backfill.ts';
import type { PassageVectors } from './passage-vectors.ts';
import { PlanLimitError, type ReplicaService } from './replica.ts';
import { ReplicaSync } from './replica-sync.ts';
import type { VectorStatus } from './status.ts';
import { VectorStore } from './vector-store.ts';

export interface BackfillOutcome {
  /** Texts that this run embedded. */
  embedded: number;
  /** Why it stopped early. */
  error?: string;
}

export interface EmbeddingIndexParts<Meta, Passage> {
  source: EmbeddingSource<Meta, Passage>;
  embedder: Embedder;
  cacheFolder: string;
  /** Where vectors are kept besides the cache. */
  replicaService?: ReplicaService;
  /** Held by the one machine that embeds for a team. */
  teamLease?(name: string): WorkLease | undefined;
}

/** A hub that refused the model will refuse it again, while a service that is down is soon back. */
const RETRY_AFTER_MS = { model: 10 * 60_000, service: 3000 };

export function vectorFileOf(model: string): string {
  return `vectors-${model.replace(/[^\w.-]+/g, '_')}.db`;
}

/**
 * The vectors of a `PassageIndex`, under one embedder. Vectors are keyed by the hash of their text, so the index needs no
 * checkpoint: what it lacks is its backlog. Only `backfill`, `resume`, `embedNow` and `dropUnusedFromReplica` start work.
 */
export class EmbeddingIndex<Meta, Passage> {
  readonly embedder: Embedder;
  readonly #parts: EmbeddingIndexParts<Meta, Passage>;
  readonly #spaces = new Map<string, VectorSpace & { backfill: Backfill<Meta, Passage> }>();
  #job: Job<BackfillOutcome> | undefined;
  #failure: { message: string; at: number; hadModel: boolean } | undefined;

  constructor(parts: EmbeddingIndexParts<Meta, Passage>) {
    this.#parts = parts;
    this.embedder = parts.embedder;
  }

  /** The backfill that this process is running, if any. */
  get running(): Job<BackfillOutcome> | undefined {
    return this.#job?.running ? this.#job : undefined;
  }

  get replica(): ReplicaSync | undefined {
    return this.#space?.replica;
  }

  /** Whether the embedder or the replica is a service, which may be slow or down. */
  get usesService(): boolean {
    return this.embedder.remote !== undefined || this.#parts.replicaService !== undefined;
  }

  /** Gets the model if need be, and embeds the backlog. It never fails, and a running one takes in new work by itself. */
  backfill(): Job<BackfillOutcome> {
    this.#job = this.running ?? new Job((report) => this.#runBackfill(report));
    return this.#job;
  }

  /** As `backfill`, but after a failure it does nothing for a while, or until the model has come. */
  resume(): Job<BackfillOutcome> | undefined {
    const failure = this.#failure;
    const hasModel = this.embedder.isReady();
    const cause = this.embedder.remote || (this.usesService && hasModel) ? 'service' : 'model';
    const isBackingOff = failure?.hadModel === hasModel && Date.now() - failure.at < RETRY_AFTER_MS[cause];
    return isBackingOff ? undefined : this.backfill();
  }

  /** Copies the vectors that other machines have made, and embeds nothing. A failure shows in the status. */
  async pull(): Promise<void> {
    await this.#space?.backfill.pull(() => {}, { thorough: false }).catch(() => {});
  }

  /**
   * Embeds some documents ahead of the backlog. False when there is no model, or it or the replica fails: the next
   * backfill makes up for that.
   */
  async embedNow(keys: string[], deadline: Deadline): Promise<boolean> {
    const { embedder, source } = this.#parts;
    try {
      if (embedder.remote) await embedder.prepare(() => {});
      const space = embedder.isReady() ? this.#space : undefined;
      if (!space) return false;
      const refs = source.index.read((corpus) =>
        keys.flatMap((key) => corpus.byKey.get(key) ?? []).flatMap((document) => passageRefsOf(corpus, document)),
      );
      const vectors = await space.backfill.embed(refs, { embed: (texts) => embedInteractively(embedder, texts) });
      const isReplicated = await this.#writeToReplica(deadline, (replica) => replica.push(vectors));
      space.store.add(vectors);
      return isReplicated;
    } catch (error) {
      log('warn', `New text is left to keywords for now: ${messageOf(error)}`);
      return false;
    }
  }

  /** Deletes from the replica the vectors of these texts, unless a passage still has the same text. */
  async dropUnusedFromReplica(textHashes: number[], deadline: Deadline): Promise<void> {
    if (!this.replica || textHashes.length === 0) return;
    const used = this.#parts.source.index.read((corpus) => corpus.liveTextHashes());
    const unused = textHashes.filter((hash) => !used.has(hash));
    if (unused.length > 0) await this.#writeToReplica(deadline, (replica) => replica.remove(unused));
  }

  /** The vectors that any process has stored so far. Undefined while a provider has not named its model. */
  vectorsOf(corpus: Corpus<Meta>): PassageVectors | undefined {
    const store = this.#space?.store;
    store?.refresh();
    return store?.vectorsOf(corpus);
  }

  status(corpus: Corpus<Meta>): VectorStatus {
    const { remote } = this.embedder;
    const space = this.#space;
    const vectors = this.vectorsOf(corpus);
    const replica = space?.replica;
    const remoteOnly = replica && !replica.failure ? vectors?.countAmong(replica.remoteOnly) : undefined;
    const embedded = (vectors?.count ?? 0) + (remoteOnly ?? 0);
    const total = corpus.passageCount;
    return {
      model: space?.model ?? 'unknown',
      provider: remote?.provider ?? 'local',
      keptIn: this.#parts.replicaService?.kind ?? 'cache',
      modelReady: this.embedder.isReady(),
      embedded,
      remoteOnly,
      total,
      running: embedded < total && (this.running !== undefined || space?.store.lease.isHeld() === true),
      error: this.#failure?.message ?? remote?.failure,
      providerError: remote?.failure,
      standIn: remote?.standIn,
      serviceError: replica?.failure,
      serviceWarning: replica?.warning,
    };
  }

  /** Finds out whether the provider and the replica answer. The outcome shows in the status. */
  async probe(deadline: Deadline): Promise<void> {
    const { embedder } = this;
    if (embedder.remote && (embedder.remote.failure || !embedder.isReady()))
      await deadline.wait(embedder.prepare(() => {}).catch(() => {}));
    await this.replica?.probe(deadline);
  }

  /** Empties the local store in place, since another process may have it open. */
  clear(): void {
    this.#space?.store.clear();
  }

  /** The embedder stays open: it may serve other indexes. */
  close(): void {
    for (const { store } of this.#spaces.values()) store.close();
  }

  /** The space of the model in use. A provider may change its model at any call, and may not have named it yet. */
  get #space(): (VectorSpace & { backfill: Backfill<Meta, Passage> }) | undefined {
    const { model } = this.embedder;
    if (model !== '' && !this.#spaces.has(model)) {
      const space = this.#openSpace();
      this.#spaces.set(model, { ...space, backfill: new Backfill(this.#parts.source, this.embedder, space) });
    }
    return this.#spaces.get(model);
  }

  #openSpace(): VectorSpace {
    const { cacheFolder, replicaService, teamLease } = this.#parts;
    const { model, dimensions } = this.embedder;
    const file = join(cacheFolder, vectorFileOf(model));
    const store = new VectorStore(file, dimensions);
    if (!replicaService) return { model, store };
    const stateFile = `${file}.${fingerprint(replicaService.address)}`;
    const replica = new ReplicaSync(replicaService.open({ model, dimensions }), store, stateFile);
    return { model, store, replica, teamLease: (): WorkLease | undefined => teamLease?.(`embedding ${model}`) };
  }

  async #runBackfill(report: ProgressListener): Promise<BackfillOutcome> {
    let space: VectorSpace | undefined;
    try {
      await this.embedder.prepare(report);
      space = this.#space;
      // Queries leave a failing service alone, so this is what finds it back.
      if (space?.replica?.failure) await space.replica.probe(new Deadline('health'));
      const embedded = (await this.#space?.backfill.run(report)) ?? 0;
      this.#failure = undefined;
      return { embedded };
    } catch (error) {
      const hasModelChanged = space !== undefined && space !== this.#space;
      if (hasModelChanged || error instanceof PlanLimitError) return this.#runBackfill(report);
      this.#failure = { message: messageOf(error), at: Date.now(), hadModel: this.embedder.isReady() };
      log('debug', `Vectors are not being filled in: ${messageOf(error)}`);
      return { embedded: 0, error: messageOf(error) };
    }
  }

  /** A write that the replica does not confirm in time is left to the next backfill. */
  async #writeToReplica(deadline: Deadline, write: (replica: ReplicaSync) => Promise<void>): Promise<boolean> {
    const { replica } = this;
    if (!replica) return true;
    const written = write(replica).then(() => true);
    if (await replica.resultBy(deadline, written)) return true;
    replica.markDirty();
    return false;
  }
}

/** The local model takes one text at a time, so that a query does not queue behind them all. */
async function embedInteractively(embedder: Embedder, texts: string[]): Promise<Float32Array[]> {
  if (embedder.remote) return embedder.remote.embedQueries(texts);
  const vectors: Float32Array[] = [];
  for (const text of texts) vectors.push(await embedder.embedQuery(text));
  return vectors;
}
