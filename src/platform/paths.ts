import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The platform's folder for local application data. */
export function defaultHome(env: NodeJS.ProcessEnv, platform: NodeJS.Platform = process.platform): string {
  if (platform === 'win32') return join(env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'mxpert');
  if (platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'mxpert');
  return join(env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'mxpert');
}

/** A file that ships with the package, found the same way from the source tree and from a bundle. */
export function packageFile(...segments: string[]): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'package.json')) && dirname(folder) !== folder) folder = dirname(folder);
  return join(folder, ...segments);
}

/** Whether an absolute path is a folder or lies below it, going by their spelling. */
export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The folder that a workspace stands for: itself, or the one that holds it if it is an app's file. */
export function workspaceFolderOf(workspace: string): string {
  return /\.mp[rk]$/i.test(workspace) ? dirname(workspace) : workspace;
}

/** The one spelling of a workspace: links resolved, in the file system's own case. A file stands for its folder. */
export function realFolder(path: string): string | undefined {
  try {
    const real = realpathSync.native(path);
    return statSync(real).isDirectory() ? real : dirname(real);
  } catch {
    return undefined;
  }
}

/** A home folder, a folder above it, or the root of a drive: what a client that knows no project starts a server in. */
export function isTooBroad(folder: string): boolean {
  return dirname(folder) === folder || isInside(realFolder(homedir()) ?? homedir(), folder);
}

/** A typed path without the quotes of Windows' "Copy as path", with `~` filled in, and with either separator. */
export function spellingsOfPath(given: string): string[] {
  const bare = given
    .trim()
    .replace(/^"(.*)"$/, '$1')
    .replace(/^~(?=$|[/\\])/, homedir);
  return [bare, bare.replaceAll('\\', '/')];
}

/** The absolute paths that a typed one may mean. */
export function meaningsOfPath(given: string, workspace: string): string[] {
  return spellingsOfPath(given).map((spelling) => resolve(workspaceFolderOf(workspace), spelling));
}

/** The real path of what a caller names, if it exists. A relative path starts from the workspace. */
export function existingPath(given: string, workspace: string): string | undefined {
  const path = meaningsOfPath(given, workspace).find(existsSync);
  return path && realpathSync.native(path);
}
