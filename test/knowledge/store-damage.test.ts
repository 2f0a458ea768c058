import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { salvageStore } from '../../src/knowledge/store/sqlite-rows.ts';
import { SqliteStore } from '../../src/knowledge/store/sqlite-store.ts';
import { UserError } from '../../src/platform/errors.ts';
import { lazy } from '../../src/platform/lazy.ts';
import { tempFolder } from '../support/folders.ts';
import { serveHttp } from '../support/http.ts';
import { cli, cliJson } from '../support/product.ts';
import { learner } from './learner.ts';

const PAGE = 16_384;
const lesson = (at: number, words = 100) => ({
  title: `Lesson ${at}`,
  content: `Marker${at}x ${'word '.repeat(words)}end`,
});
const homeWith = (store: Uint8Array) => ({ MXPERT_HOME: tempFolder({ 'knowledge.db': store }) });
const storeIn = ({ MXPERT_HOME }) => readFileSync(join(MXPERT_HOME, 'knowledge.db'));
const zeroed = (store: Buffer, page: number) => Buffer.from(store).fill(0, page * PAGE, (page + 1) * PAGE);

/** Several pages of short entries, and one entry that is longer than three pages. */
const whole = lazy(async () => {
  const { learn, env, exported } = await learner();
  await learn({ entries: [...Array.from({ length: 100 }, (_, at) => lesson(at)), lesson(100, 12_000)] });
  return { store: storeIn(env), entries: await exported() };
});

describe('knowledge.db', () => {
  it('holds every acknowledged entry by itself, after a kill', async () => {
    const env = { MXPERT_HOME: tempFolder() };
    const server = await serveHttp(env);
    for (let at = 0; at < 5; at++) await server.request('/learn', lesson(at));
    await server.stop('SIGKILL');
    expect(await cliJson(['export'], homeWith(storeIn(env)))).toHaveLength(5);
  });

  it('is not taken for a new store when it was cut to 0 bytes', async () => {
    const env = homeWith(new Uint8Array());
    for (const { status, stdout, stderr } of await Promise.all([cli(['export'], env), cli(['status'], env)]))
      expect([status, stdout, stderr]).toEqual([2, '', expect.stringMatching(/knowledge\.db is damaged.*0 bytes/)]);
    expect(storeIn(env)).toHaveLength(0);
  });

  it('says so whichever page is zeroed, and exports the entries on the other pages unchanged', async () => {
    const { store, entries } = await whole();
    const counts = [];
    for (let page = 1; page < store.length / PAGE; page++) {
      const path = join(homeWith(zeroed(store, page)).MXPERT_HOME, 'knowledge.db');
      const opened = new SqliteStore(path);
      expect(opened.file.damage()).toMatch(/knowledge\.db is damaged/);
      const listed = await opened.entries.list().catch((error) => void expect(error.message).toMatch(/It is damaged/));
      await opened.close();
      const { entries: saved, total } = salvageStore(path);
      expect([listed?.entries.length ?? 101, total]).toEqual([101, 101]);
      expect(saved).toEqual(saved.map(({ id }) => entries.find((entry) => entry.id === id)));
      counts.push(saved.length);
    }
    // Only the root of the entries' table leads to all of them.
    expect(counts.filter((count) => count < 70)).toEqual([0]);
    expect(() => new SqliteStore(join(homeWith(zeroed(store, 0)).MXPERT_HOME, 'knowledge.db'))).toThrow(UserError);
  });

  it('that was cut short exports the entries before the cut, and is left as it is', async () => {
    const { store } = await whole();
    const cut = store.subarray(0, store.indexOf('Marker80x'));
    const env = homeWith(cut);
    const { status, stdout, stderr } = await cli(['export'], env);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/is damaged: \d+ entries could be read/)]);
    expect([JSON.parse(stdout).length >= 50, storeIn(env).equals(cut)]).toEqual([true, true]);
  });

  it('with a zeroed page fails an export that still prints the rest, and shows in status', async () => {
    const { store } = await whole();
    const env = homeWith(zeroed(store, Math.floor(store.indexOf('Marker50x') / PAGE)));
    const { status, stdout, stderr } = await cli(['export'], env);
    expect([status, stderr]).toEqual([
      1,
      expect.stringContaining(`${JSON.parse(stdout).length} entries could be read`),
    ]);
    const said = await cli(['status'], env);
    expect(said.stdout + said.stderr).toMatch(/damaged.*mxpert export/);
  });
});
