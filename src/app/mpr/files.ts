import { closeSync, fstatSync, openSync, readdirSync, readSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';

/** A folder that is absent or cannot be listed has no entries. Links are not folders, so no walk leaves by one. */
export function entriesOf(folder: string): { name: string; path: string; isFolder: boolean; isLink: boolean }[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).map((entry) => ({
      name: entry.name,
      path: join(folder, entry.name),
      isFolder: entry.isDirectory(),
      isLink: entry.isSymbolicLink(),
    }));
  } catch {
    return [];
  }
}

export const ABSENT = 'absent';

/** Changes when the file does. */
export function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? stampFrom(stats) : ABSENT;
  } catch {
    return 'unreachable';
  }
}

/** A file's bytes with the stamp that it had before they were read, so that a save meanwhile shows next time. */
export function readStamped(path: string): { bytes: Buffer; stamp: string } {
  const file = openSync(path, 'r');
  try {
    const stats = fstatSync(file);
    const bytes = allocate(stats.size);
    let filled = 0;
    for (let count = -1; count !== 0 && filled < bytes.length; filled += count) {
      count = readSync(file, bytes, filled, bytes.length - filled, filled);
    }
    return { bytes: filled < bytes.length ? bytes.subarray(0, filled) : bytes, stamp: stampFrom(stats) };
  } finally {
    closeSync(file);
  }
}

const SLAB_BYTES = 4 * 1024 * 1024;
let slab = Buffer.alloc(0);

/** Thousands of buffers that each own their memory keep the garbage collector busier than the reading itself. */
function allocate(size: number): Buffer {
  if (size > SLAB_BYTES / 16) return Buffer.allocUnsafe(size);
  if (size > slab.length) slab = Buffer.allocUnsafe(SLAB_BYTES);
  const bytes = slab.subarray(0, size);
  slab = slab.subarray(size);
  return bytes;
}

function stampFrom({ size, mtimeMs, ctimeMs }: Stats): string {
  return `${size} ${mtimeMs} ${ctimeMs}`;
}
