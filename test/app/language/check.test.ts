import { describe, expect, it } from 'vitest';
import { check } from '../../../src/app/language/check.ts';
import { type Environment, NO_APP, variablesOf } from '../../../src/app/language/schema.ts';
import { guessLanguage } from '../../../src/app/language/syntax/parse.ts';
import { replaced } from '../../../src/app/language/syntax/rewrite.ts';
import { LANGUAGES } from '../../../src/app/language/syntax/tree.ts';
import { INTEGER } from '../../../src/app/language/types.ts';
import { verdictOn } from '../../../src/app/language/verdict.ts';
import { MISTAKES } from './mistakes.ts';
import { inShop, SHOP } from './shop.ts';

const languageOf = (text: string) => guessLanguage(text) ?? 'expression';
const verdict = (text: string, more?: Partial<Environment>) => verdictOn(text, languageOf(text), [inShop(more)]);
const atVersion = (version: string) => ({ schema: { ...SHOP, version } });
const NOTHING_KNOWN = { schema: NO_APP, variables: variablesOf(new Map(), false), side: undefined, entity: undefined };

const FROM = 'FROM Shop.Purchase p';

const VALID = [
  ['1 + 2 * -3', 'Integer'],
  ['6 : 3', 'Decimal'],
  ["4.73 + ' km' + $Count", 'String'],
  ['round($Purchase/Total)', 'Integer'],
  ['round($Purchase/Total, 2) * @Shop.VatRate', 'Decimal'],
  ['max($Since, [%BeginOfYesterdayUTC%])', 'DateTime'],
  ["parseDecimal($Text, '#.#', empty)", 'Decimal'],
  ['if $Count > 1 then empty else if true then 1 else 2.5', 'Decimal'],
  ['if true then $Company else $Customer', 'Shop.Customer'],
  ['$Company /\n Name', 'String'],
  ['$Purchase/Shop.Purchase_Customer/Shop.Company/VatNumber', 'String'],
  ['$Purchase/Shop.Purchase_Tag', 'List of Shop.Tag'],
  ['$Customer/Shop.Purchase_Customer', 'List of Shop.Purchase'],
  ['$Customer/Shop.Customer_Referrer', 'Shop.Customer'],
  ['$Purchase/System.owner = [%CurrentUser%] and $currentUser/Name != $Text', 'Boolean'],
  ['Shop.Status.Open', 'Shop.Status'],
  ["[Paid][Status != 'Closed' or Total >= $Purchase/Total * 2][id != $Purchase]", 'Boolean'],
  ['[not(Shop.Line_Purchase/Shop.Line[Quantity > 1])]', 'Boolean'],
  [
    '[Shop.Purchase_Customer/Shop.Customer/Shop.Customer_Referrer[reversed()]/Shop.Customer/Active = true()]',
    'Boolean',
  ],
  ["[week-from-dateTime(PlacedOn, 'UTC') = 2 and Note != NULL]", 'Boolean'],
  ['//Shop.Customer[Age * 2 > 9]', 'List of Shop.Customer'],
  ['sum(//Shop.Line[Quantity > 1]/Price)', 'Decimal'],
  [
    'select count(*) n, c/Name from Shop."Customer" c -- each\n group by c.Name order by n desc',
    'Rows of (n: Long, Name: String)',
  ],
  ['FROM Shop.Line WHERE Price IN (1, 2) SELECT Line.Quantity', 'Rows of (Quantity: Integer)'],
  ['SELECT t.Low FROM (SELECT MIN(Price) AS Low FROM Shop.Line) AS t', 'Rows of (Low: Decimal)'],
  ['(SELECT City FROM Shop.Address) UNION ALL (SELECT Label FROM Shop.Tag) LIMIT 3', 'Rows of (City: String)'],
  [
    "SELECT CASE p.Status WHEN 'Open' THEN 1 ELSE 0 END AS o FROM Shop.Purchase p WHERE EXISTS (SELECT * FROM Shop.Line l WHERE l/Shop.Line_Purchase = p.ID)",
    'Rows of (o: Integer)',
  ],
  ["UPDATE Shop.Purchase SET Status = 'Closed' WHERE Note IS NOT NULL AND NOT Note LIKE 'a%'", 'Integer'],
  ['INSERT INTO Shop.Tag (Label) SELECT City FROM Shop.Address', 'Integer'],
  ['-9223372036854775808 + 9223372036854775807', 'Integer'],
  ['[id > $Purchase]', 'Boolean'],
  [`SELECT NULL + 1 n ${FROM}`, 'Rows of (n: Integer)'],
  [`SELECT DATEPART(DAYOFYEAR, MAX(p.PlacedOn)) d ${FROM}`, 'Rows of (d: Integer)'],
  [`SELECT LENGTH(p.Note) n ${FROM} GROUP BY n HAVING COUNT(*) > 1 ORDER BY n, SUM(p.Total)`, 'Rows of (n: Integer)'],
  [`SELECT (SELECT SUM(l.Price) + p.Total FROM Shop.Line l) t ${FROM}`, 'Rows of (t: Decimal)'],
  [
    `SELECT p.Note ${FROM} GROUP BY p.Note HAVING EXISTS (SELECT * FROM Shop.Line l WHERE l.Price > SUM(p.Total))`,
    'Rows of (Note: String)',
  ],
];

/** The text, the part of it that is blamed, a part of the message, and what differs from the usual place. */
const INVALID: [string, string, string, Partial<Environment>?][] = [
  ['$Purchases/Total', 'Total', 'a list of Shop.Purchase'],
  ['$Customer/Shop.Purchase_Customer/Shop.Purchase/Total', 'Total', 'a list of'],
  ['$Customer/VatNumber', 'VatNumber', 'Shop.Customer has no attribute'],
  ['$Purchase/createdDate', 'createdDate', 'does not store'],
  ['$Purchase/Shop.Purchase_Customer/Shop.Tag', 'Shop.Tag', 'leads to Shop.Customer'],
  ['$Purchase = $Customer', '$Customer', 'cannot be compared'],
  ['$Purchase/Status > Shop.Status.Open', '>', 'orders numbers'],
  ["if true then 1 else 'a'", "'a'", 'one type'],
  ['substring($Text)', 'substring($Text)', 'substring(String, Integer[, Integer])'],
  ['dateTime($Count)', '$Count', 'fixed numbers'],
  ['[%UserRole_Boss%]', '[%UserRole_Boss%]', 'no user role'],
  ['1 +', '+', 'The text ends'],
  ['1 div 2', '1 div 2', 'must be an Integer', { expected: INTEGER }],
  ['isSynced($Purchase)', 'isSynced', 'only in the client'],
  ['$currentUser', '$currentUser', 'only on the server', { side: 'client' }],
  ["formatDecimal(1.5, '#')", "formatDecimal(1.5, '#')", 'in the client', { side: 'client' }],
  ['getKey($Purchase/Status)', 'getKey', 'needs Mendix 9.0', { side: 'client', ...atVersion('8.18.1') }],
  ['dateTimeToEpoch($Since)', 'dateTimeToEpoch', 'needs Mendix 8.15', atVersion('8.9.0')],
  ["parseFloat('1')", 'parseFloat', 'removed in Mendix 9.0'],
  ['[Total * 2 > 1]', '*', 'Since Mendix 9'],
  ['[Total]', 'Total', 'must be a Boolean'],
  ['//Shop.Draft', 'Shop.Draft', 'not persistable'],
  ['SELECT TRIM(City) c FROM Shop.Address', 'TRIM', 'needs Mendix 11.11', atVersion('10.24.0')],
  ['DELETE FROM Shop.Tag', 'DELETE', 'needs Mendix 11.1', atVersion('11.0.0')],
  ['SELECT Price FROM Shop.Line WHERE SUM(Price) > 1', 'SUM(Price)', 'HAVING'],
  ['SELECT Price AS Cost FROM Shop.Line WHERE Cost > 1', 'Cost', 'no member or alias'],
  ['SELECT City FROM Shop.Address UNION SELECT 1, 2 FROM Shop.Tag', 'SELECT 1, 2 FROM Shop.Tag', 'as many columns'],
  ['SELECT SUM(Price) OVER (ORDER BY Price) FROM Shop.Line', 'OVER (ORDER BY Price)', 'window functions'],
  ['dateTime(2020, 13, 1)', '13', 'from 1 to 12'],
  ['dateTimeUTC(2020, 1, 45)', '45', 'from 1 to 31'],
  ['empty + 1', 'empty', 'needs a number'],
  ['9223372036854775808', '9223372036854775808', 'at most'],
  ['[Shop.Purchase_Tag[reversed()] = empty]', 'Shop.Purchase_Tag', 'self-references'],
  ['[Shop.Purchase_Customer > $Customer]', '>', '= or !='],
  [`SELECT p.Note ${FROM} GROUP BY p.Note HAVING p.Total > 1`, 'p.Total', 'in GROUP BY'],
  [`SELECT p.Note ${FROM} GROUP BY p.Note ORDER BY p.Total`, 'p.Total', 'in GROUP BY'],
  [`SELECT LENGTH(p.Note) l, COUNT(*) n ${FROM}`, 'p.Note', 'must group by'],
  [`SELECT * ${FROM} GROUP BY p.Note`, '*', 'cannot select *'],
  [`SELECT SUM(COUNT(*)) n ${FROM}`, 'COUNT(*)', 'in another'],
  [`SELECT 1 n ${FROM} GROUP BY COUNT(*)`, 'COUNT(*)', 'in GROUP BY'],
  [`SELECT 1 n ${FROM}, Shop.Tag p`, 'p', 'Two tables'],
  [`SELECT p.Note a, p.Total a ${FROM}`, 'a', 'Two columns'],
  [`SELECT CAST(p.PlacedOn AS BOOLEAN) b ${FROM}`, 'CAST(p.PlacedOn AS BOOLEAN)', 'cannot convert'],
  [`SELECT CAST(p.Paid AS INTEGER) b ${FROM}`, 'CAST(p.Paid AS INTEGER)', 'cannot convert'],
  [`SELECT CAST(p.Number AS DATETIME) b ${FROM}`, 'CAST(p.Number AS DATETIME)', 'cannot convert'],
  [`SELECT DATEDIFF(DAYOFYEAR, p.PlacedOn, p.PlacedOn) d ${FROM}`, 'DAYOFYEAR', 'starts with one of'],
  [`SELECT * ${FROM} WHERE p.Note LIKE LOWER('a')`, "LOWER('a')", 'not a function'],
  [`SELECT * ${FROM} WHERE p.ID = '[%CurrentObject%]'`, "'[%CurrentObject%]'", 'not supported'],
  [
    `SELECT * ${FROM} WHERE p.PlacedOn IN (SELECT Age FROM Shop.Customer)`,
    'SELECT Age FROM Shop.Customer',
    'cannot be compared',
  ],
];

describe('checking', () => {
  it.each(VALID)('accepts %s', (text, type) => {
    expect(verdict(text)).toMatchObject({ problems: [], type, notes: [] });
  });

  it.each(VALID)('calls nothing an error without an app: %s', (text) => {
    expect(verdict(text, NOTHING_KNOWN).problems).toEqual([]);
  });

  it.each(INVALID)('refuses %s', (text, blamed, message, more) => {
    const { faults } = check(text, languageOf(text), inShop(more));
    expect(faults.map((each) => [text.slice(each.start, each.end), each.message])).toEqual([
      [blamed, expect.stringContaining(message)],
    ]);
  });

  it('says what it cannot know', () => {
    expect(verdict("$Other/Name + @Hidden.Suffix + 'a'", { variables: variablesOf(new Map(), false) })).toMatchObject({
      valid: true,
      notes: ['The type of $Other is not known.', 'Hidden.Suffix is not known, so it was not checked.'],
    });
  });

  it.each([
    ['dateTime(2021, 2, 29)', '11.12.0'],
    [`SELECT CAST(p.Note AS DATETIME) d ${FROM}`, '11.12.0'],
    [`SELECT * ${FROM} WHERE p.Note LIKE '%' + $Text`, '11.12.0'],
    [`SELECT * ${FROM} WHERE p.Note LIKE LOWER('a')`, '9.24.0'],
  ])('only doubts %s in %s', (text, version) => {
    expect(verdict(text, atVersion(version))).toMatchObject({ valid: true, notes: [expect.any(String)] });
  });

  it('goes on after a syntax error', () => {
    const { problems } = verdict('contains(, $Text) and upper($Text) == $Purchase/Nte');
    expect(problems.map(({ suggestion }) => suggestion)).toEqual([undefined, 'toUpperCase', '=', 'Note']);
  });

  it('gives no suggestion that would be wrong in turn', () => {
    expect(verdict('upper($Purchase)').problems).toEqual([
      expect.not.objectContaining({ suggestion: expect.anything() }),
    ]);
  });
});

describe.each(LANGUAGES)('mistakes in %s', (language) => {
  it.each(MISTAKES[language])('repairs %s', (wrong, right) => {
    const { valid, corrected, problems } = verdictOn(wrong, language, [inShop()]);
    expect({ valid, corrected }).toEqual({ valid: false, corrected: right });
    expect(check(right, language, inShop()).faults).toEqual([]);
    const [only, other] = problems;
    if (!other) expect(replaced(wrong, only, only.suggestion ?? '')).toBe(right);
  });
});

describe('limits', () => {
  const nested = (levels: number) => `${'('.repeat(levels)}1${')'.repeat(levels)}`;

  it('takes 256 levels and 100,000 characters, and refuses more', () => {
    expect(verdict(nested(256)).valid).toBe(true);
    expect(() => verdict(nested(257))).toThrow('deeper than 256 levels');
    expect(verdict(`11${'+1'.repeat(49_999)}`).type).toBe('Integer');
    expect(() => verdict(`1${'+1'.repeat(50_000)}`)).toThrow('at most 100,000');
  });

  it('counts a chain of else if as one level', () => {
    expect(verdict(`${'if true then 1 else '.repeat(2000)}0`).type).toBe('Integer');
  });
});
