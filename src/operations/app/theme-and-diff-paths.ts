import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { UserError } from '../../platform/errors.ts';
import { brief } from '../../platform/text.ts';
import type { Context } from '../context.ts';

/** A project's folder. It may lack an app: a theme can be judged and a history read without one. */
export type Project = { folder: string } & ({ mpr: string; noApp?: never } | { mpr?: never; noApp: UserError });

/** The real path of what a caller names, if it exists. A relative path starts from the folder of `base`. */
export function existingPath(given: string, base: string): string | undefined {
  const start = /\.mp[rk]$/i.test(base) ? dirname(base) : base;
  const unquoted = given.trim().replace(/^"(.*)"$/, '$1');
  const path = [unquoted, unquoted.replaceAll('\\', '/')].map((each) => resolve(start, each)).find(existsSync);
  return path && realpathSync.native(path);
}

export async function findProject(given: string | undefined, { workspaces: [workspace] }: Context): Promise<Project> {
  const wanted = given?.trim() || workspace;
  if (!wanted) throw new UserError('There is no default workspace. Give project_path.');
  const path = existingPath(wanted, workspace ?? '.');
  if (!path) throw new UserError(`${brief(wanted, 300)} does not exist. Name an app's folder or its .mpr.`);
  const { locateApp } = await import('../../app/mpr/locate.ts');
  try {
    const mpr = locateApp(path, '.');
    return { folder: dirname(mpr), mpr };
  } catch (error) {
    if (error instanceof UserError && statSync(path).isDirectory()) return { folder: path, noApp: error };
    throw error;
  }
}
