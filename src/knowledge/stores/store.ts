import type { Lease } from '../../platform/lease.ts';
import type { HarvestReport } from '../harvest/report.ts';
import type { Page } from '../page.ts';

/** What a site's reader keeps about a page, to ask next time whether it has changed. */
export interface CrawlState {
  etag?: string;
  lastModified?: string;
  /** Links that the crawl first met on this page: it must still follow them when the page is unchanged. */
  discovered: string[];
  /** The page marked its article with an element of its own. */
  marked: boolean;
}

/** A link from a page to a page of the same site. */
export type Link = [url: string, anchor: string, text: string];

/** All that is stored about a page but its text. */
export interface PageHead extends Omit<Page, 'markdown'> {
  /** The folder, repository or site that it was last read from. */
  origin: string;
  /** Of the page's own fields. */
  hash: string;
  links: Link[];
  crawl: CrawlState | null;
}

export type StoredPage = PageHead & Page;

export interface HarvestRecord {
  finishedAt: string;
  report?: HarvestReport;
  error?: string;
}

/** What must not be lost. Every write is one transaction. */
export interface KnowledgeStore {
  /** Differs after any change to the pages' content, and between stores. */
  revision(): Promise<string>;
  pageHeads(): Promise<PageHead[]>;
  pages(urls: string[]): Promise<StoredPage[]>;
  savePages(pages: StoredPage[]): Promise<void>;
  /** Notes where unchanged pages were last seen. */
  updateOrigins(pages: Pick<PageHead, 'url' | 'origin' | 'crawl'>[]): Promise<void>;
  removePages(urls: string[]): Promise<void>;
  recordHarvest(record: HarvestRecord): Promise<void>;
  lastHarvest(): Promise<HarvestRecord | undefined>;
  readonly harvestLease: Lease;
  close(): void;
}
