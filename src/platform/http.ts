import { Agent, type Dispatcher, EnvHttpProxyAgent, fetch, interceptors, type Response } from 'undici';
import { codeOf, messageOf, UserError } from './errors.ts';
import { isLoopback, refuseWhenOffline } from './network.ts';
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

/** A request that may leave its origin has no headers of its own, so no key can follow a redirect. */
export interface FollowingOptions extends Pick<RequestOptions, 'timeoutMs' | 'retry'> {
  sameOriginOnly?: boolean;
}

export class ForeignRedirectError extends UserError {}

/** HTTP through the proxy that `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` name, which Node's own fetch ignores. */
export class HttpClient {
  readonly #offline: boolean;
  readonly #direct: Dispatcher = new Agent(TIMEOUTS);
  #proxied: Dispatcher | undefined;

  constructor({ offline }: { offline: boolean }) {
    this.#offline = offline;
  }

  /** A redirect is returned, not followed. */
  request(url: URL, options: RequestOptions = {}): Promise<Response> {
    return this.#fetch(url, options, this.#router());
  }

  async getFollowingRedirects(
    url: URL,
    { sameOriginOnly, timeoutMs, retry }: FollowingOptions = {},
  ): Promise<Response> {
    const router = this.#router(sameOriginOnly ? url.origin : undefined);
    // fetch sets this to 0 on each request, which would switch the interceptor off.
    const dispatcher = router.compose([interceptors.redirect(), overriding({ maxRedirections: MOST_REDIRECTS })]);
    const response = await this.#fetch(url, { timeoutMs, retry }, dispatcher);
    if (!redirectTarget(response, url)) return response;
    await response.body?.cancel();
    throw new UserError(`${url.host} redirects more than ${MOST_REDIRECTS} times. Check the address and the proxy.`);
  }

  async #fetch(url: URL, options: RequestOptions, dispatcher: Dispatcher): Promise<Response> {
    const { method = 'GET', headers, body, timeoutMs, retry } = options;
    const signal = timeoutMs === undefined ? undefined : AbortSignal.timeout(timeoutMs + (retry?.pausesMs ?? 0));
    // The caller's limit replaces the usual ones, which may be shorter.
    const limits = timeoutMs === undefined ? {} : { headersTimeout: timeoutMs, bodyTimeout: timeoutMs };
    try {
      return await fetch(url, {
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
    } catch (error) {
      if (error instanceof Error && error.cause instanceof UserError) throw error.cause;
      const isLate = timeoutMs !== undefined && (signal?.aborted || codeOf(error) === 'UND_ERR_HEADERS_TIMEOUT');
      const cause = isLate ? `it did not answer within ${timeoutMs / 1000} s.` : explainNetworkError(error);
      throw new UserError(`${url.host} cannot be reached: ${cause}`, { cause: error });
    }
  }

  /** It stands below retries and redirects, so that offline mode and the choice of a proxy hold for every hop. */
  #router(onlyOrigin?: string): Dispatcher {
    return this.#direct.compose(() => (request, handler): boolean => {
      const { origin, hostname } = new URL(String(request.origin));
      if (origin !== (onlyOrigin ?? origin)) throw new ForeignRedirectError(`It redirects to ${origin}.`);
      refuseWhenOffline(hostname, this.#offline);
      return this.#dispatcherFor(hostname).dispatch(request, handler);
    });
  }

  #dispatcherFor(host: string): Dispatcher {
    const noProxyList = process.env.no_proxy ?? process.env.NO_PROXY;
    // A company's proxy cannot reach this machine's loopback, and offline it must not be contacted at all.
    if (isLoopback(host) && (this.#offline || noProxyList === undefined)) return this.#direct;
    this.#proxied ??= new EnvHttpProxyAgent({
      ...TIMEOUTS,
      httpProxy: withScheme(process.env.http_proxy ?? process.env.HTTP_PROXY),
      httpsProxy: withScheme(process.env.https_proxy ?? process.env.HTTPS_PROXY),
    });
    return this.#proxied;
  }
}

function overriding(options: object): Dispatcher.DispatcherComposeInterceptor {
  return (dispatch: Dispatcher['dispatch']): Dispatcher['dispatch'] =>
    (request, handler): boolean =>
      dispatch({ ...request, ...options }, handler);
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

function explainNetworkError(error: unknown): string {
  let root = error;
  while (root instanceof Error && root.cause instanceof Error) root = root.cause;
  const cause = messageOf(root) || codeOf(error);
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(codeOf(error) ?? '')) {
    return `${cause}. If a proxy inspects HTTPS, set NODE_EXTRA_CA_CERTS to a PEM file with its root certificate.`;
  }
  return `${cause}. Check the connection; behind a proxy, set HTTPS_PROXY.`;
}
