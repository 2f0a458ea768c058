import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { batchesOf } from '../../platform/batches.ts';
import type { Deadline } from '../../platform/deadline.ts';
import { messageOf } from '../../platform/errors.ts';
import type { ProgressListener } from '../../platform/job.ts';
import { log } from '../../platform/log.ts';
import { type Nearest, PlanLimitError, type VectorReplica } from './replica.ts';
import type { VectorStore } from './vector-store.ts';

const VECTORS_PER_PULL = 1000;
const PROBE_EVERY_MS = 3000;
/** A plan's limit ends with the month or with an upgrade. */
const RETRY_PLAN_MS = 60 * 60_000;
const NONE: ReadonlySet<number> = new Set();
const VISIBILITY = { longestMs: 10_000, pollMs: 250 };

/**
 * Keeps the local vector store and its replica in pgvector or Pinecone equal. Search scans the local store, so it ranks
 * alike with and without a replica, needs no round trip, and goes on while the service is down. From a service that
 * rations downloads nothing is copied: this notes which texts it has, and each query asks it for the nearest.
 */
export class ReplicaSync {
  /** Why the last call to the service failed. */
  failure: string | undefined;
  /** Says that the vectors being written will not fit the service's free plan. */
  warning: string | undefined;
  /** False until the first pull has ended: the replica may have vectors that the local store lacks. */
  hasPulled = false;
  /** The hashes of texts that have a local vector, and none in the replica. */
  readonly unsent = new Set<number>();
  readonly #replica: VectorReplica;
  readonly #local: VectorStore;
  /** The file exists while the two sides are taken to be equal, so that a later process repairs what this one could not. */
  readonly #cleanMarker: string;
  readonly #remoteOnlyFile: string;
  /** For asking which vectors there are, whatever their direction. */
  readonly #anyVector: Float32Array;
  #remoteOnly: ReadonlySet<number>;
  #planLimit: { error: PlanLimitError; until: number } | undefined;
  #isDirty: boolean;
  #dirtyCount = 0;
  #lastSent: number[] = [];
  #probe: { at: number; done: Promise<unknown> } | undefined;

  /** `stateFile` is the start of the names of the files that this keeps. */
  constructor(replica: VectorReplica, local: VectorStore, stateFile: string) {
    this.#replica = replica;
    this.#local = local;
    this.#cleanMarker = `${stateFile}.in-step`;
    this.#remoteOnlyFile = `${stateFile}.remote.json`;
    this.#anyVector = new Float32Array(local.dimensions).fill(1 / Math.sqrt(local.dimensions));
    this.#remoteOnly = this.isCopied ? NONE : hashesIn(this.#remoteOnlyFile);
    this.#isDirty = !existsSync(this.#cleanMarker);
  }

  get isCopied(): boolean {
    return this.#replica.get !== undefined;
  }

  /** The plan is used up, so for a while nothing is asked of the service, and this machine embeds for itself. */
  get isOverLimit(): boolean {
    return Date.now() < (this.#planLimit?.until ?? 0);
  }

  /** The hashes of texts whose vectors stay in the service. A change makes a new set. */
  get remoteOnly(): ReadonlySet<number> {
    return this.isOverLimit ? NONE : this.#remoteOnly;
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
    const listed = new Set(await this.#tracked(() => this.#replica.list()));
    const used = await usedNow();
    await this.remove([...listed].filter((hash) => !used.has(hash)));
    this.#local.refresh();
    for (const hash of used) if (!listed.has(hash) && this.#local.has(hash)) this.unsent.add(hash);
    if (!this.isCopied) this.#setRemoteOnly([...used].filter((hash) => listed.has(hash)));
    return (): void => this.#setDirty(dirtyCount !== this.#dirtyCount);
  }

  /** Copies vectors, or notes that they exist. Every machine embeds in the same order, so a quick pull stops at the first empty batch. */
  async pull(hashes: number[], report: ProgressListener, { thorough }: { thorough: boolean }): Promise<void> {
    for (const [at, batch] of batchesOf(hashes, VECTORS_PER_PULL).entries()) {
      report({ step: 'Copying vectors', done: at * VECTORS_PER_PULL, total: hashes.length });
      if ((await this.#fetch(batch)) === 0 && !thorough) break;
    }
    this.hasPulled = true;
  }

  nearest(query: Float32Array, count: number, among: number[] | undefined): Promise<Nearest> {
    return this.#tracked(() => this.#replica.nearest(query, count, among));
  }

  /** Call it before so many vectors are written. */
  async checkRoomFor(count: number): Promise<void> {
    const warning = count > 0 ? await this.#replica.lacksRoomFor?.(count) : undefined;
    if (warning && !this.warning) log('warn', warning);
    this.warning = warning;
  }

  async push(vectors: Map<number, Float32Array>): Promise<void> {
    await this.#tracked(() => this.#replica.put(vectors));
    for (const hash of vectors.keys()) this.unsent.delete(hash);
    this.#lastSent = [...vectors.keys()].slice(-1);
  }

  async remove(hashes: number[]): Promise<void> {
    await this.#tracked(() => this.#replica.remove(hashes));
    const gone = new Set(hashes.filter((hash) => this.#remoteOnly.has(hash)));
    if (gone.size > 0) this.#setRemoteOnly([...this.#remoteOnly].filter((hash) => !gone.has(hash)));
  }

  /** Pinecone shows a write late, and until then another machine would embed the same texts. */
  async waitUntilVisible(): Promise<void> {
    const hashes = this.#lastSent.splice(0);
    const end = Date.now() + VISIBILITY.longestMs;
    while ((await this.#fetch(hashes)) < hashes.length && Date.now() < end) await sleep(VISIBILITY.pollMs);
  }

  /** Brings `failure` up to date with one small search. Anyone can ask for health, so searches are spaced out. */
  async probe(deadline: Deadline): Promise<void> {
    if (!this.#probe || Date.now() - this.#probe.at > PROBE_EVERY_MS) {
      const search = this.nearest(this.#anyVector, 1, [0]);
      this.#probe = { at: Date.now(), done: this.resultBy(deadline, search) };
    }
    await deadline.wait(this.#probe.done);
  }

  /** The result of a call to the service, if it ends well in time. It never throws: `failure` has the cause. */
  async resultBy<Result>(deadline: Deadline, call: Promise<Result>): Promise<Result | undefined> {
    const outcome = await deadline.wait(Promise.allSettled([call]));
    if (!outcome) this.failure ??= 'The service that keeps the vectors is not answering.';
    return outcome?.[0].status === 'fulfilled' ? outcome[0].value : undefined;
  }

  /** Returns how many of the vectors the replica has. */
  async #fetch(hashes: number[]): Promise<number> {
    if (hashes.length === 0) return 0;
    const copies = this.isCopied ? await this.#tracked(async () => this.#replica.get?.(hashes)) : undefined;
    const found = [...(copies ?? (await this.nearest(this.#anyVector, hashes.length, hashes))).keys()];
    for (const hash of found) this.unsent.delete(hash);
    if (copies) this.#local.add(copies);
    else if (found.some((hash) => !this.#local.has(hash))) this.#setRemoteOnly([...this.#remoteOnly, ...found]);
    return found.length;
  }

  async #tracked<Result>(call: () => Promise<Result>): Promise<Result> {
    try {
      if (this.isOverLimit) throw this.#planLimit?.error;
      const result = await call();
      if (!this.isOverLimit) this.failure = undefined;
      return result;
    } catch (error) {
      if (error instanceof PlanLimitError && !this.isOverLimit) {
        this.#planLimit = { error, until: Date.now() + RETRY_PLAN_MS };
        this.markDirty();
      }
      if (this.failure === undefined) log('warn', messageOf(error));
      this.failure = messageOf(error);
      throw error;
    }
  }

  #setRemoteOnly(hashes: number[]): void {
    this.#remoteOnly = new Set(hashes.filter((hash) => !this.#local.has(hash)));
    writeState(this.#remoteOnlyFile, JSON.stringify([...this.#remoteOnly]));
  }

  #setDirty(isDirty: boolean): void {
    this.#isDirty = isDirty;
    writeState(this.#cleanMarker, isDirty ? undefined : '');
  }
}

/** Writes a file for the next process, or without a text removes it. */
function writeState(file: string, text: string | undefined): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    if (text === undefined) rmSync(file, { force: true });
    else writeFileSync(file, text);
  } catch (error) {
    log('debug', `The state of the vectors was not noted: ${messageOf(error)}`);
  }
}

function hashesIn(file: string): ReadonlySet<number> {
  try {
    return new Set(z.array(z.number()).parse(JSON.parse(readFileSync(file, 'utf8'))));
  } catch {
    return NONE;
  }
}
