// The wording of each reply, on the example app. After a change that you mean: `npm run docs`.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { writeExample } from '../scripts/example/app.ts';
import { AppLibrary } from '../src/app/library.ts';
import { packageFile } from '../src/platform/paths.ts';
import { tempFolder } from './support/folders.ts';
import { connect } from './support/product.ts';

const EXAMPLES = packageFile('examples');

test('the committed models are those that the script writes', () => {
  const unitsIn = (folder: string) => new AppLibrary().open(folder).model.stored.units.map(({ bytes }) => bytes);
  for (const name of ['shop', 'shop-before']) {
    expect(unitsIn(writeExample(tempFolder(), name === 'shop-before'))).toEqual(unitsIn(join(EXAMPLES, name)));
  }
});

let server: Awaited<ReturnType<typeof connect>>;
beforeAll(async () => {
  // A copy, so that no reply depends on the state of this repository.
  const folder = tempFolder();
  cpSync(EXAMPLES, folder, { recursive: true });
  server = await connect({ MXPERT_HOME: tempFolder() }, ['--workspace', join(folder, 'shop')]);
});
afterAll(() => server.close());

const CALLS: Record<string, [tool: string, input?: Record<string, unknown>]> = {
  overview: ['analyze_project'],
  module: ['analyze_project', { module_name: 'Shop' }],
  describe: ['describe_element', { name: 'ACT_Order_Ship, Shop.Order, Order_Edit, OrdersApi, Navigation, Security' }],
  usages: ['find_usages', { name: 'Shop.Order.Address', depth: 5 }],
  tables: ['query_project'],
  query: ['query_project', { sql: 'SELECT flow, kind, method, url FROM calls_out' }],
  review: ['review_project'],
  'review-rule': ['review_project', { rule: 'performance' }],
  access: ['analyze_access'],
  'access-role': ['analyze_access', { role: 'Anonymous' }],
  'access-element': ['analyze_access', { element: 'Shop.Order' }],
  theme: ['analyze_theme'],
  diff: ['diff_project', { from: '../shop-before' }],
  upgrade: ['plan_upgrade'],
  metrics: ['analyze_code'],
  explain: ['explain_error', { text: readFileSync(join(EXAMPLES, 'shop.log'), 'utf8') }],
  check: ['check_expression', { text: 'upper($Order/Adress) == empty', element: 'ACT_Order_Ship' }],
};

test.each(Object.keys(CALLS))('the reply: %s', async (name) => {
  const { text, isError } = await server.call(...CALLS[name]);
  expect(isError, text).toBe(false);
  await expect(`${text}\n`).toMatchFileSnapshot(`replies/${name}.md`);
});
