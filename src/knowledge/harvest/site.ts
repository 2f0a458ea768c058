import { decodeXML } from 'entities/decode';
import { messageOf, UserError } from '../../platform/errors.ts';
import { HttpClient } from '../../platform/http.ts';
import { refuseWhenOffline } from '../../platform/network.ts';
import type { Settings } from '../../platform/settings.ts';
import { resolveLink } from '../page.ts';
import { isInSources, urgencyOf } from '../sections.ts';
import type { CrawlState } from '../stores/store.ts';
import { htmlToPage } from './html-page.ts';
import { scanHtml } from './html-scan.ts';
import { type Fetched, GoAwayError, PoliteClient } from './polite-client.ts';
import type { Origin, Reading, ReadRequest } from './reader.ts';

const REQUESTS_AT_ONCE = 4;
const MOST_PAGES = 50_000;
const MOST_SITEMAPS = 50;
/** After this many failures in a row the site is taken to be down. */
const MOST_FAILURES_IN_A_ROW = 12;
const NOT_A_PAGE =
  /\.(png|jpe?g|gif|svg|webp|ico|pdf|zip|gz|mpk|mpr|jar|exe|mp4|css|js|json|ya?ml|xml|txt|md|csv|xlsx?|docx?|pptx?|woff2?)$/i;

/** Reads the pages at and below an address. */
export function siteOrigin(address: string, settings: Settings): Origin {
  const start = new URL(resolveLink(address, address)?.url ?? address);
  if (start.username || start.password)
    throw new UserError('A site that needs a password cannot be harvested. Use its git repository or a folder.');
  const root = new URL('.', start);
  async function* read(request: ReadRequest): AsyncIterable<Reading> {
    refuseWhenOffline(root.hostname, settings.offline);
    yield* new Crawl(root, new PoliteClient(new HttpClient(settings)), request).run(start);
  }
  return { key: root.href, name: root.href, read };
}

class Crawl {
  readonly #root: URL;
  readonly #client: PoliteClient;
  readonly #request: ReadRequest;
  /** Every address met, in the spelling that pages are stored under. */
  readonly #met = new Set<string>();
  /** Those that were written without their closing slash. */
  readonly #metBare = new Set<string>();
  /** Addresses still to fetch, by urgency. */
  readonly #queues: string[][] = [];
  #queued = 0;

  constructor(root: URL, client: PoliteClient, request: ReadRequest) {
    this.#root = root;
    this.#client = client;
    this.#request = request;
  }

  async *run(start: URL): AsyncIterable<Reading> {
    this.#request.report('Reading the sitemap', 0);
    const sitemaps = await this.#client.readRobots(this.#root);
    if (!this.#client.allows(start.href))
      throw new UserError(
        `The robots.txt of ${start.host} forbids reading ${start.pathname}. Use its git repository or a folder.`,
      );
    // The front page is read whatever the sources: its menu leads to what the sitemap leaves out.
    this.#met.add(start.href);
    this.#metBare.add(start.href);
    this.#enqueue(start.href, 0);
    yield* this.#readSitemaps(sitemaps);
    this.#meet([...this.#request.held.keys()], start.href);

    const underWay = new Map<string, Promise<{ url: string; readings: Reading[] }>>();
    let failuresInARow = 0;
    for (let done = 0; done < MOST_PAGES; done++) {
      while (underWay.size < REQUESTS_AT_ONCE) {
        const url = this.#queues.find((queue) => queue?.length)?.shift();
        if (url === undefined) break;
        const visit = this.#visit(url).then((readings) => ({ url, readings }));
        // Once the crawl has given up, nobody waits for the others.
        visit.catch(() => {});
        underWay.set(url, visit);
      }
      if (underWay.size === 0) return;
      const { url, readings } = await Promise.race(underWay.values());
      underWay.delete(url);
      this.#request.report('Reading pages', done + 1, this.#queued);
      yield* readings;
      const failure = readings.find((reading) => reading.kind === 'failed');
      failuresInARow = failure ? failuresInARow + 1 : 0;
      if (failure && 'what' in failure && failuresInARow === MOST_FAILURES_IN_A_ROW)
        throw new UserError(`${start.host} stopped giving pages. ${failure.what}`);
    }
    yield {
      kind: 'failed',
      where: this.#root.href,
      what: `It has more than ${MOST_PAGES} pages. Harvest a part of it.`,
    };
  }

  async *#readSitemaps(named: string[]): AsyncIterable<Reading> {
    const sitemaps = new Set([
      ...named,
      new URL('sitemap.xml', this.#root).href,
      new URL('/sitemap.xml', this.#root).href,
    ]);
    let read = 0;
    for (const sitemap of sitemaps) {
      if (!sitemap.startsWith(`${this.#root.origin}/`) || !this.#client.allows(sitemap) || ++read > MOST_SITEMAPS)
        continue;
      try {
        const { status, text = '' } = await this.#client.getFollowingRedirects(new URL(sitemap));
        if (status >= 500 || status === 429) throw new Error(`It answered ${status}.`);
        if (status !== 200) continue;
        const listed = [...text.matchAll(/<loc>\s*(?:<!\[CDATA\[)?([^<\s\]]+)/g)].map(([, loc = '']) => decodeXML(loc));
        if (text.includes('<sitemapindex')) for (const nested of listed) sitemaps.add(nested);
        else this.#meet(listed, sitemap);
      } catch (error) {
        if (error instanceof GoAwayError) throw error;
        yield { kind: 'failed', where: sitemap, what: messageOf(error) };
      }
    }
  }

  /** Queues the links that lead to pages of this harvest, and returns those of the site that were new. */
  #meet(links: string[], base: string): string[] {
    const discovered: string[] = [];
    for (const link of links) {
      // A menu repeats thousands of links on every page.
      if (this.#met.has(this.#root.origin + link)) continue;
      const url = resolveLink(link, base)?.url;
      if (!url?.startsWith(this.#root.href) || this.#met.has(url) || NOT_A_PAGE.test(url)) continue;
      this.#met.add(url);
      if (url.endsWith('/') && !new URL(link, base).pathname.endsWith('/')) this.#metBare.add(url);
      discovered.push(url);
      if (isInSources(url, this.#request.sources) && this.#client.allows(url)) this.#enqueue(url, urgencyOf(url));
    }
    return discovered;
  }

  #enqueue(url: string, urgency: number): void {
    const place = Math.max(0, urgency);
    this.#queues[place] ??= [];
    this.#queues[place].push(url);
    this.#queued++;
  }

  async #visit(url: string): Promise<Reading[]> {
    const held = this.#request.held.get(url)?.crawl ?? undefined;
    try {
      const fetched = await this.#fetch(url, held);
      const { status, redirect } = fetched;
      if (status === 404 || status === 410) return [];
      if (status === 304 && held) {
        this.#meet(held.discovered, url);
        return [{ kind: 'unchanged', url }];
      }
      if (redirect?.origin === this.#root.origin) {
        this.#meet([redirect.href], url);
        return [];
      }
      // A page behind a sign-in is kept if it is held, and otherwise holds up nothing.
      if (redirect || (status >= 400 && status < 500 && status !== 408 && status !== 429)) {
        const what = redirect
          ? `It redirects to ${redirect.origin}; harvest that address if the site has moved.`
          : `It answered ${status}.`;
        if (held && !redirect) throw new Error(what);
        return [{ kind: 'warning', where: url, what }, ...(held ? [{ kind: 'unchanged', url } as const] : [])];
      }
      if (status !== 200) throw new Error(`It answered ${status}.`);
      return this.#readHtml(url, fetched, held);
    } catch (error) {
      if (error instanceof GoAwayError) throw error;
      return [{ kind: 'failed', where: url, what: messageOf(error) }];
    }
  }

  /** Pages are stored with a closing slash, which not every site knows. */
  async #fetch(url: string, held: CrawlState | undefined): Promise<Fetched> {
    const conditions = {
      ...(held?.etag && { 'if-none-match': held.etag }),
      ...(held?.lastModified && { 'if-modified-since': held.lastModified }),
    };
    const fetched = await this.#client.get(new URL(url), conditions);
    const bare = url.slice(0, -1);
    const wantsBare =
      fetched.redirect?.href === bare || (fetched.status === 404 && (held !== undefined || this.#metBare.has(url)));
    return wantsBare ? this.#client.get(new URL(bare), conditions) : fetched;
  }

  #readHtml(url: string, { text, headers, address }: Fetched, held: CrawlState | undefined): Reading[] {
    if (!/^$|html/.test(headers.get('content-type') ?? '')) return [];
    if (text === undefined) throw new Error('It is larger than the limit of 10 MB for a page.');
    const html = scanHtml(text);
    const alias = html.meta.get('refresh')?.match(/^\s*0\s*;\s*url\s*=\s*['"]?([^'"]+)/i)?.[1];
    if (alias) {
      this.#meet([alias], url);
      return [];
    }
    if (held?.marked && !html.marked)
      throw new Error('It no longer holds an article: a proxy or a sign-in page may have answered.');
    if (/<html[\s>]/i.test(text) && /<(main|div)[\s>]/i.test(text) && !/<\/(main|body|html)>/i.test(text))
      throw new Error('It was cut off.');
    const discovered = this.#meet(html.links, address);
    if (!isInSources(url, this.#request.sources)) return [];
    const validators = {
      etag: headers.get('etag') ?? undefined,
      lastModified: headers.get('last-modified') ?? undefined,
    };
    return [{ kind: 'page', page: htmlToPage(url, html), crawl: { ...validators, discovered, marked: html.marked } }];
  }
}
