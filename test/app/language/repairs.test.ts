// A repair keeps what its author plainly meant. Where that is not sure, there is the cause and no repair.
import { describe, expect, it } from 'vitest';
import { meantNames } from '../../../src/app/language/spelling.ts';
import { guessLanguage } from '../../../src/app/language/syntax/parse.ts';
import { verdictOn } from '../../../src/app/language/verdict.ts';
import { inShop, SHOP } from './shop.ts';

const FROM = 'FROM Shop.Purchase p';
const verdict = (text: string, schema = SHOP) =>
  verdictOn(text, guessLanguage(text) ?? 'expression', [inShop({ schema })]);

const SURE = [
  ["[Number = 1 or Number = 2] and [Note = 'a']", "[(Number = 1 or Number = 2) and Note = 'a']"],
  ["[Note = 'a'] and [Number = 1 || Number = 2]", "[Note = 'a' and (Number = 1 or Number = 2)]"],
  ['[Number = 1 or Number = 2, Paid]', '[Number = 1 or Number = 2][Paid]'],
  ['[Total > 1,5 and Paid]', '[Total > 1.5 and Paid]'],
  ['[PlacedOn > addDays(today(), -1)]', "[PlacedOn > '[%BeginOfCurrentDay%] - 1 * [%DayLength%]']"],
  ["[PlacedOn > '[%CurrentDateTime%]' - '[%DayLength%]']", "[PlacedOn > '[%CurrentDateTime%] - [%DayLength%]']"],
  ['($Count * 1,21) + max(1,2)', '($Count * 1.21) + max(1,2)'],
  ['$Purchase/PurchaseNumber', '$Purchase/Number'],
  ['$Purchase/Stat', '$Purchase/Status'],
  ['$Count > 0,5', '$Count > 0.5'],
  ['($Count + 1', '($Count + 1)'],
  ['$Count -= 1', '$Count - 1'],
  ["$Text & 'a'", "$Text + 'a'"],
  ["replace($Text,'.',',')", "replaceAll($Text, '\\.', ',')"],
  ["$Text.replaceAll('.', ',')", "replaceAll($Text, '\\.', ',')"],
  ['$Text.substring(1,3)', 'substring($Text, 1, 2)'],
  ['$Text.substring($Count, 9)', 'substring($Text, $Count, 9 - $Count)'],
  ['$Text.substr(0, 3)', 'substring($Text, 0, 3)'],
  ['left($Text, 3)', 'substring($Text, 0, min(3, length($Text)))'],
  ["$Since > '31-12-2020'", '$Since > dateTime(2020, 12, 31)'],
  ["$Since > '2020-01-01 13:30'", '$Since > dateTime(2020, 1, 1, 13, 30)'],
  ["$Since > '2020-01-01T13:30:00Z'", '$Since > dateTimeUTC(2020, 1, 1, 13, 30, 0)'],
  [
    `SELECT * ${FROM} WHERE NOT p.Number BETWEEN 1 AND 2`,
    `SELECT * ${FROM} WHERE NOT (p.Number >= 1 AND p.Number <= 2)`,
  ],
  [`SELECT * ${FROM} WHERE (p.Total > 0,5)`, `SELECT * ${FROM} WHERE (p.Total > 0.5)`],
  [`SELECT * ${FROM} WHERE contains(p.Note, '5%')`, `SELECT * ${FROM} WHERE p.Note LIKE '%5\\%%'`],
  [`SELECT * ${FROM} LIMIT 5 ROWS`, `SELECT * ${FROM} LIMIT 5`],
  [`SELECT "Nte" ${FROM}`, `SELECT Note ${FROM}`],
  [`SELECT CAST(p.Total AS NUMERIC(9,2)) t ${FROM}`, `SELECT CAST(p.Total AS DECIMAL(9, 2)) t ${FROM}`],
];

/** The text, and a part of the cause. */
const UNSURE = [
  ['[Paid][Number = 1] or [Number = 2]', 'inside one pair'],
  ['[Number = 1,2]', 'no commas'],
  ['[Number = 2 or 1]', 'must be a Boolean'],
  ['[createdDate > $Since]', 'Shop.Purchase does not store createdDate'],
  ["[PlacedOn > '[%CurrentDateTime%]' - 7]", 'with a length'],
  ["[contains(toLowerCase(Note), 'a')]", 'up to the database'],
  ['[Paid][1]', 'no positions'],
  ['[Total > 1] order by Total', 'set on the retrieve'],
  ['$Purchase/GrandTotal', 'It has Total'],
  ['$Purchase/changedDate', 'does not store changedDate'],
  ['$Customer/owner', 'does not store System.owner'],
  ['$Count * 1,000', 'no commas'],
  ['$Count * 1.000,50', 'no commas'],
  ['$Count * 1 000', 'Expected an operator'],
  ['$Count + 1) * 2', 'Expected an operator'],
  ['($Count + 1 * 2', 'parenthesis is missing'],
  ['round($Count 2)', 'Expected )'],
  ['$Count // 2', 'no comments'],
  ['$Count *= 1 + 2', 'only gives a value'],
  ['$Count & 1', 'no operator &'],
  ["$Text = 'a' xor $Purchase/Paid", 'no operator xor'],
  ["$Text || 'x'", 'no operator ||'],
  ["'a' in $Text", 'no operator IN'],
  ["$Text like 'a_%'", 'no operator LIKE'],
  ['$Text > 5', 'cannot be compared'],
  ['"a\\nb"', 'straight quotes'],
  ['"abc', 'straight quotes'],
  ["'Hello ' + name", 'means nothing'],
  ["if $Count > 1 then 'a'", 'needs an else'],
  ["replace($Text, '[0-9]', '')", 'regular expression'],
  ["replace($Text, $Text, '')", 'regular expression'],
  ['SUBSTRING($Text, 1, 3)', 'counted from 0'],
  ['$Text.slice(1, 3)', 'no methods'],
  ['ltrim($Text)', 'both ends'],
  ['concat($Count, 1)', 'adds numbers up'],
  ['cos($Count)', 'no function cos'],
  ["$Since > '01-02-2020'", 'cannot be compared'],
  ['$Since > $Text', 'cannot be compared'],
  ['parseDateTime($Text)', 'cannot take 1 argument'],
  ['$Since + 7', 'addDays'],
  ['$Since - [%CurrentDateTime%] > 3', 'never negative'],
  ['addDays($Since, 1.5)', 'needs an Integer'],
  ['daysBetween($Since)', 'cannot take 1 argument'],
  ['[%BeginOfLastMonth%]', 'no token'],
  [`SELECT createdDate ${FROM}`, 'does not store createdDate'],
  [`SELECT * ${FROM} FETCH FIRST ROW ONLY`, 'ends with LIMIT'],
  [`SELECT * ${FROM} ORDER BY p.Note NULLS LAST`, 'up to the database'],
  [`SELECT p.Number || p.Number n ${FROM}`, 'no operator ||'],
  [`SELECT CAST(p.PlacedOn AS DATE) d ${FROM}`, 'converts to one of'],
  [`SELECT DATE_FORMAT(p.PlacedOn, '%Y') y ${FROM}`, 'as Java writes it'],
  [`SELECT p.Note, COUNT(*) n ${FROM} GROUP BY p.Status`, 'must group by'],
];

describe('a repair', () => {
  it.each(SURE)('keeps the meaning of %s', (wrong, right) => {
    expect(verdict(wrong).corrected).toBe(right);
  });

  it.each(UNSURE)('is not guessed for %s', (text, cause) => {
    const { problems, corrected } = verdict(text);
    expect(problems[0].message).toContain(cause);
    expect([corrected, ...problems.flatMap(({ suggestion }) => suggestion ?? [])]).toEqual([undefined]);
  });

  it.each(['$Purchase/Customer/Name', `SELECT c.Name ${FROM} JOIN Shop.Customer c`])(
    'does not choose between two associations for %s',
    (text) => {
      const payer = {
        name: 'Shop.Payer',
        from: 'Shop.Purchase',
        to: 'Shop.Customer',
        manyAtFrom: true,
        manyAtTo: false,
      };
      const associations = new Map([...SHOP.associations, [payer.name, payer]]);
      expect(verdict(text).corrected).toBeDefined();
      expect(verdict(text, { ...SHOP, associations }).corrected).toBeUndefined();
    },
  );

  it.each([
    ['Inactive', ['Active']],
    ['ShippingAddress', ['BillingAddress']],
    ['MinAmount', ['MaxAmount']],
    ['Address3', ['Address2']],
    ['Rate', ['Date', 'Gate']],
  ])('does not take %s for %s', (wrong, names) => {
    expect(meantNames(wrong, names)).toEqual([]);
  });
});
