import { readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { markGoneFolders } from '../../src/knowledge/sources/harvest/missing-folders.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { cli } from '../support/product.ts';
import { docsyPage, serveSite } from './site.ts';
import { DOCS, newKnowledge, page } from './support.ts';

const PATH = '/refguide/scheduled-events/';
const OFFICIAL = `https://docs.mendix.com${PATH}`;
const fileUrl = (...path) => pathToFileURL(join(...path)).href;
const contents = async (pages) => Object.fromEntries((await pages()).map(({ url, markdown }) => [url, markdown]));

describe('two origins with one address', () => {
  it.each([
    ['a note', 'ours.md'],
    ['a tree like the official one', `${DOCS}/refguide/ours.md`],
  ])('both stay when the second is %s, and each removes only its own', async (_, name) => {
    const { harvest, pages, ask } = newKnowledge();
    await harvest(tempFolder(page(PATH, 'Scheduled Events', 'Official.')));
    const notes = tempFolder({ [name]: `---\nurl: ${PATH}\n---\nZorbified.`, [`${DOCS}.md`]: 'Other.' });
    if (name !== 'ours.md') writeFiles(notes, page('/refguide/other/', 'Other', 'Other.'));
    await harvest(notes);
    expect(await harvest(notes)).toMatchObject({ added: 0, updated: 0, removed: 0 });
    expect(await contents(pages)).toMatchObject({ [OFFICIAL]: 'Official.', [fileUrl(notes, name)]: 'Zorbified.' });
    expect((await ask('zorbified')).results[0].source).toBe('harvested notes');
    rmSync(join(notes, name));
    expect(await harvest(notes)).toMatchObject({ removed: 1 });
    expect((await contents(pages))[OFFICIAL]).toBe('Official.');
  });

  it('holds a second copy of the same pages once, and lets it succeed a folder that is gone', async () => {
    const { harvest, pages } = newKnowledge();
    const [first, second] = [1, 2].map(() => tempFolder(page(PATH, 'Events', 'Old.')));
    await harvest(first);
    expect(await harvest(second)).toMatchObject({ added: 0, unchanged: 1 });
    rmSync(first, { recursive: true });
    writeFiles(second, page(PATH, 'Events', 'New.'));
    await harvest(second);
    expect(await contents(pages)).toEqual({ [OFFICIAL]: 'New.' });
  });

  it('gives a site its own address, and keeps the page of the folder that had it', async () => {
    const site = await serveSite(new Map([['/', docsyPage({ title: 'Home' }, 'Published.')]]));
    const source = tempFolder({ 'hugo.toml': `baseURL = "${site.url}"`, 'content/_index.md': 'Edited.' });
    const { harvest, pages } = newKnowledge();
    await harvest(source);
    await harvest(site.url);
    expect(Object.values(await contents(pages))).toEqual(['Edited.', 'Published.']);
    await harvest(source);
    expect(await contents(pages)).toEqual({
      [fileUrl(source, 'content/_index.md')]: 'Edited.',
      [`${site.url}/`]: 'Published.',
    });
  });

  it('keeps two files of one tree', async () => {
    const { harvest, pages } = newKnowledge();
    await harvest(
      tempFolder({ ...page(PATH, 'A', 'One.'), [`${DOCS}/refguide/z.md`]: `---\nurl: ${PATH}\n---\nTwo.` }),
    );
    expect(Object.values(await contents(pages))).toEqual(['Two.', 'One.']);
  });

  it('holds a file once when a folder and one inside it are harvested', async () => {
    const { harvest, pages } = newKnowledge();
    const notes = tempFolder({ 'ops/a.md': 'Old.' });
    await harvest(join(notes, 'ops'));
    writeFiles(notes, { 'ops/a.md': 'New.' });
    await harvest(notes);
    expect(await pages()).toMatchObject([{ markdown: 'New.', origin: fileUrl(notes, 'ops') }]);
  });
});

it.each([
  ['hugo.toml', 'baseURL = "https://wiki.example/"', `${DOCS}/howto/deploy.md`, '', '/docs/howto/deploy/'],
  ['config.yml', 'baseurl: https://wiki.example', `${DOCS}/howto/a.md`, 'url: /howto/deploy/', '/howto/deploy/'],
  ['hugo.json', '{"baseURL":"https://wiki.example/x/"}', 'content/howto/Our Way.md', '', '/x/howto/our-way/'],
  ['config/_default/hugo.toml', "baseURL='https://wiki.example'", 'content/howto/a.md', 'slug: b', '/howto/b/'],
])('cites a Hugo site with a howto folder by the baseURL in %s', async (name, settings, file, field, path) => {
  const { harvest, pages } = newKnowledge();
  await harvest(tempFolder({ [name]: settings, [file]: `---\ntitle: Ours\n${field}\n---\n## 1.1 Fixes` }));
  expect(await contents(pages)).toEqual({ [`https://wiki.example${path}`]: '## 1.1 Fixes {#1-1-fixes}' });
});

describe('a notes folder that was renamed', () => {
  async function renamed() {
    const knowledge = newKnowledge();
    const parent = tempFolder({
      'old/gateway.md': '# Zorb gateway\n\nThe zorb gateway port is 8080. Zorb gateway port.',
      'old/quux.md': 'The quux limit is 5.',
    });
    const [old, live] = [join(parent, 'old'), join(parent, 'new')];
    await knowledge.harvest(old);
    renameSync(old, live);
    rmSync(join(live, 'quux.md'));
    writeFiles(live, { 'gateway.md': 'Zorb now listens on 9090.', 'limits.md': 'The quux limit is now 7.' });
    return { ...knowledge, old, live };
  }
  const answers = async (ask, question) => (await ask(question)).results.map(({ content }) => content);

  it('is named, and its pages never outrank the live ones', async () => {
    const { harvest, ask, pages, old, live, env } = await renamed();
    expect((await harvest(live)).goneFolders).toEqual([{ folder: old, pages: 2 }]);
    expect(await answers(ask, 'zorb gateway port')).toEqual(['Zorb now listens on 9090.']);
    expect((await ask('quux limit')).results).toMatchObject([
      { content: 'The quux limit is now 7.' },
      { source: 'harvested notes, from a folder that is gone' },
    ]);
    expect((await cli(['status'], env)).stdout).toContain(`The folder ${old} is gone`);
    expect(await harvest(old, { prune: true })).toMatchObject({ removed: 2 });
    expect(await pages()).toHaveLength(2);
  });

  it('answers again when it is back', async () => {
    const { harvest, ask, old, live } = await renamed();
    await harvest(live);
    renameSync(live, old);
    await harvest(old);
    expect((await ask('zorb')).results).toMatchObject([{ url: fileUrl(old, 'gateway.md'), source: 'harvested notes' }]);
  });

  it("is told from a teammate's folder in a team's store", async () => {
    const { harvest, store } = newKnowledge();
    const [ours, theirs] = [tempFolder({ 'a.md': 'One.' }), tempFolder({ 'b.md': 'Two.' })];
    for (const folder of [ours, theirs]) await harvest(folder);
    rmSync(theirs, { recursive: true });
    const asTeam = { team: {}, pageHeads: () => store.pageHeads() };
    expect(await markGoneFolders(asTeam, fileUrl(ours), { dryRun: true })).toEqual([]);
  });
});

describe('private notes', () => {
  it.each([
    ...['private: true', 'draft: true', 'Private: yes', 'private: ja', 'confidential: true'].map((mark) => [
      mark,
      mark,
    ]),
    ...['published: false', 'publish: false', 'Public: no'].map((mark) => [mark, mark]),
    ...['status: draft', 'status: private', 'visibility: private'].map((mark) => [mark, mark]),
    ['draft: "True" # for now\ntitle: a: b', 'draft: true'],
    ['status: Draft # for now\ntitle: a: b', 'status: draft'],
    ['cascade:\n  draft: true', 'cascade: draft: true'],
    ['cascade:\n  - Published: false', 'cascade: Published: false'],
  ])('with %j are left out and named', async (field, mark) => {
    const { harvest, pages } = newKnowledge();
    const notes = tempFolder({
      'a.md': '---\nprivate: false\ndraft:\npublished: 2024-01-05\nstatus: final\n---\nOpen.',
      'hr/_index.md': `---\n${field}\n---\nPay.`,
    });
    expect((await harvest(notes)).problems).toEqual([
      { where: join('hr', '_index.md'), what: `It is marked "${mark}", and was left out.` },
    ]);
    expect(Object.values(await contents(pages))).toEqual(['Open.']);
  });

  it('go at once, even when they are all there is and another file fails', async () => {
    const { harvest, pages, env } = newKnowledge();
    const notes = tempFolder({ 'a.md': 'Pay.' });
    await harvest(notes);
    writeFiles(notes, { 'a.md': '+++\nprivate = true\n+++\nPay.', 'b.md': Buffer.from('café', 'latin1') });
    const { status, stderr } = await cli(['harvest', '--from', notes, '--no-vectors'], env);
    expect([status, stderr, await pages()]).toEqual([2, expect.stringContaining('b.md: It is not valid UTF-8'), []]);
  });

  it('cannot be included by another note', async () => {
    const { harvest, pages } = newKnowledge();
    await harvest(tempFolder({ 'a.md': 'A {{% snippet file="b.md" %}}', 'b.md': '---\npublic: false\n---\nPay.' }));
    expect(Object.values(await contents(pages))).toEqual(['A']);
  });
});

describe('secrets in harvested pages', () => {
  const SECRET = 'Winter2026xq';
  const LOGIN = `postgres://app:${SECRET}@db.example/zorb`;
  const holdsSecret = (folder) =>
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .some(({ parentPath, name }) => /winter2026xq/i.test(readFileSync(join(parentPath, name), 'latin1')));

  it('reach no file of the home folder', async () => {
    const { harvest, pages, env } = newKnowledge();
    const note = `---\ntitle: ${LOGIN}\ndescription: ${LOGIN}\n---\n## Use ${LOGIN}\n\n[${LOGIN}](b.md)\npassword=${SECRET}`;
    await harvest(tempFolder({ 'a.md': note, 'b.md': 'B.' }));
    expect((await pages())[0].markdown).toMatch(/^## Use postgres:.*\n\n\[postgres:.*\npassword=\*\*\*$/);
    expect(holdsSecret(env.MXPERT_HOME)).toBe(false);
  });

  it('that were stored as they are reach no answer and no cache', async () => {
    const { store, base, ask, env } = newKnowledge();
    const head = {
      origin: 'file:///n',
      hash: 'h',
      title: LOGIN,
      description: LOGIN,
      tags: [],
      version: null,
      crawl: null,
    };
    const markdown = `## Use ${LOGIN} {#use-postgres-app-winter2026xq}\n\nZorb: ${LOGIN}`;
    await store.savePages([
      { ...head, url: 'file:///n/a.md', markdown, links: [] },
      { ...head, url: 'file:///n/b.md', markdown: 'B.', links: [['file:///n/a.md', '', LOGIN]] },
    ]);
    const shown = JSON.stringify([await ask('zorb'), await base.read('file:///n/a.md')]);
    expect(shown).toContain('Zorb: postgres://');
    expect([/winter2026xq/i.test(shown), holdsSecret(join(env.MXPERT_HOME, 'cache'))]).toEqual([false, false]);
  });

  it('of the official documentation are examples, and stay', async () => {
    const { harvest, base } = newKnowledge();
    await harvest(tempFolder(page(PATH, 'Events', LOGIN)));
    expect((await base.read(PATH)).content).toBe(LOGIN);
  });
});
