import { argumentSchema, argumentsFor, parseRemoteInput } from '../../operations/arguments.ts';
import type { Parts } from '../../operations/context.ts';
import { invoke } from '../../operations/invoke.ts';
import { Deadline } from '../../platform/deadline.ts';
import { UserError } from '../../platform/errors.ts';
import type { Job } from '../../platform/job.ts';
import { isRecord, type JsonObject, parseJson } from '../../platform/json.ts';
import { decodeTextStrictly } from '../../platform/text.ts';
import { describeFailure, statusOf } from '../failure.ts';
import type { HttpContext } from './guards.ts';
import { ROUTES, type Route } from './routes.ts';

const LARGE_BODY_PATHS = ['/mcp', ...ROUTES.flatMap(({ operation, path }) => (operation.takesLargeInput ? path : []))];

export const bodyLimitOf = (path: string): number => (LARGE_BODY_PATHS.includes(path) ? 10 * 1024 * 1024 : 100 * 1024);

/** The request's JSON, whatever its content type says; an empty body is an empty object. */
export async function readJson(c: HttpContext): Promise<unknown> {
  const limit = bodyLimitOf(c.req.path);
  const tooLarge = (): UserError =>
    new UserError(`The request is larger than the limit of ${limit / 1024} KB for ${c.req.path}. Send it in parts.`, {
      kind: 'too-large',
    });
  if (Number(c.req.header('content-length')) > limit) throw tooLarge();
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of c.env.incoming.iterator({ destroyOnReturn: false })) {
      size += chunk.length;
      if (size > limit) break;
      chunks.push(chunk);
    }
  } catch (error) {
    throw new UserError('The request was cut off.', { cause: error });
  }
  if (size > limit) throw tooLarge();
  return parseJson(decodeTextStrictly(Buffer.concat(chunks), 'The request').trim() || '{}', 'The request');
}

export async function answerRoute(route: Route, c: HttpContext, parts: Parts): Promise<Response> {
  const { operation, request = (body: unknown): unknown => body } = route;
  try {
    const given = request(route.method === 'GET' ? queryArguments(route, c) : await readJson(c));
    if (!isRecord(given)) throw new UserError('The request must be a JSON object.');
    const input = parseRemoteInput(operation, given, 'rest');
    const deadline = new Deadline('job');
    const follow = <Result>(job: Job<Result>): Promise<Result | undefined> => deadline.wait(job.done);
    // What another mxpert has sent on is answered here, so that a server which names itself makes no loop.
    const teamServer = c.req.header('user-agent')?.startsWith('mxpert/') ? undefined : parts.teamServer;
    const result = await invoke(operation, input, { ...parts, teamServer, access: c.get('access'), follow });
    return c.json(isRecord(result) ? { ...result, ...route.fields?.(result, input) } : (result as object));
  } catch (error) {
    if (!(error instanceof UserError && error.kind === 'invalid' && route.failure)) throw error;
    return c.json({ error: describeFailure(error), ...route.failure }, statusOf(error));
  }
}

/** A query string holds only text, so numbers and booleans are read by what the operation expects. */
function queryArguments({ operation }: Route, c: HttpContext): JsonObject {
  const { properties } = argumentSchema(argumentsFor(operation, 'rest'));
  const typed = (name: string, text: string): unknown => {
    const type = Object.hasOwn(properties, name) ? properties[name]?.type : undefined;
    if (type === 'boolean' && /^(true|false)$/.test(text)) return text === 'true';
    return type === 'integer' && /^-?\d+$/.test(text) ? Number(text) : text;
  };
  return Object.fromEntries(Object.entries(c.req.query()).map(([name, text]) => [name, typed(name, text)]));
}
