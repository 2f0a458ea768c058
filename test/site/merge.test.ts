// What the search, the handbook and the explorer say of an app in the middle of a merge.

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeEach, describe, expect, it } from 'vitest';
import { microflow, shop, writeApp } from '../app/build-app.ts';
import { hasBrowser } from '../support/browser.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { gitStatus } from '../support/git.ts';
import { cli, startCli } from '../support/product.ts';
import { textOf, usePages } from './support.ts';

const NOTICE = /^A merge is open, with conflicts/;
const env = { MXPERT_HOME: tempFolder() };
const app = tempFolder();
const git = (...args: string[]) => gitStatus(app, ...args);
const note = microflow('Note', [], ['start end']);

function commit(Documentation: string): void {
  writeApp(app, shop([{ ...note, Documentation }]), { format: 'v1' });
  git('add', '-A');
  git('commit', '-m', Documentation);
}

writeFiles(app, { 'tools.js': 'export function haystack() {}' });
git('init', '-b', 'main');
commit('at first');
git('checkout', '-b', 'feature');
commit('their words');
git('checkout', 'main');
commit('my words');
beforeEach(() => void git('merge', 'feature'));

it('a search says so first, unless it finds only files', async () => {
  const search = async (...args: string[]): Promise<string> => (await cli(['search', ...args], env, app)).stdout;
  expect(await search('Note')).toMatch(NOTICE);
  expect(await search('no_such_name')).toMatch(NOTICE);
  expect(JSON.parse(await search('Note', '--json')).merge).toMatchObject({ conflicted: true });
  expect(await search('haystack', '--path', '*.js')).toMatch(/^1 result/);
});

it('a handbook in Markdown says so first, and gives no score', async () => {
  const folder = tempFolder();
  await cli(['handbook', '--output', folder, '--format', 'markdown'], env, app);
  expect(readFileSync(join(folder, 'README.md'), 'utf8')).toMatch(/^> \*\*A merge is open[\s\S]*gives no score/);
});

describe.skipIf(!hasBrowser)('in a browser', () => {
  const newPage = usePages();

  it('the handbook says so first, and gives no score', async () => {
    const folder = tempFolder();
    await cli(['handbook', '--output', folder], env, app);
    const home = pathToFileURL(folder).href;
    const page = await newPage(home);
    await page.goto(`${home}/index.html`);
    await textOf(page, '#risks').toContain('gives no score');
    await textOf(page, 'main').toMatch(NOTICE);
    await textOf(page, '.tiles').not.toContain('Review score');
  });

  it('the explorer lists the conflicts, until the merge ends', async () => {
    const server = startCli(['explore', '--port', '0', '--workspace', app], env);
    try {
      await once(server.child.stdout, 'data');
      const [home] = server.output.stdout.match(/http:\/\/127\.0\.0\.1:\d+/);
      const page = await newPage(home);
      await page.goto(`${home}/explorer#/changes?from=HEAD`);
      await textOf(page, '#conflicts').toMatch(/Shop\.Note.*at first.*my words.*their words/s);
      await textOf(page, 'main').toMatch(NOTICE);
      await textOf(page, '#changes').not.toContain('The model is the same');
      git('merge', '--abort');
      await textOf(page, '#changes').toContain('The model is the same');
      await textOf(page, 'main').not.toMatch(NOTICE);
    } finally {
      server.child.kill();
      await server.finished;
    }
  });
});
