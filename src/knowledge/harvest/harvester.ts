import { setImmediate as nextTurn } from 'node:timers/promises';
import { UserError } from '../../platform/errors.ts';
import { fingerprint } from '../../platform/hash.ts';
import type { ProgressListener } from '../../platform/job.ts';
import { linksIn, plainText } from '../markdown/links.ts';
import { type Page, resolveLink, siteOf } from '../page.ts';
import { isInSources, type Source } from '../sections.ts';
import type { CrawlState, KnowledgeStore, Link, PageHead, StoredPage } from '../stores/store.ts';
import type { Origin, Reading } from './reader.ts';
import type { HarvestReport, Problem } from './report.ts';

const SAVE_EVERY_MS = 250;
const PAGES_PER_TURN = 20;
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
  #heads = new Map<string, PageHead>();
  #changed: StoredPage[] = [];
  #moved: Pick<PageHead, 'url' | 'origin' | 'crawl'>[] = [];

  constructor(store: KnowledgeStore, origin: Origin, options: HarvestOptions) {
    this.#store = store;
    this.#origin = origin;
    this.#options = options;
    const counts = { added: 0, updated: 0, unchanged: 0, removed: 0, skipped: 0, failed: 0, kept: 0 };
    this.#report = { from: origin.name, ...counts, complete: false, problems: [], problemCount: 0 };
  }

  async run(hooks: HarvestHooks): Promise<HarvestReport> {
    const { sources } = this.#options;
    this.#heads = new Map((await this.#store.pageHeads()).map((head) => [head.url, head]));
    const held = new Map(
      [...this.#heads].filter(([url, { origin }]) => origin === this.#origin.key && isInSources(url, sources)),
    );
    const report = (step: string, done: number, total?: number): void => hooks.report({ step, done, total });
    const isPruning = this.#options.prune && held.size > 0;
    let taken = 0;
    let savedAt = performance.now();
    try {
      for await (const reading of this.#origin.read({ sources, held, report })) {
        this.#take(reading);
        // Reading a folder never waits, and a server must go on answering.
        if (++taken % PAGES_PER_TURN === 0) await nextTurn();
        if (performance.now() - savedAt < SAVE_EVERY_MS) continue;
        if (await this.#save()) await hooks.saved();
        savedAt = performance.now();
      }
    } catch (error) {
      // Pruning a folder that is gone is how its pages are dropped.
      if (!(isPruning && error instanceof UserError && error.kind === 'missing')) throw error;
    } finally {
      await this.#save();
    }
    if (this.#seen.size === 0 && !isPruning) throw new UserError(this.#whyEmpty());
    await this.#removeMissing(held);
    return this.#report;
  }

  #take(reading: Reading): void {
    if (reading.kind === 'page') this.#takePage(reading.page, reading.crawl ?? null);
    else if (reading.kind === 'unchanged') {
      this.#seen.add(reading.url);
      this.#report.unchanged++;
    } else if (reading.kind === 'skipped') this.#report.skipped++;
    else {
      if (reading.kind === 'failed') this.#report.failed++;
      this.#note(reading);
    }
  }

  #takePage(page: Page, crawl: CrawlState | null): void {
    if (this.#seen.has(page.url)) {
      this.#report.skipped++;
      this.#note({ where: page.url, what: `Two files have this address; "${page.title}" was left out.` });
      return;
    }
    this.#seen.add(page.url);
    const origin = this.#origin.key;
    const hash = fingerprint(JSON.stringify([page.title, page.description, page.tags, page.version]) + page.markdown);
    const before = this.#heads.get(page.url);
    if (before?.hash === hash) {
      this.#report.unchanged++;
      if (before.origin !== origin || JSON.stringify(before.crawl) !== JSON.stringify(crawl))
        this.#moved.push({ url: page.url, origin, crawl });
    } else {
      this.#report[before ? 'updated' : 'added']++;
      this.#changed.push({ ...page, origin, hash, crawl, links: linksOf(page) });
    }
  }

  #note({ where, what }: Problem): void {
    if (this.#report.problemCount++ < MOST_PROBLEMS) this.#report.problems.push({ where, what });
  }

  /** Returns whether any page's content was written. */
  async #save(): Promise<boolean> {
    const [changed, moved] = [this.#changed, this.#moved];
    [this.#changed, this.#moved] = [[], []];
    if (this.#options.dryRun) return false;
    if (moved.length > 0) await this.#store.updateOrigins(moved);
    if (changed.length > 0) await this.#store.savePages(changed);
    return changed.length > 0;
  }

  async #removeMissing(held: Map<string, PageHead>): Promise<void> {
    const missing = [...held.keys()].filter((url) => !this.#seen.has(url));
    const suspicious = missing.length > Math.max(SUSPICIOUS_LOSS.pages, held.size * SUSPICIOUS_LOSS.share);
    this.#report.complete = this.#report.failed === 0 && (!suspicious || this.#options.prune);
    this.#report[this.#report.complete ? 'removed' : 'kept'] = missing.length;
    if (this.#report.removed > 0 && !this.#options.dryRun) await this.#store.removePages(missing);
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

function linksOf({ url, markdown }: Page): Link[] {
  const site = siteOf(url);
  return linksIn(markdown).flatMap(({ label, target }): Link[] => {
    const link = target === '' || target.startsWith('#') ? undefined : resolveLink(target, url);
    return link?.url.startsWith(`${site}/`) && link.url !== url
      ? [[link.url, link.anchor, plainText(label).slice(0, 100)]]
      : [];
  });
}
