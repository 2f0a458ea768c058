import { basename, join } from 'node:path';
import type { Repository } from '../../app/diff/repository.ts';
import type { OpenApp } from '../../app/open-app.ts';
import { UserError } from '../../platform/errors.ts';
import { existingPath } from '../../platform/paths.ts';
import { brief } from '../../platform/text.ts';
import { checkPath } from '../authorization.ts';
import type { Context } from '../context.ts';
import { findProject, openApp } from './project.ts';

export interface Side {
  /** What was compared, in words. */
  label: string;
  commit?: string;
  app: OpenApp;
  /** Where the app is, or would be, on disk: its review settings lie beside that. */
  file: string;
}

interface Request {
  from: string;
  to?: string;
  project_path?: string;
}

/** No branch or tag can be spelled like this. */
const WRITTEN_AS_PATH = /^(["./]|[a-z]:[\\/])|\\|\/$|\.mp[rk]$/i;

export async function openSides(request: Request, context: Context): Promise<{ before: Side; after: Side }> {
  const { from, to, project_path } = request;
  const open = (given: string): Promise<Side> => openSide(given, project_path, context);
  const range = !to && !WRITTEN_AS_PATH.test(from) && from.match(/^([^\s/][^\s]*?)(\.{2,3})([^\s./].*)?$/s);
  if (range) {
    const [, start = '', dots, end = 'HEAD'] = range;
    return {
      before: await open(dots === '..' ? start : await forkOf(start, end, request, context)),
      after: await open(end),
    };
  }
  const before = await open(from);
  return {
    before,
    after: to ? await open(to) : await sideOnDisk('the working copy', project_path, context),
  };
}

async function sideOnDisk(label: string, path: string | undefined, context: Context): Promise<Side> {
  const app = await openApp(path, context);
  return { label, app, file: app.file };
}

/** A name that is both a revision and a folder is the revision, as `./name` can say otherwise. */
async function openSide(given: string, projectPath: string | undefined, context: Context): Promise<Side> {
  // On a command line, a path starts from where the user stands.
  const starts = [...(context.serving ? [] : ['.']), ...context.workspaces.slice(0, 1)];
  if (WRITTEN_AS_PATH.test(given)) checkPath(given, context);
  const path = starts.map((start) => existingPath(given, start)).find(Boolean);
  const asPath = (): Promise<Side> => sideOnDisk(given, path ?? given, context);
  if (WRITTEN_AS_PATH.test(given)) return asPath();

  const { repository, mprName, file } = await historyOf(projectPath, context);
  const commit = await repository.commitOf(given).catch((error: unknown) => {
    if (!path) throw error;
  });
  if (!commit && path) return asPath();
  if (!commit) throw unknownRevision(given);
  const { openRevision } = await import('../../app/diff/revision.ts');
  const short = commit.slice(0, 8);
  const label = commit.startsWith(given) ? short : `${given} (${short})`;
  return {
    label,
    commit,
    file,
    app: await openRevision(repository, commit, mprName, { mayHaveMoved: context.access === 'owner' }),
  };
}

async function forkOf(start: string, end: string, { project_path }: Request, context: Context): Promise<string> {
  const { repository } = await historyOf(project_path, context);
  const [first, second] = [await repository.commitOf(start), await repository.commitOf(end)];
  if (!first || !second) throw unknownRevision(first ? end : start);
  return repository.forkOf(first, second);
}

async function historyOf(
  projectPath: string | undefined,
  context: Context,
): Promise<{ repository: Repository; mprName?: string; file: string }> {
  const { Repository } = await import('../../app/diff/repository.ts');
  const { folder, mpr } = await findProject(projectPath, context);
  return { repository: new Repository(folder), mprName: mpr && basename(mpr), file: mpr ?? join(folder, 'App.mpr') };
}

function unknownRevision(given: string): UserError {
  return new UserError(
    `"${brief(given, 200)}" is neither a commit in the app's repository nor the path of an app. Give a branch, a tag, a commit id or a form such as HEAD~1. A shallow clone may need \`git fetch --unshallow\`.`,
  );
}
