// The contract of KnowledgeStore.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { SqliteStore } from '../../src/knowledge/store/sqlite-store.ts';
import { tempFolder } from '../support/folders.ts';
import { entryOf, GATEWAY, kept, newDatabase, newSupabase, PRINTER, teamStore } from './support.ts';

const STORES = {
  sqlite: async () => kept(new SqliteStore(join(tempFolder(), 'knowledge.db'))),
  postgres: async () => teamStore((await newDatabase()).env),
  supabase: async () => teamStore((await newSupabase()).env),
};

const pageAt = (url: string, more = {}) => ({
  url,
  origin: 'folder',
  hash: 'h',
  title: 'Title',
  description: '',
  tags: ['a'],
  version: null,
  links: [['https://example.com/b/', 'top', 'B']],
  crawl: null,
  markdown: '# Title',
  ...more,
});
const asked = (key: string, more = {}) => ({
  at: '2026-03-04T23:59:00.000Z',
  question: { key, text: `${key}?` },
  quality: 'weak',
  ms: 12.34,
  gap: 'open',
  major: null,
  entryIds: [],
  ...more,
});

for (const [kind, open] of Object.entries(STORES)) {
  describe(`the ${kind} store`, () => {
    it('keeps an entry as it was written, and each text once', async () => {
      const { entries } = await open();
      const content = `'); DROP TABLE knowledge_entries; -- $1 %_ \\u0000 "é" 🙂\r\n`;
      const entry = entryOf({ content, tags: ['a,b', '{"}', 'NULL'], source: 'null', verified: true, usage_count: 4 });
      expect(await entries.add(entry)).toEqual({ entry, duplicate: false });
      expect(await entries.get(entry.id)).toEqual(entry);
      expect(await entries.add(entryOf({ content, title: 'ZORB gateway timeouts!' }))).toEqual({
        entry,
        duplicate: true,
      });
      expect((await entries.add(entryOf({ ...PRINTER, id: entry.id }))).entry.id).not.toBe(entry.id);
      const racing = await Promise.all(Array.from({ length: 8 }, () => entries.add(entryOf())));
      expect(racing.filter(({ duplicate }) => !duplicate)).toHaveLength(1);
      expect(await entries.remove(entry.id)).toEqual(entry);
      for (const id of [entry.id, 'no id at all']) {
        const outcomes = [await entries.get(id), await entries.remove(id), await entries.replace({ ...entry, id })];
        expect(outcomes).toEqual([undefined, undefined, undefined]);
      }
    });

    it('replaces with history, lists, and tells what has changed', async () => {
      const { entries } = await open();
      const [first, second] = [entryOf({ usage_count: 3 }), entryOf(PRINTER)];
      await entries.add(first);
      const start = await entries.changesSince(undefined);
      expect(start).toMatchObject({ whole: true, entries: [first] });
      expect(await entries.changesSince(start.cursor)).toEqual({ ...start, whole: false, entries: [] });
      expect((await entries.changesSince('of another store')).whole).toBe(true);

      await entries.add(second);
      const later = { id: first.id, content: 'Make it 100% longer.', updated_at: '2026-05-01T00:00:00.000Z' };
      const { entry } = await entries.replace(entryOf(later));
      expect(entry).toMatchObject({
        ...later,
        usage_count: 3,
        history: [{ ...GATEWAY, updated_at: first.updated_at }],
      });
      expect((await entries.replace(entryOf(later))).duplicate).toBe(true);
      expect(await entries.replace(entryOf({ ...PRINTER, id: first.id }))).toEqual({ entry: second, duplicate: true });
      expect(await entries.list()).toEqual({ total: 2, entries: [entry, second] });
      expect(await entries.list({ offset: 1, limit: 1 })).toEqual({ total: 2, entries: [second] });
      expect((await entries.list({ containing: '0% LONGER' })).entries).toEqual([entry]);
      expect(await entries.list({ limit: 0, changedBefore: later.updated_at })).toEqual({ total: 1, entries: [] });

      await entries.remove(second.id);
      expect(await entries.changesSince(start.cursor)).toMatchObject({
        whole: false,
        entries: [entry],
        removed: [second.id],
      });
    });

    it('keeps more pages than a reply has rows, under a revision that follows their content', async () => {
      const store = await open();
      const pages = Array.from({ length: 1100 }, (_, at) => pageAt(`https://example.com/${at % 2 ? 'a' : 'B'}-${at}/`));
      const revisions = [await store.revision()];
      await store.savePages(pages);
      revisions.push(await store.revision());
      const urls = pages.map(({ url }) => url).sort();
      expect((await store.pageHeads()).map(({ url }) => url)).toEqual(urls);
      expect(await store.pages([...urls, 'absent'])).toHaveLength(1100);
      const moved = { url: urls[0], origin: 'site', crawl: { discovered: [], marked: true } };
      await store.updateOrigins([moved]);
      expect(await store.pages([urls[0]])).toEqual([pageAt(urls[0], moved)]);
      expect(await store.revision()).toBe(revisions[1]);
      await store.savePages([pageAt(urls[0], { hash: 'new', title: 'Odd', markdown: 'a\0b', description: '\ud83d' })]);
      revisions.push(await store.revision());
      await store.removePages(urls.slice(1));
      expect(await store.pageHeads()).toMatchObject([{ title: 'Odd' }]);
      expect(new Set([...revisions, await store.revision()]).size).toBe(4);
    });

    it('keeps the last hundred harvests, and gives the lease to one at a time', async () => {
      const store = await open();
      for (let number = 0; number <= 100; number++) await store.recordHarvest({ finishedAt: `${number}` });
      const records = await store.harvests();
      expect([records.length, records[0], records[99]]).toEqual([100, { finishedAt: '100' }, { finishedAt: '1' }]);
      const releases = (await Promise.all([1, 2, 3].map(() => store.harvestLease.acquire()))).filter(Boolean);
      expect([releases.length, await store.harvestLease.isHeld()]).toEqual([1, true]);
      await releases[0]();
      expect(await store.harvestLease.isHeld()).toBe(false);
    });

    it('counts use, keeps misses, and lets both expire', async () => {
      const { entries, usage } = await open();
      const { entry } = await entries.add(entryOf());
      const { cursor } = await entries.changesSince(undefined);
      const call = { at: '2026-03-04T10:00:00.000Z', command: 'ask', failed: false, ms: 2.4 };
      const answered = { quality: 'good', gap: null };
      await usage.record(
        [
          asked('a'),
          asked('a'),
          asked('a'),
          asked('b'),
          asked('b', answered),
          asked('c', { quality: null }),
          asked('d', { ...answered, question: null, entryIds: [entry.id, randomUUID()] }),
        ],
        [call, { ...call, failed: true }],
      );
      const { answers, ...totals } = await usage.summary('2026-03-04');
      expect(answers.sort((a, b) => a.count - b.count)).toEqual([
        { day: '2026-03-04', quality: 'good', ms: 12, count: 2 },
        { day: '2026-03-04', quality: 'weak', ms: 12, count: 4 },
      ]);
      expect(totals).toEqual({
        calls: [{ command: 'ask', count: 2, failures: 1, ms: 4 }],
        topQuestions: [
          { question: 'a?', count: 3 },
          { question: 'b?', count: 2 },
          { question: 'c?', count: 1 },
        ],
      });
      expect(await entries.get(entry.id)).toEqual({ ...entry, usage_count: 1 });
      expect((await entries.changesSince(cursor)).cursor).toBe(cursor);
      expect((await usage.gaps(5)).sort((a, b) => a.key.localeCompare(b.key))).toMatchObject([
        { key: 'a', count: 3, reported: false },
        { key: 'b', count: 1 },
        { key: 'c', question: 'c?', major: null, count: 1, reported: true, lastAskedAt: asked('c').at },
      ]);
      await usage.expire({ textsBefore: '2026-03-05T00:00:00.000Z', countsBefore: '2026-03-05T00:00:00.000Z' });
      expect(await usage.summary('2020-01-01')).toEqual({ answers: [], calls: [], topQuestions: [] });
    });
  });
}
