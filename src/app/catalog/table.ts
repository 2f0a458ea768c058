import type { App } from '../model/app.ts';
import type { Element } from '../model/elements.ts';

/** A boolean is stored as 0 or 1, and what is undefined as NULL. */
export type Row<Column extends string = string> = Record<Column, string | number | boolean | null | undefined>;

/** One table that users can query. Its rows come element by element, so that a change redoes only those of its unit. */
export interface Table<Column extends string = string> {
  name: string;
  columns: readonly Column[];
  /** What the names of the columns do not tell. */
  note: string;
  /** Throws `CorruptUnit` if the element is damaged. */
  rowsOf(element: Element, app: App): Row<NoInfer<Column>>[];
}

export function defineTable<const Column extends string>(table: Table<Column>): Table {
  return table;
}

/** The columns that hold numbers. All others hold text. SQLite needs to know, to match `excluded = '1'` and the like. */
const NUMBER_COLUMNS =
  /^(from_marketplace|excluded|reachable|entry_point|unit_test|persistable|length|line|number|in_loop|disabled|used|doubled|shadowed|required|anonymous|exposed_to_client|can_create|can_delete|\w+_position)$/;

export function declarationOf(columns: readonly string[]): string {
  return columns.map((name) => `"${name}" ${NUMBER_COLUMNS.test(name) ? 'INTEGER' : 'TEXT'}`).join(', ');
}
