import { existsSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { UserError } from '../platform/errors.ts';
import type { JsonObject } from '../platform/json.ts';
import { isInside, meaningsOfPath, workspaceFolderOf } from '../platform/paths.ts';
import { brief } from '../platform/text.ts';
import type { Context } from './context.ts';
import { type Operation, WORKSPACE_ARGUMENTS } from './operation.ts';

/** Refuses what a caller over HTTP may not do, before anything is read. */
export function authorize(operation: Operation, input: JsonObject, context: Context): void {
  if (context.access === 'owner') return;
  if (context.access === 'read' && !operation.readOnly) {
    throw new UserError(`The read token cannot be used for ${operation.command}. Use the full token.`, {
      kind: 'forbidden',
    });
  }
  for (const name of WORKSPACE_ARGUMENTS.filter((argument) => argument in operation.input)) {
    if (context.workspaces.length === 0 && (input[name] || !operation.worksWithoutWorkspace)) {
      const [cause = 'this server was started without --workspace.'] = context.workspaceFaults;
      throw new UserError(`App and code operations are off: ${cause}`, { kind: 'forbidden' });
    }
    const path = input[name];
    if (typeof path === 'string' && path.trim() !== '') checkPath(path, context);
  }
}

/** Refuses a path that leads out of the named workspaces, links resolved, whether or not it exists. */
export function checkPath(given: string, { access, workspaces }: Context): void {
  if (access === 'owner') return;
  const named = workspaces.map(workspaceFolderOf);
  const real = named.map((folder) => realpathSync.native(folder));
  const isAllowed = meaningsOfPath(given, named[0] ?? '').every((path) => {
    // By its spelling first: on Windows, merely looking at \\host\share signs in to that host.
    return (
      [...named, ...real].some((folder) => isInside(path, folder)) &&
      real.some((folder) => isInside(realStartOf(path), folder))
    );
  });
  if (!isAllowed)
    throw new UserError(`${brief(given, 200)} is outside this server's workspaces.`, { kind: 'forbidden' });
}

function realStartOf(path: string): string {
  return existsSync(path) || dirname(path) === path ? realpathSync.native(path) : realStartOf(dirname(path));
}
