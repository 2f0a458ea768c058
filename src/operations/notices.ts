// What a reply says first, whatever its operation: that the app is in the middle of a merge, or that the workspace is in doubt.
import type * as z from 'zod';
import type { OpenMerge } from '../app/diff/merge.ts';
import { mergeNotice } from '../app/handbook/merge-notice.ts';
import { UserError } from '../platform/errors.ts';
import { log } from '../platform/log.ts';
import { findProject } from './app/project.ts';
import type { Context } from './context.ts';
import type { Input, Operation } from './operation.ts';
import type { View } from './reply.ts';

interface Notices {
  merge?: OpenMerge;
  workspaceNotices?: string[];
}

/** Adds the notices to an operation's result, or to its error. */
export async function withNotices(
  operation: Operation,
  input: Input<z.ZodRawShape>,
  context: Context,
  workspaceNotices: string[],
  run: () => Promise<unknown>,
): Promise<unknown> {
  const merge = 'project_path' in operation.input ? await mergeAt(input.project_path, context) : undefined;
  if (!merge && workspaceNotices.length === 0) return run();
  try {
    return {
      ...(merge && { merge }),
      ...(workspaceNotices.length > 0 && { workspaceNotices }),
      ...((await run()) as object),
    };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const paragraphs = [...workspaceNotices, ...(merge ? [mergeNotice(merge)] : []), error.message];
    throw new UserError(paragraphs.join('\n\n'), { kind: error.kind });
  }
}

/** The text of a result, for every front that shows text. */
export function replyText(operation: Operation, result: unknown, input: Input<z.ZodRawShape>, view: View): string {
  const { merge, workspaceNotices = [] }: Notices = result ?? {};
  const hint =
    merge?.conflicted && !operation.showsConflicts
      ? ` The conflicts: ${view.call('diff', { from: 'HEAD', project_path: (input.project_path ?? input.workspace) as string | undefined })}`
      : '';
  const notice = [...workspaceNotices, ...(merge ? [mergeNotice(merge) + hint] : [])].join('\n\n');
  if (!notice) return operation.render(result, input, view);
  const text = operation.render(result, input, { ...view, budget: view.budget - Buffer.byteLength(notice) - 2 });
  // CSV, SARIF and HTML are read by programs, so there the notice goes to the log.
  if (input.format === undefined || input.format === 'text' || input.output) return `${notice}\n\n${text}`;
  log('warn', notice);
  return text;
}

export async function mergeAt(path: unknown, context: Context): Promise<OpenMerge | undefined> {
  try {
    const { mpr } = await findProject(typeof path === 'string' ? path : undefined, context);
    return mpr ? await (await import('../app/diff/merge.ts')).openMergeOf(mpr) : undefined;
  } catch (error) {
    // The operation says itself what is wrong with a path, if it needs the app.
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
