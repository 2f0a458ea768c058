import { expect, test } from 'vitest';
import { folderDiagram } from '../../../src/operations/code/import-diagram.ts';
import { analyze, edgesOf, json, MODULE } from './support.ts';

test('scripts: relative paths, tsconfig paths, package imports and workspaces', async () => {
  const health = await analyze({
    '.gitignore': 'packages/ui/package.json',
    'tsconfig.base.json': '{ // comment\n "compilerOptions": { "paths": { "@/*": ["./app/src/*"] }, } }',
    'app/tsconfig.json': json({ extends: '../tsconfig.base' }),
    'app/package.json': json({ dependencies: { react: '1' }, imports: { '#db': './src/db.ts' } }),
    'app/src/main.ts': `import a from './a.js'; export * from './folder'; import '@/aliased'; import db from '#db';
      import { Button } from '@shop/ui/button'; const lazy = import('./lazy'); const old = require('./old.cjs');
      import 'react/jsx'; import 'node:fs'; import './logo.svg'; import './missing'; import 'undeclared';
      // import './comment'
      const text = "import './text'"; list.from('./a');`,
    ...Object.fromEntries(
      ['a.ts', 'folder/index.tsx', 'aliased.ts', 'db.ts', 'lazy.js', 'old.cjs', 'logo.svg'].map((name) => [
        `app/src/${name}`,
        MODULE,
      ]),
    ),
    'packages/ui/package.json': json({ name: '@shop/ui', exports: { './*': { import: './dist/*.mjs' } } }),
    'packages/ui/src/button.ts': MODULE,
  });
  expect(health.imports.map(({ to }) => to.replace('app/src/', ''))).toEqual([
    ...['a.ts', 'folder/index.tsx', 'aliased.ts', 'db.ts', 'packages/ui/src/button.ts', 'lazy.js', 'old.cjs'],
  ]);
  expect(health.unresolvedImports.map(({ specifier }) => specifier)).toEqual(['./missing', 'undeclared']);
});

test('Java: imports, wildcards, the own package and full names', async () => {
  const type = (pkg: string, name: string) => ({
    [`src/${pkg}/${name}.java`]: `package ${pkg}; public class ${name} {}`,
  });
  const health = await analyze({
    'src/a/Main.java': `package a; import b.Plain; import static b.Statics.go; import c.*; import b.Gone; import java.util.List;
      class Main { Sibling s; Wild w; d.Full.Inner f; List<Plain> l; /* Unnamed */ String t = "Unnamed"; }`,
    ...Object.assign({}, type('a', 'Sibling'), type('a', 'Unnamed'), type('a', 'List'), type('b', 'Plain')),
    ...Object.assign({}, type('b', 'Statics'), type('c', 'Wild'), type('c', 'Other'), type('d', 'Full')),
  });
  expect(health.imports.map(({ to }) => to.slice(4, -5)).sort()).toEqual([
    'a/Sibling',
    'b/Plain',
    'b/Statics',
    'c/Wild',
    'd/Full',
  ]);
  expect(health.unresolvedImports).toEqual([{ from: 'src/a/Main.java', specifier: 'b.Gone' }]);
});

test('Python: absolute, relative, submodules and a src layout', async () => {
  const health = await analyze({
    'src/shop/__init__.py': 'VERSION = 1',
    'src/shop/json.py': '',
    'src/shop/db/__init__.py': '',
    'src/shop/db/rows.py': 'import json\nfrom .. import VERSION, cart\nfrom .gone import x',
    'src/shop/cart.py': '',
    'tests/test_rows.py': 'import shop.db.rows as rows, helper\nimport pytest',
    'tests/helper.py': '',
  });
  expect(edgesOf(health)).toEqual([
    'src/shop/db/rows.py src/shop/__init__.py',
    'src/shop/db/rows.py src/shop/cart.py',
    'tests/test_rows.py src/shop/db/rows.py',
    'tests/test_rows.py tests/helper.py',
  ]);
  expect(health.unresolvedImports).toEqual([{ from: 'src/shop/db/rows.py', specifier: '.gone' }]);
});

test('a cycle is one of imports that run as their files load', async () => {
  const { cycles, findings } = await analyze({
    'a.ts': "import './b'; import './types'; import './late';",
    'b.ts': "import { type C, c } from './c';",
    'c.ts': "export { a } from './a';",
    'types.ts': "import type { A } from './a'; import { type B } from './b';",
    'late.ts': "export const f = () => require('./a');",
    'p.py': 'import q',
    'q.py': 'if TYPE_CHECKING:\n  import p\ndef f():\n  import p\n',
  });
  expect(cycles).toEqual([['a.ts', 'b.ts', 'c.ts']]);
  expect(findings[0].message).toBe('3 files import each other, as in a.ts → b.ts → c.ts → a.ts.');
});

test('a path narrows the report and keeps who imports it', async () => {
  const files = { 'index.js': "import './a.js'; import './b.js'", 'a.js': MODULE, 'b.js': MODULE, 'c.js': MODULE };
  const health = await analyze(files, { path: 'a.js' });
  expect(health).toMatchObject({
    imports: [{ from: 'index.js', to: 'a.js' }],
    unusedFiles: [],
    functions: [{ path: 'a.js' }],
  });
});

test("a folder's name stays text in the picture", () => {
  expect(folderDiagram([{ from: 'a"]/x.js', to: 'y.js' }])).toContain('n0["a#34;#93;"]\n  n1["."]\n  n0 -->|1| n1');
});
