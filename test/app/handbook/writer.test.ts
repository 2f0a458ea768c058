import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fileNameOf } from '../../../src/app/handbook/file-names.ts';
import { writeFiles } from '../../../src/operations/handbook/writer.ts';
import { tempFolder } from '../../support/folders.ts';

const write = (folder: string, files: Record<string, string>) =>
  writeFiles(
    folder,
    Object.entries(files).map(([path, text]) => ({ path, text })),
    '.list.json',
  );
const textAt = (folder: string, path: string) => readFileSync(join(folder, path), 'utf8');

test("a second run replaces and removes its own files, and leaves a user's", () => {
  const folder = tempFolder({ 'notes.md': 'mine' });
  write(folder, { 'a.md': 'one', 'same.md': 'same', 'old/b.md': 'two', 'edited.md': 'three', 'Case.md': 'four' });
  writeFileSync(join(folder, 'edited.md'), 'my words');
  expect(write(folder, { 'a.md': 'new', 'same.md': 'same', 'case.md': 'four' })).toMatchObject({
    files: 3,
    changed: 2,
    removed: 2,
    kept: ['edited.md'],
  });
  expect(readdirSync(folder).sort()).toEqual(['.list.json', 'a.md', 'case.md', 'edited.md', 'notes.md', 'same.md']);
  expect(['a.md', 'edited.md', 'notes.md'].map((path) => textAt(folder, path))).toEqual(['new', 'my words', 'mine']);
});

test('nothing is written if a file that it did not write is in the way', () => {
  const folder = tempFolder({ 'README.md': 'mine' });
  expect(() => write(folder, { 'a.md': 'one', 'README.md': 'two' })).toThrow(/Nothing was written.*README\.md/);
  expect(readdirSync(folder)).toEqual(['README.md']);
  expect(textAt(folder, 'README.md')).toBe('mine');
});

test('a file that was edited is no longer its own, unless only git changed its line ends', () => {
  const folder = tempFolder();
  write(folder, { 'a.md': 'one\ntwo\n' });
  writeFileSync(join(folder, 'a.md'), 'one\r\ntwo\r\n');
  write(folder, { 'a.md': 'three\n' });
  writeFileSync(join(folder, 'a.md'), 'three\nand mine\n');
  expect(() => write(folder, { 'a.md': 'four\n' })).toThrow('a.md');
  expect(textAt(folder, 'a.md')).toBe('three\nand mine\n');
});

test('a folder, a file or a link in the wrong place is in the way', () => {
  const [folder, elsewhere] = [tempFolder({ data: 'a file' }), tempFolder()];
  mkdirSync(join(folder, 'a.md'));
  symlinkSync(elsewhere, join(folder, 'linked'), 'junction');
  expect(() => write(folder, { 'a.md': '', 'data/b.js': '', 'linked/c.md': '' })).toThrow(
    '(a.md, data/b.js, linked/c.md)',
  );
  expect(readdirSync(elsewhere)).toEqual([]);
  expect(() => write(join(folder, 'data'), { 'a.md': '' })).toThrow('cannot be written');
});

test('a list of files that is damaged, or that points outside the folder, is refused', () => {
  const parent = tempFolder();
  const folder = join(parent, 'book');
  write(parent, { 'outside.md': 'one' });
  mkdirSync(folder);
  for (const list of ['<<<<<<< HEAD', textAt(parent, '.list.json').replace('outside', '../outside')]) {
    writeFileSync(join(folder, '.list.json'), list);
    expect(() => write(folder, { 'a.md': '' })).toThrow('.list.json');
  }
  expect(existsSync(join(parent, 'outside.md'))).toBe(true);
});

test('file names are valid on Windows, and differ in more than case', () => {
  const names = [
    'CON',
    'con.txt',
    'Order',
    'order',
    'a/b',
    'a:b',
    '..',
    '',
    'é',
    'x'.repeat(300),
    `${'x'.repeat(299)}y`,
  ];
  const all = [...new Set([...names, ...fc.sample(fc.string({ unit: 'binary' }), { seed: 1, numRuns: 300 })])].map(
    fileNameOf,
  );
  expect(new Set(all.map((name) => name.toLowerCase())).size).toBe(all.length);
  for (const name of all) expect(name).toMatch(/^\w[\w-]{0,59}-[a-z\d]{1,7}$/);
});
