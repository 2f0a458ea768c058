import { chmodSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { SqliteStore } from '../../../src/knowledge/store/sqlite-store.ts';
import { maskQuestion } from '../../../src/knowledge/usage/mask.ts';
import { tempFolder } from '../../support/folders.ts';
import { cli, cliJson } from '../../support/product.ts';
import { RANDOM, SECRET } from './corpus.ts';

const envOf = (home: string) => ({ MXPERT_HOME: home, MXPERT_EMBEDDINGS: 'none' });

it.skipIf(process.platform === 'win32')('makes a new or an older home folder private, but no shared one', async () => {
  const [fresh, older, shared] = [join(tempFolder(), 'home'), tempFolder(), tempFolder()];
  chmodSync(older, 0o755);
  chmodSync(shared, 0o1777);
  for (const home of [fresh, older, shared]) await cli(['entries'], envOf(home));
  expect([fresh, older, shared].map((home) => statSync(home).mode & 0o777)).toEqual([0o700, 0o700, 0o777]);
});

it('deletes the caches that hold unmasked text', async () => {
  const old = ['knowledge-1.db', 'knowledge-1.db-wal', 'team-1a2b/knowledge-1.db', 'code/shop-1a2b-v2/index.db'];
  const paths = [...old, 'vectors-model.db'].map((path) => `cache/${path}`);
  const home = tempFolder(Object.fromEntries(paths.map((path) => [path, SECRET])));
  await cli(['entries'], envOf(home));
  expect(paths.filter((path) => existsSync(join(home, path)))).toEqual(['cache/vectors-model.db']);
});

it.each([
  [`mysql -uroot -p${SECRET} fails`, 'mysql -uroot -p*** fails'],
  [`the password for MxAdmin is ${SECRET}`, 'the password for MxAdmin is ***'],
  [`why is ${RANDOM} refused`, 'why is *** refused'],
  ['postgres://app:hunter2@db.example.com/shop', 'postgres://app:***@db.example.com/shop'],
  ['token: expired', 'token: expired'],
  ['ACT_Order2Invoice_CreateAndSend_v2 fails', 'ACT_Order2Invoice_CreateAndSend_v2 fails'],
])('keeps the question "%s" as "%s"', (question, kept) => {
  expect(maskQuestion(question)).toBe(kept);
});

it('masks questions and harvests that were stored unmasked', async () => {
  const home = tempFolder();
  const store = new SqliteStore(join(home, 'knowledge.db'));
  const at = new Date().toISOString();
  const question = { text: `zorb mysql -uroot -p${SECRET}`, key: 'old' };
  await store.usage.record([{ at, question, quality: 'none', ms: 1, gap: 'open', major: null, entryIds: [] }], []);
  const address = `https://wiki.example.com/?token=${RANDOM}`;
  await store.recordHarvest({ finishedAt: at, whole: address, error: `${address} did not answer.` });
  await store.close();

  const { topQuestions, gaps } = await cliJson(['analytics'], envOf(home));
  expect([...topQuestions, ...gaps].map(({ question }) => question)).toEqual(Array(2).fill('zorb mysql -uroot -p***'));
  const status = JSON.stringify(await cliJson(['status'], envOf(home)));
  expect(status).toContain('?token=***');
  expect(status).not.toContain(RANDOM);
});

it('shows and stores no token from the address of a harvest that fails', async () => {
  const home = tempFolder();
  const { status, stdout, stderr } = await cli(['harvest', '--from', `zorb://wiki/?token=${RANDOM}`], envOf(home));
  expect(status).not.toBe(0);
  expect(stdout + stderr).toContain('?token=***');
  const files = readdirSync(home).filter((name) => name.startsWith('knowledge.db'));
  expect(files.map((name) => readFileSync(join(home, name), 'latin1')).join()).not.toContain(RANDOM);
});
