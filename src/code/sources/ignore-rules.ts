import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { decodeText } from '../../platform/text.ts';
import { applicableRules } from './globs.ts';

export const IGNORE_FILE = '.gitignore';

interface IgnoreFile {
  /** The length of the path from the repository's root to the file's folder, with the slash. */
  prefix: number;
  rules: Ignore;
}

/** The rules of git's ignore files in one folder of a workspace. Paths are relative to the workspace, with `/`. */
export class IgnoreRules {
  readonly #repository: string;
  /** The path from the repository's root to the workspace, with the slash. */
  readonly #workspace: string;
  /** The innermost first. */
  readonly #files: IgnoreFile[];

  private constructor(repository: string, workspace: string, files: IgnoreFile[]) {
    this.#repository = repository;
    this.#workspace = workspace;
    this.#files = files;
  }

  /** The rules that hold before the workspace's own folder is entered. */
  static around(root: string, globalFile: string | undefined): IgnoreRules {
    const repository = repositoryOf(root);
    let files = [excludeFileOf(repository), globalFile ?? []].flat().flatMap((file) => readIgnoreFile(file, 0));
    let folder = '';
    let isIgnored = false;
    for (const name of stepsBetween(repository, root)) {
      files = [...readIgnoreFile(join(repository, folder, IGNORE_FILE), folder.length), ...files];
      folder += `${name}/`;
      isIgnored ||= ignores(files, folder);
      files = files.map((file) => reinclude(file, folder));
    }
    // A workspace is searched even if its repository ignores it, so a rule such as `*` then does not count.
    if (isIgnored) files = files.filter((file) => !ignores([file], `${folder}any name`));
    return new IgnoreRules(repository, folder, files);
  }

  enter(folder: string, names: string[]): IgnoreRules {
    const path = folder === '' ? this.#workspace : `${this.#workspace}${folder}/`;
    const own = names.includes(IGNORE_FILE)
      ? readIgnoreFile(join(this.#repository, path, IGNORE_FILE), path.length)
      : [];
    const outer = this.#files.map((file) => reinclude(file, path));
    return new IgnoreRules(this.#repository, this.#workspace, [...own, ...outer]);
  }

  /** A folder's path ends in a slash. */
  ignores(path: string): boolean {
    return ignores(this.#files, this.#workspace + path);
  }
}

/** The ignore files that count for a workspace without being among its files, whether they exist or not. */
export function outerIgnoreFiles(root: string): string[] {
  const repository = repositoryOf(root);
  const steps = stepsBetween(repository, root);
  const above = steps.map((_, depth) => join(repository, ...steps.slice(0, depth), IGNORE_FILE));
  return [excludeFileOf(repository), ...above];
}

/** The root of the repository that holds a folder. Outside any, the folder itself. */
export function repositoryOf(root: string): string {
  for (let folder = root; ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder;
    if (dirname(folder) === folder) return root;
  }
}

function stepsBetween(repository: string, root: string): string[] {
  return repository === root ? [] : relative(repository, root).split(sep);
}

/** In a worktree or a submodule, `.git` is a file that names git's folder. */
export function gitFolderOf(repository: string): string {
  const path = join(repository, '.git');
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
  return isFile ? resolve(repository, textOf(path).replace('gitdir:', '').trim()) : path;
}

/** A worktree's git folder names the one that all worktrees share. */
function excludeFileOf(repository: string): string {
  const folder = gitFolderOf(repository);
  return resolve(folder, textOf(join(folder, 'commondir')).trim(), 'info', 'exclude');
}

/** As in git, the innermost file that has a rule for the path decides. */
function ignores(files: IgnoreFile[], path: string): boolean {
  for (const { prefix, rules } of files) {
    const { ignored, unignored } = rules.test(path.slice(prefix));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** A folder is entered although this file ignores it: that rule then says nothing of what is in the folder. */
function reinclude(file: IgnoreFile, folder: string): IgnoreFile {
  const path = folder.slice(file.prefix);
  if (path === '' || !file.rules.ignores(path)) return file;
  const rules = noRules()
    .add(file.rules)
    .add(`!/${path.replace(/[\\*?[\]]/g, '\\$&')}`);
  return { ...file, rules };
}

const noRules = (): Ignore => ignore({ ignorecase: process.platform !== 'linux', allowRelativePaths: true });

function readIgnoreFile(path: string, prefix: number): IgnoreFile[] {
  const text = textOf(path);
  return text === '' ? [] : [{ prefix, rules: noRules().add(applicableRules(text, path)) }];
}

export function textOf(path: string): string {
  try {
    return decodeText(readFileSync(path));
  } catch {
    return '';
  }
}
