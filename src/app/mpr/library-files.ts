// The widget packages and jars beside an .mpr. Paths are from the app's folder, with `/`.

import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, messageOf } from '../../platform/errors.ts';
import { decodeText } from '../../platform/text.ts';
import { entriesOf } from './files.ts';
import { isLfsPointer } from './unit.ts';
import { unzipWithin, ZipTooLarge } from './zip.ts';

const LIBRARY_FOLDER = /^(widgets|userlib|vendorlib)$/i;
const MAX_FILE_MB = 200;
/** How much of one archive is unpacked. Descriptors are parsed, which takes many times their size in memory. */
export const MAX_DESCRIPTORS_MB = 5;
export const MAX_SCRIPTS_MB = 100;
const MB = 1024 * 1024;

/** What was read from a file, or why it could not be. */
export type Read<Value> = { value: Value; fault?: never } | { fault: string; value?: never };

/** Links are left out, so that nothing outside the app is read. So are the `._` files that macOS adds. */
export function libraryPaths(folder: string): string[] {
  return entriesOf(folder)
    .filter(({ name, isFolder }) => isFolder && LIBRARY_FOLDER.test(name))
    .flatMap((parent) =>
      entriesOf(parent.path)
        .filter(({ name, isFolder, isLink }) => !isFolder && !isLink && !name.startsWith('._'))
        .map(({ name }) => `${parent.name}/${name}`),
    )
    .sort();
}

export function readLibrary(folder: string, path: string): Read<Buffer> {
  try {
    const file = join(folder, path);
    const stats = statSync(file);
    if (!stats.isFile()) return { fault: 'it is not a regular file' };
    if (stats.size > MAX_FILE_MB * MB) return { fault: `it is larger than ${MAX_FILE_MB} MB` };
    const bytes = readFileSync(file);
    return isLfsPointer(bytes) ? { fault: 'it is a Git LFS pointer: run git lfs pull' } : { value: bytes };
  } catch (error) {
    return { fault: `it cannot be read (${codeOf(error) ?? messageOf(error)})` };
  }
}

export interface Archive {
  /** The paths of all its entries. */
  paths: string[];
  /** The text of the wanted ones, by path. */
  texts: Map<string, string>;
}

export function readArchive(folder: string, path: string, wanted: RegExp, maxMb: number): Read<Archive> {
  const { value: bytes, fault } = readLibrary(folder, path);
  if (!bytes) return { fault };
  try {
    const { paths, files } = unzipWithin(bytes, (name) => wanted.test(name), maxMb);
    return { value: { paths, texts: new Map([...files].map(([name, entry]) => [name, decodeText(entry)])) } };
  } catch (error) {
    return {
      fault: error instanceof ZipTooLarge ? error.message : `it cannot be read as a zip file (${messageOf(error)})`,
    };
  }
}
