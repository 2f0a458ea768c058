import { UserError } from '../platform/errors.ts';
import { numericFingerprint } from '../platform/hash.ts';
import { grouped, startWithin } from '../platform/text.ts';
import { checkCursor, readCursor, writeCursor } from './cursor.ts';

/** The default size of an MCP reply, in bytes of UTF-8. */
export const REPLY_BUDGET = 8000;

export type CallInput = Record<string, string | number | boolean | string[] | undefined>;

/** How one front shows a reply. */
export interface View {
  /** In bytes; infinite on a terminal. */
  budget: number;
  /** How this front's user calls an operation, given by its command: a tool call, or a command line. */
  call(command: string, input?: CallInput): string;
}

export interface PagedReply {
  /** Repeated on every page: what this is, and any warning. */
  head: string;
  body: string;
  /** A part of the body that may differ from call to call, such as what a growing index finds. It outdates no cursor. */
  unsteady?: string;
  cursor: string | undefined;
  /** The call that fetches the page at a cursor. */
  next(cursor: string): string;
  /** Wraps one page's share of the body, for instance as a quotation or a code block. */
  wrap?(part: string): string;
}

/** A position counts an unsteady part as this long, whatever its length is at the time. */
const UNSTEADY_LENGTH = 100_000;
const TIME_OF_DAY = /\d\d:\d\d:\d\d(?:\.\d{3})?/g;

/** The page of a long reply that starts at its cursor. It ends on a whole line and says how to go on. */
export function paginate(
  { head, body, unsteady = '', cursor, next, wrap = (part: string): string => part }: PagedReply,
  view: View,
): string {
  const from = body.indexOf(unsteady);
  const to = from + unsteady.length;
  const padding = unsteady ? UNSTEADY_LENGTH - unsteady.length : 0;
  // Only what was read is checked: if that is the same, the pages still add up to the text as it is now.
  const checkUpTo = (end: number): number =>
    numericFingerprint((body.slice(0, Math.min(from, end)) + body.slice(to, end)).replace(TIME_OF_DAY, ''));
  const cursorAt = (end: number): string =>
    writeCursor({ position: end < to ? end : end + padding, check: checkUpTo(end) });

  const given = readCursor(cursor);
  const start = given.position < to + padding ? Math.min(given.position, to) : given.position - padding;
  checkCursor(given, checkUpTo(start));
  if (start > 0 && start >= body.length) {
    throw new UserError(
      `The cursor ${writeCursor(given)} is past the end, so the text has changed. Start again without a cursor.`,
    );
  }
  const rest = body.slice(start);
  const page = (part: string, onward: string): string => {
    const left = rest.length - part.length;
    const more = left > 0 ? `${grouped(left)} more characters: ${next(onward)}` : '';
    return [head, wrap(part.replace(/\n$/, '')), more].filter(Boolean).join('\n\n');
  };
  // No cursor is longer than that of the end, so it serves to measure each page that is tried.
  const longest = writeCursor({ position: body.length + padding, check: 0 });
  const sizeOf = (part: string): number => Buffer.byteLength(page(part, longest));
  let part = Number.isFinite(view.budget) ? startWithin(rest, view.budget) : rest;
  while (part.length > 200 && (sizeOf(part) > view.budget || endsMidLine(part, rest))) {
    const excess = Math.max(0, sizeOf(part) - view.budget);
    const shorter = startWithin(part, Math.max(200, Buffer.byteLength(part) - Math.min(excess, 400)));
    part = endsMidLine(shorter, rest) ? shorter.slice(0, shorter.lastIndexOf('\n') + 1) : shorter;
  }
  return page(part, cursorAt(start + part.length));
}

/** A line that takes more than half of the page is cut instead. */
function endsMidLine(part: string, whole: string): boolean {
  return part.length < whole.length && !part.endsWith('\n') && part.lastIndexOf('\n') > part.length / 2;
}

/** Marks text that someone else wrote, so that it cannot pass for the server's own words. */
export function quote(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(/^.*$/gm, (line) => (line === '' ? '>' : `> ${line}`));
}

/** A code block whose fence is longer than any run of backticks inside it. */
export function fence(code: string, language: string = ''): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const marks = '`'.repeat(longest + 1);
  return `${marks}${language}\n${code}\n${marks}`;
}

export function paragraphs(...texts: (string | false | undefined)[]): string {
  return texts.filter(Boolean).join('\n\n');
}
