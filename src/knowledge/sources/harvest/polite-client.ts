import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
// The full set of encodings, which a site may declare.
import '@exodus/bytes/encoding.js';
import sniffEncoding from 'html-encoding-sniffer';
import robotsModule from 'robots-parser';
import { UserError } from '../../../platform/errors.ts';
import {
  ForeignRedirectError,
  type HttpClient,
  type RequestOptions,
  type Response,
  readBody,
  redirectTarget,
  USER_AGENT,
} from '../../../platform/http.ts';
import { isRetryable, retryAfterMs } from '../../../platform/retry.ts';
import { decodeText, decodeTextStrictly, startWithin } from '../../../platform/text.ts';
import { PAGE_LIMIT_BYTES } from '../../model/page.ts';

/** The package's types call its one export a default, which it is not. */
const parseRobots = robotsModule as unknown as typeof robotsModule.default;

const ATTEMPTS = 3;
const FIRST_PAUSE_MS = 250;
const LONGEST_WAIT_MS = 120_000;
const TIMEOUT_MS = 60_000;
/** As much of robots.txt as RFC 9309 asks a crawler to read. */
const ROBOTS_LIMIT_BYTES = 500 * 1024;

export interface Fetched {
  address: string;
  status: number;
  headers: Response['headers'];
  redirect: URL | undefined;
  /** Undefined past the size limit. */
  text: string | undefined;
}

/** The site's `Retry-After` is longer than a harvest can wait. */
export class LongRetryAfterError extends UserError {}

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
    this.#robots = parseRobots(url.href, status === 200 ? rulesWithinLimit(text ?? '') : '');
    return this.#robots.getSitemaps();
  }

  allows(url: string): boolean {
    return this.#robots?.isDisallowed(url, USER_AGENT) !== true;
  }

  /** A robots.txt or a sitemap. One that redirects to another origin counts as missing. */
  async getFollowingRedirects(url: URL): Promise<Pick<Fetched, 'status' | 'text'>> {
    try {
      const response = await this.#inTurn(url, (options) =>
        this.#http.getFollowingRedirects(url, { ...options, sameOriginOnly: true }),
      );
      const bytes = await bytesOf(response);
      return { status: response.status, text: bytes && decodeText(bytes) };
    } catch (error) {
      if (error instanceof ForeignRedirectError) return { status: 404, text: '' };
      throw error;
    }
  }

  async getPage(url: URL, headers: Record<string, string>): Promise<Fetched> {
    const response = await this.#inTurn(url, (options) => this.#http.request(url, { ...options, headers }));
    const { status } = response;
    const fetched = { address: url.href, status, headers: response.headers, redirect: redirectTarget(response, url) };
    const type = response.headers.get('content-type') ?? '';
    if (status !== 200 || !/^$|html/.test(type)) {
      await response.body?.cancel();
      return { ...fetched, text: '' };
    }
    const bytes = await bytesOf(response);
    if (!bytes) return { ...fetched, text: undefined };
    const transportLayerEncodingLabel = type.match(/charset="?([\w:.-]+)/i)?.[1];
    const encoding = sniffEncoding(bytes, { transportLayerEncodingLabel, defaultEncoding: 'utf-8' });
    return { ...fetched, text: decodeTextStrictly(bytes, 'It', encoding) };
  }

  async #inTurn(url: URL, send: (options: RequestOptions) => Promise<Response>): Promise<Response> {
    const crawlDelayMs = Math.min(LONGEST_WAIT_MS, 1000 * (this.#robots?.getCrawlDelay(USER_AGENT) ?? 0));
    while (Date.now() < this.#pausedUntil) await sleep(this.#pausedUntil - Date.now());
    this.#pausedUntil = Date.now() + crawlDelayMs;
    const retry = {
      attempts: ATTEMPTS,
      firstPauseMs: Math.max(FIRST_PAUSE_MS, crawlDelayMs),
      pausesMs: LONGEST_WAIT_MS,
      onAskedToWait: (waitMs: number): void => this.#pause(waitMs),
    };
    const response = await send({ retry, timeoutMs: TIMEOUT_MS });
    const waitMs = isRetryable(response.status) ? (retryAfterMs(Object.fromEntries(response.headers)) ?? 0) : 0;
    if (waitMs <= LONGEST_WAIT_MS) return response;
    await response.body?.cancel();
    throw new LongRetryAfterError(
      `${url.host} asks to be left alone for ${Math.ceil(waitMs / 60_000)} minutes. Harvest again then.`,
    );
  }

  /** A pause holds for every request, not just the one that was refused. A longer one ends the harvest. */
  #pause(waitMs: number): void {
    if (waitMs <= LONGEST_WAIT_MS) this.#pausedUntil = Math.max(this.#pausedUntil, Date.now() + waitMs);
  }
}

/** Half a rule would forbid more than the whole one. */
function rulesWithinLimit(robots: string): string {
  const start = startWithin(`${robots}\n`, ROBOTS_LIMIT_BYTES);
  return start.slice(0, start.lastIndexOf('\n') + 1);
}

/** Undefined past the size limit. A sitemap may be a gzip file. */
async function bytesOf(response: Response): Promise<Buffer | undefined> {
  const bytes = await readBody(response, PAGE_LIMIT_BYTES);
  const isGzip = bytes?.[0] === 0x1f && bytes[1] === 0x8b;
  return isGzip ? gunzipSync(bytes, { maxOutputLength: 5 * PAGE_LIMIT_BYTES }) : bytes;
}
