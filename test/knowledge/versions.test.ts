import { beforeAll, describe, expect, it } from 'vitest';
import { introducedIn } from '../../src/knowledge/model/versions.ts';
import { askedVersions } from '../../src/knowledge/retrieval/ranking/asked-version.ts';
import { answerText } from '../../src/operations/knowledge/answer-text.ts';
import { newKnowledge, pathsOf, versionedDocs } from './support.ts';

it.each([
  ['offline pages in Mendix 8', ['8']],
  ['Mx7 offline', ['7']],
  ['Studio Pro 10.24.1.74050 crashes', ['10.24.1']],
  ["what's new in 9.6", ['9.6']],
  ['use direct associations, for 10.6', ['10.6']],
  ['when was 9.10 released', ['9.10']],
  ['Mendix 9.x, 9.24 LTS to be exact (9.24)', ['9.24']],
  ['we are on 8.18 and want to go to 9, how?', ['8.18', '9']],
  ['upgrade Mendix from 9 to 10', ['9', '10']],
  ['upgrade from 9.24 to 10.6', ['9.24', '10.6']],
  ['upgrade 9.6 to 9.10', ['9.6', '9.10']],
  ['We upgraded from Mendix 8 to 9. How do I sort a list?', ['9']],
  ['We upgraded from Mendix 8 to 9. Sorting is broken.', ['8', '9']],
  ['We migrated from Mendix 8 to 9. What is different?', ['8', '9']],
  ['timeout after 7.5 retries', []],
  ["upgrade my Mendix 9 app's Java from 11 to 17", ['9']],
  ['does it run on Java 11 and PostgreSQL 9.6', []],
  ['connection to 10.0.3.17 failed', []],
  ['what changed between 9 and 10?', ['9', '10']],
  ['what changed from 10.24 to 11.6', ['10.24', '11.6']],
  ['a number between 5.5 and 9.5', []],
  ['known issues with a list of 10 items', []],
  ['raise the limit from 5 to 10', []],
  ['a heap of 8.5 GB', []],
  ['wait for 7.5 hours', []],
  ['Mendix Operator 2.0', []],
  ['my decimal is 7.5 but shows as 8, for a price of 19.99', []],
  ['sell it for 9.95', []],
  ['OAuth with TLS version 12', []],
])('reads the versions in "%s"', (question, versions) => {
  expect(askedVersions(question).versions).toEqual(versions);
});

it.each([
  ['migrate from 9.6 to 8.18', true],
  ['upgrade to 9 from 8', false],
  ['Do I have to upgrade to Mendix 8 before Mendix 9?', false],
  ['I upgraded to 9.6 and then to 9.10', false],
])('tells whether "%s" is a downgrade', (question, isDowngrade) => {
  expect(askedVersions(question).isDowngrade).toBe(isDowngrade);
});

it.each([
  ['This setting was introduced in Mendix 11.6.3.', '11.6.3'],
  ['It is available from Studio Pro version **9.12**.', '9.12'],
  ['In Studio Pro versions 10.7.0 and above, there is another client.', '10.7.0'],
  ['It was added in version 2.1 of the widget.', undefined],
  ['It was removed in Mendix 10.0.', undefined],
])('reads since when in "%s"', (text, version) => {
  expect(introducedIn(text, '')).toBe(version);
});

const { harvest, ask, base } = newKnowledge();
beforeAll(() => harvest(versionedDocs()));
const textOf = (answer) => answerText(answer, { budget: 8000, call: () => '' });

describe('a lookup', () => {
  it.each([
    'ticket 250001',
    '250001',
    '#250001',
    'status of 250001',
    'which version contains the fix for 250001',
    'Which release fixed ticket 250001?',
  ])('finds the fix for %s', async (text) => {
    const answer = await ask(text);
    expect(answer).toMatchObject({
      answerQuality: 'strong',
      qualityReason: expect.stringContaining('fixed in 10.24.2'),
    });
    expect(answer.results.map(({ release }) => release)).toEqual([
      { version: '10.24.2', date: '2025-08-02', kind: 'fix', tickets: ['250001', '250002'] },
      { version: '10.24.1', date: '2025-07-01', kind: 'known issue', tickets: ['250001'] },
    ]);
    expect(answer.results[0]).toMatchObject({
      title: '10.24 > 10.24.2 > Fixes',
      url: expect.stringMatching(/#10242$/),
    });
  });

  it.each([
    ['what is new in 10.24', ['10.24.0 feature', '10.24.1 improvement']],
    ['Mendix 10.24.1 release notes', ['10.24.1 improvement', '10.24.1 known issue']],
    ['what was fixed in Studio Pro 10.24?', ['10.24.2 fix', '10.24.0 fix']],
    ['breaking changes in Mendix 11', ['11.0.0 breaking change']],
    ['breaking changes in 11', ['11.0.0 breaking change']],
    ['what was fixed since 10.24.1?', ['10.24.2 fix']],
    [
      'what changed between 10.24.1 and 11.0',
      ['11.0.0 breaking change', '10.24.2 deprecation', '10.24.2 fix', '11.0.0 known issue'],
    ],
    ['upgrade 10.24.1 to 10.24.2', ['10.24.2 deprecation']],
    ['Hi, issues resolved after 10.24.1? Thanks!', ['10.24.2 fix']],
    ['what did 10.24 bring', ['10.24.0 feature', '10.24.1 improvement']],
    ['11.0 known issues', ['11.0.0 known issue']],
  ])('lists %s', async (text, notes) => {
    expect((await ask(text)).results.map(({ release }) => `${release.version} ${release.kind}`)).toEqual(notes);
  });

  it.each([
    ['what is the latest Mendix version', '11.0.0, released on 2025-06-26'],
    ['is there a newer version than 10.24', '11.0.0, released on 2025-06-26'],
    ['how do I upgrade from 11 to 10', 'only to a later version'],
    ['newest patch of 10.24', '10.24.2, released on 2025-08-02'],
    ['what is the current LTS?', '10.24.2, released on 2025-08-02'],
    ['when was 10.24 released', '10.24.0, released on 2025-06-20'],
    ['deprecations in 11.0', 'list no deprecation'],
  ])('answers %s', async (text, expected) => {
    expect((await ask(text, { appVersion: '10.6' })).qualityReason).toContain(expected);
  });

  it.each([
    'how do I upgrade to Mendix 11',
    'migrate from 10.24 to 11',
    'moving to Studio Pro 11',
    'upgrade checklist for Mendix 11',
  ])('gives the guide for %s', async (text) => {
    expect(pathsOf((await ask(text)).results)).toEqual(['/refguide/upgrading-from-10-to-11/']);
  });

  it.each([
    ['what is new in 11.2', 'The release notes of Mendix 11.2 are not held. The notes go up to 11.0.0'],
    ['what changed for the debugger in 11.2', 'The release notes of Mendix 11.2 are not held.'],
    ['ticket 999999', 'No release note that is held names ticket 999999.'],
  ])('says that %s is not held', async (text, reason) => {
    expect(await ask(text)).toMatchObject({ beastModeNeeded: true, qualityReason: expect.stringContaining(reason) });
  });

  it("leaves a ticket that the notes lack to the team's own entry", async () => {
    await base.learn([{ title: 'Ticket 777123', content: 'Ticket 777123 was solved by clearing the cache.' }]);
    expect(await ask('ticket 777123', { origin: undefined })).toMatchObject({
      beastModeNeeded: false,
      results: expect.arrayContaining([expect.objectContaining({ origin: 'learned' })]),
    });
    await base.learn([{ title: 'Ticket 7771249', content: 'Ticket 7771249 was solved by a restart.' }]);
    expect(await ask('ticket 777124', { origin: undefined })).toMatchObject({ beastModeNeeded: true });
  });

  it("has the team's entry on the same ticket or release beside its records", async () => {
    const own = newKnowledge();
    await own.harvest(versionedDocs());
    await own.base.learn([
      { title: 'Upgrade to Mendix 11', content: 'Remove the Initech module first.' },
      { title: 'Upgrade to Mendix 9', content: 'Remove the Acme module first.' },
      { title: 'A workaround', content: 'For 250001, clear the cache.' },
    ]);
    for (const [text, title] of [
      ['how do I upgrade to Mendix 11', 'Upgrade to Mendix 11'],
      ['which release fixed ticket 250001', 'A workaround'],
    ]) {
      const { results, notices } = await own.ask(text, { origin: undefined, limit: 2 });
      expect(results).toMatchObject([{ origin: 'docs' }, { origin: 'learned', title }]);
      expect(notices[0]).toContain(title);
    }
  });

  it('takes a number for a ticket on a weak cue only if a note names it', async () => {
    expect((await ask('status 40001')).qualityReason).not.toContain('ticket');
  });

  it('leaves a question with a subject to the search, which gives the release', async () => {
    const { results } = await ask('which release fixed wobbling zorbs in a gallery');
    expect(results[0].release).toMatchObject({ version: '10.24.2', kind: 'fix' });
    expect((await ask('the latest zorb picker')).results[0].title).toBe('Zorb Picker');
  });
});

describe('a version', () => {
  it.each(['in Mendix 10.24', 'in 10.24.2', 'on Studio Pro 10.30 LTS', '(10.24)'])(
    'such as "%s" does no harm',
    async (words) => {
      const { results } = await ask(`compact zorbs ${words}`);
      expect(results).toEqual((await ask('compact zorbs in Mendix 10')).results);
    },
  );

  it.each(['After upgrading to Mendix 10, compact zorbs', 'We upgraded from 9.24 to 10.24. compact zorbs'])(
    'as background does no harm: %s',
    async (text) => {
      expect((await ask(text)).results).toEqual((await ask('compact zorbs in Mendix 10')).results);
    },
  );

  it('marks what came in a later minor', async () => {
    expect((await ask('compact zorbs for 10.6')).notices).toContain(
      'Result 1 describes something that came in Mendix 10.21, which is later than the 10.6 asked about.',
    );
    expect((await ask('compact zorbs', { appVersion: '10.6.1' })).results[0].laterVersion).toBe('10.21');
    expect((await ask('compact zorbs', { appVersion: '10.21.0' })).results[0].laterVersion).toBeUndefined();
  });

  it('lets a later major answer, marked as that', async () => {
    const answer = await ask('mx.gossip removed', { appVersion: '10.24.2' });
    expect(answer.results[0]).toMatchObject({ laterVersion: '11.0.0', release: { kind: 'breaking change' } });
    expect(textOf(answer)).toContain("Mendix 11.0.0, which is later than this app's 10.24.2.");
    const own = await ask('client basics', { appVersion: '10.24.2' });
    expect(own.results.map(({ mendixVersion }) => mendixVersion)).not.toContain('11');
  });
});

it('marks a deprecated page', async () => {
  const answer = await ask('is the Zorb Picker widget deprecated');
  expect(answer.results[0]).toMatchObject({ title: 'Zorb Picker', deprecated: true });
  expect(textOf(answer)).toContain('**deprecated**');
});
