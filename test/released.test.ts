// What the first release stored and offered opens whole.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { packageFile } from '../src/platform/paths.ts';
import { learner } from './knowledge/learner.ts';
import { tempFolder } from './support/folders.ts';
import { cli } from './support/product.ts';
import { hasSharedData, sharedData, unpacked } from './support/shared-data.ts';
import { newDatabase } from './team/support.ts';

const released = (name: string) => sharedData('released-0.1.0', name);
const jsonIn = (path: string) => JSON.parse(readFileSync(path, 'utf8'));
/** The score is worked out as of today. */
const withoutScores = (entries) => entries.map(({ quality_score: _, ...entry }) => entry);
const textsOf = (entries) => entries.map(({ title, content, history }) => [title, content, history.length]);
/** The sample's gap has long expired by the default. */
const KEEP_QUESTIONS = { MXPERT_QUESTION_DAYS: '3650' };

async function expectWhole({ base, exported, answers, learn, restore }) {
  const entries = await exported();
  expect(textsOf(entries)).toEqual(textsOf(jsonIn(released('export.json'))));
  expect(await base.status()).toMatchObject({ learned: 3, pages: 1, withSecrets: 1, damage: undefined });
  expect((await base.analytics(1)).gaps).toHaveLength(1);
  expect(await answers('Quokka database')).toEqual([expect.stringContaining('tester:***@')]);
  // The hashes that find duplicates have changed since.
  for (const { id, title, content, mendix_version } of entries)
    expect(await learn({ entries: { title, content, mendix_version } })).toMatchObject({ id, duplicate: true });
  expect((await restore(entries)).results.map(({ duplicate }) => duplicate)).toEqual([true, true, true]);
  expect(await learn({ replaces: entries[0].id, content: 'Give the queue eight threads.' })).toMatchObject({
    version: 3,
  });
}

describe.skipIf(!hasSharedData)('the first release', () => {
  it('its SQLite store opens whole', async () => {
    const MXPERT_HOME = tempFolder({ 'knowledge.db': readFileSync(released('knowledge.db')) });
    const opened = await learner({ MXPERT_HOME, ...KEEP_QUESTIONS });
    expect(withoutScores(await opened.exported())).toEqual(withoutScores(jsonIn(released('export.json'))));
    await expectWhole(opened);
  });

  it('its team store opens whole', async () => {
    const { env, sql } = await newDatabase();
    await sql(`${execFileSync('xz', ['-dc', released('postgres.sql.xz')], { encoding: 'utf8' })}; RESET ALL`);
    await expectWhole(await learner({ ...env, ...KEEP_QUESTIONS }));
  });

  it('its export is restored whole, in both stores', async () => {
    for (const { learn, exported } of [await learner(), await learner((await newDatabase()).env)]) {
      await learn({ file: released('export.json') });
      expect(withoutScores(await exported())).toEqual(withoutScores(jsonIn(released('export.json'))));
    }
  });

  it('its baseline still matches each finding that is still made', async () => {
    const review = async (...flags: string[]) => {
      const workspace = unpacked('apps', 'paradym-mx10.tar.xz');
      const { stdout } = await cli(['review', '--json', '--workspace', workspace, ...flags], {
        MXPERT_HOME: tempFolder(),
      });
      return JSON.parse(stdout);
    };
    const path = released('paradym-mx10.baseline.json');
    const [all, rest] = await Promise.all([review(), review('--baseline', path)]);
    const countsIn = (findings) => {
      const counts = new Map();
      for (const { rule, element } of findings)
        counts.set(`${rule} ${element}`, (counts.get(`${rule} ${element}`) ?? 0) + 1);
      return counts;
    };
    const [accepted, made] = [countsIn(jsonIn(path).findings), countsIn(all.findings)];
    // A rule may find more on an element than it did. Only those may be new.
    const unmatched = [...countsIn(rest.findings)].filter(
      ([key, count]) => count > Math.max(0, made.get(key) - (accepted.get(key) ?? 0)),
    );
    expect([unmatched, rest.baselined > 0]).toEqual([[], true]);
  });

  it('every name of its surface is still there', () => {
    const namesIn = (value, path = '') => {
      if (typeof value === 'string') return [path, ...value.split(' ').map((name) => `${path} ${name}`.trim())];
      return Object.entries(value).flatMap(([key, part]) =>
        namesIn(part, Array.isArray(value) ? path : `${path}/${key}`),
      );
    };
    const today = new Set(namesIn(jsonIn(packageFile('test', 'surface.json'))));
    expect(namesIn(jsonIn(released('surface.json'))).filter((name) => !today.has(name))).toEqual([]);
  });
});
