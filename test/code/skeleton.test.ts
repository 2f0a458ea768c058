import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { grammarFor } from '../../src/code/index/chunking/grammars.ts';
import { type Bodies, skeletonOf } from '../../src/code/index/chunking/skeleton.ts';
import { outlineBySyntax } from '../../src/code/index/chunking/syntax.ts';
import { packageFile } from '../../src/platform/paths.ts';

test.each<[string, Bodies, string, string]>([
  ['a method', 'braces', 'class A {\n  f(): void {\n    g();\n  }\n}', 'class A {\n  f(): void {\n\n  }\n}'],
  ['a brace on its own line', 'braces', 'void F()\n{\n  G();\n}', 'void F()\n{\n\n}'],
  ['an indented body', 'indentation', 'def f(\n  a,\n):\n  g()\n  h()\nx = 1', 'def f(\n  a,\n):\n\n pass\nx = 1'],
])('the parser is spared %s', (_, bodies, text, skeleton) => {
  expect(skeletonOf(text.split('\n'), bodies, 10)).toBe(skeleton);
});

test.each([
  ['a function too long for a chunk', `function f() {\n${'  g();\n'.repeat(9)}}`],
  ['one that its comment makes too long', `${'// Note\n'.repeat(8)}function f() {\n  g();\n}`],
  ['a type with parameters', 'record Point(\n  int x\n) {\n  int twice;\n}'],
])('the parser sees all of %s', (_, text) => {
  expect(skeletonOf(text.split('\n'), 'braces', 10)).toBe(text);
});

async function definitions(text: string, bodies: Bodies | undefined) {
  const grammar = await grammarFor('typescript');
  return grammar && outlineBySyntax(text, text.split('\n'), { ...grammar, bodies }, 40)?.definitions;
}

test('a layout that misleads loses no definition', async () => {
  const text = 'const sample = `\nfunction f() {\n  `;\n  class Real {\n    method() {}\n}';
  expect((await definitions(text, 'braces'))?.map(({ name }) => name)).toEqual(['sample', 'Real', 'method']);
});

test('real files define the same with and without their short bodies', async () => {
  const files = readdirSync(packageFile('src', 'code'), { recursive: true, encoding: 'utf8' });
  for (const file of files.filter((name) => name.endsWith('.ts'))) {
    const text = readFileSync(packageFile('src', 'code', file), 'utf8');
    expect(await definitions(text, 'braces'), file).toEqual(await definitions(text, undefined));
  }
});
