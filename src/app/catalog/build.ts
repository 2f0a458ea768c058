import { hash } from 'node:crypto';
import { serialize } from 'node:v8';
import { Database, type SqlValue } from '../../platform/sqlite.ts';
import { librariesOf } from '../analysis/inventory/libraries.ts';
import { Reachability } from '../analysis/reachability.ts';
import type { App } from '../model/app.ts';
import type { SourceFile } from '../mpr/app-files.ts';
import { libraryRows } from './libraries.ts';
import { type PartNotes, Parts } from './parts.ts';
import { FILLED_TABLES, indexesOf, LIBRARIES, schemaOf } from './schema.ts';
import { storedLinks } from './stored-links.ts';
import type { Summary } from './summary.ts';
import type { Row } from './table.ts';

const NAME = 'catalog';
/** The row ids of a part start at its number times this, so that its rows are found with no column for it. */
const ROWS_PER_PART = 2 ** 28;

interface StoredPart {
  number: number;
  hash: string;
  units: string;
}

/** Changes when any name, domain model or role does, or the list of source files. Every part depends on those. */
export function serializedIndex(app: App, sources: SourceFile[]): { bytes: Buffer; hash: string } {
  const { modules, elements, stored } = app;
  const bytes = serialize({ modules, elements, stored: { ...stored, units: [] } });
  const paths = sources.map(({ path }) => path).join('\n');
  return { bytes, hash: hash('sha1', bytes, 'base64') + hash('sha1', paths, 'base64') };
}

/**
 * Brings the catalog in a file up to date. The file is new, or a copy of a catalog with the same index. Returns the number
 * of parts that were read.
 */
export function fillCatalog(file: string, state: AppState, index: ReturnType<typeof serializedIndex>): number {
  const { app, sources } = state;
  return Database.edit(file, NAME, (database) => {
    if (!database.get(`SELECT 1 FROM ${NAME}.sqlite_schema`)) database.exec(schemaOf(NAME));
    const stored = new Map(database.all<StoredPart>('SELECT * FROM _parts').map((part) => [part.number, part]));
    const parts = new Parts(app, sources);
    let read = 0;
    for (let number = 0; number < parts.count; number++) {
      const known = stored.get(number);
      if (known && known.hash === parts.hashOf(number, JSON.parse(known.units))) continue;
      if (known) removePart(database, number);
      addPart(database, parts, number);
      read++;
    }
    database.exec(indexesOf(NAME));
    const summary = summarize(database, state);
    markReachable(database, summary);
    database.run(
      'INSERT OR REPLACE INTO _app (rowid, summary, index_hash, index_bytes) VALUES (1, ?, ?, ?)',
      JSON.stringify(summary),
      index.hash,
      index.bytes,
    );
    return read;
  });
}

function summarize(database: Database, { app, sources, file }: AppState): Summary {
  const notes = database
    .all<{ notes: string }>("SELECT notes FROM _parts WHERE notes != '{}' ORDER BY number")
    .map((part): PartNotes => JSON.parse(part.notes));
  const known = {
    name: app.stored.name,
    gaps: [...app.gaps, ...notes.flatMap(({ gap }) => gap ?? [])],
    sourceFiles: sources.length,
    quotedNames: notes.flatMap(({ quotedNames }) => quotedNames ?? []),
  };
  const links = storedLinks(database, app, known);
  const reachability = new Reachability(links);
  const unreached = app.elements.flatMap((element, position) => (reachability.reaches(element) ? [] : position));
  const libraries = librariesOf(links, sources, file);
  fillLibraries(database, libraryRows(libraries, database));
  const packagedWidgets = libraries.packages.flatMap(({ widgets }) => widgets.map(({ id, name }) => ({ id, name })));
  const securityLevel = app.security?.level ?? 'unknown';
  return { ...known, securityLevel, unreached, packagedWidgets, unreadLibraries: libraries.gaps };
}

function fillLibraries(database: Database, rows: Row[]): void {
  const { name, columns } = LIBRARIES;
  const sql = `INSERT INTO ${name} VALUES (${columns.map(() => '?').join(', ')})`;
  database.run(`DELETE FROM ${name}`);
  for (const row of rows) database.run(sql, ...columns.map((column) => sqlValueOf(row[column])));
}

/** A change to any part can change what is reached in all others. */
function markReachable(database: Database, { unreached }: Summary): void {
  const sql = `UPDATE documents SET reachable = rowid / ${ROWS_PER_PART} NOT IN (SELECT value FROM json_each(?))`;
  database.run(sql, JSON.stringify(unreached));
}

function removePart(database: Database, number: number): void {
  const first = number * ROWS_PER_PART;
  for (const { name } of FILLED_TABLES) {
    database.run(`DELETE FROM ${name} WHERE rowid BETWEEN ? AND ?`, first, first + ROWS_PER_PART - 1);
  }
}

const INSERTS = FILLED_TABLES.map(({ name, columns }) => ({
  name,
  columns,
  sql: `INSERT INTO ${name} (rowid, "${columns.join('", "')}") VALUES (?${', ?'.repeat(columns.length)})`,
}));

function addPart(database: Database, parts: Parts, number: number): void {
  const { rows, units, notes } = parts.read(number);
  for (const { name, columns, sql } of INSERTS) {
    for (const [index, row] of (rows.get(name) ?? []).entries()) {
      database.run(sql, number * ROWS_PER_PART + index, ...columns.map((column) => sqlValueOf(row[column])));
    }
  }
  const values = [number, parts.hashOf(number, units), JSON.stringify(units), JSON.stringify(notes)];
  database.run('INSERT OR REPLACE INTO _parts VALUES (?, ?, ?, ?)', ...values);
}

function sqlValueOf(value: Row[string]): SqlValue {
  return typeof value === 'boolean' ? Number(value) : (value ?? null);
}

export interface AppState {
  app: App;
  sources: SourceFile[];
  /** Its .mpr or .mpk. */
  file: string;
  /** False if a file could not be read for now, as during a save: its stamp then says nothing of the catalog. */
  isWhole: boolean;
}
