import fs, { symlinkSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { readCodeSettings } from '../../src/code/sources/settings.ts';
import { commitAll } from '../knowledge/support.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { git } from '../support/git.ts';
import { needles, open, settings } from './support.ts';

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

const captureLog = () => {
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  return () => write.mock.calls.join('');
};

test('nested ignore files work as in git, and an ignored folder is never listed', async () => {
  const root = tempFolder({
    '.gitignore': '\uFEFF*.gen.ts\r\nlogs/\r\n/top.ts\r\n',
    '.dockerignore': '*',
    'a/.gitignore': '!keep.gen.ts\n!logs/\nlocal.ts',
    ...needles('top.ts', 'x.gen.ts', 'logs/deep/x.ts', 'local.ts', 'a/top.ts', 'a/keep.gen.ts', 'a/b/local.ts'),
    ...needles('a/logs/x.ts', 'a/logs/x.gen.ts', 'node_modules/p/x.ts'),
  });
  const listed = vi.spyOn(fs, 'readdirSync');
  syncBuiltinESMExports();
  expect((await open(root).paths('needle')).sort()).toEqual(['a/keep.gen.ts', 'a/logs/x.ts', 'a/top.ts', 'local.ts']);
  expect(listed.mock.calls.map(([path]) => path).sort()).toEqual(
    ['', 'a', 'a/b', 'a/logs'].map((path) => join(root, path)),
  );
});

test('what belongs to a checkout is what git says', async () => {
  const library = tempFolder(needles('part.ts', 'part.gen.ts'));
  commitAll(library, 'main');
  const root = tempFolder(needles('a.ts', 'forced.gen.ts', 'logs/deep/forced.ts'));
  commitAll(root, 'main');
  git(root, 'worktree', 'add', '-b', 'other', 'trees/other');
  git(root, 'clone', library, 'clone');
  git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', library, 'lib/sub module');
  git(root, 'config', 'core.excludesFile', join(tempFolder({ ignore: 'mine.ts' }), 'ignore'));
  writeFiles(root, { '.gitignore': '*.gen.ts\nlogs/', ...needles('new.ts', 'x.gen.ts', 'logs/deep/x.ts', 'mine.ts') });
  const listed = (...options: string[]) => git(root, 'ls-files', ...options).split('\n');
  const expected = [...listed('--recurse-submodules'), ...listed('--others', '--exclude-standard')];
  const { paths, skipped } = open(root);
  expect((await paths('needle')).sort()).toEqual(expected.filter((path) => path.endsWith('.ts')).sort());
  expect(expected).toEqual(expect.arrayContaining(['logs/deep/forced.ts', 'lib/sub module/part.gen.ts']));
  expect(skipped()).toMatchObject({ 'trees/other': 'other checkout', clone: 'other checkout', 'mine.ts': 'ignored' });
});

test('a plain folder of clones is searched whole, each by its own rules', async () => {
  const root = tempFolder(needles('one/a.ts', 'one/b.ts', 'two/b.ts'));
  for (const name of ['one', 'two']) git(join(root, name), 'init');
  writeFiles(root, { 'one/.git/info/exclude': 'b.ts' });
  expect((await open(root).paths('needle')).sort()).toEqual(['one/a.ts', 'two/b.ts']);
});

test('code without a usual extension is known by its name, its interpreter or its layout', async () => {
  const root = tempFolder({
    'bin/deploy': '#!/usr/bin/env python3\ndef needle():\n  pass',
    'Dockerfile.prod': 'RUN needle',
    'nginx.conf.template': 'listen needle',
    'sum.pas': 'procedure Needle;\nbegin\n  Total := 1;\nend;',
    AUTHORS: 'Ann Needle\nBob Thread',
    'a.ts.orig': 'const needle = 1;\nconst other = 2;',
    'secrets.yml.j2': 'needle: 1',
    blob: Buffer.from('needle();\nneedle();\n\0\0'),
  });
  const found = (await open(root).search('needle')).map(({ path, language }) => `${path} ${language}`);
  expect(found.sort()).toEqual([
    'Dockerfile.prod dockerfile',
    'bin/deploy python',
    'nginx.conf.template ini',
    'sum.pas code',
  ]);
});

test.each([
  ['login.feature', 'gherkin', 'Feature: Needle\n  Scenario: Sign in\n    Given the password is "Winter2026xq"'],
  ['login.robot', 'robot', '*** Test Cases ***\nNeedle\n    Sign In    password=Winter2026xq'],
  ['orders.http', 'http', 'GET https://shop.example/needle\nX-Api-Key: Winter2026xq'],
  ['orders.hurl', 'http', 'GET https://shop.example/needle\nHTTP 200'],
  ['load.jmx', 'xml', '<TestPlan testname="needle"/>'],
  ['mail.pug', 'html', 'p needle'],
])('%s is indexed as %s, without its secrets', async (name, language, text) => {
  expect(await open(tempFolder({ [name]: text })).search('needle')).toMatchObject([
    { path: name, language, content: text.replace('Winter2026xq', '***') },
  ]);
});

test('each skipped file has its reason', async () => {
  const { paths, skipped } = open(
    tempFolder({
      ...needles('src/build/kept.ts', 'src/secrets.ts', 'dist/a.js', '.env.local', 'secrets.json', 'a.min.js', 'a.png'),
      'package.json': '{}',
      'key.json': `{"needle": "-----BEGIN PRIVATE KEY-----\\n${'A'.repeat(64)}"}`,
      'blob.ts': Buffer.from([1, 2, 3, 0, 0, 0, 255, 4]),
      'bundle.js': 'needle();'.repeat(100_000),
      'api.go': '// Code generated by protoc. DO NOT EDIT.\nvar needle = 1',
      'huge.ts': 'needle\n'.repeat(200_000),
      'env/pyvenv.cfg': 'needle',
      'api.py': '"""Generated by a tool. Do not edit."""\nneedle = 1',
      'site.css': '.needle {}\n/*# sourceMappingURL=site.css.map */\n',
      ...needles('Shop/bin/Debug/Shop.deps.json', 'secrets/db.yaml', 'secrets/vault.ts'),
    }),
  );
  expect((await paths('needle')).sort()).toEqual(['secrets/vault.ts', 'src/build/kept.ts', 'src/secrets.ts']);
  expect(skipped()).toEqual({
    dist: 'generated',
    env: 'generated',
    '.env.local': 'secret',
    'secrets.json': 'secret',
    'key.json': 'secret',
    'a.min.js': 'minified',
    'bundle.js': 'minified',
    'a.png': 'other type',
    'blob.ts': 'binary',
    'api.go': 'generated',
    'api.py': 'generated',
    'site.css': 'generated',
    'Shop/bin/Debug': 'generated',
    'secrets/db.yaml': 'secret',
    'huge.ts': 'too large',
  });
});

test("a Mendix app's output is skipped, but not its actions, nor such folders elsewhere", async () => {
  const root = tempFolder({
    'app/App.mpr': '',
    'app/javasource/shop/actions/Send.java':
      '// This file was generated by Mendix Studio Pro.\n//\n// WARNING: Only the following code will be retained when actions are regenerated:\nclass Send { int needle; }',
    ...needles('app/deployment/a.js', 'app/theme-cache/a.css', 'app/mprcontents/a.json', 'deployment/a.ts'),
    ...needles('app/javasource/shop/proxies/Order.java'),
  });
  expect((await open(root).paths('needle')).sort()).toEqual([
    'app/javasource/shop/actions/Send.java',
    'deployment/a.ts',
  ]);
});

test('links are not followed, out of the workspace or in a loop', async () => {
  const root = tempFolder(needles('src/a.ts'));
  symlinkSync(tempFolder(needles('outside.ts')), join(root, 'out'), 'junction');
  symlinkSync(root, join(root, 'src', 'loop'), 'junction');
  const { paths, skipped } = open(root);
  expect(await paths('needle')).toEqual(['src/a.ts']);
  expect(skipped()).toEqual({ out: 'link', 'src/loop': 'link' });
});

test('what is only listed as a link, as Windows lists the files of OneDrive, is indexed', async () => {
  const root = tempFolder(needles('src/a.ts'));
  vi.spyOn(fs.Dirent.prototype, 'isSymbolicLink').mockReturnValue(true);
  vi.spyOn(fs.Dirent.prototype, 'isDirectory').mockReturnValue(false);
  vi.spyOn(fs.Dirent.prototype, 'isFile').mockReturnValue(false);
  expect(await open(root).paths('needle')).toEqual(['src/a.ts']);
});

test.runIf(process.platform === 'linux')('a file whose name is not UTF-8 is counted as unreadable', async () => {
  const root = tempFolder();
  captureLog();
  fs.writeFileSync(Buffer.concat([Buffer.from(root), Buffer.from('/café.ts', 'latin1')]), 'needle');
  const { paths, skipped } = open(root);
  expect([await paths('needle'), skipped()]).toEqual([[], { 'caf\uFFFD.ts': 'unreadable' }]);
});

test('UTF-16 and CRLF give the same result as UTF-8', async () => {
  const text = '// Größe\n\nfunction café() {}\n';
  const { search } = open(
    tempFolder({
      'a.js': text,
      'b.js': Buffer.from(`\uFEFF${text}`, 'utf16le'),
      'c.js': Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
      'e.js': text.replaceAll('\n', '\r\n'),
    }),
  );
  const hit = { content: text.trim(), startLine: 1, endLine: 3, symbols: ['café'] };
  expect(await search('café')).toMatchObject([hit, hit, hit, hit]);
});

test('a file with a stray byte is still searched', async () => {
  const { search } = open(tempFolder({ 'a.js': Buffer.from('// Größe\nfunction needle() {}\n', 'latin1') }));
  expect(await search('needle')).toMatchObject([{ symbols: ['needle'] }]);
});

test('an unreadable file is logged, counted and skipped, and found once it can be read', async () => {
  const { workspace, paths } = open(tempFolder(needles('a.ts', 'locked.ts')));
  const logged = captureLog();
  const { readFileSync } = fs;
  // Permissions do not stop an administrator, so the refusal is staged.
  const read = vi.spyOn(fs, 'readFileSync').mockImplementation((path, options) => {
    if (String(path).endsWith('locked.ts')) throw new Error(`EACCES: permission denied, open '${path}'`);
    return readFileSync(path, options);
  });
  syncBuiltinESMExports();
  expect(await paths('needle')).toEqual(['a.ts']);
  expect(workspace.status().skipped).toEqual([{ reason: 'unreadable', count: 1, examples: ['locked.ts'] }]);
  expect(logged()).toMatch(/not indexed: EACCES.*locked\.ts/);
  read.mockRestore();
  syncBuiltinESMExports();
  expect(await paths('needle')).toEqual(['a.ts', 'locked.ts']);
});

test('excludePatterns and fileExtensions take the forms that people write', async () => {
  const config = { excludePatterns: ['**/old/**', 'tmp', 'lib\\gen', '*.draft.ts'], fileExtensions: ['.TS', '*.mdl'] };
  const root = tempFolder({
    'mxpert.config.json': JSON.stringify(config),
    ...needles('a.ts', 'b.mdl', 'c.js', 'x/old/a.ts', 'x/tmp/a.ts', 'lib/gen/a.ts', 'x/a.draft.ts'),
  });
  const { paths, skipped } = open(root);
  expect((await paths('needle')).sort()).toEqual(['a.ts', 'b.mdl']);
  expect(skipped()).toMatchObject({ 'x/old': 'excluded', 'x/tmp': 'excluded', 'lib/gen': 'excluded' });
});

test("Smart Coding's file and variables are read, below and above the workspace's own file", () => {
  const read = (files: Record<string, string>, env = {}) => readCodeSettings(tempFolder(files), settings, env);
  const legacy = { 'config.json': '{"chunkSize": 15, "maxResults": 9, "batchSize": 100}' };
  expect(read(legacy)).toMatchObject({ chunkSize: 15, maxResults: 9, watchFiles: true });
  expect(read({ ...legacy, 'mxpert.config.json': '{"chunkSize": 20}' })).toMatchObject({
    chunkSize: 20,
    maxResults: 5,
  });
  const env = { SMART_CODING_MAX_RESULTS: '3', SMART_CODING_WATCH_FILES: 'false', SMART_CODING_EXACT_MATCH_BOOST: '0' };
  expect(read(legacy, env)).toMatchObject({ chunkSize: 15, maxResults: 3, watchFiles: false, exactMatchBoost: 0 });
});

test("a bad value gets a warning and the default, and another program's config.json gets neither", () => {
  const logged = captureLog();
  expect(readCodeSettings(tempFolder({ 'config.json': '[broken' }), settings, {}).chunkSize).toBe(40);
  expect(logged()).toBe('');
  const root = tempFolder({ 'mxpert.config.json': '{"chunkSize": -1, "excludePatterns": 7, "maxResults": 8}' });
  expect(readCodeSettings(root, settings, { SMART_CODING_MAX_RESULTS: 'many' })).toMatchObject({
    chunkSize: 40,
    excludePatterns: [],
    maxResults: 8,
  });
  expect(logged()).toMatch(
    /chunkSize .* cannot be -1[\s\S]*excludePatterns[\s\S]*SMART_CODING_MAX_RESULTS cannot be "many"/,
  );
});
