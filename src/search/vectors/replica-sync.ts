import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { batchesOf } from '../../platform/batches.ts';
import type { Deadline } from '../../platform/deadline.ts';
import { messageOf } from '../../platform/errors.ts';
import type { ProgressListener } from '../../platform/job.ts';
import { log } from '../../platform/log.ts';
import type { VectorReplica } from './replica.ts';
import type { VectorStore } from './vector-store.ts';

const VECTORS_PER_PULL = 1000;
const PROBE_EVERY_MS = 3000;
const VISIBILITY = { longestMs: 10_000, pollMs: 250 };

/**
 * Keeps the local vector store and its replica in pgvector or Pinecone equal. Search scans the local store, so it ranks
 * alike with and without a replica, needs no round trip, and goes on while the service is down.
 */
export class ReplicaSync {
  /** Why the last call to the service failed. */
  failure: string | undefined;
  /** False until the first pull has ended: the replica may have vectors that the local store lacks. */
  hasPulled = false;
  /** The hashes of texts that have a local vector, and none in the replica. */
  readonly unsent = new Set<number>();
  readonly #replica: VectorReplica;
  readonly #local: VectorStore;
  /** The file exists while the two sides are taken to be equal, so that a later process repairs what this one could not. */
  readonly #cleanMarker: string;
  #isDirty: boolean;
  #dirtyCount = 0;
  #lastSent: number[] = [];
  #probe: { at: number; done: Promise<unknown> } | undefined;

  constructor(replica: VectorReplica, local: VectorStore, cleanMarker: string) {
    this.#replica = replica;
    this.#local = local;
    this.#cleanMarker = cleanMarker;
    this.#isDirty = !existsSync(cleanMarker);
  }

  /** Whether the two sides may differ, so that the next backfill has to reconcile them. */
  get isDirty(): boolean {
    return this.#isDirty;
  }

  markDirty(): void {
    this.#dirtyCount++;
    this.#setDirty(true);
  }

  /**
   * Deletes from the replica what no passage uses, and lists in `unsent` what it lacks. Returns a function to call once
   * those are sent. `usedNow` is called after the listing, so that it knows the texts that another machine has just added.
   */
  async reconcile(usedNow: () => Promise<Set<number>>): Promise<() => void> {
    const dirtyCount = this.#dirtyCount;
    const listed = new Set(await this.#tracked(this.#replica.list()));
    const used = await usedNow();
    await this.remove([...listed].filter((hash) => !used.has(hash)));
    this.#local.refresh();
    for (const hash of used) if (!listed.has(hash) && this.#local.has(hash)) this.unsent.add(hash);
    return (): void => this.#setDirty(dirtyCount !== this.#dirtyCount);
  }

  /** Copies vectors to the local store. Every machine embeds in the same order, so a quick pull stops at the first empty batch. */
  async pull(hashes: number[], report: ProgressListener, { thorough }: { thorough: boolean }): Promise<void> {
    for (const [at, batch] of batchesOf(hashes, VECTORS_PER_PULL).entries()) {
      report({ step: 'Copying vectors', done: at * VECTORS_PER_PULL, total: hashes.length });
      if ((await this.#fetch(batch)) === 0 && !thorough) break;
    }
    this.hasPulled = true;
  }

  /** Copies the vectors that one query needs, ahead of the rest. */
  async pullNearest(query: Float32Array, count: number, among: number[] | undefined): Promise<void> {
    const nearest = await this.#tracked(this.#replica.nearest(query, count, among));
    await this.#fetch(nearest.filter((hash) => !this.#local.has(hash)));
  }

  async push(vectors: Map<number, Float32Array>): Promise<void> {
    await this.#tracked(this.#replica.put(vectors));
    for (const hash of vectors.keys()) this.unsent.delete(hash);
    this.#lastSent = [...vectors.keys()].slice(-1);
  }

  remove(hashes: number[]): Promise<void> {
    return this.#tracked(this.#replica.remove(hashes));
  }

  /** Pinecone shows a write late, and until then another machine would embed the same texts. */
  async waitUntilVisible(): Promise<void> {
    const hashes = this.#lastSent.splice(0);
    const end = Date.now() + VISIBILITY.longestMs;
    while ((await this.#fetch(hashes)) < hashes.length && Date.now() < end) await sleep(VISIBILITY.pollMs);
  }

  /** Brings `failure` up to date with one small search. Anyone can ask for health, so searches are spaced out. */
  async probe(dimensions: number, deadline: Deadline): Promise<void> {
    if (!this.#probe || Date.now() - this.#probe.at > PROBE_EVERY_MS) {
      const anyVector = new Float32Array(dimensions).fill(1 / Math.sqrt(dimensions));
      const search = this.#tracked(this.#replica.nearest(anyVector, 1));
      this.#probe = { at: Date.now(), done: this.succeedsBy(deadline, search) };
    }
    await deadline.wait(this.#probe.done);
  }

  /** Whether a call to the service ends well in time. It never throws: `failure` has the cause. */
  async succeedsBy(deadline: Deadline, call: Promise<unknown>): Promise<boolean> {
    const hasSucceeded = await deadline.wait(
      call.then(
        () => true,
        () => false,
      ),
    );
    if (hasSucceeded === undefined) this.failure ??= 'The service that keeps the vectors is not answering.';
    return hasSucceeded ?? false;
  }

  /** Returns how many of the vectors the replica has. */
  async #fetch(hashes: number[]): Promise<number> {
    if (hashes.length === 0) return 0;
    const found = await this.#tracked(this.#replica.get(hashes));
    for (const hash of found.keys()) this.unsent.delete(hash);
    this.#local.add(found);
    return found.size;
  }

  async #tracked<Result>(call: Promise<Result>): Promise<Result> {
    try {
      const result = await call;
      this.failure = undefined;
      return result;
    } catch (error) {
      if (this.failure === undefined) log('warn', messageOf(error));
      this.failure = messageOf(error);
      throw error;
    }
  }

  #setDirty(isDirty: boolean): void {
    this.#isDirty = isDirty;
    try {
      mkdirSync(dirname(this.#cleanMarker), { recursive: true });
      if (isDirty) rmSync(this.#cleanMarker, { force: true });
      else writeFileSync(this.#cleanMarker, '');
    } catch (error) {
      log('debug', `The state of the vectors was not noted: ${messageOf(error)}`);
    }
  }
}
