import { stringify } from 'csv-stringify/sync';

export type Cell = string | number | null;

/** A text that starts like a formula gets an apostrophe before it, so that a spreadsheet shows it and does not run it. */
export function csvOf(columns: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const plain = [columns, ...rows].map((row) =>
    row.map((cell) => (typeof cell === 'string' ? cell.replace(/\r\n?/g, '\n') : cell)),
  );
  return stringify(plain, { escape_formulas: true, quoted_match: /[;\t]/, eof: false });
}
