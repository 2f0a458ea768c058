import type * as z from 'zod';
import type { Context } from './context.ts';
import type { Input, Operation } from './operation.ts';
import { checkReach } from './reach.ts';

/** Runs an operation for a server's caller: only as far as that caller may reach, and counted. */
export async function invoke(operation: Operation, input: Input<z.ZodRawShape>, context: Context): Promise<unknown> {
  const start = performance.now();
  let failed = true;
  try {
    checkReach(operation, input, context);
    const result = await operation.run(input, context);
    failed = false;
    return result;
  } finally {
    const call = { command: operation.command, failed, ms: performance.now() - start };
    // After the reply, since this may be what opens the store. Reading figures is no use of the server.
    if (operation.tool && operation.command !== 'status')
      setImmediate(() =>
        context.knowledge().then(
          ({ usage }) => usage.noteCall(call),
          () => {},
        ),
      );
  }
}
