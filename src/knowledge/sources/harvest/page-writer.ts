import { fingerprint } from '../../../platform/hash.ts';
import { linksIn, plainText } from '../../markdown/links.ts';
import { isMarkedAsGone } from '../../model/gone-folders.ts';
import type { CrawlState, Link, PageHead, StoredPage } from '../../model/page.ts';
import { type Page, pathOf, resolveLink, siteOf } from '../../model/page.ts';
import { maskPage } from '../../model/page-masking.ts';
import type { KnowledgeStore } from '../../store/store.ts';
import { missingFolderOf } from './missing-folders.ts';
import type { PageOutcome } from './reader.ts';

export interface Placement {
  /** Where the page is held. */
  url: string;
  change: 'added' | 'updated' | 'unchanged' | 'skipped';
  /** What the user should know of its address. */
  warning?: string;
}

/** Decides under which address each page of an origin is held, so that it takes no other page's place, and saves it. */
export class PageWriter {
  readonly #store: KnowledgeStore;
  readonly #origin: string;
  readonly #heads: ReadonlyMap<string, PageHead>;
  readonly #placed = new Set<string>();
  #changed: StoredPage[] = [];
  #moved: Pick<PageHead, 'url' | 'origin' | 'crawl'>[] = [];
  /** Pages of other origins that make way, by their present address. */
  #displaced: string[] = [];

  constructor(store: KnowledgeStore, origin: string, heads: ReadonlyMap<string, PageHead>) {
    this.#store = store;
    this.#origin = origin;
    this.#heads = heads;
  }

  place(reading: PageOutcome): Placement {
    const page = maskPage(reading.page);
    const { url } = page;
    const { fileUrl = url, crawl = null } = reading;
    const other = this.#otherOriginsPageAt(url);
    const atFileUrl = (reason: string): Placement => ({
      ...this.place({ kind: 'page', page: { ...page, url: fileUrl } }),
      warning: `${reason} has this address too, so "${page.title}" is held as ${fileUrl}.`,
    });
    if (this.#placed.has(url)) return fileUrl === url ? { url, change: 'skipped' } : atFileUrl('Another file');
    if (!other) return this.#stage(page, this.#origin, crawl);
    // A folder inside another, or a part of a site, reads the very same page.
    if (url.startsWith(other.origin) && fileUrl === url) return this.#stage(page, other.origin, crawl);

    const isSame = other.hash === hashOf(page);
    const isOwnAddress = fileUrl === url || url.startsWith(this.#origin);
    if (!isOwnAddress) return isSame ? { url, change: 'unchanged' } : atFileUrl(`A page from ${other.origin}`);
    // A site has the first right to its own addresses, whichever origin came first.
    if (isSame || url.startsWith(other.origin)) return this.#stage(page, this.#origin, crawl);
    this.#displaced.push(url);
    const warning = `The page from ${other.origin} that had this address is now held as ${addressWithin(other)}.`;
    return { ...this.#stage(page, this.#origin, crawl), change: 'added', warning };
  }

  /** Returns whether any page's content was written. */
  async save({ dryRun }: { dryRun: boolean }): Promise<boolean> {
    const [changed, moved, displaced] = [this.#changed, this.#moved, this.#displaced];
    [this.#changed, this.#moved, this.#displaced] = [[], [], []];
    if (dryRun) return false;
    if (displaced.length > 0) {
      const pages = await this.#store.pages(displaced);
      await this.#store.savePages(
        pages.map((page) => toStored(maskPage({ ...page, url: addressWithin(page) }), page.origin)),
      );
    }
    if (moved.length > 0) await this.#store.updateOrigins(moved);
    if (changed.length > 0) await this.#store.savePages(changed);
    return changed.length > 0;
  }

  /** The page that another origin holds at an address. One whose folder is gone has no claim left. */
  #otherOriginsPageAt(url: string): PageHead | undefined {
    const head = this.#heads.get(url);
    if (!head || head.origin === this.#origin || isMarkedAsGone(head.origin)) return undefined;
    return missingFolderOf(head.origin) === undefined ? head : undefined;
  }

  #stage(page: Page, origin: string, crawl: CrawlState | null): Placement {
    const { url } = page;
    this.#placed.add(url);
    const before = this.#heads.get(url);
    const isSame = before?.hash === hashOf(page);
    // Only a saved page is indexed again, which one whose folder is back has to be.
    if (!isSame || isMarkedAsGone(before.origin)) this.#changed.push(toStored(page, origin, crawl));
    else if (before.origin !== origin || JSON.stringify(before.crawl) !== JSON.stringify(crawl))
      this.#moved.push({ url, origin, crawl });
    if (isSame) return { url, change: 'unchanged' };
    return { url, change: before ? 'updated' : 'added' };
  }
}

/** An address below a page's origin. The origin's next harvest replaces it with that of the file. */
function addressWithin({ url, origin }: PageHead): string {
  return origin.split('#', 1).join() + pathOf(url);
}

function hashOf({ title, description, tags, version, markdown }: Page): string {
  return fingerprint(JSON.stringify([title, description, tags, version]) + markdown);
}

function toStored(page: Page, origin: string, crawl: CrawlState | null = null): StoredPage {
  return { ...page, origin, hash: hashOf(page), crawl, links: linksOf(page) };
}

function linksOf({ url, markdown }: Page): Link[] {
  const site = siteOf(url);
  return linksIn(markdown).flatMap(({ label, target }): Link[] => {
    const link = target === '' || target.startsWith('#') ? undefined : resolveLink(target, url);
    return link?.url.startsWith(`${site}/`) && link.url !== url
      ? [[link.url, link.anchor, plainText(label).slice(0, 100).toWellFormed()]]
      : [];
  });
}
