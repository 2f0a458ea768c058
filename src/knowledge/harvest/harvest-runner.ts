import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../platform/errors.ts';
import { Job, type ProgressListener } from '../../platform/job.ts';
import type { Settings } from '../../platform/settings.ts';
import type { KnowledgeStore } from '../stores/store.ts';
import type { HarvestOptions } from './harvester.ts';
import type { HarvestReport } from './report.ts';

export interface HarvestRequest extends HarvestOptions {
  /** A folder, a git URL or a site; by default what the settings name. */
  from?: string;
}

const WAIT_FOR_OTHER_MS = 300;
/** A slow harvest is indexed as it goes, ever less often, since each pass takes in the links found so far. */
const INDEX_AFTER_MS = { first: 4000, longest: 60_000 };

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
    const key = JSON.stringify(request);
    const job =
      this.#jobs.get(key) ?? new Job((report) => this.#run(request, report).finally(() => this.#jobs.delete(key)));
    this.#jobs.set(key, job);
    return job;
  }

  async #run(request: HarvestRequest, report: ProgressListener): Promise<HarvestReport> {
    const [{ originOf }, { Harvester }] = await Promise.all([import('./origins.ts'), import('./harvester.ts')]);
    const harvester = new Harvester(
      this.#store,
      await originOf(request.from ?? this.#settings.docs, this.#settings),
      request,
    );
    if (request.dryRun) return harvester.run({ report, saved: async (): Promise<void> => {} });

    const release = await this.#waitForLease(report);
    try {
      const outcome = await harvester.run({ report, saved: this.#indexNowAndThen() });
      await this.#store.recordHarvest({ finishedAt: new Date().toISOString(), report: outcome });
      await this.#index(report);
      return outcome;
    } catch (error) {
      // If the store is what failed, the first error is the one to show.
      await this.#store
        .recordHarvest({ finishedAt: new Date().toISOString(), error: messageOf(error) })
        .catch(() => {});
      throw error;
    } finally {
      release();
    }
  }

  async #waitForLease(report: ProgressListener): Promise<() => void> {
    for (;;) {
      const release = this.#store.harvestLease.acquire();
      if (release) return release;
      report({ step: 'Waiting for another harvest to finish', done: 0 });
      await sleep(WAIT_FOR_OTHER_MS);
    }
  }

  #indexNowAndThen(): () => Promise<void> {
    let interval = INDEX_AFTER_MS.first;
    let due = Date.now() + interval;
    return async (): Promise<void> => {
      if (Date.now() < due) return;
      await this.#index();
      interval = Math.min(2 * interval, INDEX_AFTER_MS.longest);
      due = Date.now() + interval;
    };
  }
}
