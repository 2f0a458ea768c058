import { FAILURE_STATUS, type FailureKind, messageOf, UserError } from '../platform/errors.ts';
import { HttpClient, readBody } from '../platform/http.ts';
import { isRecord, type JsonObject } from '../platform/json.ts';
import { withoutCredentials } from '../platform/network.ts';
import type { Settings } from '../platform/settings.ts';
import { brief } from '../platform/text.ts';

const KINDS = Object.keys(FAILURE_STATUS) as FailureKind[];
const TIMEOUT_MS = { quick: 8000, slow: 180_000 };
const REPLY_LIMIT_BYTES = 500 * 1024 * 1024;

/** No answer came from the team's server, as opposed to a refusal by it. */
export class TeamServerDown extends UserError {}

/** The REST API of the server that MXPERT_SERVER names. */
export class TeamServer {
  readonly url: string;
  readonly #token: string | undefined;
  readonly #http: HttpClient;

  constructor(url: string, settings: Settings) {
    // Replies name the address, so it must hold no secret.
    if (withoutCredentials(url) !== url)
      throw new UserError('MXPERT_SERVER must not hold a user or a password. Put the token in MXPERT_TOKEN.');
    this.url = url.replace(/(?<!\/)\/+$/, '').replace(/\/mcp$/, '');
    this.#token = settings.token ?? settings.readToken;
    this.#http = new HttpClient(settings);
  }

  /** `route` is a method and a path. */
  async send(route: string, input: JsonObject, speed: keyof typeof TIMEOUT_MS): Promise<unknown> {
    const [method = '', path] = route.split(' ');
    const given = Object.entries(input).filter(([, value]) => value !== undefined);
    const url = new URL(this.url + path);
    if (method === 'GET') for (const [name, value] of given) url.searchParams.set(name, String(value));
    const { status, reply } = await this.#exchange(
      url,
      method,
      method === 'GET' ? undefined : JSON.stringify(input),
      TIMEOUT_MS[speed],
    );
    if (status === 200) return reply;
    const cause =
      isRecord(reply) && typeof reply.error === 'string' ? brief(reply.error, 600) : `It answered ${status}.`;
    if (status >= 500 || status === 429) throw this.#down(cause);
    throw new UserError(
      status === 401
        ? `The team's server ${this.url} did not accept the token. Set MXPERT_TOKEN to the one that it uses.`
        : cause,
      { kind: KINDS.find((kind) => FAILURE_STATUS[kind] === status) },
    );
  }

  async #exchange(
    url: URL,
    method: string,
    body: string | undefined,
    timeoutMs: number,
  ): Promise<{ status: number; reply: unknown }> {
    try {
      const headers = {
        'content-type': 'application/json',
        ...(this.#token && { authorization: `Bearer ${this.#token}` }),
      };
      const response = await this.#http.request(url, { method, headers, body, timeoutMs });
      const text = (await readBody(response, REPLY_LIMIT_BYTES))?.toString() ?? '';
      if (!/^[[{]/.test(text))
        throw new Error(`Something else answered ${response.status} in its place; check MXPERT_SERVER and the proxy.`);
      return { status: response.status, reply: JSON.parse(text) };
    } catch (error) {
      throw this.#down(messageOf(error));
    }
  }

  #down(cause: string): TeamServerDown {
    return new TeamServerDown(`The team's server ${this.url} gave no answer: ${cause}`, { kind: 'unavailable' });
  }
}
