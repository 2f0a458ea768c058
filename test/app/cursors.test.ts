import { expect, test } from 'vitest';
import { cursorArgument } from '../../src/operations/cursor.ts';
import { type PagedReply, paginate } from '../../src/operations/reply.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { connect } from '../support/product.ts';
import { microflow, shop, writeApp } from './build-app.ts';

const STALE = /cursor is out of date.*Start again without a cursor/;
const rows = (count: number, prefix: string = 'row'): string =>
  Array.from({ length: count }, (_, at) => `${prefix} ${at}`).join('\n');
const cursorIn = (text: string): string | undefined => text.match(/cursor: "(\d+)"/)?.[1];
const page = (reply: Partial<PagedReply>): string =>
  paginate(
    { head: '', body: '', cursor: undefined, next: (at) => `cursor: "${at}"`, ...reply },
    { budget: 500, call: () => '' },
  );

test('a cursor is refused once what was read has changed, even at the same length', () => {
  const body = rows(200);
  const cursor = cursorIn(page({ body }));
  expect(() => page({ body: body.replace('row 1', 'row 2'), cursor })).toThrow(STALE);
  expect(() => page({ body: 'short', cursor })).toThrow(STALE);
  expect(page({ body, cursor: '0' })).toBe(page({ body }));
  expect(page({ body, cursor: '6' })).toMatch(/^row 1\n/);
});

test('an operation can read its cursor as a position', () => {
  const body = rows(200);
  const cursor = cursorArgument.parse(cursorIn(page({ body })));
  expect(page({ body, cursor }).startsWith(body.slice(Number(cursor)).slice(0, 20))).toBe(true);
  expect(cursorArgument.parse(cursor)).toBe(cursor);
});

test.each([0, 55, 100])('times, progress and an unsteady part after %i rows lose no row', (before) => {
  const read: string[] = [];
  for (let [cursor, call]: [string | undefined, number] = ['0', 0]; cursor; call++) {
    const unsteady = rows(12 + 7 * (call % 3), 'found');
    const body = [`at 10:00:${10 + call}`, rows(before, 'early'), unsteady, rows(200)].join('\n');
    const text = page({ head: `${call * 7}% done`, body, unsteady, cursor });
    read.push(...(text.match(/^(early|row) \d+$/gm) ?? []));
    cursor = cursorIn(text);
  }
  expect(read.join('\n')).toBe(`${rows(before, 'early')}\n${rows(200)}`.trim());
});

test('a query and a search refuse their cursors after a save', async () => {
  const folder = tempFolder();
  const flows = Array.from({ length: 300 }, (_, at) => `Ship_the_order_to_a_customer_${at}`);
  const save = (names: string[]) => writeApp(folder, shop(names.map((name) => microflow(name, [], ['start end']))));
  save(flows);
  const server = await connect({ MXPERT_HOME: tempFolder() }, ['--workspace', folder]);
  const query = (cursor?: string) =>
    server.call('query_project', { sql: "SELECT * FROM documents WHERE name LIKE '%Ship%' ORDER BY name", cursor });
  const search = (cursor?: string) => server.call('semantic_search', { query: 'customer', maxResults: 60, cursor });
  try {
    await expect
      .poll(async () => (await search()).text, { timeout: 30_000 })
      .toMatch(/^60 results(?![\s\S]*part of the index)/);
    const [ofQuery, ofSearch] = [cursorIn((await query()).text), cursorIn((await search()).text)];
    expect((await query(ofQuery)).text).toMatch(/^300 rows/);
    expect((await search(ofSearch)).text).toMatch(/^60 results/);
    save(flows.map((name) => `New_${name}`));
    writeFiles(folder, { 'customer.txt': 'customer' });
    expect((await query(ofQuery)).text).toMatch(STALE);
    await expect.poll(async () => (await search(ofSearch)).text, { timeout: 30_000 }).toMatch(STALE);
  } finally {
    await server.close();
  }
});
