import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import robotsModule from 'robots-parser';
import { UserError } from '../../platform/errors.ts';
import {
  type HttpClient,
  type Response,
  readBody,
  redirectTarget,
  retryAfterMs,
  USER_AGENT,
} from '../../platform/http.ts';
import { decodeText } from '../../platform/text.ts';
import { PAGE_LIMIT_BYTES } from '../page.ts';

/** The package's types call its one export a default, which it is not. */
const parseRobots = robotsModule as unknown as typeof robotsModule.default;

const ATTEMPTS = 3;
const LONGEST_WAIT_MS = 120_000;

export interface Fetched {
  address: string;
  status: number;
  headers: Response['headers'];
  redirect: URL | undefined;
  /** Undefined past the size limit. */
  text: string | undefined;
}

/** The site wants to be left alone for longer than a harvest can wait. */
export class GoAwayError extends UserError {}

/** Requests to one site that keep to its robots.txt and its `Retry-After`, and are tried again after a passing fault. */
export class PoliteClient {
  readonly #http: HttpClient;
  #robots: ReturnType<typeof parseRobots> | undefined;
  #pausedUntil = 0;

  constructor(http: HttpClient) {
    this.#http = http;
  }

  /** Reads robots.txt, and returns the sitemaps that it names. */
  async readRobots(site: URL): Promise<string[]> {
    const url = new URL('/robots.txt', site);
    const { status, text } = await this.getFollowingRedirects(url);
    // RFC 9309: a missing file allows everything, an unreachable one nothing.
    if (status >= 500)
      throw new UserError(`${url} answered ${status}, so the site may not be read now. Try again later.`);
    this.#robots = parseRobots(url.href, status === 200 ? (text ?? '') : '');
    return this.#robots.getSitemaps();
  }

  allows(url: string): boolean {
    return this.#robots?.isDisallowed(url, USER_AGENT) !== true;
  }

  /** Follows redirects within the site only. */
  async getFollowingRedirects(url: URL): Promise<Fetched> {
    let fetched = await this.get(url);
    for (let hop = 0; hop < 5 && fetched.redirect?.origin === url.origin; hop++)
      fetched = await this.get(fetched.redirect);
    return fetched;
  }

  async get(url: URL, headers: Record<string, string> = {}): Promise<Fetched> {
    for (let attempt = 1; ; attempt++) {
      await this.#waitForTurn();
      try {
        const response = await this.#http.get(url, headers);
        const { status } = response;
        const fetched = {
          address: url.href,
          status,
          headers: response.headers,
          redirect: redirectTarget(response, url),
          text: await textOf(response),
        };
        if (status !== 429 && status < 500) return fetched;
        this.#pause(retryAfterMs(response) ?? (status === 429 ? 2000 * attempt : 0), url);
        if (attempt === ATTEMPTS) return fetched;
      } catch (error) {
        if (error instanceof GoAwayError || attempt === ATTEMPTS) throw error;
      }
      await sleep(250 * attempt);
    }
  }

  /** A pause holds for every request, not just the one that was refused. */
  #pause(wait: number, url: URL): void {
    if (wait > LONGEST_WAIT_MS)
      throw new GoAwayError(
        `${url.host} asks to be left alone for ${Math.ceil(wait / 60_000)} minutes. Harvest again then.`,
      );
    this.#pausedUntil = Math.max(this.#pausedUntil, Date.now() + wait);
  }

  async #waitForTurn(): Promise<void> {
    while (Date.now() < this.#pausedUntil) await sleep(this.#pausedUntil - Date.now());
    this.#pausedUntil = Date.now() + Math.min(LONGEST_WAIT_MS, 1000 * (this.#robots?.getCrawlDelay(USER_AGENT) ?? 0));
  }
}

async function textOf(response: Response): Promise<string | undefined> {
  if (!/^$|html|xml|text|gzip/.test(response.headers.get('content-type') ?? '')) {
    await response.body?.cancel();
    return '';
  }
  const bytes = await readBody(response, PAGE_LIMIT_BYTES);
  const isGzip = bytes?.[0] === 0x1f && bytes[1] === 0x8b;
  return bytes && decodeText(isGzip ? gunzipSync(bytes, { maxOutputLength: 5 * PAGE_LIMIT_BYTES }) : bytes);
}
