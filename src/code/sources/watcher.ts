import { type FSWatcher, watch } from 'node:fs';
import { join } from 'node:path';
import { codeOf, messageOf } from '../../platform/errors.ts';
import { log } from '../../platform/log.ts';

/** `path` is undefined when events were lost. `isEdit` is false when something came, went or was renamed. */
export type ChangeListener = (path: string | undefined, isEdit: boolean) => void;

/** These systems watch a whole tree with one handle. Elsewhere Node would walk it, ignored folders and all. */
const WATCHES_TREES = process.platform === 'win32' || process.platform === 'darwin';

/** Reports changes in the folders that the index's own walk enters, so that the two share one ignore rule. */
export class Watcher {
  /** Once it has failed it stays off, and searches check for changes themselves. */
  hasFailed = false;
  readonly #root: string;
  readonly #listener: ChangeListener;
  #handles: FSWatcher[] = [];

  constructor(root: string, listener: ChangeListener) {
    this.#root = root;
    this.#listener = listener;
  }

  get isWatching(): boolean {
    return this.#handles.length > 0;
  }

  /** Watches the folders that `walk` names, in place of those of the last walk, which may since have been replaced. */
  async rewatchDuringWalk<Result>(walk: (onFolder: (folder: string) => void) => Promise<Result>): Promise<Result> {
    const old = this.#handles;
    this.#handles = [];
    try {
      return await walk((folder) => this.#add(folder));
    } finally {
      for (const handle of old) handle.close();
    }
  }

  close(): void {
    for (const handle of this.#handles.splice(0)) handle.close();
  }

  #add(folder: string): void {
    if (this.hasFailed || (WATCHES_TREES && folder !== '')) return;
    const prefix = folder === '' ? '' : `${folder}/`;
    try {
      const handle = watch(join(this.#root, folder), { recursive: WATCHES_TREES, persistent: false }, (event, name) => {
        const path = process.platform === 'win32' ? name?.replaceAll('\\', '/') : name;
        this.#listener(path ? prefix + path : undefined, event === 'change');
      });
      this.#handles.push(handle.on('error', (error) => this.#fail(error)));
    } catch (error) {
      // The walk cannot list such a folder either.
      if (folder === '' || !/^(ENOENT|EACCES)$/.test(codeOf(error) ?? '')) this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    if (!this.hasFailed)
      log('warn', `${this.#root} cannot be watched (${messageOf(error)}), so each search checks for changes itself.`);
    this.hasFailed = true;
    this.close();
  }
}
