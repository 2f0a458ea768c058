// Writes generated files into a folder that may hold a user's own. A manifest of hashes there tells the two apart.
import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import * as z from 'zod';
import { codeOf, UserError } from '../../platform/errors.ts';
import { countOf, decodeText } from '../../platform/text.ts';

export interface OutputFile {
  /** From the folder, with `/`. */
  path: string;
  text: string;
}

export interface Written {
  files: number;
  bytes: number;
  /** How many were new or different. */
  changed: number;
  /** Files of an earlier run that are no longer part of the handbook. */
  removed: number;
  /** Those that were left, because someone has edited them. */
  kept: string[];
}

/** A path that stays inside the folder. */
const isSafe = (path: string): boolean => path.split('/').every((part) => /^\w[\w.-]*$/.test(part));

/** A file has two hashes while a run is replacing it. */
const manifestSchema = z.object({ files: z.array(z.tuple([z.string().refine(isSafe), z.string()])) });
type Manifest = z.infer<typeof manifestSchema>['files'];

const MOST_NAMED = 5;

/** Writes nothing if any file is in the way. Each `manifestName` stands for one set of files. */
export function writeFiles(folder: string, files: OutputFile[], manifestName: string): Written {
  const paths = new Set(files.map(({ path }) => path.toLowerCase()));
  if (paths.size < files.length || !files.every(({ path }) => isSafe(path))) {
    throw new Error('The handbook has file names that are not safe on every disk.');
  }
  try {
    return replaceFiles(folder, files, manifestName);
  } catch (error) {
    const code = codeOf(error);
    if (!code) throw error;
    throw new UserError(`The handbook cannot be written in ${folder} (${code}). Name a folder that you may write.`, {
      cause: error,
    });
  }
}

function replaceFiles(folder: string, files: OutputFile[], manifestName: string): Written {
  const hashAt = hashReader(folder);
  const earlier = readManifest(folder, manifestName);
  const later: Manifest = files.map(({ path, text }) => [path, hashOf(text)]);
  // In small letters, since on Windows a file that was renamed by case is still the same file.
  const known = new Set([...earlier, ...later].map(([path, hash]) => `${path.toLowerCase()} ${hash}`));
  const isOurs = (path: string): boolean => known.has(`${path.toLowerCase()} ${hashAt(path)}`);
  const isForeign = (path: string): boolean => hashAt(path) !== undefined && !isOurs(path);
  const inTheWay = files.map(({ path }) => path).filter(isForeign);
  if (inTheWay.length > 0) {
    const named = inTheWay.slice(0, MOST_NAMED).join(', ') + (inTheWay.length > MOST_NAMED ? ' and more' : '');
    throw new UserError(
      `Nothing was written: ${folder} has ${countOf(inTheWay.length, 'file')} in the handbook's way that it did not write, or that someone has edited (${named}). Choose another folder, or move what is in the way.`,
    );
  }
  const wanted = new Set(files.map(({ path }) => path));
  const outdated = [...new Set(earlier.map(([path]) => path))].filter((path) => !wanted.has(path));
  const [removed, kept] = [outdated.filter(isOurs), outdated.filter(isForeign)];
  const gone = new Set(removed.map((path) => path.toLowerCase()));
  const changed = files.filter(({ path }, index) => hashAt(path) !== later[index]?.[1] || gone.has(path.toLowerCase()));

  // Both states are noted first, so that a run which is cut short leaves no file that looks like someone else's.
  mkdirSync(folder, { recursive: true });
  writeManifest(join(folder, manifestName), [...earlier, ...later]);
  for (const path of removed) remove(folder, path);
  for (const parent of new Set(changed.map(({ path }) => dirname(join(folder, path)))))
    mkdirSync(parent, { recursive: true });
  for (const { path, text } of changed) writeFileSync(join(folder, path), text);
  writeManifest(join(folder, manifestName), later);
  const bytes = files.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
  return { files: files.length, bytes, changed: changed.length, removed: removed.length, kept };
}

/** Blind to line ends, which git changes on Windows. */
function hashOf(text: string): string {
  return createHash('sha256').update(text.replace(/\r\n?/g, '\n')).digest('hex').slice(0, 16);
}

const NOT_A_FILE = '';

/** Gives the hash of a file, undefined if its place is free, and `NOT_A_FILE` for a folder, a link or what is behind a link. */
function hashReader(folder: string): (path: string) => string | undefined {
  const found = new Map<string, string | undefined>();
  const read = (path: string): string | undefined => {
    const parts = path.split('/');
    let at = folder;
    for (const [index, part] of parts.entries()) {
      at = join(at, part);
      const stats = lstatSync(at, { throwIfNoEntry: false });
      if (!stats) return undefined;
      if (!(index < parts.length - 1 ? stats.isDirectory() : stats.isFile())) return NOT_A_FILE;
    }
    return hashOf(decodeText(readFileSync(at)));
  };
  return (path: string): string | undefined => {
    if (!found.has(path)) found.set(path, read(path));
    return found.get(path);
  };
}

function readManifest(folder: string, name: string): Manifest {
  const path = join(folder, name);
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return [];
  try {
    return manifestSchema.parse(JSON.parse(stats.isFile() ? decodeText(readFileSync(path)) : '')).files;
  } catch (cause) {
    throw new UserError(
      `Nothing was written: ${path} is not the handbook's list of its files. Restore it, or choose another folder.`,
      { cause },
    );
  }
}

/** A line for each file, so that a commit of the handbook shows which ones changed. */
function writeManifest(path: string, files: Manifest): void {
  writeFileSync(path, `{"files":[\n${files.map((file) => JSON.stringify(file)).join(',\n')}\n]}\n`);
}

/** With the folders that this leaves empty. */
function remove(folder: string, path: string): void {
  rmSync(join(folder, path), { force: true });
  for (let parent = posix.dirname(path); parent !== '.'; parent = posix.dirname(parent)) {
    if (readdirSync(join(folder, parent)).length > 0) return;
    rmdirSync(join(folder, parent));
  }
}
