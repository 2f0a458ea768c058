import fs, { existsSync, mkdirSync, readdirSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { Database } from '../../src/platform/sqlite.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { hasModel } from '../support/model.ts';
import { manyFiles, needles, open, realEmbedders, untilDone } from './support.ts';

const PATIENTLY = { timeout: 30_000, interval: 25 };
const LONG_AGO = new Date('2020-01-01');

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

test('the watcher follows edits, renames, deletions, new folders and ignore files without a search', async () => {
  const root = tempFolder(needles('src/a.ts', 'src/b.ts'));
  const { workspace } = open(root, { serving: true });
  await workspace.index({ force: false }).done;
  const indexed = async () => {
    const { candidates } = await workspace.searcher.retrieve({ query: 'needle' }, 1000, workspace.indexer.settings);
    return candidates.map(({ document }) => document.key).sort();
  };
  const follows = (paths: string[]) => expect.poll(indexed, PATIENTLY).toEqual(paths);

  writeFiles(root, { 'src/a.ts': 'other' });
  await follows(['src/b.ts']);
  renameSync(join(root, 'src/b.ts'), join(root, 'src/c.ts'));
  await follows(['src/c.ts']);
  writeFiles(root, needles('new/deep/d.ts'));
  await follows(['new/deep/d.ts', 'src/c.ts']);
  renameSync(join(root, 'new'), join(root, 'moved'));
  await follows(['moved/deep/d.ts', 'src/c.ts']);
  writeFiles(root, { 'moved/.gitignore': 'deep' });
  await follows(['src/c.ts']);
  // A branch switch replaces a folder, and its watch with it.
  rmSync(join(root, 'src'), { recursive: true });
  const branch = Array.from({ length: 300 }, (_, at) => `src/f${at}.ts`).sort();
  writeFiles(root, needles(...branch));
  await follows(branch);
  rmSync(join(root, 'src/f0.ts'));
  await follows(branch.slice(1));
  writeFiles(root, { 'mxpert.config.json': '{"excludePatterns": ["src"]}' });
  await follows([]);
});

test("a watching server notices git's own ignore file, and a new folder in the workspace's place", async () => {
  const root = join(tempFolder(needles('repo/a.ts', 'repo/b.ts', 'repo/.git/info/exclude')), 'repo');
  const { paths } = open(root, { serving: true });
  await paths('needle');
  writeFiles(root, { '.git/info/exclude': 'a.ts' });
  expect(await paths('needle')).toEqual(['b.ts']);
  rmSync(join(root, '.git'), { recursive: true });
  await paths('needle');
  renameSync(root, `${root}-old`);
  writeFiles(root, needles('c.ts'));
  expect(await paths('needle')).toEqual(['c.ts']);
  writeFiles(root, needles('d.ts'));
  await expect.poll(() => paths('needle'), PATIENTLY).toEqual(['c.ts', 'd.ts']);
});

test('when watching fails it says so once, and searches check for themselves', async () => {
  const logged = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  vi.spyOn(fs, 'watch').mockImplementation(() => {
    throw Object.assign(new Error('too many open files'), { code: 'EMFILE' });
  });
  syncBuiltinESMExports();
  const root = tempFolder(needles('src/a.ts'));
  const { paths } = open(root, { serving: true });
  await paths('needle');
  writeFiles(root, needles('src/b.ts'));
  expect(await paths('needle')).toEqual(['src/a.ts', 'src/b.ts']);
  expect(logged.mock.calls.join().match(/cannot be watched/g)).toHaveLength(1);
});

test('a result never shows old text, even when the watcher hears nothing', async () => {
  const elsewhere = tempFolder();
  const { watch } = fs;
  vi.spyOn(fs, 'watch').mockImplementation(() => watch(elsewhere));
  syncBuiltinESMExports();
  const root = tempFolder(needles('a.ts', 'b.ts'));
  const { search } = open(root, { serving: true });
  await search('needle');
  writeFiles(root, { 'a.ts': 'const needle = 2;\n' });
  rmSync(join(root, 'b.ts'));
  expect(await search('needle')).toMatchObject([{ path: 'a.ts', content: 'const needle = 2;' }]);
});

test('changes are found by size and time, then by hash', async () => {
  const root = tempFolder(needles('a.ts', 'b.ts', 'c.ts'));
  for (const name of readdirSync(root)) utimesSync(join(root, name), LONG_AGO, LONG_AGO);
  const cacheFolder = tempFolder();
  await open(root, { cacheFolder }).workspace.index({ force: false }).done;
  utimesSync(join(root, 'b.ts'), new Date(), new Date());
  writeFiles(root, { 'c.ts': 'const thread = 1;\n' });
  const read = vi.spyOn(fs, 'readFileSync');
  syncBuiltinESMExports();
  expect(await open(root, { cacheFolder }).workspace.index({ force: false }).done).toEqual({
    indexed: 1,
    chunks: 1,
    removed: 0,
  });
  const sources = read.mock.calls.map(([path]) => String(path)).filter((path) => path.endsWith('.ts'));
  expect(sources.sort()).toEqual([join(root, 'b.ts'), join(root, 'c.ts')]);
});

test('a file that grows past the limit leaves the index, and a new chunkSize cuts it again', async () => {
  const root = tempFolder({ 'a.py': 'needle = 1\n'.repeat(20), 'mxpert.config.json': '{"maxFileSize": 300}' });
  const { search, skipped } = open(root);
  expect(await search('needle')).toHaveLength(1);
  writeFiles(root, { 'a.py': 'needle = 1\n'.repeat(40) });
  expect(await search('needle')).toEqual([]);
  expect(skipped()).toEqual({ 'a.py': 'too large' });
  writeFiles(root, { 'mxpert.config.json': '{"chunkSize": 10}' });
  expect(await search('needle')).toHaveLength(4);
});

test('the old index answers during a forced run', async () => {
  const { workspace } = open(tempFolder(manyFiles(300)));
  await workspace.index({ force: false }).done;
  const { chunks } = workspace.status();
  const job = workspace.index({ force: true });
  let answers = 0;
  while (job.running) {
    const { results, index } = await workspace.search({ query: 'task299n7' }, async () => undefined);
    expect([results[0]?.path, index.chunks]).toEqual(['src/p19/file299.ts', chunks]);
    answers++;
  }
  expect(answers).toBeGreaterThan(1);
  expect((await job.done).indexed).toBe(300);
});

test('a watching server notices that another has cleared the index', async () => {
  const [root, cacheFolder] = [tempFolder(needles('a.ts')), tempFolder()];
  const { paths } = open(root, { cacheFolder, serving: true });
  await paths('needle');
  const other = open(root, { cacheFolder }).workspace;
  await other.clear();
  expect(other.status()).toMatchObject({ state: 'empty', chunks: 0 });
  expect(await paths('needle')).toEqual(['a.ts']);
});

test.skipIf(!hasModel).each([0, 16_384, 40_000])('a cache damaged from byte %i on is rebuilt', async (from) => {
  vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const [root, first] = [tempFolder({ ...manyFiles(5), ...needles('a.ts') }), tempFolder()];
  const embedders = await realEmbedders();
  await open(root, { cacheFolder: first, embedders }).paths('needle');
  const cacheFolder = tempFolder();
  for (const name of readdirSync(first).filter((file) => !file.endsWith('-shm'))) {
    const bytes = fs.readFileSync(join(first, name));
    writeFileSync(join(cacheFolder, name), bytes.fill(0x5a, Math.min(from, bytes.length)));
  }
  const { results, index } = await open(root, { cacheFolder, embedders }).workspace.search(
    { query: 'needle' },
    untilDone,
  );
  expect([results[0]?.path, index.files, index.vectors.state]).toEqual(['a.ts', 6, 'ready']);
});

test.skipIf(!hasModel)('search answers when the cache cannot be written', async () => {
  vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const cacheFolder = join(tempFolder({ file: '' }), 'file', 'cache');
  const { paths } = open(tempFolder(needles('a.ts')), { cacheFolder, embedders: await realEmbedders() });
  expect(await paths('needle')).toEqual(['a.ts']);
});

test('search answers when the disk fills up later', async () => {
  vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const root = tempFolder(needles('a.ts'));
  const { paths } = open(root);
  await paths('needle');
  vi.spyOn(Database.prototype, 'write').mockImplementationOnce(() => {
    throw new Error('database or disk is full');
  });
  writeFiles(root, needles('b.ts'));
  expect(await paths('needle')).toEqual(['a.ts', 'b.ts']);
});

test('clearing the cache stops a run', async () => {
  const { workspace } = open(tempFolder(manyFiles(100)));
  const job = workspace.index({ force: false });
  await workspace.clear();
  await expect(job.done).rejects.toThrow(/cache is being cleared/);
  expect(workspace.status()).toMatchObject({ state: 'empty', files: 0 });
});

test.skipIf(!hasModel)('after random edits the index answers as a fresh one does', async () => {
  const embedders = await realEmbedders();
  const path = fc.constantFrom('a.ts', 'cart.py', 'src/mail.ts', 'src/order.java', 'src/deep/cart.md', 'test/mail.ts');
  const word = fc.constantFrom('cart', 'mail', 'order', 'sendMail', 'total', 'parse');
  const line = fc.tuple(word, word).map(([name, call]) => `function ${name}() {\n  ${call}();\n}\n`);
  const edit = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.record({
        write: path,
        text: fc.array(line, { maxLength: 30, size: 'max' }).map((all) => all.join('\n')),
      }),
    },
    fc.record({ remove: fc.oneof(path, fc.constant('src')) }),
    fc.record({ from: path, to: path }),
    fc.record({
      write: fc.constantFrom('.gitignore', 'src/.gitignore'),
      text: fc.constantFrom('', 'deep/', '*.ts', '!mail.ts'),
    }),
  );
  const edits = fc.array(edit, { minLength: 5, maxLength: 25, size: 'max' });
  await fc.assert(
    fc.asyncProperty(edits, async (all) => {
      const root = tempFolder();
      const updated = open(root, { embedders });
      for (const each of all) {
        if ('write' in each) writeFiles(root, { [each.write]: each.text });
        else if ('remove' in each) rmSync(join(root, each.remove), { recursive: true, force: true });
        else if (existsSync(join(root, each.from))) {
          mkdirSync(dirname(join(root, each.to)), { recursive: true });
          renameSync(join(root, each.from), join(root, each.to));
        }
        await updated.search('cart');
      }
      const fresh = open(root, { embedders });
      for (const query of ['sendMail', 'parse the order total', 'shoping carts'])
        expect(await updated.search(query)).toEqual(await fresh.search(query));
    }),
    { numRuns: 15 },
  );
});
