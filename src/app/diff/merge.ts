// Whether an app is in the middle of a merge. An ordinary call costs a few file checks and one query, and no git process.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { codeOf, UserError } from '../../platform/errors.ts';
import { readConflictedUnits } from '../mpr/database.ts';
import { Repository } from './repository.ts';

/** The files by which git remembers each operation. A rebase comes first, since it works by the others. */
const MARKERS = {
  rebase: ['rebase-merge', 'rebase-apply'],
  merge: ['MERGE_HEAD'],
  'cherry-pick': ['CHERRY_PICK_HEAD'],
  revert: ['REVERT_HEAD'],
  'squash merge': ['SQUASH_MSG'],
};

export type MergeKind = keyof typeof MARKERS;

export interface OpenMerge {
  kind: MergeKind;
  /** False once the model has no conflict left, and the merge only waits for its commit. */
  conflicted: boolean;
  /** The model's files that git has not merged, from the app's folder. */
  unmergedFiles: string[];
  /** The ids of the units that Studio Pro or `mx merge` marked in the .mpr. */
  markedUnits: string[];
}

export async function openMergeOf(file: string): Promise<OpenMerge | undefined> {
  if (!/\.mpr$/i.test(file)) return undefined;
  const markedUnits = await unlessRefused(() => readConflictedUnits(file));
  const kind = await unlessRefused(() => operationIn(dirname(file)));
  const unmerged = kind ? await unlessRefused(() => new Repository(dirname(file)).unmergedFiles()) : [];
  const unmergedFiles = (unmerged ?? []).filter((path) => path === basename(file) || path.startsWith('mprcontents/'));
  // If git cannot say what is left, the model is not known to be whole.
  const conflicted = !unmerged || unmergedFiles.length > 0 || Boolean(markedUnits?.length);
  if (!conflicted && kind !== 'merge') return undefined;
  return { kind: kind ?? 'merge', conflicted, unmergedFiles, markedUnits: markedUnits ?? [] };
}

/** A locked or damaged .mpr is for the operation itself to report, and a machine may have no git. */
async function unlessRefused<Result>(read: () => Result | Promise<Result>): Promise<Result | undefined> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof UserError || codeOf(error)) return undefined;
    throw error;
  }
}

function operationIn(folder: string): MergeKind | undefined {
  const gitFolder = gitFolderOf(folder);
  if (!gitFolder) return undefined;
  const kinds = Object.keys(MARKERS) as MergeKind[];
  return kinds.find((kind) => MARKERS[kind].some((name) => existsSync(join(gitFolder, name))));
}

/** In a linked work tree or a submodule, `.git` is a file that names the folder. */
function gitFolderOf(folder: string): string | undefined {
  const path = join(folder, '.git');
  if (!existsSync(path)) return dirname(folder) === folder ? undefined : gitFolderOf(dirname(folder));
  if (!statSync(path).isFile()) return path;
  return resolve(folder, readFileSync(path, 'utf8').replace('gitdir:', '').trim());
}
