import * as z from 'zod';
import { messageOf, UserError } from './errors.ts';
import { HttpClient, type Response, readBody } from './http.ts';
import { refuseWhenOffline } from './network.ts';
import { retryAfterMs } from './retry.ts';
import { brief, decodeText } from './text.ts';

/** How long a caller can wait: for one attempt, and in all for the pauses between attempts. */
export interface RequestLimits {
  timeoutMs: number;
  pausesMs: number;
}

/** Someone is waiting for the answer. */
export const INTERACTIVE: RequestLimits = { timeoutMs: 4000, pausesMs: 2500 };
export const BACKGROUND: RequestLimits = { timeoutMs: 60_000, pausesMs: 65_000 };

const MOST_ATTEMPTS = 5;
const FIRST_PAUSE_MS = 200;
const REPLY_LIMIT_BYTES = 256 * 1024 * 1024;

const detail = z.object({ message: z.string(), code: z.coerce.string().optional() });
const complaint = z.union([z.object({ error: detail }).transform(({ error }) => error), detail]);

/** A service refused, failed, or could not be reached, in which case there is no status. */
export class ServiceError extends UserError {
  readonly status: number | undefined;
  readonly code: string | undefined;
  readonly retryAfterMs: number | undefined;

  constructor(message: string, about: { status?: number; code?: string; retryAfterMs?: number } = {}) {
    super(message, { kind: 'unavailable' });
    this.status = about.status;
    this.code = about.code;
    this.retryAfterMs = about.retryAfterMs;
  }
}

interface ServiceOptions {
  name: string;
  key: string;
  /** Where the key is set, for the error that says it was refused. */
  keyVariable: string;
  headers: Record<string, string>;
  offline: boolean;
}

/** A JSON API behind a key: retried with backoff, its replies checked, and the key kept out of every error. */
export class JsonService {
  readonly #options: ServiceOptions;
  readonly #http: HttpClient;

  constructor(options: ServiceOptions) {
    this.#options = options;
    this.#http = new HttpClient(options);
  }

  /** A GET, or with a JSON text a POST. */
  async call<Reply>(
    url: string,
    body: string | undefined,
    reply: z.ZodType<Reply>,
    limits: RequestLimits,
  ): Promise<Reply> {
    const target = new URL(url);
    refuseWhenOffline(target.hostname, this.#options.offline);
    const { response, json } = await this.#exchange(target, body, limits);
    if (!response.ok) throw this.#refusal(response, json);
    const parsed = reply.safeParse(json);
    if (parsed.success && json !== undefined) return parsed.data;
    throw new ServiceError(`${target.host} does not answer as ${this.#options.name} does. Check the address.`, {
      status: response.status,
    });
  }

  async #exchange(
    url: URL,
    body: string | undefined,
    { timeoutMs, pausesMs }: RequestLimits,
  ): Promise<{ response: Response; json: unknown }> {
    const headers = { 'content-type': 'application/json', ...this.#options.headers };
    const retry = pausesMs > 0 ? { attempts: MOST_ATTEMPTS, firstPauseMs: FIRST_PAUSE_MS, pausesMs } : undefined;
    try {
      const response = await this.#http.request(url, {
        method: body ? 'POST' : 'GET',
        headers,
        body,
        timeoutMs,
        retry,
      });
      return { response, json: jsonIn(await readBody(response, REPLY_LIMIT_BYTES)) };
    } catch (error) {
      throw new ServiceError(`${this.#options.name} at ${messageOf(error)}`);
    }
  }

  #refusal(response: Response, json: unknown): ServiceError {
    const { name, key, keyVariable } = this.#options;
    const { status } = response;
    const { message = '', code } = complaint.safeParse(json).data ?? {};
    // A complaint about a key tends to quote part of it.
    const words =
      status === 401 ? `The key was refused; check ${keyVariable}.` : brief(message.replaceAll(key, '***'), 300);
    const askedMs = retryAfterMs(Object.fromEntries(response.headers));
    return new ServiceError(`${name} answered ${status}. ${words}`.trim(), { status, code, retryAfterMs: askedMs });
  }
}

/** Null for an empty body, and undefined for one that is no JSON. */
function jsonIn(body: Buffer | undefined): unknown {
  try {
    return body && JSON.parse(decodeText(body) || 'null');
  } catch {
    return undefined;
  }
}
