import { UserError } from '../../../platform/errors.ts';
import { yieldToEventLoop } from '../../../platform/event-loop.ts';
import type { ProgressListener } from '../../../platform/job.ts';
import { withoutGoneMark } from '../../model/gone-folders.ts';
import type { HarvestReport, Problem } from '../../model/harvest-report.ts';
import type { Page, PageHead } from '../../model/page.ts';
import { isInSources, type Source } from '../../model/sections.ts';
import type { KnowledgeStore } from '../../store/store.ts';
import { markGoneFolders } from './missing-folders.ts';
import { PageWriter } from './page-writer.ts';
import type { Origin, ReadOutcome } from './reader.ts';

const SAVE_EVERY_MS = 250;
const MOST_PROBLEMS = 20;
/** A source that has lost more pages than both of these is more likely half copied than edited. */
const SUSPICIOUS_LOSS = { pages: 20, share: 0.4 };

export interface HarvestOptions {
  sources: readonly Source[];
  dryRun: boolean;
  /** Removes missing pages even when there are suspiciously many, or the whole folder is gone. */
  prune: boolean;
}

export interface HarvestHooks {
  report: ProgressListener;
  /** Called after each batch, so that search can start on the first pages. */
  saved(): Promise<void>;
}

/** One run that brings the store's pages in line with an origin. What it has saved stays, however it ends. */
export class Harvester {
  readonly #store: KnowledgeStore;
  readonly #origin: Origin;
  readonly #options: HarvestOptions;
  readonly #report: HarvestReport;
  readonly #seen = new Set<string>();
  readonly #withheld = new Set<string>();

  constructor(store: KnowledgeStore, origin: Origin, options: HarvestOptions) {
    this.#store = store;
    this.#origin = origin;
    this.#options = options;
    const counts = { added: 0, updated: 0, unchanged: 0, removed: 0, skipped: 0, failed: 0, kept: 0 };
    this.#report = { from: origin.name, ...counts, complete: false, problems: [], problemCount: 0 };
  }

  async run(hooks: HarvestHooks): Promise<HarvestReport> {
    const { sources, prune } = this.#options;
    const { key } = this.#origin;
    const heads = new Map((await this.#store.pageHeads()).map((head) => [head.url, head]));
    const held = new Map(
      [...heads].filter(([url, { origin }]) => withoutGoneMark(origin) === key && isInSources(url, sources)),
    );
    const writer = new PageWriter(this.#store, key, heads);
    const report = (step: string, done: number, total?: number): void => hooks.report({ step, done, total });
    const heldPages = (urls: string[]): Promise<Page[]> => this.#store.pages(urls);
    const isPruning = prune && held.size > 0;
    let savedAt = performance.now();
    try {
      for await (const reading of this.#origin.read({ sources, held, heldPages, prune, report })) {
        this.#take(reading, writer);
        await yieldToEventLoop();
        if (performance.now() - savedAt < SAVE_EVERY_MS) continue;
        if (await writer.save(this.#options)) await hooks.saved();
        savedAt = performance.now();
      }
    } catch (error) {
      // Pruning a folder that is gone is how its pages are dropped.
      if (!(isPruning && error instanceof UserError && error.kind === 'missing')) throw error;
    } finally {
      await writer.save(this.#options);
    }
    const missing = [...held.keys()].filter((url) => !this.#seen.has(url));
    const isEmpty = this.#seen.size === 0 && !missing.some((url) => this.#withheld.has(url));
    if (isEmpty && !isPruning) throw new UserError(this.#whyEmpty());
    await this.#remove(missing, held);
    const goneFolders = await markGoneFolders(this.#store, key, this.#options);
    return goneFolders.length > 0 ? { ...this.#report, goneFolders } : this.#report;
  }

  #take(reading: ReadOutcome, writer: PageWriter): void {
    if (reading.kind === 'page') {
      const { url, change, warning } = writer.place(reading);
      this.#seen.add(url);
      this.#report[change]++;
      if (warning) this.#note({ where: reading.page.url, what: warning });
    } else if (reading.kind === 'unchanged') {
      this.#seen.add(reading.url);
      this.#report.unchanged++;
    } else if (reading.kind === 'withheld') {
      for (const url of reading.urls) this.#withheld.add(url);
      this.#report.skipped++;
    } else if (reading.kind === 'skipped') this.#report.skipped++;
    else {
      if (reading.kind === 'failed') this.#report.failed++;
      this.#note(reading);
    }
  }

  /** Failures come first, so that warnings never crowd them out. */
  #note({ where, what, kind }: Problem & { kind?: ReadOutcome['kind'] }): void {
    const { problems, failed } = this.#report;
    problems.splice(kind === 'failed' ? failed - 1 : problems.length, 0, { where, what });
    problems.splice(MOST_PROBLEMS);
    this.#report.problemCount++;
  }

  /** A note that was made private goes at once, however the rest of the harvest went. */
  async #remove(missing: string[], held: Map<string, PageHead>): Promise<void> {
    const withheld = missing.filter((url) => this.#withheld.has(url));
    const lost = missing.length - withheld.length;
    const isSuspicious = lost > Math.max(SUSPICIOUS_LOSS.pages, held.size * SUSPICIOUS_LOSS.share);
    const complete = this.#report.failed === 0 && (!isSuspicious || this.#options.prune);
    const removed = complete ? missing : withheld;
    Object.assign(this.#report, { complete, removed: removed.length, kept: missing.length - removed.length });
    if (removed.length > 0 && !this.#options.dryRun) await this.#store.removePages(removed);
  }

  #whyEmpty(): string {
    const [problem] = this.#report.problems;
    const { sources } = this.#options;
    const cause = problem
      ? `${problem.where}: ${problem.what}`
      : sources.length > 0
        ? `None belongs to the sources ${sources.join(', ')}; leave them out to read everything.`
        : 'Name a folder or a repository with Markdown files, or a site with HTML pages.';
    return `No pages were found in ${this.#origin.name}, and nothing was changed. ${cause}`;
  }
}
