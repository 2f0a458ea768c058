import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Repository } from '../../src/app/diff/repository.ts';
import { openRevision } from '../../src/app/diff/revision.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { git } from '../support/git.ts';
import { cli, cliJson, connect } from '../support/product.ts';
import { microflow, shop, writeApp } from './build-app.ts';

const env = { MXPERT_HOME: tempFolder() };
const root = tempFolder();
const app = join(root, 'my äpp');
const flows = (...names: string[]) => shop(names.map((name) => microflow(name, [], ['start end'])));
function commit(folder: string, message: string) {
  git(folder, 'add', '-A');
  git(folder, 'commit', '-m', message);
}
let server: Awaited<ReturnType<typeof connect>>;

beforeAll(async () => {
  git(root, 'init', '-b', 'main');
  writeFiles(root, { 'README.md': '' });
  commit(root, 'no app yet');
  writeApp(join(root, 'old'), flows('A'), { name: 'Shop.mpr' });
  commit(root, 'v1');
  git(root, 'tag', '-a', 'first', '-m', 'first');
  renameSync(join(root, 'old'), app);
  writeApp(app, flows('A', 'B'), { name: 'Shop.mpr', format: 'v2' });
  writeFiles(app, { 'javasource/shop/Job.java': 'Core.microflowCall("Shop.B")' });
  commit(root, 'v2, in another folder');
  writeApp(app, flows('A', 'B', 'C'), { name: 'Shop.mpr', format: 'v2' });
  server = await connect(env, ['--workspace', app]);
});
afterAll(() => server.close());

async function added(args: string[], cwd = app) {
  const { changes } = await cliJson(['diff', ...args], env, cwd);
  return changes.map(({ change, name }: Record<string, string>) => `${change} ${name}`).join();
}

test('revisions, ranges and the working copy are compared without touching a file', async () => {
  const stamps = () =>
    readdirSync(root, { recursive: true }).map((path) => `${path} ${statSync(join(root, String(path))).mtimeMs}`);
  const before = stamps();
  expect(await added(['first', 'HEAD'])).toBe('added Shop.B');
  expect(await added(['HEAD', 'HEAD~1'], root)).toBe('removed Shop.B');
  expect(await added(['first...main'])).toBe('added Shop.B');
  expect(await added(['HEAD'])).toBe('added Shop.C');
  expect(stamps()).toEqual(before);
});

test('two paths need no repository, and a path can face a revision', async () => {
  const folder = tempFolder();
  writeApp(join(folder, 'one'), flows('A'));
  writeApp(join(folder, 'two'), flows('Z'), { format: 'v2' });
  expect(await added(['one', 'two/App.mpr'], folder)).toBe('renamed Shop.Z');
  expect(await added([join(folder, 'one'), 'HEAD'])).toBe('added Shop.B');
  expect(await cli(['diff', 'HEAD'], env, join(folder, 'one'))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('git repository'),
  });
});

test('a revision is data, never an option or a command', async () => {
  const target = join(root, 'written');
  for (const from of [
    `--output=${target}`,
    '--all',
    'HEAD; touch written',
    '$(touch written)',
    'HEAD\nfirst',
    'HEAD:README.md',
    'first..--all',
    '',
  ]) {
    expect(await server.call('diff_project', { from })).toMatchObject({
      isError: true,
      text: expect.stringMatching(/revision|commit|does not exist/),
    });
  }
  expect([target, join(app, 'written')].some(existsSync)).toBe(false);
});

test('a revision without the app, and no change, are said to be so', async () => {
  expect(await server.call('diff_project', { from: 'HEAD~2' })).toMatchObject({
    isError: true,
    text: expect.stringContaining('holds no Mendix app'),
  });
  expect((await server.call('diff_project', { from: 'HEAD', to: 'main' })).text).toContain('No changes in the model');
});

test('a revision comes with its Java', async () => {
  const repository = new Repository(app);
  const head = await openRevision(repository, String(await repository.commitOf('HEAD')));
  expect(head.usages('Shop.B').usages).toMatchObject([{ from: 'javasource/shop/Job.java' }]);
});

test('a model in Git LFS is read from the local store', async () => {
  const folder = tempFolder();
  git(folder, 'init');
  const bytes = readFileSync(writeApp(folder, flows('A')));
  const id = createHash('sha256').update(bytes).digest('hex');
  writeFiles(folder, {
    'App.mpr': `version https://git-lfs.github.com/spec/v1\noid sha256:${id}\nsize ${bytes.length}\n`,
  });
  commit(folder, 'pointer');
  writeApp(folder, flows('A', 'B'));
  expect((await cli(['diff', 'HEAD'], env, folder)).stderr).toContain('Git LFS pointer');
  writeFiles(folder, { [`.git/lfs/objects/${id.slice(0, 2)}/${id.slice(2, 4)}/${id}`]: bytes });
  expect(await added(['HEAD'], folder)).toBe('added Shop.B');
});

test('a long diff comes in pages that lose nothing', async () => {
  const to = tempFolder();
  writeApp(to, flows('A', ...Array.from({ length: 300 }, (_, index) => `Flow${index}`)));
  let [all, cursor]: [string, string?] = [''];
  do {
    const { text } = await server.call('diff_project', { from: 'first', to, cursor });
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(8000);
    all += text;
    cursor = text.match(/cursor: "(\d+)"/)?.[1];
  } while (cursor);
  expect(all.match(/^=== added microflow/gm)).toHaveLength(300);
});
