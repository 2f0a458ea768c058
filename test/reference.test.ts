import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { referencePage } from '../scripts/reference.ts';
import { packageFile } from '../src/platform/paths.ts';

it('keeps the reference page equal to the operations (npm run docs writes it)', async () => {
  await expect(referencePage()).toMatchFileSnapshot('../docs/reference.md');
});

it('links only to pages that exist', () => {
  const docs = readdirSync(packageFile('docs'), { recursive: true }).filter((name) => name.endsWith('.md'));
  const broken = ['README.md', 'CONTRIBUTING.md', ...docs.map((name) => join('docs', name))].flatMap((page) =>
    [...readFileSync(packageFile(page), 'utf8').matchAll(/\]\((?!https?:|#)([^)#\s]+)/g)]
      .filter(([, target]) => !existsSync(packageFile(dirname(page), target)))
      .map(([, target]) => `${page}: ${target}`),
  );
  expect(broken).toEqual([]);
});
