import { existsSync, realpathSync } from 'node:fs';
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
export function folderOf(workspace: string): string {
  return /\.mp[rk]$/i.test(workspace) ? dirname(workspace) : workspace;
}

/** The absolute paths that a typed one may mean: without the quotes of Windows' "Copy as path", and with either separator. */
export function meaningsOfPath(given: string, workspace: string): string[] {
  const bare = given.trim().replace(/^"(.*)"$/, '$1');
  return [bare, bare.replaceAll('\\', '/')].map((spelling) => resolve(folderOf(workspace), spelling));
}

/** The real path of what a caller names, if it exists. A relative path starts from the workspace. */
export function existingPath(given: string, workspace: string): string | undefined {
  const path = meaningsOfPath(given, workspace).find(existsSync);
  return path && realpathSync.native(path);
}
