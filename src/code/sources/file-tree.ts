import { type Dirent, lstatSync, readdirSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { codeOf, messageOf } from '../../platform/errors.ts';
import { yieldToEventLoop } from '../../platform/event-loop.ts';
import { log } from '../../platform/log.ts';
import { IGNORE_FILE } from './ignore-rules.ts';
import { isAppFile, PathFilter, type SkipReason } from './path-filter.ts';
import { folderOf, nameOf } from './paths.ts';
import { type CodeSettings, SETTINGS_FILES } from './settings.ts';

/** The files of a workspace that are worth opening, and what was left out. Links are never followed. */
export class FileTree {
  readonly files = new Set<string>();
  /** Files, and folders that were not entered. */
  readonly skipped = new Map<string, SkipReason>();
  readonly #root: string;
  readonly #filters = new Map<string, PathFilter>();

  private constructor(root: string) {
    this.#root = root;
  }

  /** `onFolder` is called before a folder is listed, so that a watcher misses nothing in between. */
  static async walk(root: string, settings: CodeSettings, onFolder: (folder: string) => void): Promise<FileTree> {
    const tree = new FileTree(root);
    const queue = [{ folder: '', outer: await PathFilter.around(root, settings) }];
    for (const { folder, outer } of queue) {
      await yieldToEventLoop();
      onFolder(folder);
      const entries = tree.#list(folder);
      const names = entries.map(({ name }) => name);
      if (folder !== '' && names.some((name) => name === 'pyvenv.cfg' || name === 'CACHEDIR.TAG')) {
        tree.skipped.set(folder, 'generated');
        continue;
      }
      const filter = await outer.enter(folder, names);
      if (!filter) {
        tree.skipped.set(folder, 'other checkout');
        continue;
      }
      tree.#filters.set(folder, filter);
      for (const entry of entries) {
        const path = folder === '' ? entry.name : `${folder}/${entry.name}`;
        // Windows lists every reparse point as a link, and so all that OneDrive keeps.
        const found = (entry.isSymbolicLink() && statOf(join(root, path))) || entry;
        if (tree.#admit(path, found, filter) && found.isDirectory()) queue.push({ folder: path, outer: filter });
      }
    }
    return tree;
  }

  /** Whether a change at this path may matter: it does not inside a folder that was left out. */
  covers(path: string): boolean {
    return this.#filters.has(folderOf(path));
  }

  hasFolder(path: string): boolean {
    return this.#filters.has(path);
  }

  /** Looks at one changed path again. False means that only a new walk can tell what follows from it. */
  revisit(path: string): boolean {
    const filter = this.#filters.get(folderOf(path));
    if (!filter) return true;
    if (
      this.hasFolder(path) ||
      nameOf(path) === IGNORE_FILE ||
      (nameOf(path) === '.git' && !this.skipped.has(path)) ||
      SETTINGS_FILES.includes(path)
    )
      return false;
    const wasKnown = this.files.delete(path);
    this.skipped.delete(path);
    const stats = statOf(join(this.#root, path));
    const isAdmitted = stats !== undefined && this.#admit(path, stats, filter);
    if (isAdmitted && stats.isDirectory()) return false;
    // Where names ignore case, the old name of a renamed file still leads to it.
    if (isAdmitted && !wasKnown && process.platform !== 'linux' && this.#hasNamesake(path)) return false;
    return !isAppFile(path) || wasKnown === isAdmitted;
  }

  #hasNamesake(path: string): boolean {
    const lower = path.toLowerCase();
    return [...this.files].some((other) => other !== path && other.toLowerCase() === lower);
  }

  #admit(path: string, entry: Dirent | Stats, filter: PathFilter): boolean {
    const special = entry.isSymbolicLink() ? 'link' : 'other type';
    const reason = entry.isDirectory() ? filter.whyNotFolder(path) : entry.isFile() ? filter.whyNotFile(path) : special;
    if (reason) this.skipped.set(path, reason);
    else if (entry.isFile()) this.files.add(path);
    return !reason;
  }

  #list(folder: string): Dirent[] {
    try {
      return readdirSync(join(this.#root, folder), { withFileTypes: true });
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return [];
      log('warn', `A folder is not indexed: ${messageOf(error)}`);
      this.skipped.set(folder, 'unreadable');
      return [];
    }
  }
}

export function statOf(file: string): Stats | undefined {
  try {
    return lstatSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
