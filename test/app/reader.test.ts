import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { serialize } from 'bson';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { AppLibrary } from '../../src/app/library.ts';
import { withoutHost } from '../../src/app/mpr/database.ts';
import { Database } from '../../src/platform/sqlite.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { callOf, entity, microflow, object, shop, unitFile, writeApp } from './build-app.ts';

const open = (path: string) => new AppLibrary().open(path);
const flowsOf = (app) => app.overview().modules[0].microflows.map(({ name }) => name);
const [first, second] = [microflow('First', [], ['start end']), microflow('Second', [callOf('a', 'Shop.First')])];
const units = shop([first, second]);

function appIn(options = {}, content = units) {
  const folder = tempFolder();
  writeApp(folder, content, options);
  return folder;
}

const snapshot = (folder: string) =>
  readdirSync(folder, { recursive: true }).map((path) => [
    path,
    statSync(join(folder, path)).isFile() && readFileSync(join(folder, path), 'hex'),
  ]);

describe.each(['v1', 'v2'])('%s', (format) => {
  test.each(['delete', 'wal'])('in journal mode %s, the app stays as it was and can be saved', (mode) => {
    const folder = appIn({ format });
    const save = (sql: string) => {
      const studioPro = new Database(join(folder, 'App.mpr'), { timeout: 0 });
      studioPro.exec(sql);
      studioPro.close();
    };
    save(`PRAGMA journal_mode = ${mode}`);
    const before = snapshot(folder);
    const library = new AppLibrary();
    expect(library.open(folder).usages('First').usages).toHaveLength(1);
    expect(snapshot(folder)).toEqual(before);
    save("UPDATE _MetaData SET _ProductVersion = '11.0.0'");
    expect(library.open(folder).overview().mendixVersion).toBe('11.0.0');
  });

  test('after a save, only the changed unit is new', () => {
    const folder = appIn({ format });
    const library = new AppLibrary();
    const before = library.open(folder);
    expect(library.open(folder)).toBe(before);
    if (format === 'v1') writeApp(folder, shop([first, microflow('Third', [])]));
    else writeFileSync(unitFile(folder, 'document 1'), serialize(microflow('Third', [])));
    const after = library.open(folder);
    expect(flowsOf(after)).toEqual(['First', 'Third']);
    expect(after.usages('First').usages).toEqual([]);
    expect(after.model.contentNamed('Shop.First', 'microflow')).toBe(
      before.model.contentNamed('Shop.First', 'microflow'),
    );
  });
});

test('a path may have spaces, accents, quotes and Windows separators, or be above the app', () => {
  const root = tempFolder();
  writeApp(join(root, 'Mijn app', 'café #1'), units, { name: 'Één 100%.mpr' });
  writeApp(join(root, '.mendix-cache'), units);
  for (const path of [root, `"${root}"`, 'Mijn app\\café #1\\Één 100%.mpr']) {
    expect(new AppLibrary().open(path, root).overview().name).toBe('Één 100%');
  }
});

test("a module's .mpk is read with its sources, and without the app that wraps it", () => {
  const bytes = serialize(object('Security$ProjectSecurity', { SecurityLevel: 'CheckNothing' }));
  const wrapped = [...units, { id: 'security', container: 'root', containment: 'ProjectDocuments', bytes }];
  const source = Buffer.from('Core.microflowCall("Shop.Second")');
  const mpk = zipSync({
    'project.mpr': readFileSync(join(appIn({}, wrapped), 'App.mpr')),
    'javasource\\shop\\A.java': source,
  });
  const app = open(join(tempFolder({ 'Shop.mpk': mpk }), 'Shop.mpk'));
  expect(app.usages('Second').usages).toMatchObject([{ from: 'javasource/shop/A.java', how: 'calls' }]);
  expect(app.overview().securityLevel).toBe('unknown');
});

test('versionOf gives the version, or nothing', () => {
  const library = new AppLibrary();
  expect([appIn(), tempFolder(), tempFolder({ 'A.mpr': 'x' })].map((path) => library.versionOf(path))).toEqual([
    '10.24.0',
    undefined,
    undefined,
  ]);
});

describe('bad input names its cause', () => {
  const withoutContents = () => {
    const folder = appIn({ format: 'v2' });
    rmSync(join(folder, 'mprcontents'), { recursive: true });
    return folder;
  };
  test.each([
    ['no Mendix app', () => tempFolder()],
    ['does not exist', () => join(tempFolder(), 'gone')],
    ['2 Mendix apps: A.mpr, B.mpr', () => tempFolder({ 'A.mpr': '', 'B.mpr': '' })],
    ['is empty', () => tempFolder({ 'A.mpr': '' })],
    ['not an SQLite database', () => tempFolder({ 'A.mpr': 'hello' })],
    ['is damaged', () => tempFolder({ 'A.mpr': readFileSync(join(appIn(), 'App.mpr')).subarray(0, 5000) })],
    ['git lfs pull', () => tempFolder({ 'A.mpr': 'version https://git-lfs.github.com/spec/v1\n' })],
    ['mprcontents', withoutContents],
    ['Mendix 6.10.3', () => appIn({ version: '6.10.3' })],
    ['holds no model', () => join(tempFolder({ 'W.mpk': zipSync({ 'package.xml': Buffer.from('') }) }), 'W.mpk')],
    ['as a zip file', () => join(tempFolder({ 'W.mpk': 'x' }), 'W.mpk')],
  ])('%s', (cause, path) => expect(() => open(path())).toThrow(cause));

  test.each([
    ['missing', (file: string) => rmSync(file)],
    ['cut short', (file: string) => writeFileSync(file, readFileSync(file).subarray(0, 50))],
  ])('a unit that is %s is named, and the rest loads', (why, damage) => {
    const folder = appIn({ format: 'v2' });
    damage(unitFile(folder, 'document 1'));
    const app = open(folder);
    expect(flowsOf(app)).toEqual(['First']);
    for (const { incomplete } of [app.overview(), app.usages('First')]) {
      expect(incomplete).toEqual([{ what: expect.stringContaining('in Shop'), why: expect.stringContaining(why) }]);
    }
    expect(() => app.describe('Second')).toThrow('could not be read');
  });

  test('a protected module is named', () => {
    const folder = appIn();
    writeFiles(folder, { 'modules/Vault.mxmodule': '' });
    expect(open(folder).usages('First').incomplete).toEqual([{ what: 'module Vault', why: 'it is protected' }]);
  });
});

test('a name may be unqualified or in the wrong case, unless that is ambiguous', () => {
  const Entities = [
    entity('Order', ['Total']),
    entity('Client', [], {
      MaybeGeneralization: object('DomainModels$Generalization', { Generalization: 'System.User' }),
    }),
  ];
  const app = open(
    appIn(
      {},
      shop([microflow('First', [], [], { Excluded: true }), first, object('Forms$Page', { Name: 'Order' })], {
        Entities,
      }),
    ),
  );
  expect(app.describe('first').text).toBe('microflow Shop.First()');
  expect(app.describe('order.total').name).toBe('Shop.Order.Total');
  expect(app.describe('Shop.Client.Name').name).toBe('System.User.Name');
  expect(app.describe('System.VerifyPassword').kind).toBe('java action');
  expect(() => app.describe('Order')).toThrow(/Shop.Order \(entity\)\n- Shop.Order \(page\)/);
  expect(app.describe('Order', 'Page').kind).toBe('page');
  expect(() => app.describe('Frist')).toThrow('Did you mean Shop.First');
});

// Elsewhere //tmp/x is /tmp/x, so a path's first folder can stand in for the server of a share.
test.skipIf(process.platform === 'win32')('an app on a network share is named so that SQLite opens it', () => {
  const shared = new URL(`file:/${pathToFileURL(writeApp(tempFolder({}), shop([]))).pathname}`);
  const count = (url: URL) => Database.borrow(url, 100, (database) => database.all('SELECT 1 FROM Unit').length);
  expect(() => count(shared)).toThrow('authority');
  expect(count(new URL(withoutHost(shared)))).toBe(3);
});
