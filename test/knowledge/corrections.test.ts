// What learning promises, on the local store and on a team's.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { RESOURCES } from '../../src/operations/compatibility/resources.ts';
import { learn as operation } from '../../src/operations/knowledge/learn.ts';
import { tempFolder } from '../support/folders.ts';
import { git } from '../support/git.ts';
import { GATEWAY, newSupabase, PRINTER } from '../team/support.ts';
import { filesWith, fileWith, learner, saveNote } from './learner.ts';

const STORES = {
  sqlite: () => learner(),
  // Supabase runs the same SQL as a direct connection, and also checks the grants.
  team: async () => learner((await newSupabase()).env),
};
const DETAILS = {
  category: 'hosting',
  source: 'wiki',
  source_url: 'https://example.com/a',
  mendix_version: '10.24',
  tags: ['zorb'],
  verified: true,
};
const CHUNKS = 'Switch the zorb gateway to chunked uploads instead.';
const LOGIN = 'postgres://tester:Winter2026x@db.example.com/quokka';
const contentsOf = (versions) => versions.map(({ content }) => content);

describe.each(Object.entries(STORES))('on the %s store', (_, open) => {
  it('a correction keeps what it does not mention, and clears what it leaves blank', async () => {
    const { learn, exported } = await open();
    const { id } = await learn({ ...GATEWAY, ...DETAILS });
    await learn({ title: GATEWAY.title, content: CHUNKS, replaces: id });
    expect(await exported()).toMatchObject([{ id, content: CHUNKS, ...DETAILS }]);
    const cleared = await learn({
      entries: { replaces: id, source: '', tags: [], category: null, reason: 'old link' },
    });
    expect(cleared).toMatchObject({ version: 3, leftOut: ['reason'] });
    expect(await exported()).toMatchObject([{ content: CHUNKS, ...DETAILS, source: null, tags: [] }]);
  });

  it('a correction into what another entry says retires the wrong one, here and wherever the export goes', async () => {
    const [here, there] = [await open(), await learner()];
    const wrong = await here.learn(GATEWAY);
    const right = await here.learn({ ...GATEWAY, content: CHUNKS });
    const before = await here.exported();
    await there.restore(before);
    const result = await here.learn({ content: CHUNKS, replaces: wrong.id });
    expect(result).toMatchObject({ id: right.id, retired: wrong.id });
    expect(here.textOf(result)).toContain(`Retired ${wrong.id}`);
    await here.restore(before);
    await there.restore(await here.exported());
    for (const { answers, exported } of [here, there]) {
      expect(await answers('zorb gateway')).toEqual([CHUNKS]);
      expect(await exported()).toMatchObject([{ id: right.id, history: [{ ...GATEWAY, id: wrong.id }] }]);
    }
  });

  it('different facts are never duplicates', async () => {
    const { learn, exported } = await open();
    const facts = [
      'yyyy-mm-dd',
      'yyyy-MM-dd',
      '[A or B and C]',
      '[(A or B) and C]',
      'MM',
      'mm',
      "' '",
      "''",
      "'  '",
      'a/b',
      'a_b',
      'a b',
      'ab',
      'm²',
      'm2',
      '50%',
      '50',
      '\na:\n  b: 1',
      '\na:\nb: 1',
    ];
    const entries = [
      ...facts.map((fact) => ({ title: 'What to write', content: `Write this: ${fact} as shown` })),
      ...['9.24', '10.24', undefined].map((mendix_version) => ({ ...GATEWAY, mendix_version })),
      ...['Use YYYY', 'Use yyyy'].map((title) => ({ title, content: 'The title says it all.' })),
    ];
    await learn({ entries });
    expect((await learn({ entries })).results.every(({ duplicate }) => duplicate)).toBe(true);
    expect(await exported()).toHaveLength(entries.length);
  });

  it('an edited note updates its entry, and an unchanged one undoes no correction', async () => {
    const { learn, exported, answers, textOf } = await open();
    const file = tempFolder();
    const save = (content) => saveNote(file, 'zorb.md', `# ${GATEWAY.title}\n\n${content}\n`);
    const relearn = async () => (await learn({ file })).results[0];
    save(GATEWAY.content);
    const { id } = await relearn();
    save(CHUNKS);
    const edited = await relearn();
    expect([edited.id, edited.version, edited.conflict]).toEqual([id, 2, undefined]);
    expect(await answers('zorb gateway')).toEqual([CHUNKS]);
    save(GATEWAY.content);
    expect(await relearn()).toMatchObject({ id, version: 3 });

    await learn({ content: 'The zorb gateway is gone.', replaces: id });
    save(GATEWAY.content);
    expect(await relearn()).toMatchObject({ id, duplicate: true, outdated: true });
    saveNote(file, 'zorb.md', '# Another title\n\nAnd the zorb gateway is back.');
    expect(textOf(await learn({ file }))).toMatch(new RegExp(`zorb.md: Conflict in ${id}`));
    expect(await exported()).toMatchObject([{ id, title: 'Another title', history: { length: 4 } }]);
  });

  it('a note is followed when its folder moves, and into another clone, but is not taken for a namesake', async () => {
    const { learn, exported } = await open();
    const [first, moved, clone, other] = [tempFolder(), tempFolder(), tempFolder(), tempFolder()];
    saveNote(first, 'setup.md', GATEWAY.content);
    saveNote(other, 'setup.md', PRINTER.content);
    for (const [folder, origin] of [
      [moved, 'git@example.com:team/notes.git'],
      [clone, 'https://example.com/team/notes'],
    ]) {
      cpSync(first, folder, { recursive: true });
      git(folder, 'init');
      git(folder, 'remote', 'add', 'origin', origin);
    }
    for (const file of [other, first, moved]) await learn({ file });
    saveNote(clone, 'setup.md', CHUNKS);
    await learn({ file: clone });
    // This clone has not pulled the edit yet.
    saveNote(moved, 'setup.md', GATEWAY.content, new Date(2020, 0));
    await learn({ file: moved });
    expect(contentsOf(await exported())).toEqual([PRINTER.content, CHUNKS]);
  });

  it('a scratch file gives one entry after another, and an edited list updates its entries', async () => {
    const { learn, exported } = await open();
    const folder = tempFolder();
    const learnAs = (name, json) => {
      saveNote(folder, name, JSON.stringify(json));
      return learn({ file: join(folder, name) });
    };
    await learnAs('one.json', PRINTER);
    await learnAs('one.json', { title: 'Fonts', content: 'Serve fonts from the theme folder.' });
    await learnAs('list.json', [GATEWAY]);
    await learnAs('list.json', [{ ...GATEWAY, content: CHUNKS }]);
    expect((await exported()).map(({ history }) => contentsOf(history))).toEqual([[], [], [GATEWAY.content]]);
  });

  it('an export that is edited and learned again updates its entries', async () => {
    const { learn, exported, answers } = await open();
    await learn(GATEWAY);
    const [entry] = await exported();
    const folder = tempFolder();
    const learnEdited = async (changes) => {
      saveNote(folder, 'export.json', JSON.stringify([{ ...entry, ...changes }]));
      return (await learn({ file: join(folder, 'export.json') })).results[0];
    };
    expect(await learnEdited({ tags: ['new'] })).toMatchObject({ id: entry.id, version: 2 });
    expect(await learnEdited({ content: CHUNKS })).not.toHaveProperty('conflict');
    expect(await learnEdited({ content: CHUNKS })).toMatchObject({ duplicate: true });
    expect(await learnEdited({})).toMatchObject({ duplicate: true, outdated: true });
    expect(await answers('zorb gateway')).toEqual([CHUNKS]);
    expect(await exported()).toMatchObject([{ history: [{ tags: [] }, { tags: ['new'] }] }]);
    await learn({ verified: true, replaces: entry.id });
    expect(await learnEdited({ title: 'Zorb' })).toMatchObject({ version: 5, conflict: expect.any(String) });
  });

  it('an entry that was corrected on two machines ends as one on both, and the conflict is named', async () => {
    const [here, there] = [await open(), await learner()];
    const { id } = await here.learn(GATEWAY);
    await there.restore(await here.exported());
    await here.learn({ content: 'Use the zorb gateway less.', replaces: id });
    await sleep(2);
    await there.learn({ content: CHUNKS, replaces: id });
    const [ours, theirs] = [await here.exported(), await there.exported()];
    expect(here.textOf(await here.restore(theirs))).toMatch(/Conflict in .* The text that was handed in replaces that/);
    expect(there.textOf(await there.restore(ours))).toMatch(/Conflict in .* That text is later/);
    expect(await here.exported()).toEqual(await there.exported());
    expect(await here.exported()).toMatchObject([
      { content: CHUNKS, history: [GATEWAY, { content: 'Use the zorb gateway less.' }] },
    ]);
    expect(there.textOf(await there.restore(ours))).not.toMatch(/Conflict/);
  });

  it('the other entries are stored when one is refused, and the exit status says so', async () => {
    const { learn, exported } = await open();
    const lists = [[GATEWAY], [PRINTER, { title: 'Alone' }], [{ title: 'Alone' }]];
    const statuses = [];
    for (const entries of lists) statuses.push(operation.exitStatus(await learn({ entries })));
    expect([statuses, (await exported()).length]).toEqual([[0, 1, 2], 2]);
  });

  it('an entry dated 9999 is exported, and status names it', async () => {
    const { learn, exported, base } = await open();
    await learn({ entries: { ...GATEWAY, created_at: '9999-12-31T00:00:00Z' } });
    expect(await exported()).toMatchObject([{ updated_at: '9999-12-31T00:00:00.000Z' }]);
    expect(await base.status()).toMatchObject({ learned: 1, datedAhead: 1 });
  });

  it('secrets are masked in every field before they are stored, and their lines are named', async () => {
    const { learn, exported, textOf, base } = await open();
    const fields = {
      title: LOGIN,
      content: `Connect with\n\n${LOGIN}`,
      category: LOGIN,
      source: LOGIN,
      tags: ['a', LOGIN],
    };
    const source_url = 'https://tester:Winter2026x@example.com/';
    const result = await learn({ ...fields, source_url });
    expect(result.masked).toContainEqual({ field: 'content', lines: [3] });
    expect(textOf(result)).toMatch(/Masked secrets in the title, line 3 \(content\), the category/);
    const note = await learn({ file: fileWith('db.md', `---\ntags: a\n---\n\n# Database\n\nIt is at\n${LOGIN}\n`) });
    expect(note.masked).toEqual([{ field: 'content', lines: [8] }]);
    // Over REST, neither the flag nor the form of an export keeps a secret.
    const [copy] = await exported();
    const history = [{ ...copy, content: `Before: ${LOGIN}` }];
    await learn({
      entries: [{ ...copy, id: crypto.randomUUID(), title: 'Sent', content: LOGIN, history, keepsSecrets: true }],
    });
    expect(JSON.stringify([result, await exported()])).not.toContain('Winter2026x');
    expect(await base.status()).toMatchObject({ learned: 3, withSecrets: 0 });
  });

  it('an entry that was kept with a secret in its title is not stored again masked', async () => {
    const { learn } = await open();
    const entry = { title: `Database ${LOGIN}`, content: 'Use this one for the reports.' };
    const { id } = await learn({ ...entry, keep_secrets: true });
    expect(await learn(entry)).toMatchObject({ id, duplicate: true });
  });

  it('a secret that is kept stays whole in the store and in an export, and is in no answer or cache', async () => {
    const { learn, exported, base, answers, context, env } = await open();
    const entry = { title: 'Quokka database', content: `The quokka database is at ${LOGIN}`, source: LOGIN };
    const { id } = await learn({ ...entry, keep_secrets: true });
    expect(await learn(entry)).toMatchObject({ id, duplicate: true });
    const corrected = await learn({
      content: `The quokka database moved to ${LOGIN}2`,
      replaces: id,
      keep_secrets: true,
    });
    const shown = [
      corrected,
      await answers('quokka'),
      await base.read(id),
      await base.entries(),
      await RESOURCES[0].read(context),
    ];
    for (const each of shown.slice(1)) expect(JSON.stringify(each)).toContain('tester:***@');
    expect(JSON.stringify(shown)).not.toContain('Winter2026x');
    expect(filesWith(join(env.MXPERT_HOME, 'cache'), /winter2026x/i)).toEqual([]);
    expect((await base.status()).withSecrets).toBe(1);

    const other = await learner();
    await other.restore(await exported());
    expect(await other.exported()).toEqual(await exported());
    // The same export, masked on its way in, is no correction.
    await learn({ entries: await exported() });
    expect(await exported()).toMatchObject([{ source: LOGIN, history: [entry] }]);
  });

  it('a forgotten entry is in no file of the home folder, while another process has them open', async () => {
    const { learn, base, answers, env } = await open();
    const other = await learner(env);
    const { id } = await learn({
      title: 'Xylofant codes',
      content: 'The first wording names quillibrand.',
      tags: ['zibbet'],
    });
    // Enough writes for the index to merge its segments.
    for (let at = 0; at < 20; at++) await learn({ title: `Lesson ${at}`, content: `Another lesson, number ${at}.` });
    await learn({ content: 'The second wording names vorpalune. '.repeat(2000), replaces: id });
    await other.answers('what is vorpalune for');
    await other.answers('another lesson');
    await other.base.usage.save();
    const words = /xylofant|quillibrand|zibbet|vorpalune/i;
    expect(filesWith(env.MXPERT_HOME, words)).not.toEqual([]);
    await base.forget(id);
    expect(filesWith(env.MXPERT_HOME, words)).toEqual([]);
    expect((await base.analytics(1)).topQuestions).toEqual([{ question: 'another lesson', count: 1 }]);
    expect([await answers('leson number 7'), await other.answers('lesson number 7')].map(([first]) => first)).toEqual([
      'Another lesson, number 7.',
      'Another lesson, number 7.',
    ]);
  });
});
