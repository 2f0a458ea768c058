import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RANDOM, SECRET } from '../platform/secrets/corpus.ts';
import { tempFolder } from '../support/folders.ts';
import { needles, open } from './support.ts';

const FILES = {
  'Db.java': `class Db {\n  // needle\n  String DB_PASSWORD = "${SECRET}";\n  String password = other;\n}\n`,
  'app.properties': `# needle\ndb.password=${SECRET}\n`,
  'm2ee.yaml': `# needle\nmxruntime:\n  DatabasePassword: ${SECRET}\n`,
  'compose.yaml': `# needle\nenvironment:\n  ADMIN_PASSWORD: ${SECRET}\n`,
  Dockerfile: `# needle\nENV ADMIN_PASSWORD=${SECRET}\n`,
  'postman.json': `{"needle": [{"key":"password","value":"${SECRET}"}]}\n`,
  'client.js': `// needle\nsend('eyJ${RANDOM}.eyJ${RANDOM}.${RANDOM}', 'ghp_${RANDOM}abcd');\n`,
};

test('secrets in source files reach neither the results nor the cache, and lines keep their numbers', async () => {
  const cacheFolder = tempFolder();
  const settings = `{"needle": {"constantId": "Shop.Partner", "value": "${SECRET}"}}`;
  const { search, skipped } = open(tempFolder({ ...FILES, 'project-settings.user.json': settings }), { cacheFolder });
  const shown = Object.fromEntries((await search('needle')).map(({ path, content }) => [path, content.trim()]));
  const masked = (text: string) =>
    text
      .replace(SECRET, '***')
      .replace(/eyJ[\w.]+|ghp_\w+/g, '***')
      .trim();
  expect(shown).toEqual(Object.fromEntries(Object.entries(FILES).map(([path, text]) => [path, masked(text)])));
  expect(skipped()).toEqual({ 'project-settings.user.json': 'secret' });
  expect(await search('Winter2026')).toEqual([]);
  const stored = readdirSync(cacheFolder).map((name) => readFileSync(join(cacheFolder, name), 'latin1'));
  expect(stored.join()).toContain('needle');
  expect(stored.join()).not.toMatch(new RegExp(`Winter2026|${RANDOM}`, 'i'));
});

test("ignore files count up to the repository's root, and no further", async () => {
  const root = tempFolder({
    '.gitignore': 'beyond.ts',
    'repo/.git/info/exclude': 'mine.ts',
    'repo/.gitignore': 'local.properties\n/apps/shop/anchored.ts\n/top.ts\n*.cfg',
    'repo/apps/.gitignore': '!kept.cfg',
    ...needles(
      ...['local.properties', 'anchored.ts', 'top.ts', 'mine.ts', 'beyond.ts', 'kept.cfg', 'sub/other.cfg'].map(
        (name) => `repo/apps/shop/${name}`,
      ),
    ),
  });
  const { paths } = open(join(root, 'repo/apps/shop'));
  expect((await paths('needle')).sort()).toEqual(['beyond.ts', 'kept.cfg', 'top.ts']);
});

test('a running server follows an ignore file above its workspace', async () => {
  const root = tempFolder({ '.git/HEAD': '', ...needles('app/a.ts', 'app/b.ts') });
  const { paths } = open(join(root, 'app'), { serving: true });
  expect(await paths('needle')).toHaveLength(2);
  writeFileSync(join(root, '.gitignore'), 'b.ts');
  expect(await paths('needle')).toEqual(['a.ts']);
});

test.each(['scratch/\nlocal.properties', '*'])('a workspace that %j ignores is still searched', async (rules) => {
  const root = tempFolder({
    '.git/info/exclude': 'local.properties',
    '.gitignore': rules,
    ...needles('scratch/app/a.ts', 'scratch/app/local.properties'),
  });
  expect(await open(join(root, 'scratch/app')).paths('needle')).toEqual(['a.ts']);
});

test("a worktree follows its repository's own ignore file", async () => {
  const root = tempFolder({
    'main/.git/info/exclude': 'mine.ts',
    'main/.git/worktrees/fix/commondir': '../..\n',
    'fix/.git': 'gitdir: ../main/.git/worktrees/fix\n',
    ...needles('fix/a.ts', 'fix/mine.ts'),
  });
  expect(await open(join(root, 'fix')).paths('needle')).toEqual(['a.ts']);
});
