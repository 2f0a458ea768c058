// What CAST converts, by the table in the reference guide, which is the same from Mendix 7 to 11.
import { meantNames } from '../spelling.ts';
import type { Cast } from '../syntax/tree.ts';
import { aType, isNumber, primitiveNamed, type Type, UNKNOWN } from '../types.ts';
import type { Checker } from './checker.ts';

const CAST_TYPES = ['BOOLEAN', 'DATETIME', 'DECIMAL', 'INTEGER', 'LONG', 'STRING', 'FLOAT'];
/** SQL's DATE and TIME drop a part of a moment, so DATETIME does not stand for them. */
const SQL_TYPES: [RegExp, string][] = [
  [/CHAR|TEXT/, 'STRING'],
  [/BIGINT/, 'LONG'],
  [/INT$/, 'INTEGER'],
  [/DATETIME|TIMESTAMP/, 'DATETIME'],
  [/NUM|DOUBLE|REAL|MONEY/, 'DECIMAL'],
  [/BIT|BOOL/, 'BOOLEAN'],
];

export function castType(checker: Checker, cast: Cast, given: Type): Type {
  const { findings } = checker;
  const { type, precision } = cast;
  if (!CAST_TYPES.includes(type.text)) {
    const digits = precision.length > 0 ? `(${precision.map((node) => checker.source(node)).join(', ')})` : '';
    return findings.report(type, `CAST converts to one of ${CAST_TYPES.slice(0, -1).join(', ')}.`, () =>
      [
        ...SQL_TYPES.filter(([pattern]) => pattern.test(type.text)).map(([, name]) => name),
        ...meantNames(type.text, CAST_TYPES),
      ].map((name) => (name === 'DECIMAL' ? name + digits : name)),
    );
  }
  const wanted = primitiveNamed(type.text) ?? UNKNOWN;
  if (wanted.kind === 'String' || wanted.kind === given.kind) return wanted;
  const isText = given.kind === 'String' || given.kind === 'enumeration';
  // The table refuses this too, but the same page advises it under "String Coercion".
  if (isText && !isNumber(wanted)) findings.notes.add(`The documentation lists no CAST from a text to ${type.text}.`);
  else if (given.kind === 'Boolean' || given.kind === 'DateTime' || (isNumber(given) && !isNumber(wanted))) {
    findings.report(cast, `CAST cannot convert ${aType(given)} to ${type.text}.`);
  }
  return wanted;
}
