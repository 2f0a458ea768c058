import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { check } from '../../../src/app/language/check.ts';
import { quoted } from '../../../src/app/language/syntax/lexer.ts';
import { parse } from '../../../src/app/language/syntax/parse.ts';
import { print } from '../../../src/app/language/syntax/print.ts';
import { LANGUAGES, type Language, type Node } from '../../../src/app/language/syntax/tree.ts';
import { verdictOn } from '../../../src/app/language/verdict.ts';
import { MISTAKES } from './mistakes.ts';
import { inShop } from './shop.ts';

const SEEDED = { seed: 20261229, numRuns: 300 };
const of = fc.constantFrom;
const space = of(' ', '  ', '\n', '\r\n\t');

/** Parts with white space of any kind between them. */
const joined = (...parts: (string | fc.Arbitrary<string>)[]) =>
  fc
    .tuple(space, ...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
    .map(([gap, ...all]) => all.join(gap));
const optional = (part: fc.Arbitrary<string>) => fc.oneof(fc.constant(''), part);
const literal = fc.oneof(fc.string({ unit: 'grapheme' }).map(quoted), fc.nat().map(String), of('1.50'));
const SHALLOW = { maxDepth: 4, depthIdentifier: 'value' };

const TEXTS: Record<Language, fc.Arbitrary<string>> = {
  expression: fc.letrec<{ value: string }>((tie) => ({
    value: fc.oneof(
      SHALLOW,
      fc.oneof(literal, of('$a', '$a/M.A_B/M.B/Né', 'M.E.V', '@M.C', '[%CurrentUser%]', 'empty', 'true')),
      joined(tie('value'), of('+', '-', '*', ':', 'div', 'mod', '=', '!=', '<', '>=', 'and', 'or'), tie('value')),
      joined('-', tie('value')),
      joined('(', tie('value'), ')'),
      joined('f(', tie('value'), ',', tie('value'), ')'),
      joined('if', tie('value'), 'then', tie('value'), 'else', tie('value')),
    ),
  })).value,
  xpath: fc.letrec<{ value: string; text: string }>((tie) => ({
    value: fc.oneof(
      SHALLOW,
      fc.oneof(literal, of('Name', '$a/Name', 'M.A_B/M.B', 'empty', 'true()')),
      joined(tie('value'), of('=', '!=', '<', '-', 'and', 'or'), tie('value')),
      joined('starts-with(', tie('value'), ',', tie('value'), ')'),
      joined('M.A_B/M.B[', tie('value'), ']/Name'),
    ),
    text: joined(of('', '//M.A'), '[', tie('value'), '][', tie('value'), ']'),
  })).text,
  oql: fc.letrec<{ value: string; query: string }>((tie) => ({
    value: fc.oneof(
      SHALLOW,
      fc.oneof(literal, of('a.Name', '"Order"', 'a/M.A_B/M."Group"/Name', '$p', 'null', 'TRUE', 'count(*)')),
      joined(tie('value'), of('+', '-', '*', ':', '%', '=', '<=', 'AND', 'or'), tie('value')),
      joined('(', of('not', '-'), tie('value'), ')'),
      joined('(', 'a.Name', of('is null', 'IS NOT NULL', 'not in (1, 2)', "like 'a%'"), ')'),
      joined('case when', tie('value'), 'then', tie('value'), optional(joined('else', tie('value'))), 'end'),
      joined('cast(', tie('value'), 'as', of('string', 'DECIMAL(9, 2)'), ')'),
      joined(of('', 'exists'), '(', tie('query'), ')'),
    ),
    query: joined(
      of('select', 'SELECT DISTINCT'),
      tie('value'),
      of('', 'x', 'as "From"', ', a/*'),
      'from M.A a',
      of('', ', M.B', 'left outer join a/M.A_B/M.B as b', 'join M.B b on a.X = b.X'),
      optional(joined('where', tie('value'))),
      of('', 'group by a.X, a.Y having count(distinct a.Z) > 1'),
      of('', 'union all select 1 from M.B'),
      of('', 'order by x desc, y asc limit 1 offset $p'),
    ),
  })).query,
};

const withoutSpans = (tree: Node) =>
  JSON.stringify(tree, (key, value) => (key === 'start' || key === 'end' ? undefined : value));
const WORDS = Object.values(MISTAKES).flatMap((pairs) => pairs.flatMap(([wrong]) => wrong.match(/[\w$.]+|\S/g) ?? []));
const noise = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.array(of(...new Set(WORDS)), { maxLength: 25 }).chain((words) => of(words.join(' '), words.join(''))),
);

describe.each(LANGUAGES)('%s', (language) => {
  it('prints what parses to the same tree', () => {
    fc.assert(
      fc.property(TEXTS[language], (text) => {
        const { tree, faults } = parse(text, language);
        const again = parse(print(tree, language), language);
        expect([...faults, ...again.faults]).toEqual([]);
        expect(withoutSpans(again.tree)).toBe(withoutSpans(tree));
      }),
      SEEDED,
    );
  });

  it('answers any text, with spans inside it and a correction that is valid', () => {
    const damaged = fc
      .tuple(of(...MISTAKES[language].flat()), fc.nat(80), fc.nat(9), of('', ...WORDS))
      .map(([text, at, length, word]) => text.slice(0, at) + word + text.slice(at + length));
    fc.assert(
      fc.property(fc.oneof(noise, damaged), (text) => {
        const { problems, corrected } = verdictOn(text, language, [inShop()]);
        for (const { start, end } of problems) expect(0 <= start && start <= end && end <= text.length).toBe(true);
        if (corrected !== undefined) expect(check(corrected, language, inShop()).faults).toEqual([]);
      }),
      { ...SEEDED, numRuns: 1000 },
    );
  });
});
