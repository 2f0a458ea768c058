import { realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { UserError } from '../../platform/errors.ts';
import { fingerprint } from '../../platform/hash.ts';
import { brief } from '../../platform/text.ts';

/** Goes up when what is stored changes its shape. */
const FORMAT = 3;

/** The one spelling of a workspace: links resolved, in the file system's own case. A file stands for its folder. */
export function realFolder(path: string): string | undefined {
  try {
    const real = realpathSync.native(path);
    return statSync(real).isDirectory() ? real : dirname(real);
  } catch {
    return undefined;
  }
}

export function cacheNameOf(root: string): string {
  const key = process.platform === 'win32' ? root.toLowerCase() : root;
  return `${basename(key)
    .replace(/[^\w-]/g, '_')
    .slice(0, 30)}-${fingerprint(key)}-v${FORMAT}`;
}

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** A home folder, a folder above it, or the root of a drive: what a client that knows no project starts a server in. */
export function isTooBroad(root: string): boolean {
  return dirname(root) === root || isWithin(root, realFolder(homedir()) ?? homedir());
}

/** The folder that a caller means, which must be one of those allowed or lie inside one. */
export function chooseFolder(given: string | undefined, allowed: string[]): string {
  const folders = allowed.flatMap((path) => realFolder(path) ?? []);
  const fallback = folders.find((folder) => !isTooBroad(folder)) ?? folders[0];
  if (fallback === undefined) {
    const cause = allowed.length > 0 ? `${allowed[0]} no longer exists` : 'There is no workspace to search';
    throw new UserError(`${cause}. Start mxpert with --workspace FOLDER.`);
  }
  // Windows' "Copy as path" adds the quotes.
  const bare = given?.trim().replace(/^"(.*)"$/, '$1');
  if (!bare) return fallback;
  const named = folders.find((folder) => basename(folder) === bare);
  const meant = [bare, bare.replaceAll('\\', '/')]
    .flatMap((spelling) => folders.map((folder) => resolve(folder, spelling)))
    .flatMap((path) => realFolder(path) ?? []);
  const chosen = named ?? meant.find((path) => folders.some((folder) => isWithin(folder, path)));
  if (chosen !== undefined) return chosen;
  throw new UserError(
    `${brief(bare, 300)} is not a folder within reach. Code search reaches ${[...new Set(folders)].join(', ')}. ` +
      'For another folder, start mxpert with a further --workspace, or open the folder in the client.',
  );
}
