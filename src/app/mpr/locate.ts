import { realpathSync, statSync } from 'node:fs';
import { relative } from 'node:path';
import { UserError } from '../../platform/errors.ts';
import { existingPath } from '../../platform/paths.ts';
import { brief } from '../../platform/text.ts';
import { entriesOf } from './files.ts';
import { NoAppError } from './no-app.ts';

const SEARCH_DEPTH = 2;
const SEARCH_FOLDERS = 300;
const NEVER_AN_APP =
  /^(\..*|node_modules|deployment|releases|mprcontents|javasource|javascriptsource|theme.*|widgets)$/i;

/** The real path of the .mpr or .mpk that a user means by a path, which may be relative to the folder of `base`. */
export function locateApp(given: string, base: string): string {
  const path = existingPath(given, base);
  if (path === undefined) {
    throw new UserError(`${brief(given, 300)} does not exist. Name an app's folder, its .mpr, or a module's .mpk.`);
  }
  if (statSync(path).isDirectory()) return realpathSync.native(onlyAppIn(path));
  if (statSync(path).isFile() && /\.mp[rk]$/i.test(path)) return path;
  throw new UserError(`${path} is no Mendix app. Name an app's folder, its .mpr, or a module's .mpk.`);
}

/** A repository often keeps its app a folder or two down. The nearest level that has any counts. */
function onlyAppIn(root: string): string {
  let folders = [root];
  for (let depth = 0; depth <= SEARCH_DEPTH; depth++) {
    const entries = folders.slice(0, SEARCH_FOLDERS).flatMap(entriesOf);
    const apps = entries.filter(({ name, isFolder }) => !isFolder && /^(?!\._).+\.mpr$/i.test(name));
    if (apps.length > 1) {
      const names = apps.slice(0, 10).map(({ path }) => relative(root, path));
      throw new UserError(
        `${root} holds ${apps.length} Mendix apps: ${names.join(', ')}. Name the .mpr that you mean.`,
      );
    }
    if (apps[0]) return apps[0].path;
    folders = entries.filter(({ name, isFolder }) => isFolder && !NEVER_AN_APP.test(name)).map(({ path }) => path);
  }
  throw new NoAppError(
    `There is no Mendix app (.mpr file) in ${root}. Name an app's folder, its .mpr, or a module's .mpk.`,
  );
}
