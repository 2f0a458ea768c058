import { setTimeout as sleep } from 'node:timers/promises';
import type { BulkEmbedder, Embedder } from '../../embedding/embedder.ts';
import { unit } from '../../embedding/unit.ts';
import { messageOf } from '../../platform/errors.ts';
import { yieldToEventLoop } from '../../platform/event-loop.ts';
import type { ProgressListener } from '../../platform/job.ts';
import type { WorkLease } from '../../platform/lease.ts';
import { log } from '../../platform/log.ts';
import { isDamagedCache } from '../../platform/shared-database.ts';
import type { Corpus, Document } from '../corpus.ts';
import type { PassageIndex } from '../passage-index.ts';
import type { PassageVectors } from './passage-vectors.ts';
import type { ReplicaSync } from './replica-sync.ts';
import type { VectorStore } from './vector-store.ts';

/** Bounds the work that is lost when the process is killed. */
const VECTORS_PER_SAVE = 128;
const LEASE_POLL_MS = 500;

/** What is embedded. Knowledge and code differ in nothing else. */
export interface EmbeddingSource<Meta, Passage> {
  index: PassageIndex<Meta, Passage>;
  /** The documents to embed; by default all. */
  documentsOf?(corpus: Corpus<Meta>): Document<Meta>[];
  /** Lower is embedded sooner. */
  orderOf(document: Document<Meta>, ordinal: number): number;
  /** A passage's vector is the mean of the vectors of these texts. */
  textsOf(meta: Meta, passage: Passage): string[];
  /** Brings the index up to its source. Called before vectors that seem unused are deleted from a replica. */
  updateIndex?(): Promise<void>;
}

/** Where the vectors of one model are kept. */
export interface VectorSpace {
  model: string;
  store: VectorStore;
  replica?: ReplicaSync;
  /** Takes the place of the store's own lease when several machines share the replica. */
  teamLease?(): WorkLease | undefined;
}

/** A passage, and the hash of its embedding text, under which its vector is stored. */
export interface PassageRef {
  hash: number;
  key: string;
  ordinal: number;
}

export function passageRefsOf(corpus: Corpus<unknown>, { key, first, count }: Document<unknown>): PassageRef[] {
  return Array.from(corpus.textHashes.subarray(first, first + count), (hash, ordinal) => ({ hash, key, ordinal }));
}

/** Gets one model's vector for each passage that has none: from the replica, or else by embedding it under a lease. */
export class Backfill<Meta, Passage> {
  readonly #source: EmbeddingSource<Meta, Passage>;
  readonly #embedder: Embedder;
  readonly #space: VectorSpace;
  /** The hashes of texts that the model fails on, which are left to keywords. */
  readonly #skipped = new Set<number>();
  /** The last snapshot in which nothing was missing, so that a run after no change costs nothing. */
  #complete: { vectors: PassageVectors; remoteOnly?: ReadonlySet<number> } | undefined;

  constructor(source: EmbeddingSource<Meta, Passage>, embedder: Embedder, space: VectorSpace) {
    this.#source = source;
    this.#embedder = embedder;
    this.#space = space;
  }

  /** Returns the number of texts that this process embedded. It waits while another process holds the lease. */
  async run(report: ProgressListener): Promise<number> {
    const replica = this.#replica;
    let embedded = 0;
    do {
      const markClean = replica?.isDirty ? await replica.reconcile(() => this.#usedAfterUpdate()) : undefined;
      embedded += await this.#fillMissing(report);
      markClean?.();
    } while (this.#replica?.isDirty);
    return embedded;
  }

  /** Takes the missing vectors that the replica has, and embeds nothing. */
  async pull(report: ProgressListener, { thorough }: { thorough: boolean }): Promise<void> {
    await this.#replica?.pull(
      this.#missing().map(({ hash }) => hash),
      report,
      { thorough },
    );
  }

  /** The vectors of some passages, by hash. Passages that have changed since they were listed are left out. */
  async embed(refs: PassageRef[], embedder: Pick<BulkEmbedder, 'embed'>): Promise<Map<number, Float32Array>> {
    const { index, textsOf } = this.#source;
    const textsByHash = new Map<number, string[]>();
    index.read(({ byKey, textHashes }) => {
      for (const { hash, key, ordinal } of refs) {
        const document = byKey.get(key);
        if (document && ordinal < document.count && textHashes[document.first + ordinal] === hash)
          textsByHash.set(hash, textsOf(document.meta, index.passage(document, ordinal)));
      }
    });
    const vectors = textsByHash.size > 0 ? await embedder.embed([...textsByHash.values()].flat()) : [];
    if (this.#embedder.model !== this.#space.model) throw new Error('The model has changed.');
    if (!vectors.every((vector) => vector.some(Boolean))) throw new Error('The model gave an empty vector.');
    return new Map([...textsByHash].map(([hash, texts]) => [hash, meanOf(vectors.splice(0, texts.length))]));
  }

  get #replica(): ReplicaSync | undefined {
    const { replica } = this.#space;
    return replica?.isOverLimit ? undefined : replica;
  }

  async #usedAfterUpdate(): Promise<Set<number>> {
    await this.#source.updateIndex?.();
    return this.#source.index.read((corpus) => corpus.liveTextHashes());
  }

  async #fillMissing(report: ProgressListener): Promise<number> {
    const { store } = this.#space;
    let embedded = 0;
    for (;;) {
      await this.pull(report, { thorough: false });
      const left = this.#missing().length;
      if (left === 0) return embedded;
      const replica = this.#replica;
      const teamLease = replica && this.#space.teamLease?.();
      const release = await (teamLease ?? store.lease).acquire();
      if (!release) {
        report({ step: 'Another mxpert is embedding; passages left', done: left });
        await sleep(LEASE_POLL_MS);
        continue;
      }
      const bulk = this.#embedder.openBulk();
      try {
        await this.pull(report, { thorough: true });
        const queue = this.#missing();
        await replica?.checkRoomFor(queue.length);
        embedded += await this.#embedAll(queue, bulk, report);
        this.#source.index.read((corpus) => store.prune(corpus));
        if (teamLease) await replica?.waitUntilVisible();
      } finally {
        bulk.close();
        await release();
      }
    }
  }

  /** One passage for each text that needs a vector, the most useful first. */
  #missing(): PassageRef[] {
    const { index, documentsOf, orderOf } = this.#source;
    const { store } = this.#space;
    const { unsent, remoteOnly } = this.#replica ?? {};
    store.refresh();
    return index.read((corpus) => {
      const vectors = store.vectorsOf(corpus);
      if (vectors === this.#complete?.vectors && remoteOnly === this.#complete.remoteOnly && !unsent?.size) return [];
      const isMissing = ({ hash }: PassageRef): boolean =>
        (!(store.has(hash) || remoteOnly?.has(hash)) || unsent?.has(hash) === true) && !this.#skipped.has(hash);
      const missing = (documentsOf?.(corpus) ?? [...corpus.byKey.values()])
        .filter((document) => unsent?.size || !vectors.covers(document))
        .flatMap((document) =>
          passageRefsOf(corpus, document)
            .filter(isMissing)
            .map((ref) => ({ ...ref, order: orderOf(document, ref.ordinal) })),
        )
        .sort((a, b) => a.order - b.order);
      if (missing.length === 0) this.#complete = { vectors, remoteOnly };
      return [...new Map(missing.map((ref) => [ref.hash, ref])).values()];
    });
  }

  async #embedAll(queue: PassageRef[], bulk: BulkEmbedder, report: ProgressListener): Promise<number> {
    const progress = { step: 'Embedding passages', done: 0, total: queue.length };
    let unsaved = new Map<number, Float32Array>();
    let next = 0;
    const save = async (): Promise<void> => {
      const vectors = unsaved;
      unsaved = new Map();
      if (vectors.size === 0) return;
      // Write to the replica first: a failure then leaves the vector missing locally, so the next backfill retries it.
      await this.#replica?.push(vectors);
      this.#space.store.add(vectors);
    };
    const work = async (): Promise<void> => {
      while (next < queue.length) {
        const batch = queue.slice(next, next + bulk.batchSize);
        next += batch.length;
        const vectors = await this.#embedOrSkip(batch, bulk);
        for (const [hash, vector] of vectors) unsaved.set(hash, vector);
        if (unsaved.size >= VECTORS_PER_SAVE) await save();
        progress.done += vectors.size;
        report({ ...progress });
        await yieldToEventLoop();
      }
    };
    report({ ...progress });
    try {
      await Promise.all(Array.from({ length: bulk.concurrency }, work));
    } finally {
      // After one worker has failed, the others take no further batch.
      next = queue.length;
      await save();
    }
    return progress.done;
  }

  /** After a failure each passage is tried alone, so that a text that the model fails on costs only its own vector. */
  async #embedOrSkip(batch: PassageRef[], bulk: BulkEmbedder): Promise<Map<number, Float32Array>> {
    try {
      return await this.embed(batch, bulk);
    } catch (error) {
      await this.#throwUnlessModelWorks(error, bulk);
    }
    const vectors = new Map<number, Float32Array>();
    for (const ref of batch) {
      try {
        for (const [hash, vector] of await this.embed([ref], bulk)) vectors.set(hash, vector);
      } catch (error) {
        await this.#throwUnlessModelWorks(error, bulk);
        if (this.#skipped.size === 0) log('warn', `A passage is left to keywords: ${messageOf(error)}`);
        this.#skipped.add(ref.hash);
      }
    }
    return vectors;
  }

  /** If a trivial text fails too, the fault is the model's or the provider's, and the backfill ends. */
  async #throwUnlessModelWorks(error: unknown, bulk: BulkEmbedder): Promise<void> {
    if (isDamagedCache(error)) throw error;
    const vectors = await bulk.embed(['test']).catch(() => undefined);
    if (!vectors || this.#embedder.model !== this.#space.model) throw error;
  }
}

/** The unit vector in the mean direction of some. */
function meanOf([first = new Float32Array(), ...others]: Float32Array[]): Float32Array {
  if (others.length === 0) return first;
  return unit(first.map((value, at) => others.reduce((total, other) => total + (other[at] ?? 0), value)));
}
