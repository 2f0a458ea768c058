import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { batchesOf } from '../../platform/batches.ts';
import { messageOf } from '../../platform/errors.ts';
import type { ProgressListener } from '../../platform/job.ts';
import { log } from '../../platform/log.ts';
import { withTimeout } from '../../platform/timeout.ts';
import type { SharedVectors } from '../../search/shared-vectors.ts';
import type { VectorIndex } from '../../search/vector-index.ts';

const VECTORS_PER_COPY = 1000;
/** How long a reply waits for the service. The call itself goes on. */
const PATIENCE_MS = 3000;
const CHECK_EVERY_MS = 3000;
const DELAY = { longestMs: 10_000, lookEveryMs: 250 };

/**
 * Keeps the vectors in this machine's cache in step with those that all replicas share. Search scans the copy, so it
 * ranks as it does everywhere, needs no round trip, and goes on while the service is down.
 */
export class VectorMirror {
  /** Why the last call to the service failed. */
  failure: string | undefined;
  /** The first copy is not done, so the service may have vectors that are not here. */
  isCopying = true;
  /** Texts that have a vector here, and none at the service. */
  readonly unsent = new Set<number>();
  readonly #shared: SharedVectors;
  readonly #local: VectorIndex;
  /** This file exists while no difference is suspected, so that a later process repairs what an earlier one could not. */
  readonly #inStepFile: string;
  #isInStep: boolean;
  #doubts = 0;
  #lastSent: number[] = [];
  #check: { at: number; done: Promise<unknown> } | undefined;

  constructor(shared: SharedVectors, local: VectorIndex, inStepFile: string) {
    this.#shared = shared;
    this.#local = local;
    this.#inStepFile = inStepFile;
    this.#isInStep = existsSync(inStepFile);
  }

  get isInStep(): boolean {
    return this.#isInStep;
  }

  /** Has the next fill compare both sides. */
  doubt(): void {
    this.#doubts++;
    this.#note(false);
  }

  /**
   * Deletes what no passage uses, and lists in `unsent` what is lacking. Call the function returned once that is sent.
   * `usedNow` is asked after the listing, so that it knows of any text whose vector another replica has just added.
   */
  async compare(usedNow: () => Promise<Set<number>>): Promise<() => void> {
    const doubts = this.#doubts;
    const listed = new Set(await this.#watched(this.#shared.list()));
    const used = await usedNow();
    await this.#watched(this.#shared.remove([...listed].filter((hash) => !used.has(hash))));
    this.#local.catchUp();
    for (const hash of used) if (!listed.has(hash) && this.#local.rowOf(hash) >= 0) this.unsent.add(hash);
    return (): void => this.#note(doubts === this.#doubts);
  }

  /** Texts are embedded in the order given, so unless it is to be `thorough`, it stops where it finds no more. */
  async copy(hashes: number[], report: ProgressListener, { thorough }: { thorough: boolean }): Promise<void> {
    for (const [at, batch] of batchesOf(hashes, VECTORS_PER_COPY).entries()) {
      report({ step: 'Copying vectors', done: at * VECTORS_PER_COPY, total: hashes.length });
      if ((await this.#fetch(batch)) === 0 && !thorough) break;
    }
    this.isCopying = false;
  }

  /** Gets the vectors that one question needs, ahead of the rest. False if the service does not answer in time. */
  copyNearest(query: Float32Array, count: number, among: number[] | undefined): Promise<boolean> {
    const copy = async (): Promise<void> => {
      const nearest = await this.#watched(this.#shared.nearest(query, count, among));
      await this.#fetch(nearest.filter((hash) => this.#local.rowOf(hash) < 0));
    };
    return this.#succeedsSoon(copy());
  }

  async send(vectors: Map<number, Float32Array>): Promise<void> {
    await this.#watched(this.#shared.put(vectors));
    for (const hash of vectors.keys()) this.unsent.delete(hash);
    this.#lastSent = [...vectors.keys()].slice(-1);
  }

  /** Never fails: what the service does not confirm in time is left to the next fill. */
  trySend(vectors: Map<number, Float32Array>): Promise<boolean> {
    return this.#orLater(this.send(vectors));
  }

  tryRemove(hashes: number[]): Promise<boolean> {
    return this.#orLater(this.#watched(this.#shared.remove(hashes)));
  }

  /** Pinecone shows a write late, and until then another replica would embed the same texts. */
  async waitUntilVisible(): Promise<void> {
    const hashes = this.#lastSent.splice(0);
    const deadline = Date.now() + DELAY.longestMs;
    while ((await this.#fetch(hashes)) < hashes.length && Date.now() < deadline) await sleep(DELAY.lookEveryMs);
  }

  /** Brings `failure` up to date with one small search. Anyone can ask for health, so that is done sparingly. */
  async check(dimensions: number): Promise<void> {
    if (!this.#check || Date.now() - this.#check.at > CHECK_EVERY_MS) {
      const anywhere = new Float32Array(dimensions).fill(1 / Math.sqrt(dimensions));
      this.#check = { at: Date.now(), done: this.#succeedsSoon(this.#watched(this.#shared.nearest(anywhere, 1))) };
    }
    await this.#check.done;
  }

  async #fetch(hashes: number[]): Promise<number> {
    if (hashes.length === 0) return 0;
    const found = await this.#watched(this.#shared.get(hashes));
    for (const hash of found.keys()) this.unsent.delete(hash);
    this.#local.catchUp();
    const fresh = new Map([...found].filter(([hash]) => this.#local.rowOf(hash) < 0));
    if (fresh.size > 0) this.#local.add([...fresh.keys()], [...fresh.values()]);
    return found.size;
  }

  async #orLater(write: Promise<void>): Promise<boolean> {
    const isDone = await this.#succeedsSoon(write);
    if (!isDone) this.doubt();
    return isDone;
  }

  async #succeedsSoon(work: Promise<unknown>): Promise<boolean> {
    const outcome = await withTimeout(
      PATIENCE_MS,
      work.then(
        () => true,
        () => false,
      ),
    );
    if (outcome === undefined) this.failure ??= 'The service that keeps the vectors is not answering.';
    return outcome ?? false;
  }

  async #watched<Result>(call: Promise<Result>): Promise<Result> {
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

  #note(isInStep: boolean): void {
    this.#isInStep = isInStep;
    try {
      mkdirSync(dirname(this.#inStepFile), { recursive: true });
      if (isInStep) writeFileSync(this.#inStepFile, '');
      else rmSync(this.#inStepFile, { force: true });
    } catch (error) {
      log('debug', `The state of the vectors was not noted: ${messageOf(error)}`);
    }
  }
}
