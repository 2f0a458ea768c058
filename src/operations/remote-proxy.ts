import type * as z from 'zod';
import { UserError } from '../platform/errors.ts';
import { isRecord, type JsonObject } from '../platform/json.ts';
import { argumentsFor } from './arguments.ts';
import type { Context } from './context.ts';
import { type Input, type Operation, routeOf } from './operation.ts';
import { type TeamServer, TeamServerDown } from './team-server.ts';

/** After a failure, questions are answered here for this long, so that each does not wait for a timeout. */
const COOLDOWN_MS = 20_000;

const outages = new WeakMap<TeamServer, { until: number; message: string }>();

/** Runs an operation on the team's server. One that can do without it falls back to this machine, and says so. */
export async function runOnTeamServer(
  operation: Operation,
  input: Input<z.ZodRawShape>,
  context: Context,
  server: TeamServer,
): Promise<unknown> {
  const { shared } = operation;
  const refusal = shared?.refusal?.(input, server.url);
  if (refusal) throw new UserError(refusal);
  // Paging is done here, and a server of an older release would refuse the form of the cursor.
  const allowed = Object.keys(argumentsFor(operation, 'rest')).filter((name) => name !== 'cursor');
  const request = {
    ...Object.fromEntries(allowed.map((name) => [name, input[name]])),
    ...(await shared?.localFacts?.(context)),
  };
  if (!shared?.hasFallback) return sendOrFail(server, routeOf(operation), request, operation.readOnly);

  let outage = outages.get(server);
  if (!outage || outage.until < Date.now()) {
    try {
      return await server.send(routeOf(operation), request, 'quick');
    } catch (error) {
      if (!(error instanceof TeamServerDown)) throw error;
      outage = { until: Date.now() + COOLDOWN_MS, message: error.message };
      outages.set(server, outage);
    }
  }
  const notice = `${outage.message} This comes from this machine alone, without what the team has learned.`;
  const result = await operation.run(input, context).catch((error: unknown) => {
    throw error instanceof UserError ? new UserError(`${error.message} ${notice}`, { kind: error.kind }) : error;
  });
  return isRecord(result)
    ? { ...result, notices: [notice, ...(Array.isArray(result.notices) ? result.notices : [])] }
    : result;
}

export async function sendOrFail(
  server: TeamServer,
  route: string,
  request: JsonObject,
  readOnly: boolean,
): Promise<unknown> {
  try {
    const reply = await server.send(route, request, 'slow');
    outages.delete(server);
    return reply;
  } catch (error) {
    if (readOnly || !(error instanceof TeamServerDown)) throw error;
    throw new UserError(
      `This failed, and was not saved on this machine either. ${error.message} It is safe to send it again.`,
      { kind: 'unavailable' },
    );
  }
}
