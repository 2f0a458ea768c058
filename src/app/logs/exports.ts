// Logs that a tool exported as JSON or CSV, turned back into the lines that the runtime writes.
import { parse as parseCsv } from 'csv-parse/sync';
import { isRecord, type JsonObject } from '../../platform/json.ts';
import { levelOf, readLine } from './lines.ts';

/** What Studio Pro, the runtime's JSON log, Grafana, Datadog, Splunk, CloudWatch and Docker call each field. */
const FIELDS = {
  message: /^@?(message|msg|line|log|text|textpayload|body|content|_raw)$/i,
  stack: /^(error[._])?(stack[ _]?trace|stack|exception|throwable|cause|error)$/i,
  level: /^(log[ ._]?)?(level|severity|status|type)$/i,
  node: /^(log[ _]?)?(node|logger|logger_?name)$/i,
  time: /^[@_]?(date|time|time[ _]?stamp|date[ /]?time)$/i,
};
const DEEPEST_RECORD = 6;
const MOST_LINES_TO_HEADER = 50;
const COLUMN = /^ ?(?:[@_A-Za-z][\w./()-]{0,40}(?: [\w()]{1,20})?)? ?$/;

/** Any other text comes back as it is. */
export function unwrapExport(text: string): string {
  const whole = csvLines(text) ?? jsonLines(text);
  if (whole) return whole.join('\n');
  return text
    .split('\n')
    .flatMap((line) => jsonLines(line) ?? line)
    .join('\n');
}

/** A spreadsheet's `sep=`, a title or a comment may come before the header. */
function csvLines(text: string): string[] | undefined {
  const lines = text.split('\n', MOST_LINES_TO_HEADER);
  const delimiters = lines.map((line, at) => delimiterOf(line.slice(0, 1000), at === 0));
  const header = delimiters.findIndex(Boolean);
  const delimiter = delimiters[header];
  if (!delimiter) return undefined;
  const above = lines.slice(0, header);
  const rows = tableLines(text.slice(header > 0 ? above.join('\n').length + 1 : 0), delimiter);
  const isLogAbove = above.some((line) => readLine(line).level || /^\s*at /.test(line));
  return rows && isLogAbove ? [...above, ...rows] : rows;
}

/** Below the first line a header has only names, two of them known, since a message may have a list with `text` in it. */
function delimiterOf(line: string, isFirst: boolean): string | undefined {
  return [',', ';', '\t'].find((mark) => {
    const names = line.replaceAll('"', '').split(mark);
    const has = (field: RegExp): boolean => names.some((name) => field.test(name.trim()));
    if (names.length < 2 || !has(FIELDS.message)) return false;
    if (isFirst) return !readLine(line).level;
    return names.every((name) => COLUMN.test(name)) && [FIELDS.level, FIELDS.node, FIELDS.time].some(has);
  });
}

function tableLines(text: string, delimiter: string): string[] | undefined {
  // An export that was cut off inside a quoted field still has its last record.
  const closed = text.split('"').length % 2 === 0 ? `${text}"` : text;
  try {
    const [names = [], ...rows] = parseCsv(closed, { delimiter, relax_quotes: true, relax_column_count: true });
    // Studio Pro writes the stack trace in a last column, which its header may not name.
    return rows.flatMap((row) =>
      recordLines(Object.fromEntries(row.map((cell, column) => [names[column]?.trim() ?? 'cause', cell]))),
    );
  } catch {
    return undefined;
  }
}

function jsonLines(text: string): string[] | undefined {
  const trimmed = text.trim().replace(/,$/, '');
  if (!/^(\{\s*"|\[\s*\{)/.test(trimmed) || !/[}\]]$/.test(trimmed)) return undefined;
  try {
    const lines = linesIn(JSON.parse(trimmed), 0);
    // A line such as {"message":"Forbidden"} is a service's reply, quoted in the entry above it.
    return lines.length > 0 && !isBareReply(trimmed, lines) ? lines : undefined;
  } catch {
    return undefined;
  }
}

function isBareReply(json: string, [first = '', ...rest]: string[]): boolean {
  return (
    rest.length === 0 && !readLine(first).level && !/\n|^\s*at |Exception/.test(first) && !/"(log|line)"/.test(json)
  );
}

function linesIn(value: unknown, depth: number): string[] {
  if (depth > DEEPEST_RECORD || typeof value !== 'object' || value === null) return [];
  const own = isRecord(value) ? recordLines(value) : [];
  return own.length > 0 ? own : Object.values(value).flatMap((inner) => linesIn(inner, depth + 1));
}

function recordLines(record: JsonObject): string[] {
  const valuesOf = (field: RegExp): unknown[] =>
    Object.entries(record).flatMap(([name, value]) => (field.test(name) ? [value] : []));
  const textsOf = (field: RegExp): string[] => valuesOf(field).filter((value) => typeof value === 'string');
  const [message] = textsOf(FIELDS.message);
  if (message === undefined) return [];
  const level = textsOf(FIELDS.level).map(levelOf).find(Boolean);
  const [node = 'Log'] = textsOf(FIELDS.node);
  const time = textsOf(FIELDS.time).find((text) => text.includes(':')) ?? '';
  const first = level && !readLine(message).level ? `${time} ${level.toUpperCase()} - ${node}: ${message}` : message;
  return [first.trimEnd(), ...valuesOf(FIELDS.stack).flatMap((stack) => stackLines(stack, 0))];
}

/** A stack trace is a text, a list of lines, or an object with either. */
function stackLines(stack: unknown, depth: number): string[] {
  if (typeof stack === 'string') return stack === '' ? [] : [stack];
  if (depth > DEEPEST_RECORD || typeof stack !== 'object' || stack === null) return [];
  return Object.values(stack).flatMap((inner) => stackLines(inner, depth + 1));
}
