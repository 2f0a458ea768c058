// Decides which folders a call is about: those of --workspace, the client's roots, or the one that the process started in.
import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { UserError } from '../platform/errors.ts';
import type { JsonObject } from '../platform/json.ts';
import { isInside, isTooBroad, realFolder, spellingsOfPath } from '../platform/paths.ts';
import { brief } from '../platform/text.ts';
import type { Context } from './context.ts';
import { type Operation, WORKSPACE_ARGUMENTS } from './operation.ts';

export interface ResolvedWorkspaces {
  /** The first is the default. */
  workspaces: string[];
  /** What the reply must say first, since it may be about another folder than the user means. */
  notices: string[];
}

export async function resolveWorkspaces(
  operation: Operation,
  input: JsonObject,
  context: Context,
): Promise<ResolvedWorkspaces> {
  const taken = WORKSPACE_ARGUMENTS.find((name) => name in operation.input);
  const hasPath = taken !== undefined && Boolean(String(input[taken] ?? '').trim());
  const { workspaces, roots } = await withRoots(context, hasPath);
  const notices = taken ? context.workspaceFaults.map((fault) => withStandIn(fault, roots)) : [];
  if (taken !== 'project_path' || hasPath || workspaces.length < 2) return { workspaces, notices };

  const apps = await appsIn(workspaces);
  const [first, ...others] = apps.keys();
  if (first && others.length > 0 && roots.length > 0)
    notices.push(`Several apps are open. This is about ${first}; project_path picks ${others.join(' or ')}.`);
  return { workspaces: [...new Set([...apps.values(), ...workspaces])], notices };
}

/** The client is asked for its roots only when the command line does not settle it. */
async function withRoots(context: Context, hasPath: boolean): Promise<{ workspaces: string[]; roots: string[] }> {
  const { workspaces: own, isWorkspaceAssumed, workspaceFaults } = context;
  const projects = own.filter((path) => !isTooBroad(realFolder(path) ?? path));
  const named = isWorkspaceAssumed ? [] : projects;
  const isSettled = named.length > 0 && workspaceFaults.length === 0 && !hasPath;
  const roots = isSettled ? [] : ((await context.roots?.()) ?? []).filter((root) => existsSync(root));
  if (roots.length === 0) return { workspaces: own, roots };
  return { workspaces: [...new Set([...named, ...roots, ...(isWorkspaceAssumed ? projects : own)])], roots };
}

function withStandIn(fault: string, roots: string[]): string {
  return roots.length > 0 ? `${fault} The folders that the client has open take its place.` : fault;
}

/** Each app's file, with the first workspace that holds it. */
async function appsIn(workspaces: string[]): Promise<Map<string, string>> {
  const { locateApp } = await import('../app/mpr/locate.ts');
  const apps = new Map<string, string>();
  for (const workspace of workspaces) {
    try {
      const file = locateApp(workspace, '.');
      if (!apps.has(file)) apps.set(file, workspace);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
  return apps;
}

/** The real folder of code that a caller means, which must be a workspace or lie inside one. */
export function chooseFolder(given: string | undefined, workspaces: string[]): string {
  const folders = workspaces.flatMap((path) => realFolder(path) ?? []);
  const fallback = folders.find((folder) => !isTooBroad(folder)) ?? folders[0];
  if (fallback === undefined) {
    const cause = workspaces.length > 0 ? `${workspaces[0]} no longer exists` : 'There is no workspace to search';
    throw new UserError(`${cause}. Start mxpert with --workspace FOLDER.`);
  }
  const spellings = spellingsOfPath(given ?? '');
  const [bare] = spellings;
  if (!bare) return fallback;
  const named = folders.find((folder) => basename(folder) === bare);
  const meant = spellings
    .flatMap((spelling) => folders.map((folder) => resolve(folder, spelling)))
    .flatMap((path) => realFolder(path) ?? []);
  const chosen = named ?? meant.find((path) => folders.some((folder) => isInside(path, folder)));
  if (chosen !== undefined) return chosen;
  throw new UserError(
    `${brief(bare, 300)} is not a folder within reach. Code search reaches ${[...new Set(folders)].join(', ')}. ` +
      'For another folder, start mxpert with a further --workspace, or open the folder in the client.',
  );
}
