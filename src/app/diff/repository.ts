import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { UserError } from '../../platform/errors.ts';
import { runGit } from '../../platform/git.ts';
import { maskText } from '../../platform/secrets/index.ts';
import { isLfsPointer } from '../mpr/unit.ts';

const TIMEOUT_MS = 5 * 60_000;

export interface Commit {
  id: string;
  /** Absent for the first commit, and for the oldest of a shallow clone. */
  parent?: string;
  date: string;
  /** Masked. */
  subject: string;
}

/** The history of the repository that holds a folder. It only reads, and only what is on this machine. */
export class Repository {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** The folder's path from the repository's root: empty, or ending in `/`. */
  async prefix(): Promise<string> {
    return this.#line(['rev-parse', '--show-prefix']);
  }

  /** The id of the commit that a revision names, if any. The revision goes in as input, so it can be no option. */
  async commitOf(revision: string): Promise<string | undefined> {
    if (/\p{Cc}/u.test(revision)) return undefined;
    const lookUp = async (name: string): Promise<string | undefined> =>
      (await this.#line(['cat-file', '--batch-check'], `${name}\n`)).match(/^([\da-f]{40,}) (commit|tag) \d+$/)?.[1];
    const object = await lookUp(revision);
    return object && lookUp(`${object}^{commit}`);
  }

  /** The latest commits that changed something under the folder. */
  async log(most: number): Promise<Commit[]> {
    const output = await this.#git([
      'rev-list',
      `--max-count=${most}`,
      '--format=%h%x00%p%x00%cI%x00%s',
      'HEAD',
      '--',
      '.',
    ]);
    const lines = output.toString().split('\n');
    return lines
      .filter((line) => line.includes('\0'))
      .map((line) => {
        const [id = '', parents = '', date = '', subject = ''] = line.split('\0');
        return { id, parent: parents.split(' ')[0] || undefined, date, subject: maskText(subject) };
      });
  }

  /** Where the histories of two commits part. Both must come from `commitOf`. */
  async forkOf(commit: string, other: string): Promise<string> {
    return this.#line(['merge-base', commit, other]);
  }

  /** The object id of each file in a commit, by its path from the root. Links are left out. */
  async filesOf(commit: string): Promise<Map<string, string>> {
    const entries = (await this.#git(['ls-tree', '-r', '-z', '--full-tree', commit])).toString().split('\0');
    const files = new Map<string, string>();
    for (const entry of entries) {
      const [, id, path] = entry.match(/^100\d+ blob (\w+)\t(.+)$/s) ?? [];
      if (id && path) files.set(path, id);
    }
    return files;
  }

  /** The files under the folder that a merge has left unmerged, by their paths from the folder. */
  async unmergedFiles(): Promise<string[]> {
    const entries = (await this.#git(['ls-files', '--unmerged', '-z'])).toString().split('\0').filter(Boolean);
    return [...new Set(entries.map((entry) => entry.slice(entry.indexOf('\t') + 1)))];
  }

  /** The bytes of objects by their ids, without those that the repository lacks. */
  async read(ids: string[]): Promise<Map<string, Buffer>> {
    const output = await this.#git(['cat-file', '--batch', '--buffer'], `${[...new Set(ids)].join('\n')}\n`);
    const objects = new Map<string, Buffer>();
    let lfsStore: string | undefined;
    for (let at = 0; at < output.length; ) {
      const lineEnd = output.indexOf('\n', at);
      if (lineEnd < 0) throw new UserError('git broke off its answer. Check the repository with `git fsck`.');
      const [id = '', , size] = output.toString('latin1', at, lineEnd).split(' ');
      at = lineEnd + 1;
      if (size === undefined) continue;
      let bytes = output.subarray(at, at + Number(size));
      at += bytes.length + 1;
      if (isLfsPointer(bytes)) {
        lfsStore ??= resolve(this.#folder, await this.#line(['rev-parse', '--git-common-dir']), 'lfs', 'objects');
        bytes = await fromLfsStore(lfsStore, bytes);
      }
      objects.set(id, bytes);
    }
    return objects;
  }

  async #line(args: string[], input?: string): Promise<string> {
    return (await this.#git(args, input)).toString().replace(/\r?\n$/, '');
  }

  #git(args: string[], input?: string): Promise<Buffer> {
    return runGit(args, {
      folder: this.#folder,
      input,
      timeoutMs: TIMEOUT_MS,
      // A partial clone would otherwise download what it lacks, and write it into the user's repository.
      env: { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' },
      advice: 'A revision needs the app to be in a git repository that holds its files. Or give the path of an app.',
    });
  }
}

/** A file that was never downloaded stays a pointer, which the reader names as such. */
async function fromLfsStore(store: string, pointer: Buffer): Promise<Buffer> {
  const id = pointer.toString('latin1').match(/^oid sha256:([\da-f]{64})$/m)?.[1];
  return id ? readFile(resolve(store, id.slice(0, 2), id.slice(2, 4), id)).catch(() => pointer) : pointer;
}
