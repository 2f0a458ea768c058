import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chunkText } from '../../src/code/index/chunking/chunker.ts';

const symbolsOf = async (text: string, language: string) =>
  (await chunkText(text, language, 40)).flatMap(({ symbols }) => symbols);

describe('a chunk knows what it defines', () => {
  test.each([
    [
      'typescript',
      'export interface Shape { x: 1 }\nexport type Id = string;\nexport class Cart {\n  add() { const local = 1; }\n  drop = () => 1;\n}\nexport const total = 3;\nnamespace Tools { export function trim() {} }',
      'Shape Id Cart add drop total Tools trim',
    ],
    [
      'tsx',
      'export const Card = () => <div>{1}</div>;\nexport default function Page() { return <Card />; }',
      'Card Page',
    ],
    [
      'javascript',
      "const fs = require('fs');\nres.send = function send() {};\nmodule.exports = {\n  parse() {},\n  print: () => 1,\n};",
      'send parse print',
    ],
    [
      'java',
      'class Mailer {\n  int retries;\n  Mailer() {}\n  void send() { int x; }\n  enum Kind { HTML }\n}',
      'Mailer retries send Kind HTML',
    ],
    [
      'python',
      'LIMIT = 3\n@cached\nclass Cart:\n    @property\n    def total(self):\n        x = 1\nif fast:\n    def add(): pass',
      'LIMIT Cart total add',
    ],
    ['csharp', 'namespace Shop {\n  class Cart {\n    int Total { get; }\n    void Add() {}\n  }\n}', 'Cart Total Add'],
    [
      'go',
      'package a\ntype Cart struct{}\nconst Limit = 1\nvar Zero = 0\nfunc (c *Cart) Add() { var x = 1 }',
      'Cart Limit Zero Add',
    ],
    [
      'css',
      '.btn-primary > .icon, #main {\n  --gap: 0;\n  color: red }\n@media print { .page {} }\n@keyframes spin {}',
      'btn-primary icon main --gap page spin',
    ],
    ['rust', 'pub struct Cart;\nimpl Cart {\n    pub fn add(&self) {}\n}', 'Cart add'],
    ['ruby', 'module Shop\n  class Cart\n    def empty?\n    end\n  end\nend', 'Shop Cart empty?'],
    ['php', '<?php\nclass Cart {\n  function add() {}\n}', 'Cart add'],
    ['kotlin', 'data class Cart(val x: Int) {\n  suspend fun add() {}\n}', 'Cart add'],
    [
      'c',
      'struct cart {\n  struct item *first;\n};\nstatic int cart_add(struct cart *c) {\n  if (c) {}\n}',
      'cart cart_add',
    ],
    ['scss', '$brand-color: red;\n@mixin card-shadow {\n}', 'brand-color card-shadow'],
    ['markdown', '# Setup\n```sh\n# no heading\n```\n## Run it', 'Setup Run it'],
  ])('%s', async (language, text, symbols) => {
    expect((await symbolsOf(text, language)).join(' ')).toBe(symbols);
  });

  test('in a file that does not parse', async () => {
    expect(await symbolsOf('}}} <<< ((\nfunction rescue() {\n  ]]\nclass Broken {', 'typescript')).toEqual([
      'rescue',
      'Broken',
    ]);
  });
});

test('methods stay whole with their comments, however they are indented', async () => {
  const method = (name: string) => `/** Does ${name}. */\n@Override\nvoid ${name}() {\nfirst();\n\nsecond();\n}`;
  const chunks = await chunkText(`class Big {\n${['a', 'b', 'c'].map(method).join('\n')}\n}`, 'java', 10);
  expect(chunks.map(({ startLine, endLine, symbols, parents }) => [startLine, endLine, symbols, parents])).toEqual([
    [1, 8, ['Big', 'a'], []],
    [9, 15, ['b'], ['Big']],
    [16, 23, ['c'], ['Big']],
  ]);
});

test.each(['', '#if FAST\n  , IFast\n#endif\n'])('a header stays with a brace on its own line (%j)', async (more) => {
  const members = Array.from({ length: 20 }, (_, at) => `  int field${at};\n`).join('');
  const [first] = await chunkText(`/// One\n/// Two\n/// Three\nclass Big : IBig\n${more}{\n${members}}`, 'csharp', 12);
  expect(first?.text).toContain('field0');
});

test('a single line of 900 KB comes in pieces that lose nothing', async () => {
  const text = `x = "${'word 😀 '.repeat(90_000)}"`;
  const chunks = await chunkText(text, 'python', 40);
  expect(chunks.map((chunk) => chunk.text).join('')).toBe(text);
  expect(
    chunks.filter((chunk) => chunk.text.length > 6000 || chunk.endLine !== 1 || /\p{Cs}/u.test(chunk.text)),
  ).toEqual([]);
});

test('half a million blank lines are passed over', async () => {
  const chunks = await chunkText(`first${'\n'.repeat(500_000)}last`, 'text', 40);
  expect(chunks.map(({ startLine, text }) => [startLine, text])).toEqual([
    [1, 'first'],
    [500_001, 'last'],
  ]);
});

test('chunks hold their exact lines, cover every line once, and keep to the size', async () => {
  const line = fc.constantFrom(
    '',
    '  ',
    'class A {',
    '  f() {',
    '    g("é😀");',
    '  }',
    '}',
    '// note',
    '# Title',
    'def h():',
    '\tx = (',
    '`',
  );
  const language = fc.constantFrom('typescript', 'python', 'java', 'markdown', 'yaml', 'kotlin');
  await fc.assert(
    fc.asyncProperty(
      fc.array(line, { maxLength: 80, size: 'max' }),
      language,
      fc.integer({ min: 1, max: 30 }),
      async (lines, name, size) => {
        const chunks = await chunkText(lines.join('\n'), name, size);
        for (const { startLine, endLine, text } of chunks) {
          expect(text).toBe(lines.slice(startLine - 1, endLine).join('\n'));
          expect(endLine - startLine).toBeLessThan(size);
        }
        const filled = (all: string[]) => all.filter((each) => each.trim() !== '');
        expect(filled(chunks.flatMap(({ text }) => text.split('\n')))).toEqual(filled(lines));
      },
    ),
  );
});
