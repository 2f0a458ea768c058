import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { practiceDocument, readPracticeFiles } from '../../src/knowledge/index/practices.ts';
import { qualityOf } from '../../src/knowledge/model/quality.ts';
import { withoutAmounts, withoutCourtesies } from '../../src/knowledge/retrieval/ranking/asides.ts';
import { ACRONYMS } from '../../src/knowledge/retrieval/ranking/vocabulary.ts';
import { tempFolder } from '../support/folders.ts';
import { hasModel } from '../support/model.ts';
import { MODELS } from '../support/product.ts';
import { hasSharedData } from '../support/shared-data.ts';
import { newKnowledge, page, pathsOf, realDocs } from './support.ts';

it.each([
  [undefined, 'none'],
  [0.099, 'weak'],
  [0.1, 'partial'],
  [0.3, 'good'],
  [0.6, 'good'],
  [0.601, 'strong'],
])('calls a top score of %s %s', (score, label) => {
  expect(qualityOf(score)).toBe(label);
});

it.each([
  ['Add 18 months, or 1,500 ms', 'Add months, or ms'],
  ['upload 2.5 GB in 40 files', 'upload GB in files'],
  ['select Data Grid 2 rows'],
  ['select data grid 2 rows'],
  ['401 users cannot sign in to the portal'],
  ['Does Mendix support 65535 characters?'],
  ['error 401 users cannot sign in'],
  ['port 8080 in use, on 3 nodes'],
  ['SHA-256 bytes'],
])('leaves only amounts out of "%s"', (question, rest = question) => {
  expect(withoutAmounts(question)).toBe(rest);
});

it.each([
  ['Hi all, could you please tell me how do I sort a list? Thanks in advance!', 'how do I sort a list?'],
  ['sort a list step by step site:docs.mendix.com', 'sort a list'],
  ['sort a list 2026', 'sort a list'],
  ['Sort A List Of Orders By createdDate', 'Sort a list of orders by createdDate'],
  ['HOW DO I SORT A LIST', 'how do i sort a list'],
  ['What is Mendix Workstation Client'],
  ['SQL Server 2022'],
  ['security advisories 2024'],
  ['what changed in 2021'],
  ['hello world example'],
  ['a page that says thank you'],
  ['SAML SSO'],
  ['Hello!'],
])('finds the subject of "%s"', (question, subject = question) => {
  expect(withoutCourtesies(question)).toBe(subject);
});

describe('the built-in practices', () => {
  const practices = readPracticeFiles().map((file) => ({ ...practiceDocument(file).meta, text: file.text }));

  it('each give a reason, an example and a source', () => {
    expect(practices.length).toBeGreaterThanOrEqual(60);
    const isWhole = ({ text, url }) =>
      /## Why\n.*## Example\n/s.test(text) && url.startsWith('https://docs.mendix.com/');
    expect(practices.filter((practice) => !isWhole(practice)).map(({ id }) => id)).toEqual([]);
  });

  it('answer before any harvest, and say how to get the rest', async () => {
    const answer = await newKnowledge().ask('Why avoid commits inside a loop?', { origin: undefined });
    expect(answer).toMatchObject({ beastModeNeeded: false, vectorSearchUsed: false });
    expect(answer.results[0]).toMatchObject({
      id: 'practice:commit-list-after-loop',
      origin: 'practice',
      mendixVersion: '7+',
    });
    expect(answer.notices.join()).toMatch(/harvest.*no model yet/s);
  });

  it('are left out for a version that they do not hold for, unless they are the answer', async () => {
    const ids = async (text, version) =>
      (await newKnowledge().ask(text, { origin: 'practice', version })).results.map(({ id }) => id);
    expect(await ids('page access', '9')).not.toContain('practice:page-variables');
    expect((await ids('page variables', '9'))[0]).toBe('practice:page-variables');
    expect(
      (await newKnowledge().ask('migrate to Atlas 4', { origin: 'practice', appVersion: '10' })).results[0].id,
    ).toBe('practice:migrate-to-atlas-4');
  });

  it('say so when the app is too old for them', async () => {
    const notices = async (appVersion) =>
      (await newKnowledge().ask('page variables', { origin: 'practice', appVersion, limit: 1 })).notices.join();
    expect(await notices('10.6')).toMatch(/Result 1 needs Mendix 10\.21, which is later than this app's 10\.6/);
    expect(await notices('11')).not.toMatch(/needs Mendix/);
  });
});

describe('versions', () => {
  const body = 'A task queue runs microflows in the background and retries them when they fail.';
  const treeFor = (front) =>
    tempFolder({
      ...page('/refguide/', front.title, 'Welcome.', front.more),
      ...page('/refguide/queue/', 'Task Queue', body),
      ...page('/refguide10/queue/', 'Task Queue', `${body} LegacyQueueSize sets its size.`),
      ...page('/refguide9/queue/', 'Task Queue', body),
    });

  it.each([
    ['its cascade', { title: 'Guide', more: 'cascade:\n    - mendix_version: 13' }, '13'],
    ['its title', { title: 'Studio Pro 12 Guide' }, '12'],
    ['the guides beside it', { title: 'Guide' }, '11'],
  ])('of /refguide/ come from %s', async (_, front, version) => {
    const { harvest, ask } = newKnowledge();
    await harvest(treeFor(front));
    expect((await ask('task queue')).results.map(({ mendixVersion }) => mendixVersion)).toEqual([version]);
  });

  it('come from the argument, then the question, then the app', async () => {
    const { harvest, ask } = newKnowledge();
    await harvest(treeFor({ title: 'Guide' }));
    const first = async (text, options) => (await ask(text, options)).results[0].mendixVersion;
    expect(await first('task queue in Mendix 9', { version: '10', appVersion: '11' })).toBe('10');
    expect(await first('task queue in Mendix 9', { appVersion: '10' })).toBe('9');
    expect(await first('task queue', { appVersion: '10' })).toBe('10');
    expect(await first('task queue LegacyQueueSize', {})).toBe('10');
  });

  it('of an API page follow from its numbered copies, and pages that only share a name stay apart', async () => {
    const { harvest, ask } = newKnowledge();
    const paths = [
      '/apidocs-mxsdk/apidocs/zorbs/',
      '/apidocs-mxsdk/apidocs/zorbs-10/',
      '/refguide/logging/',
      '/refguide/mobile/logging/',
    ];
    await harvest(tempFolder(Object.assign({}, ...paths.map((path) => page(path, path, `About ${path}`)))));
    const versions = async (options) => (await ask('zorbs', options)).results.map(({ mendixVersion }) => mendixVersion);
    expect([await versions({}), await versions({ version: '10' })]).toEqual([['11+'], ['10']]);
    expect(pathsOf((await ask('logging')).results).sort()).toEqual(paths.slice(2));
  });

  it('fall back to the nearest one held, and say so', async () => {
    const { harvest, ask } = newKnowledge();
    await harvest(treeFor({ title: 'Guide' }));
    const asked = await ask('task queue', { version: '14' });
    expect(asked).toMatchObject({ answerQuality: 'partial', results: [{ mendixVersion: '11' }] });
    expect(asked.notices[0]).toBe('No documentation is held for Mendix 14; fell back to Mendix 11.');
    expect((await ask('task queue', { appVersion: '7' })).notices[0]).toMatch(
      /Mendix 7, the version of this workspace's app; fell back to Mendix 9/,
    );
  });
});

describe.skipIf(!hasSharedData)('keyword search on the real documentation', () => {
  const { harvest, ask, base } = newKnowledge();
  beforeAll(() => harvest(realDocs()));

  it.each([
    ['an identifier', 'ConnectionPoolingMaxActive', '/refguide/tricky-custom-runtime-settings/'],
    ['an error code among common words', 'CE0544 on a text box', '/refguide/consistency-errors-pages/'],
    ['an error text', 'java.lang.OutOfMemoryError: Java heap space', '/refguide/runtime-java-errors/'],
    ['typos', 'sheduled evnets', '/refguide/scheduled-events/'],
    ['a split word', 'nano flow client activities', '/refguide/nanoflows/'],
    ['an acronym', 'what is an NPE', '/refguide/persistability/'],
    ['a release', 'Studio Pro 9.8 release notes', '/releasenotes/studio-pro/9.8/'],
    ['quotes and operators', '"task queue" AND (retry* OR -fail) NEAR/3 ^ \' ; --', '/refguide/task-queue/'],
  ])('finds %s', async (_, question, path) => {
    expect(pathsOf((await ask(question)).results)).toContain(path);
  });

  it.each([
    ['xpath for last 30 days', '[%DayLength%]'],
    ['how do i get the current user in a microflow', '$currentUser'],
  ])('has the token for "%s" in its first result', async (question, token) => {
    const { results } = await ask(question, { origin: undefined });
    expect(results[0].content).toContain(token);
  });

  it('answers alike whatever the amount', async () => {
    const answer = await ask('set the session timeout to 45 minutes');
    expect(answer.beastModeNeeded).toBe(false);
    expect((await ask('set the session timeout to 10 minutes')).results).toEqual(answer.results);
  });

  it.each([
    'best sourdough hydration for a rye starter',
    'Laravel Eloquent eager loading with a pivot table',
    'CE9999 the definition of this widget has changed',
    '???',
    'baking bread',
    'How do I bake bread?',
    'flour',
  ])('does not call its answer to "%s" good', async (question) => {
    expect(await ask(question)).toMatchObject({
      beastModeNeeded: true,
      beastModeInstructions: expect.stringContaining('beast_mode'),
    });
  });

  it.each([
    'Wie erstelle ich einen geplanten Ablauf?',
    'Hoe maak ik een nieuwe entiteit aan in het domeinmodel?',
    'マイクロフローの作り方',
    'microflow 만들기',
    'HOE MAAK IK EEN MICROFLOW',
    'Was ist neu in 9.8?',
  ])('asks for "%s" in English', async (question) => {
    expect(await ask(question)).toMatchObject({ results: [], qualityReason: expect.stringMatching(/ask in English/) });
  });

  it('takes a question about letters for English', async () => {
    expect((await ask('umlauts ä ö ü ß in PDF')).results).not.toEqual([]);
  });

  it('knows 25 acronyms or more', () => {
    expect(Object.keys(ACRONYMS).filter((short) => short === short.toUpperCase()).length).toBeGreaterThanOrEqual(25);
  });

  it('shows one copy of a page, and merges passages that say the same', async () => {
    const { results } = await ask('commit objects', { limit: 20 });
    const pages = pathsOf(results).map((path) => path.replace(/\d/g, ''));
    expect(results[0].mendixVersion).toBe('9');
    expect(pages.filter((path) => path === '/refguide/committing-objects/')).toHaveLength(1);
    const copied = 'Every passage of these two notes says the very same thing about zorbs and their rolling.';
    const notes = newKnowledge();
    await notes.harvest(tempFolder({ 'a.md': copied, 'b.md': copied.replace('very ', '') }));
    expect((await notes.ask('zorbs')).results).toMatchObject([{ alsoAt: [expect.stringMatching(/[ab]\.md$/)] }]);
  });

  it('filters by category, and names the nearest to a wrong one', async () => {
    expect(
      new Set((await ask('widgets', { category: 'Release Notes' })).results.map(({ category }) => category)),
    ).toEqual(new Set(['releasenotes']));
    await expect(ask('widgets', { category: 'howtos' })).rejects.toThrow(/Did you mean howto/);
  });

  it('puts fitting practices first when asked to, and no others', async () => {
    const origins = async (text) =>
      (await ask(text, { origin: undefined, practicesFirst: true })).results.map(({ origin }) => origin).join(' ');
    expect(await origins('indexes on attributes')).toMatch(/^(practice ?)+( docs)+$/);
    expect(await origins('SAP XSUAA role templates')).toMatch(/^docs/);
    for (const subject of ['security', 'microflow performance']) expect(await origins(subject)).toMatch(/^practice/);
  });

  it('does not let a practice that is put first mark down a page that answers', async () => {
    const answer = await ask('call REST service', { origin: undefined, practicesFirst: true });
    expect(answer.results[0].origin).toBe('practice');
    expect(answer).toMatchObject({ answerQuality: 'strong', qualityReason: expect.stringMatching(/^Result \d very/) });
  });

  it('gives more with each level of detail', async () => {
    const size = async (detail) =>
      JSON.stringify(
        (await ask('task queue retry', { detail })).results.map(({ content, alsoOnPage }) => [content, alsoOnPage]),
      ).length;
    expect(await size('detailed')).toBeGreaterThan(await size('basic'));
    expect(await size('expert')).toBeGreaterThan(await size('detailed'));
  });

  it('reads a result by its id, its URL or its path', async () => {
    const [{ id, url }] = (await ask('task queue retry')).results;
    const byId = await base.read(id);
    expect(byId.content.slice(byId.sectionStart)).toMatch(/^#+ /);
    expect(await base.read(url)).toEqual(byId);
    expect((await base.read('refguide/Task-Queue')).title).toBe('Task Queue');
    await expect(base.read('/refguide/task-queues/')).rejects.toThrow(/Did you mean \/refguide\/task-queue\//);
  });

  it('answers any text with falling scores from 0 to 1', async () => {
    const words = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('microflow', 'Mendix 8', '9.6', 'MF', '__proto__', 'constructor'),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(words, { minLength: 1 }), async (parts) => {
        const scores = (await ask(parts.join(' '))).results.map(({ score }) => score);
        expect(scores.filter((score, at) => !(score >= 0 && score <= (scores[at - 1] ?? 1)))).toEqual([]);
      }),
    );
  });
});

describe.skipIf(!hasModel)('with the model', () => {
  const tree = tempFolder({
    ...page('/refguide/signature/', 'Signature', 'The widget captures a handwritten autograph on a touch screen.'),
    ...page('/refguide9/signature/', 'Signature', 'The widget captures a handwritten autograph on a touch screen.'),
    ...page(
      '/refguide/drawing/',
      'Pens and Fingers',
      'A list of stylus pens and finger puppets that the shop has in stock.',
    ),
    ...page('/refguide/backup/', 'Backups', 'A snapshot of the database is stored every night.'),
  });
  const knowledge = newKnowledge({ MXPERT_MODELS: MODELS });

  it('embeds each text once', async () => {
    await knowledge.harvest(tree);
    const { embedded } = await knowledge.base.fillVectors().done;
    const { vectors } = await knowledge.base.status();
    expect([vectors.embedded, embedded]).toEqual([vectors.total, vectors.total - 2]);
    await knowledge.harvest(tree);
    await knowledge.base.reindex().done;
    expect(await knowledge.base.fillVectors().done).toEqual({ embedded: 0 });
  });

  it('finds by meaning what shares no word', async () => {
    const question = 'recover lost data from yesterday';
    expect((await knowledge.ask(question, { mode: 'keyword' })).results).toEqual([]);
    const answer = await knowledge.ask(question);
    expect(answer).toMatchObject({ vectorSearchUsed: true, notices: [] });
    expect(answer.results[0]).toMatchObject({ title: 'Backups', matchType: 'vector' });
  });

  it('follows the configured weights', async () => {
    const first = async (weights) =>
      (await newKnowledge({ ...knowledge.env, ...weights }).ask('sign my name by hand with a finger')).results[0].title;
    expect(await first({ MXPERT_KEYWORD_WEIGHT: '0' })).toBe('Signature');
    expect(await first({ MXPERT_VECTOR_WEIGHT: '0' })).toBe('Pens and Fingers');
  });
});
