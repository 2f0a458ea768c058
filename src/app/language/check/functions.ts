// The functions of the three languages, as Mendix's reference guide gives them.
import type { Language } from '../syntax/tree.ts';
import { BOOLEAN, DATE_TIME, DECIMAL, INTEGER, LONG, STRING, type Type } from '../types.ts';

/** A `Value` is any primitive or enumeration, and a key of `UNITS` is a word such as OQL's `MONTH`. */
export type ParameterKind =
  | 'String'
  | 'Integer'
  | 'Number'
  | 'Boolean'
  | 'DateTime'
  | 'Enumeration'
  | 'Object'
  | 'List'
  | 'Value'
  | keyof typeof UNITS
  | 'Any';

const PERIODS = ['YEAR', 'QUARTER', 'MONTH', 'WEEK', 'DAY', 'HOUR', 'MINUTE', 'SECOND'];

/** What a date is moved or cut by, what a difference is measured in, and what is read of a date. */
export const UNITS = {
  Period: PERIODS,
  Unit: [...PERIODS, 'MILLISECOND'],
  Part: [...PERIODS, 'MILLISECOND', 'DAYOFYEAR', 'WEEKDAY'],
};

export const isUnitKind = (kind: ParameterKind): kind is keyof typeof UNITS => kind in UNITS;

/** Whether the first argument of a function, named in upper case, is a word and no value. */
export function takesUnit(name: string): boolean {
  return isUnitKind(FUNCTIONS.oql.get(name)?.[0]?.parameters[0] ?? 'Any') || name === 'EXTRACT' || name === 'CONVERT';
}

export interface Signature {
  name: string;
  parameters: ParameterKind[];
  /** How many parameters must be given. */
  required: number;
  /** Whether the last parameter can be given many times. */
  repeats?: boolean;
  /** `common` is the type that all the arguments share. */
  result: Type | 'common';
  /** The first version that has it, and the first that no longer does. Left out where the documentation gives none. */
  since?: string;
  until?: string;
  side?: 'server' | 'client';
}

type Limits = Partial<Pick<Signature, 'repeats' | 'since' | 'until' | 'side'>>;

function define(
  names: string,
  [required, optional = []]: [ParameterKind[], ParameterKind[]?],
  result: Signature['result'],
  limits: Limits = {},
): Signature[] {
  const parameters = [...required, ...optional];
  return names.split(' ').map((name) => ({ name, parameters, required: required.length, result, ...limits }));
}

/** `addDays addWeeks` of `add` and `Days Weeks`. */
const family = (prefix: string, units: string, suffix: string = ''): string =>
  units.replace(/\S+/g, `${prefix}$&${suffix}`);
const withUtc = (names: string): string => `${names} ${family('', names, 'UTC')}`;
const shifts = (verb: string): string =>
  `${family(verb, 'Milliseconds Seconds Minutes Hours')} ${withUtc(family(verb, 'Days Weeks Months Years'))}`;

const EXPRESSION = [
  define('not', [['Boolean']], BOOLEAN),
  define('isNew', [['Object']], BOOLEAN),
  define('isSynced', [['Object']], BOOLEAN, { side: 'client' }),
  define('isSyncing', [[]], BOOLEAN, { side: 'client', since: '9.2' }),

  define('toUpperCase toLowerCase trim urlEncode urlDecode', [['String']], STRING),
  define('length', [['String']], INTEGER),
  define('length', [['List']], INTEGER),
  define('substring', [['String', 'Integer'], ['Integer']], STRING),
  define('find findLast', [['String', 'String'], ['Integer']], INTEGER),
  define('contains startsWith endsWith isMatch', [['String', 'String']], BOOLEAN),
  define('replaceAll replaceFirst', [['String', 'String', 'String']], STRING),
  define('toString', [['Value']], STRING),
  define('getCaption getKey', [['Enumeration']], STRING, { side: 'server' }),
  define('getCaption getKey', [['Enumeration']], STRING, { side: 'client', since: '9.0' }),

  define('max min', [['Number', 'Number']], 'common', { repeats: true }),
  define('max min', [['DateTime', 'DateTime']], DATE_TIME, { repeats: true }),
  define('round floor ceil', [['Number']], INTEGER),
  define('round', [['Number', 'Integer']], DECIMAL),
  define('abs', [['Number']], 'common'),
  define('pow', [['Number', 'Number']], 'common', { until: '10.0' }),
  define('pow', [['Number', 'Number']], DECIMAL, { since: '10.0' }),
  define('sqrt', [['Number']], DECIMAL, { since: '9.0' }),
  define('random', [[]], DECIMAL),
  define('parseInteger', [['String'], ['Integer']], INTEGER),
  define('parseDecimal', [['String'], ['String', 'Number']], DECIMAL),
  define('parseDecimal', [['String', 'Number']], DECIMAL),
  define('formatDecimal', [['Number'], ['String', 'String']], STRING, { side: 'server' }),
  define('formatDecimal', [['Number']], STRING, { side: 'client' }),
  define('parseFloat', [['String'], ['Any', 'Any']], DECIMAL, { until: '9.0' }),
  define('formatFloat', [['Number', 'String'], ['String']], STRING, { until: '9.0' }),
  define('toFloat', [['Number']], DECIMAL, { until: '9.0' }),
  define('floatsEqual currenciesEqual', [['Number', 'Number'], ['Integer']], BOOLEAN, { until: '9.0' }),

  define(withUtc('dateTime'), [['Integer'], ['Integer', 'Integer', 'Integer', 'Integer', 'Integer']], DATE_TIME),
  define(shifts('add'), [['DateTime', 'Integer']], DATE_TIME),
  define(`${shifts('subtract')} ${withUtc('addQuarters subtractQuarters')}`, [['DateTime', 'Integer']], DATE_TIME, {
    since: '9.0',
  }),
  define(family('', 'milliseconds seconds minutes hours days weeks', 'Between'), [['DateTime', 'DateTime']], DECIMAL),
  define('calendarMonthsBetween calendarYearsBetween', [['DateTime', 'DateTime']], INTEGER, { since: '8.15' }),
  define(family('trimTo', `Seconds Minutes ${withUtc('Hours Days Months Years')}`), [['DateTime']], DATE_TIME),
  define(family('beginOf', 'Day Week Month Year'), [['DateTime']], DATE_TIME, { since: '9.0' }),
  define(family('endOf', 'Day Week Month Year'), [['DateTime']], DATE_TIME, { since: '9.0' }),
  define(withUtc('parseDateTime'), [['String', 'String'], ['DateTime']], DATE_TIME),
  define(withUtc('formatDateTime'), [['DateTime'], ['String']], STRING),
  define(withUtc('formatDate formatTime'), [['DateTime']], STRING),
  define('dateTimeToEpoch', [['DateTime']], LONG, { since: '8.15' }),
  define('epochToDateTime', [['Integer']], DATE_TIME, { since: '8.15' }),
];

const DATE_PARTS = 'year quarter month week day day-of-year weekday hours minutes seconds';

const XPATH = [
  define('true false', [[]], BOOLEAN),
  define('not', [['Boolean']], BOOLEAN),
  define('contains starts-with ends-with', [['String', 'String']], BOOLEAN),
  define('length string-length', [['String']], INTEGER),
  define(family('', DATE_PARTS, '-from-dateTime'), [['DateTime'], ['String']], INTEGER),
  define('count', [['Any']], LONG),
  define('avg', [['Number']], DECIMAL),
  define('sum', [['Number']], 'common'),
  define('min max', [['Value']], 'common'),
];

const OQL = [
  define('COUNT', [['Any']], LONG),
  define('AVG', [['Number']], DECIMAL),
  define('SUM', [['Number']], 'common'),
  define('MIN MAX', [['Any']], 'common'),
  define('STRING_AGG', [['String', 'String']], STRING, { since: '11.0' }),
  define('COALESCE', [['Any']], 'common', { repeats: true }),
  define('RANGEBEGIN RANGEEND', [['Any']], 'common'),
  define('ROUND', [['Number', 'Number']], DECIMAL),
  define('LENGTH', [['String']], INTEGER),
  define('LOWER UPPER', [['String']], STRING),
  define('REPLACE', [['String', 'String', 'String']], STRING),
  define('LOCATE', [['String', 'String'], ['Integer']], INTEGER, { since: '11.9' }),
  define('SUBSTRING', [['String', 'Integer'], ['Integer']], STRING, { since: '11.9' }),
  define('TRIM LTRIM RTRIM', [['String'], ['String']], STRING, { since: '11.11' }),
  define('LPAD RPAD', [['String', 'Integer'], ['String']], STRING, { since: '11.12' }),
  define('DATEPART', [['Part', 'DateTime'], ['String']], INTEGER),
  define('DATEDIFF', [['Unit', 'DateTime', 'DateTime'], ['String']], LONG),
  define('DATEADD', [['Period', 'Integer', 'DateTime'], ['String']], DATE_TIME, { since: '11.9' }),
  define('DATETRUNC', [['Period', 'DateTime'], ['String']], DATE_TIME, { since: '11.9' }),
  define('DATEPARSE', [['String', 'String']], DATE_TIME, { since: '11.10' }),
  define('DATEFORMAT', [['DateTime', 'String']], STRING, { since: '11.12' }),
];

function byName(groups: Signature[][]): ReadonlyMap<string, Signature[]> {
  const table = new Map<string, Signature[]>();
  for (const signature of groups.flat()) table.set(signature.name, [...(table.get(signature.name) ?? []), signature]);
  return table;
}

export const FUNCTIONS: Record<Language, ReadonlyMap<string, Signature[]>> = {
  expression: byName(EXPRESSION),
  xpath: byName(XPATH),
  oql: byName(OQL),
};

export const AGGREGATES = new Set(['COUNT', 'AVG', 'SUM', 'MIN', 'MAX', 'STRING_AGG']);

/** `substring(String, Integer[, Integer])`. */
export function signatureText({ name, parameters, required, repeats }: Signature): string {
  const optional = parameters.slice(required).map((kind) => `[, ${kind}]`);
  return `${name}(${parameters.slice(0, required).join(', ')}${optional.join('')}${repeats ? ', …' : ''})`;
}
