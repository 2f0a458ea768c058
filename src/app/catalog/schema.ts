import { declarationOf, type Table } from './table.ts';
import { TABLES } from './tables/index.ts';

const REFS: Omit<Table, 'rowsOf'> = {
  name: 'refs',
  columns: ['source', 'target', 'how', 'source_kind', 'target_kind', 'place', 'disabled', 'part_id'],
  note: "a row for each place; how is calls, shows, creates, changes, commits, deletes, retrieves, reads…; a source can be a Java or JavaScript file's path",
};

export const LIBRARIES: Omit<Table, 'rowsOf'> = {
  name: 'libraries',
  columns: ['kind', 'name', 'version', 'file', 'id', 'technology', 'used', 'needed_by', 'doubled'],
  note: "kind is module, widget or jar; technology is dojo, pluggable, userlib or managed; a package's id lists its widget_ids",
};

export const PUBLIC_TABLES: Omit<Table, 'rowsOf'>[] = [...TABLES, REFS, LIBRARIES];

/** `refs` with what `usages` needs besides. A position is an element's place in `App.elements`. */
export const ALL_REFS = {
  name: '_refs',
  columns: [...REFS.columns, 'source_position', 'target_position', 'line', 'shadowed'],
};

/** The tables that are filled part by part. */
export const FILLED_TABLES: Pick<Table, 'name' | 'columns'>[] = [...TABLES, ALL_REFS];

export function schemaOf(database: string): string {
  return `
    ${[...FILLED_TABLES, LIBRARIES].map(({ name, columns }) => `CREATE TABLE ${database}.${name} (${declarationOf(columns)});`).join('\n')}
    CREATE VIEW ${database}.refs AS SELECT ${REFS.columns.join(', ')} FROM _refs WHERE NOT shadowed;
    CREATE TABLE ${database}._parts (number INTEGER PRIMARY KEY, hash TEXT, units TEXT, notes TEXT);
    CREATE TABLE ${database}._app (summary TEXT, index_hash TEXT, index_bytes BLOB);`;
}

/** Made after the rows, which is quicker than keeping them up during a first build. */
export function indexesOf(database: string): string {
  const columns = ['source', 'target', 'source_position', 'target_position'];
  return columns
    .map((column) => `CREATE INDEX IF NOT EXISTS ${database}.refs_by_${column} ON _refs (${column});`)
    .join('\n');
}
