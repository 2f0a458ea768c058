import * as z from 'zod';
import { UserError } from '../platform/errors.ts';
import { grouped, startWithin } from '../platform/text.ts';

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

export const cursorArgument = z
  .preprocess(
    (value) => (typeof value === 'number' ? String(value) : value),
    z.string().regex(/^\d{0,9}$/, 'Pass the cursor that the last reply gave, or none.'),
  )
  .optional()
  .describe('From the last reply, to go on');

export interface PagedReply {
  /** Repeated on every page: what this is, and any warning. */
  head: string;
  body: string;
  cursor: string | undefined;
  /** The call that fetches the page at a cursor. */
  next(cursor: string): string;
  /** Wraps one page's share of the body, for instance as a quotation or a code block. */
  wrap?(part: string): string;
}

/** The page of a long reply that starts at its cursor. It ends on a whole line and says how to go on. */
export function paginate(
  { head, body, cursor, next, wrap = (part: string): string => part }: PagedReply,
  view: View,
): string {
  const start = Number(cursor ?? 0);
  if (start > 0 && start >= body.length) {
    throw new UserError(`The cursor ${cursor} is past the end, so the text has changed. Start again without a cursor.`);
  }
  const rest = body.slice(start);
  const page = (part: string): string => {
    const left = rest.length - part.length;
    const more = left > 0 ? `${grouped(left)} more characters: ${next(String(start + part.length))}` : '';
    return [head, wrap(part.replace(/\n$/, '')), more].filter(Boolean).join('\n\n');
  };
  let part = Number.isFinite(view.budget) ? startWithin(rest, view.budget) : rest;
  while (part.length > 200 && (Buffer.byteLength(page(part)) > view.budget || endsMidLine(part, rest))) {
    const excess = Math.max(0, Buffer.byteLength(page(part)) - view.budget);
    const shorter = startWithin(part, Math.max(200, Buffer.byteLength(part) - Math.min(excess, 400)));
    part = endsMidLine(shorter, rest) ? shorter.slice(0, shorter.lastIndexOf('\n') + 1) : shorter;
  }
  return page(part);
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
