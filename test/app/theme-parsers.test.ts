import { existsSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DefinedClasses } from '../../src/app/rules/theme/classes.ts';
import { contrastOf, evaluate, hexOf } from '../../src/app/rules/theme/colors.ts';
import { type Json, JsonFault, parseJsonWithLines } from '../../src/app/rules/theme/json.ts';
import { RULES } from '../../src/app/rules/theme/rules.ts';
import { parseSheet } from '../../src/app/rules/theme/sheet.ts';
import { packageFile } from '../../src/platform/paths.ts';

const seeded = { seed: 7, numRuns: 300 };
const channel = fc.integer({ min: 0, max: 255 });
const color = fc.tuple(channel, channel, channel);

test.each([
  ['#F00', '#ff0000'],
  ['rgb(100%, 0%, 20%)', '#ff0033'],
  ['hsl(210deg 50% 40%)', '#336699'],
  ['darken(#b37399, 20%)', '#7c4465'],
  ['lighten(#6b717f, 20%)', '#a1a5af'],
  ['mix(#036, #d2e1dd, 75%)', '#355f84'],
  ['color-mix(in srgb, white, black 20%)', '#cccccc'],
  ['#ff000080', undefined],
  ['rgba(0, 0, 0, .5)', undefined],
  ['rgba(#f00, .5)', undefined],
  ['hsl(0.5turn 50% 50%)', '#40bfbf'],
  ['HSL(3.14159rad, 50%, 50%)', '#40bfbf'],
  ['hwb(120 0% 0%)', '#00ff00'],
  ['oklch(100% 0 0)', '#ffffff'],
  ['RebeccaPurple', '#663399'],
  ['transparent', undefined],
  ['600', undefined],
  ['constructor', undefined],
])('%s is %s', (expression, hex) => {
  const value = evaluate(expression);
  expect(value && hexOf(value)).toBe(hex);
});

test('a colour survives every spelling, and contrast is symmetric and within bounds', () => {
  expect(contrastOf([0, 0, 0], [255, 255, 255])).toBeCloseTo(21);
  fc.assert(
    fc.property(color, color, (a, b) => {
      for (const spelling of [hexOf(a), `rgba(${a}, 1)`, `lighten(${hexOf(a)}, 0%)`])
        expect(evaluate(spelling)).toEqual(a);
      expect(contrastOf(a, b)).toBe(contrastOf(b, a));
      expect(contrastOf(a, b)).toBeGreaterThanOrEqual(1);
    }),
    seeded,
  );
});

test('any text is a colour or is none', () => {
  const piece = fc.constantFrom(
    ...'rgb( hsl( color( lab( mix( darken( ) , / % 1 .5 - # f none turn srgb'.split(' '),
    ' ',
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      expect(hexOf(evaluate(pieces.join('')) ?? [0, 0, 0])).toMatch(/^#[\da-f]{6}$/);
    }),
    { ...seeded, numRuns: 3000 },
  );
});

test('JSON is read as JSON.parse reads it, and refused when cut short', () => {
  const stringsIn = (json: Json): string[] =>
    json.text === undefined ? [...(json.items ?? json.members?.values() ?? [])].flatMap(stringsIn) : [json.text];
  const expected = (value: unknown): string[] =>
    typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(expected);
  fc.assert(
    fc.property(fc.array(fc.jsonValue()), fc.nat(), (value, cut) => {
      const text = JSON.stringify(value, null, 1);
      expect(stringsIn(parseJsonWithLines(text) as Json)).toEqual(expected(value));
      expect(parseJsonWithLines(text.slice(0, cut % text.length))).toBeInstanceOf(JsonFault);
    }),
    seeded,
  );
  expect(parseJsonWithLines('['.repeat(100_000))).toBeInstanceOf(JsonFault);
});

test('any text parses or has a fault on one of its lines, and a sound rule before it is kept', () => {
  const piece = fc.constantFrom(...'.a { } ; : " \' #{ ( ) /* */ // @import $x url( \\ & ,'.split(' '), '\n', ' ');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      const text = `.kept { top: 0; }\n.next ${pieces.join('')}`;
      const sheet = parseSheet('a.scss', text);
      expect(new DefinedClasses([sheet]).has('kept')).toBe(true);
      expect(sheet.rules[0]?.selector).toBe('.kept');
      for (const { line } of sheet.faults) expect(line).toBeLessThanOrEqual(text.split('\n').length);
    }),
    seeded,
  );
  expect(parseSheet('a.scss', '.a{'.repeat(20_000) + '}'.repeat(20_000)).faults).toHaveLength(1);
});

test('class names that Sass puts together count as defined', () => {
  const scss = `$root: ".grid"; #{$root} { &-row { top: 0; } } #{$root}-cell { top: 0; }
    @for $i from 1 through 3 { .col-#{$i} { top: 0; } } [class^="icon-"] { top: 0; } .w\\:half { top: 0.5em; }`;
  const defined = new DefinedClasses([parseSheet('a.scss', scss)]);
  const names = ['grid', 'grid-row', 'grid-cell', 'col-2', 'icon-x', 'w:half'];
  expect([...names, 'col-wide', 'my-row', '5em'].filter((name) => defined.has(name))).toEqual(names);
});

test('every rule links to a practice that exists', () => {
  expect(
    Object.values(RULES).filter(({ practice }) => !existsSync(packageFile('practices', `${practice}.md`))),
  ).toEqual([]);
});
