import type * as z from 'zod';
import { appOperations } from './app/index.ts';
import { authorize } from './authorization.ts';
import type { Context } from './context.ts';
import { withNotices } from './notices.ts';
import type { AppTask, Input, Operation } from './operation.ts';
import { resolveWorkspaces } from './workspaces.ts';

/** Runs an operation for any front: authorizes it, runs it here or on the team's server, and counts the call. */
export async function invoke(operation: Operation, input: Input<z.ZodRawShape>, caller: Context): Promise<unknown> {
  const { workspaces, notices } = await resolveWorkspaces(operation, input, caller);
  const context = { ...caller, workspaces };
  const start = performance.now();
  let failed = true;
  try {
    authorize(operation, input, context);
    const run = appOperations.includes(operation) ? runAppTask : runLocallyOrRemotely;
    const result = await withNotices(operation, input, context, notices, () => run(operation, input, context));
    failed = false;
    return result;
  } finally {
    const call = { command: operation.command, failed, ms: performance.now() - start };
    // After the reply, since this may be what opens the store.
    if (context.serving && operation.tool && !operation.isUncounted)
      setImmediate(() =>
        context.knowledge().then(
          ({ usage }) => usage.recordCall(call),
          () => {},
        ),
      );
  }
}

/** Runs one of `appTasks`: in a server on its app thread, from which the result comes back as JSON. */
export async function runAppTask<Shape extends z.ZodRawShape, Result>(
  task: AppTask<Shape, Result>,
  input: Input<Shape>,
  context: Context,
): Promise<Result> {
  const thread = await context.appThread?.();
  if (!thread) return task.run(input, context);
  const { access, workspaces } = context;
  return (await thread.run({ command: task.command, input, access, workspaces })) as Result;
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
