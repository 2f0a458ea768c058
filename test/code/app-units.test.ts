import { readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serialize } from 'bson';
import { expect, test, vi } from 'vitest';
import { microflow, shop, unitFile, writeApp } from '../app/build-app.ts';
import { tempFolder } from '../support/folders.ts';
import { cliJson, connect } from '../support/product.ts';

const env = { MXPERT_HOME: tempFolder(), MXPERT_EMBEDDINGS: 'none' };

/** An app whose files are old enough for their stats to be trusted, and a way to change its one flow. */
function appAtRest() {
  const root = tempFolder();
  const folder = join(root, 'app');
  writeApp(folder, shop([microflow('Walrus', [])]), { format: 'v2' });
  for (const path of readdirSync(folder, { recursive: true })) utimesSync(join(folder, path), 1e9, 1e9);
  const rename = () => writeFileSync(unitFile(folder, 'document 0'), serialize(microflow('Pelican', [])));
  return { root, rename };
}

test('a unit that changes while the .mpr does not is found by the next command', async () => {
  const { root, rename } = appAtRest();
  const find = async (query: string) => (await cliJson(['search', query], env, root)).results.map((hit) => hit.element);
  expect(await find('Walrus')).toEqual(['Shop.Walrus']);
  rename();
  expect([await find('Pelican'), await find('Walrus')]).toEqual([['Shop.Pelican'], []]);
});

test('and by a server that watches', async () => {
  const { root, rename } = appAtRest();
  const server = await connect(env, ['--workspace', root]);
  const find = async (query: string) => (await server.call('semantic_search', { query })).text;
  try {
    expect(await find('Walrus')).toContain('Shop.Walrus');
    rename();
    await vi.waitFor(async () => expect(await find('Pelican')).toContain('Shop.Pelican'), { timeout: 20_000 });
  } finally {
    await server.close();
  }
});
