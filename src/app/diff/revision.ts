import { posix } from 'node:path';
import { UserError } from '../../platform/errors.ts';
import { isSource, type SourceFile, sourceFileOf } from '../mpr/app-files.ts';
import { readStoredApp } from '../mpr/database.ts';
import { OpenApp } from '../open-app.ts';
import type { Repository } from './repository.ts';

/**
 * The app as a commit holds it, with its Java and JavaScript. `mprName` is its file's name in the working copy.
 * Only with `mayHaveMoved` is it looked for outside today's folder.
 */
export async function openRevision(
  repository: Repository,
  commit: string,
  mprName?: string,
  { mayHaveMoved }: { mayHaveMoved: boolean } = { mayHaveMoved: true },
): Promise<OpenApp> {
  const tree = await repository.filesOf(commit);
  const label = `Commit ${commit.slice(0, 8)}`;
  const prefix = await repository.prefix();
  const mpr = findMpr(
    [...tree.keys()].filter((path) => mayHaveMoved || path.startsWith(prefix)),
    prefix,
    mprName,
    label,
  );
  const folder = folderPrefixOf(mpr);
  const files = new Map(
    [...tree].filter(([path]) => path.startsWith(folder)).map(([path, id]) => [path.slice(folder.length), id]),
  );
  const wanted = [...files].filter(([path]) => folder + path === mpr || path.endsWith('.mxunit') || isSource(path));
  const objects = await repository.read(wanted.map(([, id]) => id));
  const fileAt = (path: string): Buffer | undefined => objects.get(files.get(path) ?? '');

  const bytes = fileAt(posix.basename(mpr));
  if (!bytes) throw new UserError(`${label} lists ${mpr}, but this clone lacks the file. Fetch it in full first.`);
  const stored = readStoredApp(posix.parse(mpr).name, bytes, fileAt);
  if (stored.units.every(({ fault }) => fault)) {
    throw new UserError(`${label} holds ${mpr} without its model. Commit the folder mprcontents beside it too.`);
  }
  const paths = [...files.keys()];
  stored.protectedModules = paths.flatMap(
    (path) => path.match(/^modules\/([^/]+)\.mx(?:module|solution)$/i)?.[1] ?? [],
  );
  let sources: SourceFile[] | undefined;
  return new OpenApp(stored, () => {
    sources ??= paths.filter(isSource).map((path) => sourceFile(path, fileAt(path)));
    return sources;
  });
}

const folderPrefixOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

/** Over its history an app's file can be renamed and its folder moved. */
function findMpr(paths: string[], folder: string, name: string | undefined, label: string): string {
  const apps = paths.filter((path) => /\.mpr$/i.test(path) && !/(^|\/)(\.|deployment\/)/.test(path));
  const hasName = (path: string): boolean => posix.basename(path).toLowerCase() === name?.toLowerCase();
  const [found, ...others] =
    [
      apps.filter((path) => folderPrefixOf(path) === folder && hasName(path)),
      apps.filter((path) => folderPrefixOf(path) === folder),
      apps.filter((path) => (name ? hasName(path) : path.startsWith(folder))),
    ].find((candidates) => candidates.length > 0) ?? [];
  if (!found) {
    throw new UserError(`${label} holds no Mendix app in ${folder || 'its root'}. Name a revision that has the app.`);
  }
  if (others.length > 0) {
    const names = [found, ...others].slice(0, 10).join(', ');
    throw new UserError(`${label} holds several apps that could be meant: ${names}. Name the .mpr that you mean.`);
  }
  return found;
}

function sourceFile(path: string, bytes: Buffer | undefined): SourceFile {
  return bytes ? sourceFileOf(path, bytes) : { path, fault: 'this clone lacks it' };
}
