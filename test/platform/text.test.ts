import fc from 'fast-check';
import { expect, it } from 'vitest';
import { paginate, quote } from '../../src/operations/reply.ts';
import { editDistance, suggest } from '../../src/platform/nearest.ts';
import { defaultHome } from '../../src/platform/paths.ts';
import { decodeText, decodeTextStrictly } from '../../src/platform/text.ts';

it('decodes any text from each Unicode encoding', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (rest) => {
      const text = `# ${rest}`;
      const saved = [
        Buffer.from(text),
        Buffer.from(`\ufeff${text}`),
        Buffer.from(`\ufeff${text}`, 'utf16le'),
        Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
      ];
      expect(saved.map(decodeText)).toEqual(Array(4).fill(text));
      expect(saved.map((bytes) => decodeTextStrictly(bytes, 'a.md'))).toEqual(Array(4).fill(text));
    }),
  );
});

it('keeps UTF-8 that is cut in its last character', () => {
  expect(decodeText(Buffer.from('é é é').subarray(0, -1))).toBe('é é \uFFFD');
});

it.each([
  ['Windows-1252', Buffer.from('café', 'latin1'), 'UTF-8'],
  ['UTF-16 without a mark', Buffer.from('note', 'utf16le'), 'UTF-8'],
  ['UTF-16 that is cut', Buffer.from('\ufeffnote', 'utf16le').subarray(0, -1), 'UTF-16LE'],
])('refuses to store %s, by name', (_, bytes, encoding) => {
  expect(() => decodeTextStrictly(bytes, 'a.md')).toThrow(`a.md is not valid ${encoding} text. Save it as UTF-8.`);
});

it('stores a replacement character that the file really has', () => {
  expect(decodeTextStrictly(Buffer.from('a \uFFFD\r\n'), 'a.md')).toBe('a \uFFFD\n');
});

it('counts a swap as one edit, and suggests near names', () => {
  expect([editDistance('lenght', 'length', 2), editDistance('abc', 'xyzw', 2)]).toEqual([1, 3]);
  expect([suggest('pge', ['page', 'entity']), suggest('zzzz', ['page', 'entity'])]).toEqual([
    'Did you mean page?',
    'Use one of: page, entity.',
  ]);
});

it('keeps its data in local application data on Windows', () => {
  expect(defaultHome({ LOCALAPPDATA: 'C:\\Users\\a\\AppData\\Local' }, 'win32')).toMatch(/AppData\\Local.mxpert$/);
});

it('pages any text within the budget, losing nothing', () => {
  const run = fc
    .tuple(fc.constantFrom('word ', '\n', 'line\n', '😀'), fc.nat(900))
    .map(([text, times]) => text.repeat(times));
  fc.assert(
    fc.property(fc.array(run, { maxLength: 6 }), (runs) => {
      const body = runs.join('');
      let read = '';
      for (let cursor = '0'; cursor; ) {
        const page = paginate({ head: 'HEAD', body, cursor, next: (at) => `AT ${at}`, wrap: quote }, { budget: 1000 });
        expect([Buffer.byteLength(page) <= 1000, page.isWellFormed()]).toEqual([true, true]);
        read += page.match(/^>.*/gm).join('');
        cursor = page.match(/AT (\d+)$/)?.[1];
      }
      expect(read.replace(/[>\s]/g, '')).toBe(body.replace(/\s/g, ''));
    }),
  );
});
