// Dates that an expression spells out.
import type { Call } from '../syntax/tree.ts';
import type { Checker } from './checker.ts';

/** The arguments of dateTime, with the ranges that the reference guide gives them. */
const PARTS: [name: string, least: number, most: number][] = [
  ['year', 1800, 9999],
  ['month', 1, 12],
  ['day', 1, 31],
  ['hour', 0, 23],
  ['minute', 0, 59],
  ['second', 0, 59],
];

// Bounded: every repeat has a limit.
const WRITTEN = /^(\d{1,4})[-/.](\d\d?)[-/.](\d{1,4})(?:[ T](\d\d?):(\d\d)(?::(\d\d))?(Z)?)?$/;

const lacksDay = ([year = 0, month = 1, day = 1]: number[]): boolean =>
  day > new Date(Date.UTC(year, month, 0)).getUTCDate();

export function checkDateTime(checker: Checker, { name, arguments: given }: Call): void {
  const { findings } = checker;
  const computed = given.find(({ kind }) => kind === 'path' || kind === 'call');
  if (computed) findings.report(computed, `${name.text} takes only fixed numbers. Use parseDateTime.`);
  const values = given.map((node) => Number(checker.source(node)));
  for (const [index, [part, least, most]] of PARTS.entries()) {
    const [node, value = least] = [given[index], values[index]];
    if (node && (value < least || value > most)) findings.report(node, `The ${part} must be from ${least} to ${most}.`);
    else if (part === 'day' && lacksDay(values))
      findings.notes.add(`Month ${values[1]} of ${values[0]} has no day ${value}.`);
  }
}

/** The call of dateTime for a date in a text, unless its day and its month could be each other. */
export function dateTimeFor(text: string): string[] {
  const [, first = '', second = '', third = '', hour, minute, seconds, utc] = text.match(WRITTEN) ?? [];
  const [a, b, c] = [Number(first), Number(second), Number(third)];
  let date = [a, b, c];
  if (first.length !== 4) {
    if (third.length !== 4 || (a <= 12 && b <= 12 && a !== b)) return [];
    date = [c, Math.min(a, b), Math.max(a, b)];
  }
  const time = [hour, minute, seconds].filter(Boolean).map(Number);
  return lacksDay(date) ? [] : [`dateTime${utc ? 'UTC' : ''}(${[...date, ...time].join(', ')})`];
}
