// Why a statement is not run or has failed, in words that say how to put it right.
import { UserError } from '../../../platform/errors.ts';
import { nearestNames, suggest } from '../../../platform/nearest.ts';
import { brief, grouped, lastPart } from '../../../platform/text.ts';
import { PUBLIC_TABLES } from '../schema.ts';
import { LIMITS, type Limit, type Outcome, type Rows } from './protocol.ts';

const READING_ONLY =
  'Only a statement that reads can run: SELECT or WITH. Call without sql for the tables and their columns.';

/** SQLite's own tokens that can hold a semicolon. One that is not closed runs to the end. */
const QUOTED_OR_COMMENT = /'[^']*'?|"[^"]*"?|`[^`]*`?|\[[^\]]*\]?|--[^\n]*|\/\*(?:[^*]|\*(?!\/))*(?:\*\/)?/g;

/** SQLite would run the first of several statements and drop the rest in silence. What a statement may do, it checks itself. */
export function checkStatement(sql: string): void {
  if (sql.length > LIMITS.characters) {
    throw new UserError(`A statement can have at most ${grouped(LIMITS.characters)} characters.`, {
      kind: 'too-large',
    });
  }
  if (sql.includes('\0')) throw new UserError('The statement holds a NUL character.');
  const bare = sql.replace(QUOTED_OR_COMMENT, (token) => (/^[-/]/.test(token) ? ' ' : '?'));
  const [first = '', ...others] = bare.split(';');
  if (others.some((statement) => statement.trim())) throw new UserError('Give one statement at a time.');
  if (!/^(select|with|values)\b/i.test(first.trim())) throw new UserError(READING_ONLY);
}

const EXCEEDED: Record<Limit, string> = {
  time: `ran longer than ${LIMITS.seconds} seconds`,
  rows: `gives more than ${grouped(LIMITS.rows)} rows`,
  size: `gives more than ${LIMITS.resultMegabytes} MB`,
  memory: `needs more than ${LIMITS.memoryMegabytes} MB of memory`,
};

export function failureOf(outcome: Exclude<Outcome, Rows>, sql: string): UserError {
  if ('refused' in outcome) return new UserError(READING_ONLY);
  if ('exceeded' in outcome) {
    const advice = 'Narrow it with WHERE, GROUP BY or LIMIT, and check that each join has a condition.';
    return new UserError(`The statement was stopped: it ${EXCEEDED[outcome.exceeded]}. ${advice}`, {
      kind: 'too-large',
    });
  }
  const [, sort, name = ''] = outcome.error.match(/^no such (table|column): ([^"].*)/) ?? [];
  if (!sort) return new UserError(`The statement cannot run: ${brief(outcome.error, 300)}.`);
  const advice = sort === 'table' ? tableAdvice(lastPart(name)) : columnAdvice(lastPart(name), sql);
  return new UserError(`There is no ${sort} "${brief(name)}". ${advice}`);
}

function tableAdvice(name: string): string {
  const kind = name.toLowerCase().replace(/s$/, '').replaceAll('_', ' ');
  const isDocumentKind =
    /^((micro|nano|work)flow|page|snippet|layout|enumeration|java(script)? action|scheduled event)$/.test(kind);
  if (isDocumentKind) return `Use documents WHERE kind = '${kind}'.`;
  return suggest(
    name,
    PUBLIC_TABLES.map((table) => table.name),
  );
}

function columnAdvice(name: string, sql: string): string {
  const words = new Set(sql.toLowerCase().match(/\w+/g));
  const used = PUBLIC_TABLES.filter((table) => words.has(table.name));
  const tables = used.length > 0 ? used : PUBLIC_TABLES;
  const nearest = nearestNames(name, new Set(tables.flatMap(({ columns }) => columns).filter((each) => each !== name)));
  const holders = PUBLIC_TABLES.filter(({ columns }) => columns.includes(name)).map((table) => table.name);
  return [
    nearest.length > 0 && `Did you mean ${nearest.join(' or ')}?`,
    holders.length > 0 && `It is in ${holders.join(', ')}.`,
    ...used.map((table) => `${table.name} has ${table.columns.join(', ')}.`),
  ]
    .filter(Boolean)
    .join(' ');
}
