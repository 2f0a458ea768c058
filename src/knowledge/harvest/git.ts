import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, readdir, realpath, rm, stat } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { codeOf, UserError } from '../../platform/errors.ts';
import { refuseWhenOffline, withoutCredentials } from '../../platform/network.ts';
import type { Settings } from '../../platform/settings.ts';
import { brief } from '../../platform/text.ts';
import { readFolder } from './folder.ts';
import type { Origin, Reading, ReadRequest } from './reader.ts';

/** The branch that docs.mendix.com is built from. Its default branch holds notes of releases that are not out yet. */
const PUBLISHED_BRANCH = 'production';
const CONFIGURATION = [
  'core.longpaths=true',
  'core.symlinks=false',
  'core.autocrlf=false',
  'http.lowSpeedLimit=100',
  'http.lowSpeedTime=60',
];
const PROBE_TIMEOUT_MS = 30_000;
const CLONE_TIMEOUT_MS = 30 * 60_000;

/** `address` may end in `#branch`. */
export function gitOrigin(address: string, settings: Settings): Origin {
  const [url = '', branch] = address.replace(/^git\+/, '').split('#');
  const name = withoutCredentials(url);
  const key = name.replace(/(\.git)?\/*$/, '');
  async function* read(request: ReadRequest): AsyncIterable<Reading> {
    const host = url.match(/^\w+:\/\/(?:[^/]*@)?(\[.*?\]|[^/:]+)/)?.[1] ?? url.match(/^[\w.-]+@([^:]+):/)?.[1];
    if (host) refuseWhenOffline(host, settings.offline);
    request.report('Cloning the repository', 0);
    const checkout = await newCheckoutFolder(settings);
    try {
      await clone(url, branch, checkout);
      const base = key.replace(/^([\w.-]+@[^:]+):/, 'ssh://$1/');
      const addressOf = (path: string): string =>
        `${base}/blob/HEAD/${relative(checkout, path).split(sep).map(encodeURIComponent).join('/')}`;
      yield* readFolder(checkout, addressOf, request);
    } finally {
      await remove(checkout);
    }
  }
  return { key, name, read };
}

/** Shallow, blobless and sparse: the Markdown is a fiftieth of the official repository. */
async function clone(url: string, asked: string | undefined, checkout: string): Promise<void> {
  const heads = await git(['ls-remote', '--heads', '--', url, PUBLISHED_BRANCH], checkout, PROBE_TIMEOUT_MS);
  const branch =
    asked || (heads.split(/\s+/).includes(`refs/heads/${PUBLISHED_BRANCH}`) ? PUBLISHED_BRANCH : undefined);
  const options = [
    '--depth=1',
    '--filter=blob:none',
    '--no-checkout',
    '--no-tags',
    ...(branch ? [`--branch=${branch}`] : []),
  ];
  for (const step of [
    ['clone', '--quiet', ...options, '--', url, '.'],
    ['sparse-checkout', 'set', '--no-cone', '*.[mM][dD]', '*.markdown'],
    ['checkout', '--quiet'],
  ]) {
    await git(step, checkout, CLONE_TIMEOUT_MS);
  }
}

function git(args: string[], cwd: string, timeout: number): Promise<string> {
  // Inherited from a git hook, these would point the commands at the user's own repository.
  const inherited = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  const env = {
    ...process.env,
    ...inherited,
    GIT_TERMINAL_PROMPT: '0',
    GCM_INTERACTIVE: 'never',
    GIT_LFS_SKIP_SMUDGE: '1',
  };
  const configured = [...CONFIGURATION.flatMap((setting) => ['-c', setting]), ...args];
  return new Promise((resolve, reject) => {
    const stop = (): boolean => child.kill();
    const child = execFile('git', configured, { cwd, env, timeout, windowsHide: true }, (error, stdout, stderr) => {
      process.off('exit', stop);
      if (!error) return resolve(stdout);
      if (codeOf(error) === 'ENOENT')
        return reject(
          new UserError('git is not installed or not on the PATH. Install it, or harvest a site or a folder.'),
        );
      const cause = error.killed ? 'it did not answer in time' : brief(withoutCredentials(stderr), 400);
      reject(
        new UserError(
          `git ${args[0]} failed: ${cause}. Check the address, your access to it and git's proxy settings.`,
        ),
      );
    });
    child.stdin?.end();
    process.once('exit', stop);
  });
}

/** Also clears away what a killed harvest has left. */
async function newCheckoutFolder({ home }: Settings): Promise<string> {
  const parent = join(home, 'cache', 'checkouts');
  await mkdir(parent, { recursive: true });
  for (const name of await readdir(parent)) {
    const stats = await stat(join(parent, name)).catch(() => undefined);
    if (stats && Date.now() - stats.mtimeMs > 2 * CLONE_TIMEOUT_MS) await remove(join(parent, name));
  }
  return realpath(await mkdtemp(parent + sep));
}

async function remove(folder: string): Promise<void> {
  // A virus scanner may still hold a file; the next harvest tries again.
  await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
}
