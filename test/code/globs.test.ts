import fc from 'fast-check';
import picomatch from 'picomatch';
import { expect, test, vi } from 'vitest';
import { globMatcher, pathMatcher } from '../../src/code/sources/globs.ts';
import { UserError } from '../../src/platform/errors.ts';
import { tempFolder } from '../support/folders.ts';
import { serveHttp } from '../support/http.ts';
import { needles, open } from './support.ts';

const LONG_NAME = `${'a'.repeat(100)}.js`;
const joined = (parts: string[], separator: string, maxLength: number) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength }).map((all) => all.join(separator));

test.each([
  ['*.{ts,tsx}', 'src/A.TSX', 'src/a.js'],
  ['{src,lib/{a,b}}/*.ts', 'lib/b/x.ts', 'lib/c/x.ts'],
  ['src/**/*.ts', 'src/a.ts', 'lib/src/a.ts'],
  ['src/a**.ts', 'src/ab.ts', 'src/a/b.ts'],
  ['**/old/**', 'x/old', 'x/older/a.ts'],
  ['/top.ts', 'top.ts', 'a/top.ts'],
  ['a[!0-9].ts', 'ab.ts', 'a/.ts'],
  ['*.@(ts|js)', 'a.js', 'a.css'],
  ['+(ab).ts', 'abab.ts', 'aba.ts'],
  ['app/(shop)/[id]/*.ts', 'app/(shop)/[id]/a.ts', 'app/shop/[id]/a.ts'],
  ['a{b,(c', 'a{b,(c', 'ab'],
  ['é?.ts', 'É🙂.ts', 'e🙂.ts'],
])('%s matches %s, and not %s', (glob, path, other) => {
  expect([path, other].map(globMatcher([glob]))).toEqual([true, false]);
});

test('a glob matches what picomatch says it does', () => {
  const glob = joined(['a', 'b', '*', '**', '?', 'a*', '*b', '[ab]', '{a,bb}', '*.c', '@(a|b)'], '/', 4);
  const path = joined(['a', 'b', 'ab', 'bb', 'a.c', '.c'], '/', 4);
  fc.assert(
    fc.property(glob, path, (glob, path) => {
      const expected = picomatch([`r/${glob}`, `r/${glob}/**`], { dot: true });
      // picomatch is not consistent on whether `*/**` covers the folder itself, so ask about a file in it.
      fc.pre(!glob.endsWith('**') || expected(`r/${path}`));
      expect(globMatcher([`r/${glob}`])(`r/${path}`)).toBe(expected(`r/${path}`));
    }),
    { numRuns: 2000 },
  );
});

test('any text is a glob that ends, or is refused', () => {
  fc.assert(
    fc.property(joined([...'*?/[]{}()|,!+@^-:\\.a$🙂\n', '**', '[:a:]'], '', 80), (glob) => {
      try {
        expect(pathMatcher(glob, '/root')(`${'a/'.repeat(40)}${LONG_NAME}`)).toBeTypeOf('boolean');
      } catch (error) {
        expect(error).toBeInstanceOf(UserError);
      }
    }),
    { numRuns: 2000 },
  );
});

test('the globs that stopped the server are answered, or refused with the limit', async () => {
  const env = { MXPERT_HOME: tempFolder(), MXPERT_EMBEDDINGS: 'none' };
  const server = await serveHttp(env, ['--workspace', tempFolder(needles(LONG_NAME, 'twelve-letters.ts'))]);
  const search = (path: string) => server.request('/code-search', { query: 'needle', path });
  try {
    expect((await search(`${'*?'.repeat(12)}.ts`)).body.results).toMatchObject([{ path: 'twelve-letters.ts' }]);
    expect((await search('*(*[a-z]).ts')).body.results).toMatchObject([{ path: 'twelve-letters.ts' }]);
    expect(await search('*?'.repeat(40))).toMatchObject({
      status: 400,
      body: { error: expect.stringMatching(/limit/) },
    });
  } finally {
    await server.stop('SIGKILL');
  }
});

test('such patterns in the settings or in .gitignore hold up nothing', async () => {
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const deep = `${'a/'.repeat(30)}${LONG_NAME}`;
  const root = tempFolder({
    'mxpert.config.json': JSON.stringify({ excludePatterns: [`${'*?'.repeat(12)}.ts`, '*(*[a-z]).ts'] }),
    '.gitignore': [`${'*a'.repeat(20)}b`, `${'**/a/'.repeat(12)}b`, 'a*'.repeat(50_000), 'gone.js'].join('\n'),
    ...needles(deep, 'gone.js', 'excluded.ts'),
  });
  expect(await open(root).paths('needle')).toEqual([deep]);
  expect(stderr.mock.calls.join()).toMatch(/Line 2 of .*gitignore is not applied[\s\S]*Line 3/);
  stderr.mockRestore();
});
