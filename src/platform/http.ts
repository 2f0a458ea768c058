import { Agent, type Dispatcher, fetch, interceptors, ProxyAgent, type Response } from 'undici';
import { trustSystemCertificates } from './certificates.ts';
import { codeOf, UserError } from './errors.ts';
import { refuseWhenOffline } from './network.ts';
import { explainNetworkError, type Hop } from './network-errors.ts';
import { addressFault, type ProxyChoice, proxyFor } from './proxy.ts';
import { type RetryPolicy, retrying } from './retry.ts';
import { VERSION } from './version.ts';

export type { Response };

export const USER_AGENT = `mxpert/${VERSION}`;

const TIMEOUTS = { connectTimeout: 15_000, headersTimeout: 30_000, bodyTimeout: 60_000 };
const MOST_REDIRECTS = 5;

export interface RequestOptions {
  method?: string;
  headers?: Record<string, string>;
  body?: string;
  /** For the whole exchange, the reading of the body included. The pauses of `retry` come on top. */
  timeoutMs?: number;
  retry?: RetryPolicy;
}

/** A request that may leave its origin has no headers of the caller's, so no key can follow a redirect. */
export interface FollowingOptions extends Pick<RequestOptions, 'timeoutMs' | 'retry'> {
  sameOriginOnly?: boolean;
  /** A bearer token, which a redirect to another origin drops. */
  token?: string;
}

export class ForeignRedirectError extends UserError {}

const lastHops = new WeakMap<Response, Hop>();

/** The host that gave a response, which after a redirect is not the one that was asked. */
export function hostOf(response: Response): string {
  return (lastHops.get(response)?.url ?? new URL(response.url)).host;
}

/** HTTP through the company's proxy and with the system's certificates, both of which Node's own fetch ignores. */
export class HttpClient {
  readonly #offline: boolean;
  readonly #direct: Dispatcher = new Agent(TIMEOUTS);
  /** By the proxy's address. */
  readonly #proxies = new Map<string, Dispatcher>();

  constructor({ offline }: { offline: boolean }) {
    this.#offline = offline;
  }

  /** A redirect is returned, not followed. */
  request(url: URL, options: RequestOptions = {}): Promise<Response> {
    const hop = { url };
    return this.#fetch(hop, options, this.#router(hop));
  }

  async getFollowingRedirects(
    url: URL,
    { sameOriginOnly, token, timeoutMs, retry }: FollowingOptions = {},
  ): Promise<Response> {
    const hop = { url };
    const router = this.#router(hop, sameOriginOnly ? url.origin : undefined);
    // fetch sets this to 0 on each request, which would switch the interceptor off.
    const dispatcher = router.compose([interceptors.redirect(), overriding({ maxRedirections: MOST_REDIRECTS })]);
    const headers = token ? { authorization: `Bearer ${token}` } : undefined;
    const response = await this.#fetch(hop, { headers, timeoutMs, retry }, dispatcher);
    if (!redirectTarget(response, url)) return response;
    await response.body?.cancel();
    throw new UserError(`${url.host} redirects more than ${MOST_REDIRECTS} times. Check the address and the proxy.`);
  }

  async #fetch(hop: Hop, options: RequestOptions, dispatcher: Dispatcher): Promise<Response> {
    const { method = 'GET', headers, body, timeoutMs, retry } = options;
    const signal = timeoutMs === undefined ? undefined : AbortSignal.timeout(timeoutMs + (retry?.pausesMs ?? 0));
    // The caller's limit replaces the usual ones, which may be shorter.
    const limits = timeoutMs === undefined ? {} : { headersTimeout: timeoutMs, bodyTimeout: timeoutMs };
    try {
      const response = await fetch(hop.url, {
        method,
        headers: { 'user-agent': USER_AGENT, ...headers },
        body,
        signal,
        redirect: 'manual',
        dispatcher: dispatcher.compose([
          ...(retry ? [retrying(retry)] : []),
          // fetch turns the body into a stream, which could be sent only once.
          overriding({ ...limits, body }),
        ]),
      });
      lastHops.set(response, hop);
      return response;
    } catch (error) {
      if (error instanceof Error && error.cause instanceof UserError) throw error.cause;
      const isLate = timeoutMs !== undefined && (signal?.aborted || codeOf(error) === 'UND_ERR_HEADERS_TIMEOUT');
      const cause = isLate ? `it did not answer within ${timeoutMs / 1000} s.` : explainNetworkError(error, hop);
      throw new UserError(`${hop.url.host} cannot be reached: ${cause}`, { cause: error });
    }
  }

  /**
   * It stands below retries and redirects, so that offline mode and the choice of a proxy hold for every hop. It keeps `hop`
   * at the one under way.
   */
  #router(hop: Hop, onlyOrigin?: string): Dispatcher {
    return this.#direct.compose(() => (request, handler): boolean => {
      const url = new URL(String(request.origin));
      if (url.origin !== (onlyOrigin ?? url.origin)) throw new ForeignRedirectError(`It redirects to ${url.origin}.`);
      refuseWhenOffline(url.hostname, this.#offline);
      hop.url = url;
      hop.proxy = proxyFor(url);
      if (url.protocol === 'https:' || hop.proxy?.address.startsWith('https:')) trustSystemCertificates();
      return (hop.proxy ? this.#through(hop.proxy) : this.#direct).dispatch(request, handler);
    });
  }

  #through(proxy: ProxyChoice): Dispatcher {
    const fault = addressFault(proxy);
    if (fault) throw new UserError(fault);
    const agent = this.#proxies.get(proxy.address) ?? new ProxyAgent({ ...TIMEOUTS, uri: proxy.address });
    this.#proxies.set(proxy.address, agent);
    return agent;
  }
}

function overriding(options: object): Dispatcher.DispatcherComposeInterceptor {
  return (dispatch: Dispatcher['dispatch']): Dispatcher['dispatch'] =>
    (request, handler): boolean =>
      dispatch({ ...request, ...options }, handler);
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
    throw new UserError(`The reply from ${hostOf(response)} was cut off. Try again.`, { cause: error });
  }
  return Buffer.concat(chunks);
}
