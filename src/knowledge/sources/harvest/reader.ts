import type { Problem } from '../../model/harvest-report.ts';
import type { CrawlState, Page, PageHead } from '../../model/page.ts';
import type { Source } from '../../model/sections.ts';

export interface PageOutcome {
  kind: 'page';
  page: Page;
  /** The address of its file, which it is held under when another page has the one that it names. */
  fileUrl?: string;
  crawl?: CrawlState | null;
}

export type ReadOutcome =
  | PageOutcome
  | { kind: 'unchanged'; url: string }
  | { kind: 'skipped' }
  /** A draft or a private note, with each address that it may be held under. */
  | { kind: 'withheld'; urls: string[] }
  /** `failed` is a page that may exist but could not be read; after a `warning` nothing is missing. */
  | ({ kind: 'failed' | 'warning' } & Problem);

export interface ReadRequest {
  sources: readonly Source[];
  /** The pages already held from this origin. */
  held: ReadonlyMap<string, PageHead>;
  /** Some of those, with their text. */
  heldPages(urls: string[]): Promise<Page[]>;
  /** The user has confirmed that what is missing is really gone. */
  prune: boolean;
  report(step: string, done: number, total?: number): void;
}

/** A place that pages come from. */
export interface Origin {
  /** Stored with each page, so that a harvest removes only what it could have read. */
  key: string;
  /** As shown to the user. */
  name: string;
  /** Throws when the place cannot be read at all. */
  read(request: ReadRequest): AsyncIterable<ReadOutcome>;
}
