import { Agent, type Dispatcher, EnvHttpProxyAgent, fetch, type Response } from 'undici';
import { codeOf, messageOf, UserError } from './errors.ts';
import { isLoopback, refuseWhenOffline } from './network.ts';
import { VERSION } from './version.ts';

export type { Response };

export const USER_AGENT = `mxpert/${VERSION}`;

const TIMEOUTS = { connectTimeout: 15_000, headersTimeout: 30_000, bodyTimeout: 60_000 };
const MOST_REDIRECTS = 10;

export interface RequestOptions {
  method?: string;
  headers?: Record<string, string>;
  body?: string;
  /** For the whole exchange, the reading of the body included. */
  timeoutMs?: number;
}

/** HTTP through the proxy that `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` name, which Node's own fetch ignores. */
export class HttpClient {
  readonly #offline: boolean;
  readonly #direct: Dispatcher = new Agent(TIMEOUTS);
  #proxied: Dispatcher | undefined;

  constructor({ offline }: { offline: boolean }) {
    this.#offline = offline;
  }

  /** One request; a redirect is returned, not followed. */
  async request(url: URL, { method = 'GET', headers, body, timeoutMs }: RequestOptions = {}): Promise<Response> {
    refuseWhenOffline(url.hostname, this.#offline);
    const signal = timeoutMs === undefined ? undefined : AbortSignal.timeout(timeoutMs);
    // The caller's limit replaces the usual ones, which may be shorter.
    const limits = timeoutMs === undefined ? {} : { headersTimeout: 0, bodyTimeout: 0 };
    try {
      return await fetch(url, {
        method,
        headers: { 'user-agent': USER_AGENT, ...headers },
        body,
        signal,
        redirect: 'manual',
        dispatcher: this.#dispatcherFor(url).compose(
          (dispatch) => (options, handler) => dispatch({ ...options, ...limits }, handler),
        ),
      });
    } catch (error) {
      const cause = signal?.aborted
        ? `it did not answer within ${Number(timeoutMs) / 1000} s.`
        : explainNetworkError(error);
      throw new UserError(`${url.host} cannot be reached: ${cause}`, { cause: error });
    }
  }

  get(url: URL, headers: Record<string, string> = {}): Promise<Response> {
    return this.request(url, { headers });
  }

  async getFollowingRedirects(url: URL): Promise<Response> {
    let target = url;
    for (let hop = 0; hop <= MOST_REDIRECTS; hop++) {
      const response = await this.get(target);
      const next = redirectTarget(response, target);
      if (!next) return response;
      await response.body?.cancel();
      target = next;
    }
    throw new UserError(`${url.host} redirects more than ${MOST_REDIRECTS} times. Check the address and the proxy.`);
  }

  #dispatcherFor(url: URL): Dispatcher {
    const noProxyList = process.env.no_proxy ?? process.env.NO_PROXY;
    // A company's proxy cannot reach this machine's loopback, and offline it must not be contacted at all.
    if (isLoopback(url.hostname) && (this.#offline || noProxyList === undefined)) return this.#direct;
    this.#proxied ??= new EnvHttpProxyAgent({
      ...TIMEOUTS,
      httpProxy: withScheme(process.env.http_proxy ?? process.env.HTTP_PROXY),
      httpsProxy: withScheme(process.env.https_proxy ?? process.env.HTTPS_PROXY),
    });
    return this.#proxied;
  }
}

/** People write `proxy:8080`, as curl and git allow. */
function withScheme(proxy: string | undefined): string | undefined {
  return proxy && !proxy.includes('://') ? `http://${proxy}` : proxy;
}

export function redirectTarget(response: Response, from: URL): URL | undefined {
  const location = response.headers.get('location');
  const redirects = [301, 302, 303, 307, 308].includes(response.status);
  return redirects && location !== null && URL.canParse(location, from.href) ? new URL(location, from) : undefined;
}

/** The whole body, or undefined as soon as it passes `limit` bytes. */
export async function readBody(
  response: Response,
  limit: number,
  onBytes?: (count: number) => void,
): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > limit) return undefined;
      chunks.push(chunk);
      onBytes?.(size);
    }
  } catch (error) {
    throw new UserError(`The reply from ${new URL(response.url).host} was cut off. Try again.`, { cause: error });
  }
  return Buffer.concat(chunks);
}

/** The wait that a `Retry-After` header asks for, in seconds or as a date. */
export function retryAfterMs(response: Response): number | undefined {
  const header = response.headers.get('retry-after')?.trim() ?? '';
  const wait = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

function explainNetworkError(error: unknown): string {
  let root = error;
  while (root instanceof Error && root.cause instanceof Error) root = root.cause;
  const cause = messageOf(root) || codeOf(error);
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(codeOf(error) ?? '')) {
    return `${cause}. If a proxy inspects HTTPS, set NODE_EXTRA_CA_CERTS to a PEM file with its root certificate.`;
  }
  return `${cause}. Check the connection; behind a proxy, set HTTPS_PROXY.`;
}
