// What the process that runs SQL and its parent agree on.
import type { Cell } from '../../../platform/csv.ts';

export const LIMITS = { characters: 20_000, seconds: 5, rows: 100_000, resultMegabytes: 32, memoryMegabytes: 400 };

export interface Rows {
  columns: string[];
  rows: Cell[][];
}

export type Limit = 'time' | 'rows' | 'size' | 'memory';
export type Outcome = Rows | { exceeded: Limit } | { refused: true } | { error: string };

/** All requests to one process are for one file. */
export interface Request {
  file: string;
  sql: string;
}
