import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf, UserError } from '../../../platform/errors.ts';
import { HttpClient } from '../../../platform/http.ts';
import { refuseWhenOffline } from '../../../platform/network.ts';
import type { Settings } from '../../../platform/settings.ts';
import { brief } from '../../../platform/text.ts';
import type { CrawlState } from '../../model/page.ts';
import { resolveLink } from '../../model/page.ts';
import { indexingOrderOf, isInSources } from '../../model/sections.ts';
import { htmlToPage, READER_VERSION } from './html-page.ts';
import { scanHtml } from './html-scan.ts';
import { type Fetched, LongRetryAfterError, PoliteClient } from './polite-client.ts';
import type { Origin, ReadOutcome, ReadRequest } from './reader.ts';
import { RepeatedPages } from './repeated-pages.ts';
import { readSitemaps } from './sitemaps.ts';

const REQUESTS_AT_ONCE = 4;
const MOST_PAGES = 50_000;
/** A longer address is a calendar or a search that never ends. */
const LONGEST_ADDRESS = 2000;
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
  async function* read(request: ReadRequest): AsyncIterable<ReadOutcome> {
    refuseWhenOffline(root.hostname, settings.offline);
    yield* new Crawl(root, new PoliteClient(new HttpClient(settings)), request).run(start);
  }
  return { key: root.href, name: root.href, read };
}

class Crawl {
  readonly #root: URL;
  readonly #client: PoliteClient;
  readonly #request: ReadRequest;
  readonly #repeated: RepeatedPages;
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
    this.#repeated = new RepeatedPages(request);
  }

  async *run(start: URL): AsyncIterable<ReadOutcome> {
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
    yield* readSitemaps(this.#root, sitemaps, this.#client, (links, base) => this.#meet(links, base));
    this.#meet([...this.#request.held.keys()], start.href);

    const underWay = new Map<string, Promise<{ url: string; readings: ReadOutcome[] }>>();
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
      if (underWay.size === 0) return yield* await this.#repeated.finish();
      const { url, readings } = await Promise.race(underWay.values());
      underWay.delete(url);
      this.#request.report('Reading pages', done + 1, this.#queued);
      yield* readings;
      const failure = readings.find((reading) => reading.kind === 'failed');
      failuresInARow = failure ? failuresInARow + 1 : 0;
      if (failure && 'what' in failure && failuresInARow === MOST_FAILURES_IN_A_ROW)
        throw new UserError(`${start.host} stopped giving pages. ${failure.what}`);
    }
    yield* await this.#repeated.finish();
    yield {
      kind: 'failed',
      where: this.#root.href,
      what: `It has more than ${MOST_PAGES} pages. Harvest a part of it.`,
    };
  }

  /** Queues the links that lead to pages of this harvest, and returns those of the site that were new. */
  #meet(links: string[], base: string): string[] {
    const discovered: string[] = [];
    for (const link of links) {
      // A menu repeats thousands of links on every page.
      if (this.#met.has(this.#root.origin + link) || link.length > LONGEST_ADDRESS) continue;
      if (this.#queued > MOST_PAGES) break;
      const url = resolveLink(link, base)?.url;
      if (!url?.startsWith(this.#root.href) || this.#met.has(url) || NOT_A_PAGE.test(url)) continue;
      this.#met.add(url);
      if (url.endsWith('/') && !new URL(link, base).pathname.endsWith('/')) this.#metBare.add(url);
      discovered.push(url);
      if (isInSources(url, this.#request.sources)) this.#enqueue(url, indexingOrderOf(url));
    }
    return discovered;
  }

  #enqueue(url: string, order: number): void {
    const place = Math.max(0, order);
    this.#queues[place] ??= [];
    this.#queues[place].push(url);
    this.#queued++;
  }

  async #visit(url: string): Promise<ReadOutcome[]> {
    // A long robots.txt takes a while to match, and a server must go on answering.
    await nextTurn();
    if (!this.#client.allows(url)) return [];
    const held = this.#request.held.get(url)?.crawl ?? undefined;
    try {
      const fetched = await this.#fetch(url, held);
      const { status, redirect } = fetched;
      if (status === 404 || status === 410) return [];
      if (status === 304 && held) {
        this.#meet(held.discovered, url);
        return [{ kind: 'unchanged', url }];
      }
      if (redirect) return this.#recordRedirect(url, redirect);
      // A page behind a sign-in is kept if it is held, and otherwise holds up nothing.
      if (!held && status >= 400 && status < 500 && status !== 408 && status !== 429)
        return [{ kind: 'warning', where: url, what: `It answered ${status}.` }];
      if (status !== 200) throw new Error(`It answered ${status}.`);
      return this.#readHtml(url, fetched, held);
    } catch (error) {
      if (error instanceof LongRetryAfterError) throw error;
      return [{ kind: 'failed', where: url, what: messageOf(error) }];
    }
  }

  #recordRedirect(url: string, target: URL): ReadOutcome[] {
    const isHeld = this.#request.held.has(url);
    if (target.origin === this.#root.origin) {
      const page = resolveLink(target.href, url)?.url ?? target.href;
      if (page === url && isHeld) throw new Error('It redirects to itself.');
      this.#meet([target.href], url);
      this.#repeated.addRedirect(url, page, []);
    } else {
      const what = `It redirects to ${target.origin}; harvest that address if the site has moved.`;
      const kept: ReadOutcome[] = isHeld ? [{ kind: 'unchanged', url }] : [];
      this.#repeated.addRedirect(url, target.origin, [{ kind: 'warning', where: url, what }, ...kept]);
    }
    return [];
  }

  /** Pages are stored with a closing slash, which not every site knows. */
  async #fetch(url: string, held: CrawlState | undefined): Promise<Fetched> {
    const { etag, lastModified } = held?.readerVersion === READER_VERSION ? held : {};
    const conditions = {
      ...(etag && { 'if-none-match': etag }),
      ...(lastModified && { 'if-modified-since': lastModified }),
    };
    const fetched = await this.#client.getPage(new URL(url), conditions);
    const bare = url.slice(0, -1);
    const wantsBare =
      fetched.redirect?.href === bare || (fetched.status === 404 && (held !== undefined || this.#metBare.has(url)));
    return wantsBare ? this.#client.getPage(new URL(bare), conditions) : fetched;
  }

  #readHtml(url: string, { text, headers, address }: Fetched, held: CrawlState | undefined): ReadOutcome[] {
    const type = headers.get('content-type') ?? '';
    if (!/^$|html/.test(type)) {
      if (!this.#request.held.has(url) || this.#request.prune) return [];
      throw new Error(`It gives ${brief(type)} in place of a page, as a sign-in would. If that is right, add --prune.`);
    }
    if (text === undefined) throw new Error('It is larger than the limit of 10 MB for a page.');
    const html = scanHtml(text);
    const alias = html.meta.get('refresh')?.match(/^\s*0\s*;\s*url\s*=\s*['"]?([^'"]+)/i)?.[1];
    if (alias && URL.canParse(alias, address)) return this.#recordRedirect(url, new URL(alias, address));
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
    const crawl = { ...validators, discovered, marked: html.marked, readerVersion: READER_VERSION };
    return this.#repeated.addPage({ kind: 'page', page: htmlToPage(url, html), crawl }, html);
  }
}
