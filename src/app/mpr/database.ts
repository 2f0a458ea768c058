import { closeSync, existsSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as z from 'zod';
import { messageOf, UserError } from '../../platform/errors.ts';
import { Database, isBusy } from '../../platform/sqlite.ts';
import { isLfsPointer, parseUnit, type StoredApp, type UnitRow, unitOf, unitPath } from './unit.ts';

/** What the .mpr itself holds. In v2 the rows have no contents. */
export interface MprTables {
  mendixVersion: string;
  format: 'v1' | 'v2';
  rows: { row: UnitRow; contents: Uint8Array | undefined }[];
}

const OLDEST_MENDIX = 7;

/** Thrown at once, since SQLite's own wait for a lock would stop the event loop. */
export class LockedApp extends UserError {
  constructor(message: string) {
    super(message, { kind: 'unavailable' });
  }
}

const metaData = z.object({ _ProductVersion: z.string() });

/** Copies the tables out and closes the database, so that Studio Pro can save while we parse. */
export function readTables(path: string, label: string = path): MprTables {
  return withDatabase(path, label, (database) => {
    const mendixVersion = versionIn(database);
    if (Number.parseInt(mendixVersion, 10) < OLDEST_MENDIX) {
      throw new UserError(
        `${label} was saved by Mendix ${mendixVersion}. mxpert reads Mendix ${OLDEST_MENDIX} and later: upgrade a copy of the app first.`,
      );
    }
    const inline = hasInlineUnits(database);
    const rows = database.all<{ id: string; container: string; containment: string | null; contents: unknown }>(
      `SELECT lower(hex(UnitID)) AS id, lower(hex(ContainerID)) AS container, ContainmentName AS containment,
              ${inline ? 'Contents' : 'NULL'} AS contents FROM Unit`,
    );
    return {
      mendixVersion,
      format: inline ? 'v1' : 'v2',
      rows: rows.map(({ id, container, containment, contents }) => ({
        row: { id: guid(id), containerId: guid(container), containment: containment ?? '' },
        contents: contents instanceof Uint8Array ? contents : undefined,
      })),
    };
  });
}

/** The files of a v2 app's units, from the folder of its .mpr. A v1 app has none. */
export function readUnitPaths(path: string): string[] {
  return withDatabase(path, path, (database) => {
    const units = hasInlineUnits(database)
      ? []
      : database.all<{ id: string }>('SELECT lower(hex(UnitID)) AS id FROM Unit');
    return units.map(({ id }) => unitPath(guid(id)));
  });
}

/** The ids of the units in which a merge by Studio Pro or `mx merge` has left a conflict. */
export function readConflictedUnits(path: string): string[] {
  return withDatabase(path, path, (database) => {
    const columns = database.all<{ name: string }>("SELECT name FROM pragma_table_info('Unit')");
    const marks = columns.map(({ name }) => name).filter((name) => /^(TreeConflict|ContentsConflicts?)$/.test(name));
    if (marks.length === 0) return [];
    const isMarked = marks.map((name) => `trim(${name}) NOT IN ('', '0', '[]')`).join(' OR ');
    return database
      .all<{ id: string }>(`SELECT lower(hex(UnitID)) AS id FROM Unit WHERE ${isMarked}`)
      .map(({ id }) => guid(id));
  });
}

function hasInlineUnits(database: Database): boolean {
  return database.get("SELECT 1 FROM pragma_table_info('Unit') WHERE name = 'Contents'") !== undefined;
}

export function readVersion(path: string): string {
  return withDatabase(path, path, versionIn);
}

/** Reads an app that is not on disk. `fileAt` gives the bytes of a path relative to the .mpr, such as a v2 unit's. */
export function readStoredApp(
  name: string,
  mpr: Uint8Array,
  fileAt: (path: string) => Uint8Array | undefined,
): StoredApp {
  // SQLite opens files only.
  const folder = mkdtempSync(join(tmpdir(), 'mxpert-'));
  try {
    writeFileSync(join(folder, 'app.mpr'), mpr);
    const { mendixVersion, format, rows } = readTables(join(folder, 'app.mpr'), `The model of ${name}`);
    const units = rows.map(({ row, contents }) =>
      unitOf(row, parseUnit(format === 'v1' ? contents : fileAt(unitPath(row.id)))),
    );
    return { name, mendixVersion, format, units, protectedModules: [] };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The SQLite header, which holds a counter that every save raises. */
export function readHeader(path: string): Buffer {
  const file = openSync(path, 'r');
  try {
    const header = Buffer.alloc(100);
    return header.subarray(0, readSync(file, header));
  } finally {
    closeSync(file);
  }
}

function withDatabase<Result>(path: string, label: string, read: (database: Database) => Result): Result {
  const header = readHeader(path);
  checkHeader(header, label);
  // Even a reader makes side files for a database in WAL mode, unless it is told that nobody writes.
  const idleWal = header[18] === 2 && !existsSync(`${path}-wal`);
  try {
    return Database.borrow(new URL(`${withoutHost(pathToFileURL(path))}${idleWal ? '?immutable=1' : ''}`), 0, read);
  } catch (error) {
    if (error instanceof UserError) throw error;
    if (isBusy(error)) throw new LockedApp(`${label} is locked, most likely by a save in Studio Pro. Try again.`);
    throw new UserError(
      `${label} is damaged or is no Mendix app (${messageOf(error)}). Restore it from version control or its .mpr.bak.`,
    );
  }
}

/** SQLite refuses a URL with a host, as that of a Windows share or a mapped drive is. It takes the host in the path. */
export function withoutHost(file: URL): string {
  return file.host ? `file:////${file.host}${file.pathname}` : file.href;
}

function checkHeader(header: Buffer, label: string): void {
  if (header.length === 0) throw new UserError(`${label} is empty. Restore it from version control.`);
  if (isLfsPointer(header)) throw new UserError(`${label} is a Git LFS pointer, not the app. Run \`git lfs pull\`.`);
  if (header.toString('latin1', 0, 15) !== 'SQLite format 3') {
    throw new UserError(
      `${label} is not an SQLite database, as every readable .mpr is. It is damaged or protected: restore it from version control.`,
    );
  }
}

function versionIn(database: Database): string {
  const parsed = metaData.safeParse(database.get('SELECT _ProductVersion FROM _MetaData'));
  if (!parsed.success) throw new Error('it names no Mendix version');
  return parsed.data._ProductVersion;
}

/** .NET stores the first three groups of a GUID in reverse. */
function guid(hex: string): string {
  return hex.replace(/^(..)(..)(..)(..)(..)(..)(..)(..)(.{4})/, '$4$3$2$1-$6$5-$8$7-$9-');
}
