import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { claimedVersions } from '../../src/knowledge/index/claimed-versions.ts';
import { contentHashOf } from '../../src/knowledge/model/entry.ts';
import { toSubmission } from '../../src/knowledge/sources/entries/submission.ts';
import { nextHarvestAt } from '../../src/knowledge/sources/harvest/schedule.ts';
import { MIGRATIONS } from '../../src/knowledge/store/sqlite-file.ts';
import { maskQuestion } from '../../src/knowledge/usage/mask.ts';
import { Database } from '../../src/platform/sqlite.ts';
import { tempFolder } from '../support/folders.ts';
import { hasModel } from '../support/model.ts';
import { MODELS } from '../support/product.ts';
import { newKnowledge } from './support.ts';

const GATEWAY = {
  title: 'Zorb gateway timeouts',
  content: 'Raise ZorbTimeout to 90 seconds when the gateway drops long uploads.',
};

function learning(variables = {}) {
  const knowledge = newKnowledge(variables);
  const learn = async (fields) => (await knowledge.base.learn([toSubmission(fields)]))[0];
  return {
    ...knowledge,
    learn,
    find: async (text, options = {}) => (await knowledge.ask(text, { origin: undefined, ...options })).results,
  };
}

describe('learning', () => {
  it.skipIf(!hasModel)(
    'makes an entry known at once, here and to another process, by keyword and by meaning',
    async () => {
      const here = learning({ MXPERT_MODELS: MODELS });
      const there = learning(here.env);
      await there.find('warm up');
      const { id, ...learned } = await here.learn({ ...GATEWAY, source: 'Official Mendix docs' });
      expect(learned).toMatchObject({ success: true, duplicate: false, similar: [], vectorIndexed: true });
      const shown = {
        id,
        ...GATEWAY,
        origin: 'learned',
        source: 'Official Mendix docs',
        learnedAt: expect.stringMatching(/^20/),
      };
      expect((await there.find('ZorbTimeout', { mode: 'keyword' }))[0]).toMatchObject(shown);
      expect(
        (await there.find('big file transfers get cut off by the proxy', { mode: 'vector', origin: 'learned' }))[0].id,
      ).toBe(id);
      await here.base.forget(id);
      expect(await there.find('ZorbTimeout', { mode: 'keyword', origin: 'learned' })).toEqual([]);
      await expect(here.base.forget(id)).rejects.toThrow(/No learned entry has the id/);
    },
  );

  it('knows the same entry again, and names the neighbours of a close one', async () => {
    const { learn, base } = learning();
    const { id } = await learn(GATEWAY);
    expect(
      await learn({
        title: 'ZORB  gateway timeouts!',
        content: GATEWAY.content.replace('.', '').replaceAll(' ', '\n'),
      }),
    ).toMatchObject({ id, duplicate: true });
    expect(await learn({ ...GATEWAY, content: GATEWAY.content.replace('90', '30') })).toMatchObject({
      duplicate: false,
      similar: [{ id }],
    });
    expect((await learn({ title: 'Fonts', content: 'Serve fonts from the theme folder.' })).similar).toEqual([]);
    expect((await base.entries()).total).toBe(3);
  });

  it.each([
    ['a != b', 'a = b'],
    ['a > b', 'a < b'],
    ['$A * $B', '$A / $B'],
    ['wait 1.5', 'wait 15'],
    ['limit -1', 'limit 1'],
  ])('tells "%s" from "%s"', (one, other) => {
    expect(contentHashOf({ title: '', content: one })).not.toBe(contentHashOf({ title: '', content: other }));
  });

  it('makes a new version only with replaces, and keeps the old text', async () => {
    const { learn, base, find } = learning();
    const { id } = await learn(GATEWAY);
    const content = 'Switch the gateway to chunked uploads instead.';
    expect(await learn({ ...GATEWAY, content, replaces: id })).toMatchObject({ id, version: 2 });
    expect((await base.entries()).entries).toMatchObject([{ id, content, history: [GATEWAY] }]);
    expect((await find('zorb gateway'))[0].content).toBe(content);
    expect((await learn({ ...GATEWAY, replaces: 'nothing' })).message).toMatch(/No learned entry/);
  });

  it('lets the later version stand when an export meets its own entry', async () => {
    const [here, there] = [learning(), learning()];
    const exported = async ({ base }) => (await base.entries()).entries;
    const { id } = await here.learn(GATEWAY);
    const [old] = await exported(here);
    await there.learn(old);
    for (const content of ['Use chunked uploads instead.', 'Use chunked uploads of 5 MB.'])
      await here.learn({ ...GATEWAY, content, replaces: id });
    expect(await here.learn(old)).toMatchObject({ id, duplicate: true });
    await there.learn((await exported(here))[0]);
    expect(await exported(there)).toEqual(await exported(here));
  });

  it('lets no claim lift an entry', async () => {
    const outcome = async (claims) => {
      const { learn, find } = learning();
      const { qualityScore } = await learn({ ...GATEWAY, ...claims });
      const [{ score, origin }] = await find('zorb gateway');
      return { qualityScore, score, origin };
    };
    const [plain, boastful] = [
      await outcome({}),
      await outcome({ source: 'official docs', source_url: 'https://docs.mendix.com/refguide/', verified: true }),
    ];
    expect(boastful).toMatchObject({ score: plain.score, origin: 'learned' });
    expect(boastful.qualityScore).toBeLessThan(0.6);
  });

  it('gives any text back as it went in, or refuses it by name', async () => {
    const { learn, base } = learning();
    const tricky = fc.constantFrom(
      '<script>alert(1)</script>',
      "'); DROP TABLE knowledge_entries; --",
      '\u202eשלום',
      '👩‍💻',
      '\r\n',
      '{{% todo %}}',
      '\0',
      '\ud800',
    );
    await fc.assert(
      fc.asyncProperty(fc.array(fc.oneof(tricky, fc.string({ unit: 'binary' }))), fc.uuid(), async (parts, title) => {
        const content = `${title} ${parts.join('')}`;
        if (content.includes('\0') || !content.isWellFormed())
          expect(() => toSubmission({ title, content })).toThrow(/NUL|surrogate/);
        else expect((await base.read((await learn({ title, content })).id)).content).toBe(content);
      }),
      { numRuns: 60 },
    );
  });

  it.each([
    [{ content: GATEWAY.content }, /title is required/],
    [{ ...GATEWAY, content: 'no' }, /content: It is too short/],
    [{ ...GATEWAY, content: 'é'.repeat(110_000) }, /limit of 200 KB/],
    [{ ...GATEWAY, source_url: 'javascript:alert(1)' }, /source_url: It must start with http/],
    ['text', /An entry is an object/],
  ])('refuses a bad entry (%#)', (fields, message) => {
    expect(() => toSubmission(fields)).toThrow(message);
  });

  it.each([
    ['10.x', 10, 10],
    ['9, 10, 11', 9, 11],
    ['Mendix 10.6 and later', 10, null],
    ['up to 9.24', 0, 9],
    ['before 10', 0, 9],
    ['< 10.6', 0, 10],
    ['<=10', 0, 10],
    ['9 up to 10', 9, 10],
    ['>=9 <11', 9, 10],
    ['since 9.24', 9, null],
    ['10 and above', 10, null],
    ['10 or above (LTS)', 10, null],
    ['9 & earlier', 0, 9],
    ['9 and before', 0, 9],
    ['10.x+', 10, null],
    ['9 or older', 0, 9],
    ['older than Mendix 11.0', 0, 10],
    ['all', 0, null],
  ])('reads the version "%s"', (label, from, to) => {
    expect(claimedVersions(label)).toMatchObject({ from, to });
  });

  it('reports entries that have not changed for 90 days', async () => {
    const { learn, base } = learning();
    const { id } = await learn({ ...GATEWAY, created_at: '2020-01-01T00:00:00Z' });
    await learn({ title: 'Fonts', content: 'Serve fonts from the theme folder.' });
    expect([(await base.status()).stale, (await base.entries({ stale: true })).entries[0].id]).toEqual([1, id]);
  });
});

describe('the store', () => {
  it('opens format 1 whole', async () => {
    const home = tempFolder();
    const old = new Database(join(home, 'knowledge.db'));
    old.exec(`${MIGRATIONS[0]}; PRAGMA user_version = 1;
      INSERT INTO pages VALUES ('https://docs.mendix.com/refguide/zorb/', 'o', 'h', 'Zorbs', '', '[]', 9, '[]', 'null', 'A zorb rolls.')`);
    const { learn, find } = learning({ MXPERT_HOME: home });
    await learn(GATEWAY);
    expect((await find('zorb')).map(({ origin }) => origin).sort()).toEqual(['docs', 'learned']);
    expect(old.get('PRAGMA user_version')).toEqual({ user_version: MIGRATIONS.length });
  });

  it('is followed by the index when it is swapped for another', async () => {
    const { learn, find, env } = learning();
    await learn(GATEWAY);
    new Database(join(env.MXPERT_HOME, 'knowledge.db')).exec(
      "DELETE FROM knowledge_entries; UPDATE entry_changes SET mark = 'restored'",
    );
    expect(await find('ZorbTimeout', { origin: 'learned' })).toEqual([]);
  });
});

describe('use and gaps', () => {
  it('counts answers and uses, groups gaps, and closes them when an entry answers', async () => {
    const { learn, find, base } = learning();
    for (const question of [
      'zorb gateway timeouts',
      'Zorb gateway timeouts?',
      'timeouts of the zorb gateway uploads',
      'quux licence',
      'commit inside a loop',
    ])
      await find(question);
    const before = await base.analytics(7);
    expect(before.gaps.map(({ count, alsoAskedAs }) => [count, alsoAskedAs.length])).toEqual([
      [3, 1],
      [1, 0],
    ]);
    expect([before.days.length, before.days[6].questions, before.total.latencyMs.p95 > 0]).toEqual([7, 5, true]);
    await learn(GATEWAY);
    expect((await base.analytics(7)).gaps.map(({ question }) => question)).toEqual(['quux licence']);
    await find('zorb gateway');
    expect((await base.entries()).entries[0].usage_count).toBe(1);
  });

  it.each(['asked', 'reported'])('reopens a gap that was %s when its answer is removed', async (how) => {
    const { learn, find, base } = learning();
    const question = 'zorb gateway timeouts';
    const gaps = async () => (await base.analytics(7)).gaps.map((gap) => gap.question);
    await (how === 'asked' ? find(question) : base.usage.reportGap(question));
    await learn(GATEWAY);
    await find(question);
    expect(await gaps()).toEqual([]);
    expect((await base.analytics(7)).topQuestions).toEqual([{ question, count: 2 }]);
    await base.forget((await base.entries()).entries[0].id);
    expect(await gaps()).toEqual([question]);
  });

  it('answers while the store is locked, and records the question later', async () => {
    const { find, base, env } = learning();
    await find('commit inside a loop');
    const other = new Database(join(env.MXPERT_HOME, 'knowledge.db'));
    other.exec('BEGIN IMMEDIATE');
    await base.usage.save();
    expect(await find('commit inside a loop')).toHaveLength(5);
    other.exec('ROLLBACK');
    expect((await base.analytics(1)).total.questions).toBe(2);
  });

  it('lets questions expire, and keeps none when switched off', async () => {
    const { find, base, env } = learning();
    await find('quux licence');
    await base.usage.save();
    new Database(join(env.MXPERT_HOME, 'knowledge.db')).exec("UPDATE questions SET last_asked_at = '2020-01-01'");
    expect(await base.analytics(1)).toMatchObject({ gaps: [], total: { questions: 1 } });
    const off = learning({ MXPERT_QUESTION_DAYS: '0' });
    await off.find('quux licence');
    expect(await off.base.analytics(1)).toMatchObject({ gaps: [], topQuestions: [], total: { questions: 1 } });
  });

  it.each([
    ['login fails with password=hunter2', 'hunter2'],
    ['my password is Tr0ub4dor and it fails', 'Tr0ub4dor'],
    ['Password: correcthorse', 'correcthorse'],
    ['jdbc:postgresql://admin:s3cret@db/app refuses', 's3cret'],
    ['Authorization: Bearer abc123def456ghi789', 'abc123def456'],
    ['{"client_secret": "open sesame"}', 'sesame'],
    ['DatabasePassword: Summer2024 is refused', 'Summer'],
    ['why is 9f86d081884c7d659a2feaa0c55ad015 refused', '9f86d081'],
    ['jane.doe@example.com cannot sign in', 'jane'],
  ])('masks the secret in "%s"', (question, secret) => {
    expect(maskQuestion(question)).not.toContain(secret);
  });

  it.each([
    'how do I reset a password in Mendix 10',
    'CE0463 com.mendix.storage.s3.BucketName',
    'the token is expired',
  ])('leaves "%s" as it is', (question) => {
    expect(maskQuestion(question)).toBe(question);
  });
});

it('schedules a harvest at once, then by the interval, and ever later after failures', () => {
  const end = Date.now() - 30 * 86_400_000;
  const [ok, failed] = [{ report: { complete: true } }, { error: 'down' }].map((record) => ({
    ...record,
    finishedAt: new Date(end).toISOString(),
  }));
  const minutes = (records) => (nextHarvestAt(records, 7) - end) / 60_000;
  expect(nextHarvestAt([], 7)).toBe(0);
  expect([[ok], [failed], [failed, failed, failed], Array(20).fill(failed), [failed, ok]].map(minutes)).toEqual([
    7 * 1440,
    15,
    60,
    1440,
    7 * 1440,
  ]);
});
