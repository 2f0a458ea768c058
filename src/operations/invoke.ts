import type * as z from 'zod';
import type { Context } from './context.ts';
import type { Input, Operation } from './operation.ts';
import { checkReach } from './reach.ts';

/** Runs an operation for any front: only as far as its caller may reach, here or on the team's server, and counted. */
export async function invoke(operation: Operation, input: Input<z.ZodRawShape>, context: Context): Promise<unknown> {
  const start = performance.now();
  let failed = true;
  try {
    checkReach(operation, input, context);
    const server = operation.shared && (await context.teamServer?.());
    const result = await (server
      ? (await import('./sharing.ts')).runShared(operation, input, context, server)
      : operation.run(input, context));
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
