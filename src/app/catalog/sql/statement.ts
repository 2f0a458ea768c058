import type { Cell } from '../../../platform/csv.ts';
import { messageOf } from '../../../platform/errors.ts';
import { openForQueries, type QueryDatabase } from '../../../platform/sqlite.ts';
import { LIMITS, type Outcome } from './protocol.ts';

/** What a cell costs besides its text. */
const CELL_BYTES = 8;

/** Runs statements on a catalog, within the limits on their results. */
export class StatementReader {
  readonly #database: QueryDatabase;

  constructor(file: string) {
    this.#database = openForQueries(file, LIMITS.resultMegabytes * 2 ** 20);
  }

  run(sql: string): Outcome {
    try {
      const { columns, rows: found } = this.#database.query(sql);
      const rows: Cell[][] = [];
      let bytes = 0;
      for (const values of found) {
        const row = values.map(cellOf);
        for (const cell of row) bytes += CELL_BYTES + (typeof cell === 'string' ? cell.length : 0);
        if (bytes > LIMITS.resultMegabytes * 2 ** 20) return { exceeded: 'size' };
        if (rows.push(row) > LIMITS.rows) return { exceeded: 'rows' };
      }
      return { columns, rows };
    } catch (error) {
      const message = messageOf(error);
      if (/not authorized|authorization denied|readonly|because it is a view/.test(message)) return { refused: true };
      return message.includes('too big') ? { exceeded: 'size' } : { error: message };
    }
  }
}

/** JSON has no bytes, no infinity and no integers past 2^53, so those become text. */
function cellOf(value: unknown): Cell {
  if (value instanceof Uint8Array) return Buffer.from(value).toString('hex');
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  return value === null || (typeof value === 'number' && Number.isFinite(value)) ? value : String(value);
}
