import { currentToken } from './token.ts';

/** Dispatched on `window` when the server refuses the token, or wants one. */
export const TOKEN_NEEDED = 'token-needed';

export class RequestError extends Error {
  /** 0 if no reply came. */
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

/** A GET, or with a body a POST. `path` is relative, so that the page works below a proxy's prefix. */
export async function request<Result>(path: string, body?: object, timeoutSeconds: number = 30): Promise<Result> {
  const token = currentToken();
  const signal = AbortSignal.timeout(timeoutSeconds * 1000);
  const noReply = (): never => {
    const cause = signal.aborted ? `did not answer in ${timeoutSeconds} seconds` : 'cannot be reached';
    throw new RequestError(`The server ${cause}. Check that it is running, then try again.`, 0);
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
  if (response.ok && reply) return reply as Result;
  const hasMessage = typeof reply === 'object' && reply !== null && 'error' in reply;
  const message = hasMessage ? String(reply.error) : `The reply was not from mxpert (HTTP ${response.status}).`;
  throw new RequestError(message, response.status);
}
