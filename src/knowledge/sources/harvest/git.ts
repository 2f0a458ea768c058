import { mkdir, mkdtemp, readdir, realpath, rm, stat } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { runGit } from '../../../platform/git.ts';
import { isLoopback, refuseWhenOffline, withoutCredentials } from '../../../platform/network.ts';
import { proxyFor } from '../../../platform/proxy.ts';
import type { Settings } from '../../../platform/settings.ts';
import { readFolder } from './folder.ts';
import type { Origin, ReadOutcome, ReadRequest } from './reader.ts';

/** The branch that docs.mendix.com is built from. Its default branch holds notes of releases that are not out yet. */
const PUBLISHED_BRANCH = 'production';
const CONFIGURATION = [
  'core.longpaths=true',
  'core.symlinks=false',
  'core.autocrlf=false',
  'http.lowSpeedLimit=100',
  'http.lowSpeedTime=60',
];
const ADVICE = "Check the address, your access to it and git's proxy settings.";
const PROBE_TIMEOUT_MS = 30_000;
const CLONE_TIMEOUT_MS = 30 * 60_000;

/** `address` may end in `#branch`. */
export function gitOrigin(address: string, settings: Settings): Origin {
  const [url = '', branch] = address.replace(/^git\+/, '').split('#');
  const name = withoutCredentials(url);
  const key = name.replace(/(?<!\/)\/+$/, '').replace(/\.git$/, '');
  async function* read(request: ReadRequest): AsyncIterable<ReadOutcome> {
    const host = url.match(/^\w+:\/\/(?:[^/]*@)?(\[.*?\]|[^/:]+)/)?.[1] ?? url.match(/^[\w.-]+@([^:]+):/)?.[1];
    if (host) refuseWhenOffline(host, settings.offline);
    request.report('Cloning the repository', 0);
    const checkout = await newCheckoutFolder(settings);
    try {
      await clone(url, branch, checkout);
      const base = key.replace(/^([\w.-]+@[^:]+):/, 'ssh://$1/');
      const addressOf = (path: string): string =>
        `${base}/blob/${branch ?? 'HEAD'}/${relative(checkout, path).split(sep).map(encodeURIComponent).join('/')}`;
      yield* readFolder(checkout, addressOf, request);
    } finally {
      await remove(checkout);
    }
  }
  return { key: branch ? `${key}#${branch}` : key, name, read };
}

/** Shallow, blobless and sparse: the Markdown is a fiftieth of the official repository. */
async function clone(url: string, asked: string | undefined, checkout: string): Promise<void> {
  const git = async (args: string[], timeoutMs: number): Promise<string> => {
    const call = { folder: checkout, timeoutMs, advice: ADVICE, configuration: CONFIGURATION, env: proxyForGit(url) };
    return (await runGit(args, call)).toString();
  };
  const heads = await git(['ls-remote', '--heads', '--', url, PUBLISHED_BRANCH], PROBE_TIMEOUT_MS);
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
    ['sparse-checkout', 'set', '--no-cone', '*.[mM][dD]', '*.markdown', '*.mdx', '/hugo.*', '/config.*', '/config/'],
    ['checkout', '--quiet'],
  ]) {
    await git(step, CLONE_TIMEOUT_MS);
  }
}

/** Makes git take the same way as other requests: it reads the same variables, but not Windows's settings. Its own `http.proxy` wins. */
function proxyForGit(url: string): Record<string, string> {
  if (!/^https?:/.test(url) || !URL.canParse(url)) return {};
  const target = new URL(url);
  if (isLoopback(target.hostname)) return { no_proxy: '*' };
  const proxy = proxyFor(target);
  return proxy ? { http_proxy: proxy.address, https_proxy: proxy.address } : {};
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
