import { foldersAbove, inFolder } from '../../sources/paths.ts';
import type { FileFacts } from '../parsing/file-facts.ts';

/** The files of a workspace, by path. */
export interface Sources {
  files: ReadonlyMap<string, FileFacts>;
  /** Files and folders that discovery left out. */
  skipped: ReadonlySet<string>;
}

export interface Target {
  to: string;
  isDeferred: boolean;
}

/** An import of another project's package, or of what discovery left out, is in neither list. */
export interface Resolved {
  targets: Target[];
  unresolved: string[];
}

export interface Resolver {
  resolve(file: FileFacts): Resolved;
}

/** Of several files or folders with one name, the one that shares most of its path with the importer. */
export function nearestTo(importer: string, candidates: string[]): string | undefined {
  if (candidates.length <= 1) return candidates[0];
  for (const folder of foldersAbove(importer)) {
    const near = candidates.find((each) => `${each}/`.startsWith(inFolder(folder, '')));
    if (near !== undefined) return near;
  }
  return undefined;
}
