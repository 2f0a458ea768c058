// A cursor is a position and nine digits that check what came before it. One without them, such as "0", is taken on trust.
import * as z from 'zod';
import { UserError } from '../platform/errors.ts';

const CHECK_DIGITS = 9;
const CHECKS = 10 ** CHECK_DIGITS;

export const cursorArgument = z
  .preprocess(
    (value) => (typeof value === 'number' ? String(value) : value),
    z.string().regex(/^\d{0,18}$/, 'Pass the cursor that the last reply gave, or none.'),
  )
  .optional()
  .describe('From the last reply, to go on');

export interface Cursor {
  position: number;
  check?: number;
}

export function readCursor(cursor: string = ''): Cursor {
  if (cursor.length <= CHECK_DIGITS) return { position: Number(cursor) };
  return { position: Number(cursor.slice(0, -CHECK_DIGITS)), check: Number(cursor.slice(-CHECK_DIGITS)) };
}

export function writeCursor({ position, check }: Cursor): string {
  return `${position}${check === undefined ? '' : String(check % CHECKS).padStart(CHECK_DIGITS, '0')}`;
}

/** Refuses a cursor unless what stands before its position now has the fingerprint that it had. */
export function checkCursor({ check }: Cursor, fingerprint: number): void {
  if (check === undefined || check === fingerprint % CHECKS) return;
  throw new UserError(
    'This cursor is out of date: the answer has changed since the page that gave it, or was to another call. Start again without a cursor.',
  );
}
