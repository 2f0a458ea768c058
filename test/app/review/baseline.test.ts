import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readBaseline } from '../../../src/app/rules/review/baseline.ts';
import { tempFolder } from '../../support/folders.ts';

const FIRST = '    {"element":"Shop.Één","rule":"empty-flow","fingerprint":"00ff00ff00ff00ff00ff"}';
const SECOND = '    {"element":"Shop.B","rule":"empty-flow","fingerprint":"1234567890abcdef1234"}';
const around = (...lines: string[]) => ['{', '  "format": 1,', '  "findings": [', ...lines, '  ]', '}'].join('\n');
const clean = around(`${FIRST},`, SECOND);
const read = (content: string | Buffer) => readBaseline(join(tempFolder({ 'b.json': content }), 'b.json'));

it.each([
  ['CRLF and a byte order mark', `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\uFEFF${clean}`, 'utf16le')],
  ['a Windows code page', Buffer.from(clean, 'latin1')],
  ['the last line deleted, and its comma left', around(`${FIRST},`, `${SECOND},`)],
  ['a finding commented out', around(`${FIRST}, // Accepted in May`, SECOND, '// {"fingerprint":"abc"}')],
  ['a finding twice', around(`${FIRST},`, `${FIRST},`, SECOND)],
])('a baseline is read with %s', (_, content) => {
  expect(read(content)).toEqual(new Set(['00ff00ff00ff00ff00ff', '1234567890abcdef1234']));
});

it.each([
  ['a merge conflict', around('<<<<<<< HEAD', FIRST, '=======', SECOND, '>>>>>>> main'), /merge.*line 4|line 4.*merge/],
  ['a lost comma', around(FIRST, SECOND), /line 5/],
  ['a finding without a fingerprint', around(`${FIRST},`, '{"rule":"empty-flow"}'), /line 5/],
  ['two lists of findings', around(FIRST, '], "findings": [', SECOND), /line 5/],
  ['another format', clean.replace('"format": 1', '"format": 2'), /format 1/],
  ['nothing', '', /b\.json/],
])('a baseline with %s is refused, with no advice that accepts every finding', (_, content, message) => {
  expect(() => read(content)).toThrow(message);
  expect(() => read(content)).not.toThrow(/write-baseline/);
});
