// The functions of other languages that people and models try in Mendix, and what Mendix has for them.
import type { Language } from '../syntax/tree.ts';

/** By the foreign names: another name, or a text in which `{0}` and `{1}` stand for the arguments. */
type Table = Record<string, string | string[]>;

const NOW = 'now getdate currentdatetime current-datetime current_timestamp sysdate getutcdate';
const TODAY = 'today currentdate current-date current_date curdate';
const FALLBACK = 'coalesce ifnull isnull nvl';
const DATE_UNITS = ['year', 'quarter', 'month', 'week', 'day', 'hour', 'minute', 'second'];
const PATTERN_LETTERS = { year: 'yyyy', month: 'M', week: 'w', day: 'd', hour: 'H', minute: 'm', second: 's' };

const spellings = (unit: string): string =>
  `${unit} ${unit}s get${unit} ${unit}of ${unit === 'day' ? 'dayofmonth' : ''}`;

const EXPRESSION: Table = {
  'upper toupper uppercase ucase': 'toUpperCase',
  'lower tolower lowercase lcase': 'toLowerCase',
  'len size count strlen': 'length',
  indexof: 'find',
  lastindexof: 'findLast',
  includes: 'contains',
  matches: 'isMatch',
  strip: 'trim',
  'str string tostr valueof': 'toString',
  'int integer toint tointeger parseint parselong': 'parseInteger',
  'decimal number todecimal tonumber parsefloat parsedouble tofloat': ['parseDecimal', '{0}'],
  formatfloat: 'formatDecimal',
  'format formatnumber': ['formatDecimal', 'formatDateTime'],
  'dateformat formatdate formattime': 'formatDateTime',
  'parsedate todate': 'parseDateTime',
  date: ['dateTime', 'trimToDays', '[%CurrentDateTime%]'],
  monthsbetween: 'calendarMonthsBetween',
  yearsbetween: 'calendarYearsBetween',
  startofday: 'beginOfDay',
  startofmonth: 'beginOfMonth',
  ceiling: 'ceil',
  power: 'pow',
  sqrt: 'pow({0}, 0.5)',
  rand: 'random',
  greatest: 'max',
  least: 'min',
  encodeuricomponent: 'urlEncode',
  [TODAY]: '[%BeginOfCurrentDay%]',
  [NOW]: '[%CurrentDateTime%]',
  'currentuser getcurrentuser': ['$currentUser', '[%CurrentUser%]'],
  isnull: '{0} = empty',
  isblank: "trim({0}) = ''",
  isnullorempty: "{0} = empty or {0} = ''",
  'isnotnull exists': '{0} != empty',
  equals: '{0} = {1}',
  equalsignorecase: 'toLowerCase({0}) = toLowerCase({1})',
  parseboolean: "{0} = 'true'",
  'iif iff ifelse': 'if {0} then {1} else {2}',
  [FALLBACK]: 'if {0} != empty then {0} else {1}',
  left: 'substring({0}, 0, min({1}, length({0})))',
  right: 'substring({0}, max(0, length({0}) - {1}))',
  charat: 'substring({0}, {1}, 1)',
  mod: '{0} mod {1}',
  ...Object.fromEntries(
    Object.entries(PATTERN_LETTERS).map(([unit, letters]) => [
      spellings(unit),
      `parseInteger(formatDateTime({0}, '${letters}'))`,
    ]),
  ),
};

const XPATH: Table = {
  'startswith beginswith': 'starts-with',
  endswith: 'ends-with',
  'len stringlength': 'length',
  [TODAY]: "'[%BeginOfCurrentDay%]'",
  [NOW]: "'[%CurrentDateTime%]'",
  'currentuser current-user': "'[%CurrentUser%]'",
  'isempty isnull empty': '{0} = empty',
  'exists boolean': '{0}',
  ...Object.fromEntries(
    DATE_UNITS.map((unit) => [spellings(unit), `${unit.replace(/hour|minute|second/, '$&s')}-from-dateTime`]),
  ),
};

const OQL: Table = {
  [FALLBACK]: 'COALESCE',
  'len char_length character_length': 'LENGTH',
  'ucase touppercase': 'UPPER',
  'lcase tolowercase': 'LOWER',
  substr: 'SUBSTRING',
  instr: 'LOCATE',
  average: 'AVG',
  'group_concat listagg': ['STRING_AGG', "STRING_AGG({0}, ',')"],
  date_trunc: 'DATETRUNC',
  'extract date_part': 'DATEPART({0}, {1})',
  convert: 'CAST({1} AS {0})',
  tostring: 'CAST({0} AS STRING)',
  [NOW]: "'[%CurrentDateTime%]'",
  [TODAY]: "'[%BeginOfCurrentDay%]'",
  'if iif': 'CASE WHEN {0} THEN {1} ELSE {2} END',
  nullif: 'CASE WHEN {0} = {1} THEN NULL ELSE {0} END',
  abs: 'CASE WHEN {0} < 0 THEN -{0} ELSE {0} END',
  left: 'SUBSTRING({0}, 1, {1})',
  mod: '{0} % {1}',
  ...Object.fromEntries(DATE_UNITS.map((unit) => [spellings(unit), `DATEPART(${unit.toUpperCase()}, {0})`])),
};

const TABLES: Record<Language, Table> = { expression: EXPRESSION, xpath: XPATH, oql: OQL };

export interface Equivalents {
  /** To stand in place of the name. */
  names: string[];
  /** To stand in place of the whole call. */
  calls: string[];
}

/** `given` holds each argument's text, in parentheses where it has operators. */
export function equivalentsOf(language: Language, name: string, given: string[]): Equivalents {
  const wanted = name.toLowerCase();
  const entries = Object.entries(TABLES[language]).filter(([names]) => names.split(' ').includes(wanted));
  const forms = entries.flatMap(([, form]) => form);
  const isName = (form: string): boolean => /^[\w-]+$/.test(form);
  const fits = (form: string): boolean => new Set(form.match(/\{\d\}/g)).size === given.length;
  const fill = (form: string): string => form.replace(/\{(\d)\}/g, (_, index: string) => given[Number(index)] ?? '');
  return { names: forms.filter(isName), calls: forms.filter((form) => !isName(form) && fits(form)).map(fill) };
}
