// Every path that names an app is resolved here, and checked against what the caller may reach.

import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Catalog } from '../../app/catalog/catalog.ts';
import { SOURCE_FOLDERS } from '../../app/mpr/app-files.ts';
import { NoAppError } from '../../app/mpr/no-app.ts';
import type { AppOnDisk } from '../../app/open-app.ts';
import { UserError } from '../../platform/errors.ts';
import { existingPath } from '../../platform/paths.ts';
import { brief } from '../../platform/text.ts';
import { checkPath } from '../authorization.ts';
import type { Context } from '../context.ts';

/** A project's folder. It may lack an app: a theme can be judged and a history read without one. */
export type Project = { folder: string } & ({ mpr: string; noApp?: never } | { mpr?: never; noApp: UserError });

/** The reader opens these beside an .mpr by name, so each could be a link. */
const BESIDE_AN_APP = ['mprcontents', ...SOURCE_FOLDERS];

export async function findProject(given: string | undefined, context: Context): Promise<Project> {
  const [workspace, ...others] = context.workspaces;
  const wanted = given?.trim() || workspace;
  if (!wanted) throw new NoAppError("There is no default workspace. Give project_path: an app's folder or its .mpr.");
  checkPath(wanted, context);
  const path =
    [workspace ?? '.', ...others].map((start) => existingPath(wanted, start)).find(Boolean) ??
    context.workspaces.find((other) => basename(other) === wanted);
  if (!path)
    throw new UserError(`${brief(wanted, 300)} does not exist. Name an app's folder, its .mpr, or a module's .mpk.`);
  checkPath(path, context);
  const { locateApp } = await import('../../app/mpr/locate.ts');
  let mpr: string;
  try {
    mpr = locateApp(path, '.');
  } catch (error) {
    if (error instanceof UserError && statSync(path).isDirectory()) return { folder: path, noApp: error };
    throw error;
  }
  const folder = dirname(mpr);
  for (const part of [mpr, ...BESIDE_AN_APP.map((name) => join(folder, name))]) checkPath(part, context);
  return { folder, mpr };
}

async function appFile(path: string | undefined, context: Context): Promise<string> {
  const { mpr, noApp } = await findProject(path, context);
  if (noApp) throw noApp;
  return mpr;
}

export async function openApp(path: string | undefined, context: Context): Promise<AppOnDisk> {
  const file = await appFile(path, context);
  const app = await (await context.apps()).openAfterSave(file);
  app.merge = await (await import('../../app/diff/merge.ts')).openMergeOf(file);
  return app;
}

export async function openCatalog(path: string | undefined, context: Context): Promise<Catalog> {
  const file = await appFile(path, context);
  return (await context.apps()).catalogOf(file, join(context.settings.home, 'cache'));
}
