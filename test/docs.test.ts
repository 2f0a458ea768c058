// The manual, held against the product.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { packageFile } from '../src/platform/paths.ts';
import { tempFolder } from './support/folders.ts';
import { cli } from './support/product.ts';

const read = (...path: string[]) => readFileSync(packageFile(...path), 'utf8');
const inFolder = (folder: string) =>
  readdirSync(packageFile(folder)).flatMap((name) => (name.endsWith('.md') ? join(folder, name) : []));
const PAGES = ['README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', ...inFolder('examples'), ...inFolder('docs')];

const blocksOf = (page: string, language: string) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)\\n\`\`\``, 'gms'))].flatMap(([, block]) =>
    block.split('\n'),
  );

/** As GitHub makes them. */
const anchorsOf = (page: string) =>
  [...read(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

it('links only to pages and headings that exist', () => {
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?\)/g)]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(packageFile(target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

it('lists every page in the README', () => {
  expect(inFolder('docs').filter((page) => !read('README.md').includes(`(${page.replace('\\', '/')})`))).toEqual([]);
});

it('quotes in the README only what the example app replies', () => {
  const replies = inFolder('test/replies').map((file) => read(file));
  const quoted = blocksOf('README.md', 'text').map((line) => line.replace(/ *…$/, ''));
  expect(quoted.length).toBeGreaterThan(10);
  expect(quoted.filter((line) => !replies.some((reply) => reply.includes(line)))).toEqual([]);
});

it('shows only commands and flags that exist', async () => {
  const flags = new Map<string, string[]>();
  for (const line of PAGES.flatMap((page) => blocksOf(page, 'sh'))) {
    const [, command, rest] = line.match(/(?:^|\| |\w+=\S+ )(?:mxpert|npm start --) ([a-z-]+)([^#|]*)/) ?? [];
    const unquoted = rest?.replace(/"[^"]*"|'[^']*'/g, '');
    if (command) flags.set(command, [...(flags.get(command) ?? []), ...(unquoted.match(/(?<= )--[a-z-]+/g) ?? [])]);
  }
  expect(flags.size).toBeGreaterThan(15);
  for (const [command, used] of flags) {
    const { stdout } = await cli([command, '--help'], { MXPERT_HOME: tempFolder() });
    expect(stdout).toContain(`Usage: mxpert ${command}`);
    for (const flag of used) expect(stdout, command).toContain(flag);
  }
});
