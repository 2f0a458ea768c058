import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { conflictsIn } from '../../src/app/diff/conflicts.ts';
import { openMergeOf } from '../../src/app/diff/merge.ts';
import { AppLibrary } from '../../src/app/library.ts';
import { conflictsText } from '../../src/operations/app/diff-lead-text.ts';
import { Database } from '../../src/platform/sqlite.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { gitStatus as git } from '../support/git.ts';
import { cli, connect } from '../support/product.ts';
import { callOf, idOf, microflow, object, shop, writeApp } from './build-app.ts';

const env = { MXPERT_HOME: tempFolder() };

const empty = (name: string, Documentation = '') => microflow(name, [], ['start end'], { Documentation });
const calling = (target: string) => microflow('Run', [callOf('call', `Shop.${target}`)], ['start call', 'call end']);
const [BASE_RUN, HELPER, BOTH_EDITED] = [calling('Helper'), empty('Helper'), empty('Note')];

/** Both branches edit Note. Theirs also adds a flow and calls it, which git takes over without its row in the .mpr. */
function diverged(format: string) {
  const root = tempFolder();
  const folder = join(root, 'my äpp');
  const commit = (run: typeof HELPER, Documentation: string, ...more: (typeof HELPER)[]) => {
    writeApp(folder, shop([run, HELPER, { ...BOTH_EDITED, Documentation }, ...more]), { format });
    git(root, 'add', '-A');
    git(root, 'commit', '-m', Documentation);
  };
  git(root, 'init', '-b', 'main');
  commit(BASE_RUN, 'at first');
  git(root, 'checkout', '-b', 'feature');
  commit(calling('Added'), 'their words', empty('Extra'), empty('Added'));
  git(root, 'checkout', 'main');
  commit(BASE_RUN, 'my words', empty('Extra'));
  return { root, folder, mpr: join(folder, 'App.mpr') };
}

async function conflicts(mpr: string) {
  const merge = await openMergeOf(mpr);
  return merge && (await conflictsIn(new AppLibrary().open(mpr), mpr, merge));
}
const note = (base: string, mine: string, theirs: string) => ({
  name: 'Shop.Note',
  base: expect.stringContaining(base),
  mine: expect.stringContaining(mine),
  theirs: expect.stringContaining(theirs),
});

describe.each(['v1', 'v2'])('an app in %s', (format) => {
  const { root, mpr } = diverged(format);

  test.each([
    ['merge', 'my words', 'their words'],
    ['cherry-pick', 'my words', 'their words'],
    ['rebase', 'their words', 'my words'],
  ])('has three sides of each conflict in a %s', async (kind, mine, theirs) => {
    expect(git(root, kind, 'feature')).toBe(1);
    expect(await openMergeOf(mpr)).toMatchObject({ kind, conflicted: true });
    expect(await conflicts(mpr)).toMatchObject([note('at first', mine, theirs)]);
    git(root, kind, '--abort');
    expect(await openMergeOf(mpr)).toBeUndefined();
  });
});

test('every reply says so first, and no reference is called broken until the merge is resolved', async () => {
  const { root, folder } = diverged('v2');
  const server = await connect(env, ['--workspace', folder]);
  const review = async () => (await server.call('review_project', { rule: 'broken-reference' })).text;
  try {
    expect((await server.call('find_usages', { name: 'Helper' })).text).not.toContain('merge');
    git(root, 'merge', 'feature');
    const calls = {
      analyze_project: {},
      analyze_access: {},
      find_usages: { name: 'Helper' },
      describe_element: { name: 'Added' },
      query_project: { sql: 'SELECT 1' },
    };
    for (const [tool, input] of Object.entries(calls)) {
      expect((await server.call(tool, input)).text, tool).toMatch(/^A merge is open, with conflicts/);
    }
    expect(await review()).not.toContain('Shop.Added');
    expect((await server.call('diff_project', { from: 'HEAD' })).text).toMatch(
      /conflict in microflow Shop.Note\n--- base[\s\S]*at first[\s\S]*--- mine[\s\S]*my words[\s\S]*--- theirs[\s\S]*their words/,
    );
    git(root, 'add', '-A');
    expect(await review()).toMatch(/^A merge is open in this app: its model has no conflict left[\s\S]*Shop.Added/);
  } finally {
    await server.close();
  }
});

test.each([
  ['Their-Secret-3', ['Shop.ApiPassword']],
  ['My-Secret-2', []],
])('a secret is in conflict if the sides differ, and is never shown: %s', async (theirs, names) => {
  const root = tempFolder();
  const commit = (DefaultValue: string, message: string): void => {
    const Type = object('DataTypes$StringType');
    writeApp(root, shop([object('Constants$Constant', { id: 'secret', Name: 'ApiPassword', Type, DefaultValue })]));
    git(root, 'add', '-A');
    git(root, 'commit', '-m', message);
  };
  git(root, 'init', '-b', 'main');
  commit('Base-Secret-1', 'base');
  git(root, 'checkout', '-b', 'feature');
  commit(theirs, 'theirs');
  git(root, 'checkout', 'main');
  commit('My-Secret-2', 'mine');
  expect(git(root, 'merge', 'feature')).toBe(1);
  const found = await conflicts(join(root, 'App.mpr'));
  expect(found?.map(({ name }) => name)).toEqual(names);
  expect(JSON.stringify(found) + conflictsText(found)).not.toContain('-Secret-');
});

test('a report for a program stays whole, and no baseline is written', async () => {
  const { root, folder } = diverged('v1');
  git(root, 'merge', 'feature');
  const sarif = await cli(['review', '--format', 'sarif'], env, folder);
  expect([JSON.parse(sarif.stdout).version, sarif.stderr]).toEqual([
    '2.1.0',
    expect.stringContaining('A merge is open'),
  ]);
  expect((await cli(['review', '--write-baseline', 'b.json'], env, folder)).stderr).toContain(
    'after the merge is done',
  );
});

test('a linked work tree has its own state, and a rebase that stops on another file is no merge of the app', async () => {
  const { root, mpr } = diverged('v1');
  const linked = join(tempFolder(), 'linked');
  git(root, 'worktree', 'add', '-b', 'other', linked);
  git(linked, 'merge', 'feature');
  expect(await openMergeOf(join(linked, 'my äpp', 'App.mpr'))).toMatchObject({ conflicted: true });
  for (const branch of ['one', 'two']) {
    git(root, 'checkout', '-b', branch, 'main');
    writeFiles(root, { 'my äpp/notes.txt': branch });
    git(root, 'add', '-A');
    git(root, 'commit', '-m', branch);
  }
  expect(git(root, 'rebase', 'one')).toBe(1);
  expect(await openMergeOf(mpr)).toBeUndefined();
});

test.each(['TreeConflict = 1', "ContentsConflicts = 'x'"])('the .mpr itself can say so: %s', async (mark) => {
  const { root, mpr } = diverged('v1');
  rmSync(join(root, '.git'), { recursive: true });
  const edit = (sql: string, ...values: Buffer[]) => {
    const database = new Database(mpr);
    database.run(sql, ...values);
    database.close();
  };
  edit('ALTER TABLE Unit ADD TreeConflict DEFAULT 0');
  edit("ALTER TABLE Unit ADD ContentsConflicts DEFAULT ''");
  expect(await openMergeOf(mpr)).toBeUndefined();
  edit(`UPDATE Unit SET ${mark} WHERE UnitID = ?`, idOf('document 2'));
  expect(await conflicts(mpr)).toEqual([
    { name: 'Shop.Note', kind: 'microflow', mine: expect.stringContaining('my words') },
  ]);
});
