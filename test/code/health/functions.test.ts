import fc from 'fast-check';
import { expect, test } from 'vitest';
import { factsOf } from '../../../src/code/health/parsing/file-facts.ts';
import { analyze } from './support.ts';

const measures = async (path: string, text: string) => {
  const { functions, fault } = await factsOf(path, text);
  expect(fault).toBeUndefined();
  return functions.map(({ name, complexity, nesting, parameters }) => [name, complexity, nesting, parameters]);
};

// Each has a loop, an if with `and`, an else-if, a choice of two and a default, and "if" in a comment and a string.
test.each(
  Object.entries({
    'a.ts': `function f(a: number, b?: string) { // if
      for (const x of a) { if (a && b) g('if'); else if (b?.c) g(); }
      switch (a) { case 1: case 2: break; default: } }`,
    'A.java': `class A { abstract void none(); void f(int a, List<?> b) { // if
      for (int x : b) { if (a && b) g("if"); else if (b) g(); }
      switch (a) { case 1: case 2: break; default: } } }`,
    'a.cs': `class A { void f(int a, int? b) { // if
      foreach (var x in b) { if (a && b) g("if"); else if (b) g(); }
      switch (a) { case 1: case 2: break; default: break; } } }`,
    'a.go': `package a\nfunc f(a, b int) { // if
      for x := range a { if a && b { g("if") } else if b { g() } }
      switch a {\ncase 1:\ncase 2:\ndefault:\n}\n}\n`,
    'a.rs': `fn f(a: i32, b: i32) { // if
      for x in a { if a && b { g("if") } else if b { g() } }
      match a { 1 => g(), 2 => g(), _ => g() } }`,
    'a.php': `<?php function f($a, $b) { // if
      foreach ($a as $x) { if ($a && $b) { g('if'); } elseif ($b) { g(); } }
      switch ($a) { case 1: case 2: break; default: } }`,
    'a.rb':
      "def f(a, b) # if\n for x in a\n if a && b\n g('if')\n elsif b\n g\n end\n end\n case a\n when 1 then g\n when 2 then g\n else g\n end\nend\n",
    'a.py':
      "def f(a, *, b): # if\n for x in a:\n  if a and b: g('if')\n  elif b: g()\n match a:\n  case 1: g()\n  case 2: g()\n  case _: g()\n",
  }),
)('the same function measures the same in %s', async (path, text) => {
  expect(await measures(path, text)).toEqual([['f', 7, 2, 2]]);
});

test('an inner function is measured by itself, under the name that it is given to', async () => {
  const text =
    'const outer = (a) => { if (a) return { inner: function () { return a ? 1 : a ?? 2; }, b: a.map(x => x) }; };';
  expect(await measures('a.js', text)).toEqual([
    ['outer', 2, 1, 1],
    ['inner', 3, 0, 0],
    ['(anonymous)', 1, 0, 1],
  ]);
});

test('valid TypeScript that the grammar lacks is no syntax error', async () => {
  const text = `export type * from './b';\ninterface A<in I, out O> {}\nconst f = () => <a href="/?a=1&utm_source=2" />;`;
  expect(await measures('a.tsx', text)).toEqual([['f', 1, 0, 0]]);
});

test('a file that does not parse and a language without a grammar are named, and the rest is judged', async () => {
  const health = await analyze({
    'broken.ts': 'export function good() {}\nexport function bad( { if (\n',
    'fine.py': 'def fine(): pass\n',
    'main.go': 'package main\nfunc main() {}\n',
    'Other.kt': 'fun other() {}\n',
  });
  expect(health.unparsed).toEqual([{ path: 'broken.ts', reason: 'syntax error at line 2' }]);
  expect(health.functions.map(({ name }) => name)).toEqual(['good', 'fine', 'main']);
  expect(Object.fromEntries(health.languages.map(({ language, judged }) => [language, judged]))).toEqual({
    typescript: 'fully',
    python: 'fully',
    go: 'functions',
    kotlin: 'not',
  });
  expect(health.unusedFiles).toEqual([]);
});

test('valid TypeScript that the grammar lacks is no fault, and keeps its lines and imports', async () => {
  const { fault, functions, links } = await factsOf(
    'a.tsx',
    [
      'const Box = styled(Flex)<{',
      "  kind?: 'a' | 'b';",
      '}>`color: red;`;',
      "export const load = (a) => a || original<typeof import('./b')>();",
      "type Part = Partial<typeof import('./c').C>;",
    ].join('\n'),
  );
  expect(fault).toBeUndefined();
  expect(functions).toMatchObject([{ name: 'load', line: 4, complexity: 2 }]);
  expect(links).toMatchObject({ imports: [{ specifier: './b' }, { specifier: './c' }], computedLoads: [] });
});

test('strings that only look like such syntax are left alone', async () => {
  expect((await factsOf('a.ts', "const parts = ['a<{',\n'}>`'];")).fault).toBeUndefined();
});

test('code nested thousands deep does not overflow the stack', async () => {
  const { functions } = await factsOf('a.js', `function f() {${'if (a) {'.repeat(3000)}${'}'.repeat(3001)}`);
  expect(functions).toMatchObject([{ complexity: 3001, nesting: 3000 }]);
});

test('any text gives functions that lie within it', async () => {
  const pieces = ['function f(', 'def f(', 'import ', 'from ', 'require(', 'class A', 'if ', "'", '"""', '`', 'é😀'];
  const piece = fc.constantFrom(...pieces, ...'(){}.:;*@#\n a');
  const property = fc.asyncProperty(fc.constantFrom('a.ts', 'a.py', 'A.java'), fc.array(piece), async (path, parts) => {
    const text = parts.join('');
    const { functions } = await factsOf(path, text);
    for (const { line, length } of functions) expect(line + length - 1).toBeLessThanOrEqual(text.split('\n').length);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('duplicates differ in names, comments and layout, but not in values or operators', async () => {
  const total = (
    name: string,
    list: string,
    sum: string,
    sign = '+',
    rate = '0.21',
  ) => `export function ${name}(${list}) {
  let ${sum} = 0; // ${name}
  for (const item of ${list}) {
    if (item.price > 0) ${sum} = ${sum} ${sign} item.price * ${rate};
  }
  return Math.round(${sum});
}\n`;
  const { duplicates, findings } = await analyze({
    'a.js': total('total', 'lines', 'sum'),
    'b.js': `\n${total('amount', 'rows', 'result').replaceAll('  ', '\t')}`,
    'c.js': total('minus', 'lines', 'sum', '-') + total('lower', 'lines', 'sum', '+', '0.09'),
    'a.test.js': total('inTest', 'lines', 'sum'),
  });
  expect(duplicates).toEqual([
    [
      { path: 'a.js', name: 'total', line: 1, length: 7 },
      { path: 'b.js', name: 'amount', line: 2, length: 7 },
    ],
  ]);
  expect(findings.find(({ rule }) => rule === 'duplicate-function').message).toContain('amount at b.js:2');
});
