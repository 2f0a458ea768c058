import type * as z from 'zod';
import { appOperations } from './app/index.ts';
import { authorize } from './authorization.ts';
import type { Context } from './context.ts';
import type { Input, Operation } from './operation.ts';

/** Runs an operation for any front: only as far as its caller may reach, here or on the team's server, and counted. */
export async function invoke(operation: Operation, input: Input<z.ZodRawShape>, context: Context): Promise<unknown> {
  const start = performance.now();
  let failed = true;
  try {
    authorize(operation, input, context);
    const thread = appOperations.includes(operation) ? await context.appThread?.() : undefined;
    const result = await (thread
      ? thread.run({ command: operation.command, input, access: context.access })
      : runLocallyOrRemotely(operation, input, context));
    failed = false;
    return result;
  } finally {
    const call = { command: operation.command, failed, ms: performance.now() - start };
    // After the reply, since this may be what opens the store. Reading figures is no use of the server.
    if (context.serving && operation.tool && operation.command !== 'status')
      setImmediate(() =>
        context.knowledge().then(
          ({ usage }) => usage.noteCall(call),
          () => {},
        ),
      );
  }
}

export async function runLocallyOrRemotely<Shape extends z.ZodRawShape, Result>(
  operation: Operation<Shape, Result>,
  input: Input<Shape>,
  context: Context,
): Promise<Result> {
  const server = operation.shared && (await context.teamServer?.());
  if (!server) return operation.run(input, context);
  // The team's server runs the same operation, so its JSON is this result.
  return (await (await import('./remote-proxy.ts')).runOnTeamServer(operation, input, context, server)) as Result;
}
