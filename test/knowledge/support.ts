import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { LocalEmbedder } from '../../src/embedding/local-embedder.ts';
import { KnowledgeBase } from '../../src/knowledge/knowledge-base.ts';
import { SqliteStore } from '../../src/knowledge/store/sqlite-store.ts';
import { readSettings } from '../../src/platform/settings.ts';
import { tempFolder } from '../support/folders.ts';
import { unpacked } from '../support/shared-data.ts';

export const DOCS = 'content/en/docs';
export const realDocs = () => join(unpacked('docs', 'mendix-docs.tar.xz'), 'mendix-docs');

/** A Hugo tree with some folders of the real documentation. */
export function realPages(...folders: string[]) {
  const tree = tempFolder();
  const fronts = folders.map((folder) => `${DOCS}/${folder.split('/')[0]}/_index.md`);
  for (const path of ['static', `${DOCS}/_index.md`, ...fronts, ...folders.map((folder) => `${DOCS}/${folder}`)]) {
    cpSync(join(realDocs(), path), join(tree, path), { recursive: true });
  }
  return tree;
}

/** One file of a Hugo tree, for `tempFolder`. */
export function page(url: string, title: string, body: string, more = '') {
  return { [`${DOCS}${url}_index.md`]: `---\ntitle: "${title}"\nurl: ${url}\n${more}\n---\n\n${body}\n` };
}

const opened: { close(): Promise<void> }[] = [];
afterAll(async () => {
  for (const part of opened) await part.close();
});

/** A knowledge base in this process, on a new home folder, offline and without a model unless told otherwise. */
export function newKnowledge(variables: Record<string, string> = {}) {
  const env = { MXPERT_HOME: tempFolder(), MXPERT_OFFLINE: '1', ...variables };
  const settings = readSettings(env);
  const store = new SqliteStore(join(env.MXPERT_HOME, 'knowledge.db'));
  const embedder = settings.embeddings === 'none' ? undefined : new LocalEmbedder(settings, { inBackground: false });
  const base = new KnowledgeBase({ settings, store, embedder, serving: false });
  opened.push(base);
  return {
    env,
    settings,
    base,
    store,
    harvest: (from: string, options = {}) =>
      base.harvest({ from, sources: [], dryRun: false, prune: false, ...options }).done,
    ask: (text: string, options = {}) =>
      base.ask({ text, limit: 5, detail: 'basic', mode: 'hybrid', origin: 'docs', ...options }),
    pages: async () => store.pages((await store.pageHeads()).map(({ url }) => url)),
  };
}

export function git(folder: string, ...args: string[]) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  return execFileSync('git', [...identity, ...args], { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
}

export function commitAll(folder: string, branch: string) {
  git(folder, 'init');
  git(folder, 'config', 'uploadpack.allowFilter', 'true');
  git(folder, 'checkout', '-B', branch);
  git(folder, 'add', '--all');
  git(folder, 'commit', '-m', 'Change the pages');
}

export const pathsOf = (items: { url: string }[]) => items.map(({ url }) => new URL(url).pathname);
