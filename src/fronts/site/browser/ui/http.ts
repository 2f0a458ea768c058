import { currentToken } from './token.ts';

/** Dispatched on `window` when the server refuses the token, or wants one. */
export const TOKEN_NEEDED = 'token-needed';

/** Dispatched on `window` for each good reply. */
export const SERVER_ANSWERED = 'server-answered';

export class RequestError extends Error {
  /** 0 if no reply came. */
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

/** The connection failed. Unlike a request that timed out, this one is cheap to repeat. */
export class UnreachableError extends RequestError {}

/** A GET, or with a body a POST. `path` is relative, so that the page works below a proxy's prefix. */
export async function request<Result>(path: string, body?: object, timeoutSeconds: number = 30): Promise<Result> {
  const token = currentToken();
  const signal = AbortSignal.timeout(timeoutSeconds * 1000);
  const noReply = (): never => {
    const advice = 'Check that it is running, then try again.';
    if (signal.aborted) throw new RequestError(`The server did not answer in ${timeoutSeconds} seconds. ${advice}`, 0);
    throw new UnreachableError(`The server cannot be reached. ${advice}`, 0);
  };
  const response = await fetch(path, {
    method: body ? 'POST' : 'GET',
    body: body && JSON.stringify(body),
    headers: {
      ...(body && { 'content-type': 'application/json' }),
      ...(token && { authorization: `Bearer ${token}` }),
    },
    cache: 'no-store',
    signal,
  }).catch(noReply);
  if (response.status === 401 && token === currentToken()) dispatchEvent(new Event(TOKEN_NEEDED));
  const reply: unknown = await response.json().catch((): undefined => (signal.aborted ? noReply() : undefined));
  if (response.ok && reply) {
    dispatchEvent(new Event(SERVER_ANSWERED));
    return reply as Result;
  }
  const hasMessage = typeof reply === 'object' && reply !== null && 'error' in reply;
  const message = hasMessage ? String(reply.error) : `The reply was not from mxpert (HTTP ${response.status}).`;
  throw new RequestError(message, response.status);
}
