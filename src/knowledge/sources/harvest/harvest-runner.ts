import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, UserError } from '../../../platform/errors.ts';
import { Job, type Progress, type ProgressListener } from '../../../platform/job.ts';
import type { ReleaseLease } from '../../../platform/lease.ts';
import { withoutCredentials } from '../../../platform/network.ts';
import type { Settings } from '../../../platform/settings.ts';
import type { HarvestRecord, HarvestReport } from '../../model/harvest-report.ts';
import type { KnowledgeStore } from '../../store/store.ts';
import type { Harvester, HarvestHooks, HarvestOptions } from './harvester.ts';
import { nextHarvestAt } from './schedule.ts';

export interface HarvestRequest extends HarvestOptions {
  /** A folder, a git URL or a site; by default what the settings name. */
  from?: string;
}

const WAIT_FOR_OTHER_MS = 300;
/** A slow harvest is indexed as it goes, ever less often, since each pass takes in the links found so far. */
const INDEX_AFTER_MS = { first: 3000, longest: 60_000 };
/** When the end is this near, a pass would only hold it up and be done again. */
const GRACE_INTERVALS = 2;

const WHOLE_HARVEST: HarvestRequest = { sources: [], dryRun: false, prune: false };

const keyOf = ({ sources, dryRun, prune, from }: HarvestRequest): string =>
  JSON.stringify([sources, dryRun, prune, from]);

/** Runs harvests one at a time, whichever process asks, and has their pages indexed. */
export class HarvestRunner {
  readonly #store: KnowledgeStore;
  readonly #settings: Settings;
  readonly #index: (report?: ProgressListener) => Promise<void>;
  readonly #jobs = new Map<string, Job<HarvestReport>>();

  constructor(store: KnowledgeStore, settings: Settings, index: (report?: ProgressListener) => Promise<void>) {
    this.#store = store;
    this.#settings = settings;
    this.#index = index;
  }

  get running(): Job<HarvestReport> | undefined {
    return this.#jobs.values().next().value;
  }

  /** The same request again joins the run that is under way. */
  start(request: HarvestRequest): Job<HarvestReport> {
    return this.#jobs.get(keyOf(request)) ?? this.#track(request, (report) => this.#run(request, report));
  }

  /** When the configured place is next harvested by a running server; undefined when that is switched off. */
  async nextDueAt(): Promise<number | undefined> {
    if (!this.#settings.autoHarvest || this.#store.team?.readOnly) return undefined;
    const place = this.#placeOf({});
    return nextHarvestAt(
      (await this.#store.harvests()).filter(({ whole }) => whole === place),
      this.#settings.harvestIntervalDays,
    );
  }

  /** However many processes ask, one harvests: the others find the lease taken, or the harvest no longer due. */
  async runIfDue(): Promise<void> {
    const isDue = async (): Promise<boolean> => ((await this.nextDueAt()) ?? Number.POSITIVE_INFINITY) <= Date.now();
    const release = (await isDue()) ? await this.#store.harvestLease.acquire() : undefined;
    if (!release) return;
    try {
      if (await isDue()) await this.#track(WHOLE_HARVEST, (report) => this.#harvest(WHOLE_HARVEST, report)).done;
    } finally {
      await release();
    }
  }

  #track(request: HarvestRequest, work: (report: ProgressListener) => Promise<HarvestReport>): Job<HarvestReport> {
    const key = keyOf(request);
    const job = new Job((report) => work(report).finally(() => this.#jobs.delete(key)));
    this.#jobs.set(key, job);
    return job;
  }

  #placeOf({ from = this.#settings.docs }: Pick<HarvestRequest, 'from'>): string {
    if (from === undefined) return 'official';
    return from.includes('://') ? withoutCredentials(from) : resolve(from);
  }

  async #run(request: HarvestRequest, report: ProgressListener): Promise<HarvestReport> {
    if (request.dryRun)
      return (await this.#harvesterFor(request)).run({ report, saved: async (): Promise<void> => {} });
    const release = await this.#waitForLease(report);
    return this.#harvest(request, report).finally(release);
  }

  /** Only under the lease. */
  async #harvest(request: HarvestRequest, report: ProgressListener): Promise<HarvestReport> {
    const whole = request.sources.length === 0 ? this.#placeOf(request) : undefined;
    const record = (end: Pick<HarvestRecord, 'report' | 'error'>): Promise<void> =>
      this.#store.recordHarvest({ finishedAt: new Date().toISOString(), whole, ...end });
    try {
      const outcome = await (await this.#harvesterFor(request)).run(this.#indexingNowAndThen(report));
      await this.#index(report);
      await record({ report: outcome });
      return outcome;
    } catch (error) {
      // If the store is what failed, the first error is the one to show.
      await record({ error: messageOf(error) }).catch(() => {});
      // A caller who named no place did nothing wrong.
      if (error instanceof UserError && request.from === undefined && error.kind !== 'forbidden')
        throw new UserError(error.message, { kind: 'unavailable', cause: error });
      throw error;
    }
  }

  async #harvesterFor(request: HarvestRequest): Promise<Harvester> {
    const [{ originOf }, { Harvester }] = await Promise.all([import('./origins.ts'), import('./harvester.ts')]);
    return new Harvester(this.#store, await originOf(request.from ?? this.#settings.docs, this.#settings), request);
  }

  async #waitForLease(report: ProgressListener): Promise<ReleaseLease> {
    for (;;) {
      const release = await this.#store.harvestLease.acquire();
      if (release) return release;
      report({ step: 'Waiting for another harvest to finish', done: 0 });
      await sleep(WAIT_FOR_OTHER_MS);
    }
  }

  #indexingNowAndThen(report: ProgressListener): HarvestHooks {
    let interval = INDEX_AFTER_MS.first;
    let due = Date.now() + interval;
    let latest: Omit<Progress, 'step'> = { done: 0 };
    let doneAtLastPass = 0;
    return {
      report(progress: Progress): void {
        latest = progress;
        report(progress);
      },
      saved: async (): Promise<void> => {
        const { done, total = Number.POSITIVE_INFINITY } = latest;
        const isNearEnd = total - done < GRACE_INTERVALS * (done - doneAtLastPass);
        if (Date.now() < due + (isNearEnd ? GRACE_INTERVALS * interval : 0)) return;
        await this.#index();
        doneAtLastPass = latest.done;
        interval = Math.min(2 * interval, INDEX_AFTER_MS.longest);
        due = Date.now() + interval;
      },
    };
  }
}
