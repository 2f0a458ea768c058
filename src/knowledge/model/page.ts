export const DOCS_SITE = 'https://docs.mendix.com';
export const PAGE_LIMIT_BYTES = 10 * 1024 * 1024;

/** A harvested page. */
export interface Page {
  /** Its identity: the address on its site, or of its file. */
  url: string;
  title: string;
  description: string;
  /** Its keywords, and what page-properties.ts keeps among them. */
  tags: string[];
  /** The Mendix major that the source declares for it. */
  version: number | null;
  /** Plain Markdown: no shortcodes or HTML, and every heading ends in its `{#anchor}`. */
  markdown: string;
}

/** What a site's reader keeps about a page, to ask next time whether it has changed. */
export interface CrawlState {
  etag?: string;
  lastModified?: string;
  /** Links that the crawl first met on this page: it must still follow them when the page is unchanged. */
  discovered: string[];
  /** The page marked its article with an element of its own. */
  marked: boolean;
  /** Of the reader that made the page. A page from an earlier one is fetched again, changed or not. */
  readerVersion?: number;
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

export function isOfficial(url: string): boolean {
  return url.startsWith(`${DOCS_SITE}/`);
}

/** The start of a page's address, such as `https://docs.mendix.com`. */
export function siteOf(url: string): string {
  return url.match(/^[a-z+]+:\/\/[^/]*/i)?.[0] ?? '';
}

/** The path of a page's address, such as `/refguide/xpath/`. */
export function pathOf(url: string): string {
  return url.slice(siteOf(url).length);
}

/** The address that a link on a page leads to, spelled as pages are stored, and its anchor. */
export function resolveLink(target: string, pageUrl: string): { url: string; anchor: string } | undefined {
  // Nearly all links are of this form, and parsing tens of thousands of URLs takes long.
  const [, path, fragment = ''] = pageUrl.startsWith('http')
    ? (target.match(/^((?:\/[\w-]+)+\/)(?:#([\w-]*))?$/) ?? [])
    : [];
  if (path) return { url: siteOf(pageUrl) + path, anchor: fragment };
  if (!URL.canParse(target, pageUrl)) return undefined;
  const link = new URL(target, pageUrl);
  const anchor = link.hash.slice(1);
  link.hash = '';
  link.search = '';
  if (link.protocol.startsWith('http')) {
    const page = link.pathname.replace(/\/index\.html(\.md)?$/, '/');
    link.pathname = /\/$|\.[a-z]\w*$/i.test(page) ? page : `${page}/`;
  }
  return { url: link.href, anchor };
}
