import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { messageOf, UserError } from './errors.ts';
import { HttpClient, type Response, readBody, retryAfterMs } from './http.ts';
import { refuseWhenOffline } from './network.ts';
import { brief } from './text.ts';

/** How long a caller can wait: for one attempt, and in all for the pauses between attempts. */
export interface Patience {
  timeoutMs: number;
  pausesMs: number;
}

/** Someone is waiting for the answer. */
export const HURRIED: Patience = { timeoutMs: 4000, pausesMs: 2500 };
export const PATIENT: Patience = { timeoutMs: 60_000, pausesMs: 65_000 };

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

  get mayPass(): boolean {
    if (this.code === 'insufficient_quota') return false;
    return this.status === undefined || this.status === 408 || this.status === 429 || this.status >= 500;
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
    patience: Patience,
  ): Promise<Reply> {
    const target = new URL(url);
    refuseWhenOffline(target.hostname, this.#options.offline);
    const deadline = Date.now() + patience.pausesMs;
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#attempt(target, body, reply, patience.timeoutMs);
      } catch (error) {
        const failure =
          error instanceof ServiceError ? error : new ServiceError(`${this.#options.name} at ${messageOf(error)}`);
        const backoff = FIRST_PAUSE_MS * 2 ** (attempt - 1) * (0.75 + Math.random() / 2);
        const pause = Math.max(backoff, failure.retryAfterMs ?? 0);
        if (!failure.mayPass || attempt === MOST_ATTEMPTS || Date.now() + pause > deadline) throw failure;
        await sleep(pause);
      }
    }
  }

  async #attempt<Reply>(
    url: URL,
    body: string | undefined,
    reply: z.ZodType<Reply>,
    timeoutMs: number,
  ): Promise<Reply> {
    const headers = { 'content-type': 'application/json', ...this.#options.headers };
    const response = await this.#http.request(url, { method: body ? 'POST' : 'GET', headers, body, timeoutMs });
    const json = jsonIn(await readBody(response, REPLY_LIMIT_BYTES));
    if (!response.ok) throw this.#refusal(response, json);
    const parsed = reply.safeParse(json);
    if (parsed.success && json !== undefined) return parsed.data;
    throw new ServiceError(`${url.host} does not answer as ${this.#options.name} does. Check the address.`, {
      status: response.status,
    });
  }

  #refusal(response: Response, json: unknown): ServiceError {
    const { name, key, keyVariable } = this.#options;
    const { status } = response;
    const { message = '', code } = complaint.safeParse(json).data ?? {};
    // A complaint about a key tends to quote part of it.
    const words =
      status === 401 ? `The key was refused; check ${keyVariable}.` : brief(message.replaceAll(key, '***'), 300);
    const askedMs = Number(response.headers.get('retry-after-ms')) || retryAfterMs(response);
    return new ServiceError(`${name} answered ${status}. ${words}`.trim(), { status, code, retryAfterMs: askedMs });
  }
}

/** Null for an empty body, and undefined for one that is no JSON. */
function jsonIn(body: Buffer | undefined): unknown {
  try {
    return body && JSON.parse(body.toString() || 'null');
  } catch {
    return undefined;
  }
}
