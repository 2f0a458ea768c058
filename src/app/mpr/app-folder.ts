import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { codeOf, messageOf, UserError } from '../../platform/errors.ts';
import { fingerprint } from '../../platform/hash.ts';
import { decodeText } from '../../platform/text.ts';
import {
  type AppFiles,
  isGenerated,
  isSource,
  MAX_SOURCE_BYTES,
  SOURCE_FOLDERS,
  SOURCE_TOO_LARGE,
  type SourceFile,
  UNIT_MISSING,
} from './app-files.ts';
import { type MprTables, readHeader, readTables, readUnitPaths } from './database.ts';
import { ABSENT, entriesOf, readStamped, stampOf } from './files.ts';
import { libraryPaths } from './library-files.ts';
import { parseUnit, type StoredApp, type UnitContent, type UnitRow, unitOf, unitPath } from './unit.ts';

interface KeptUnit {
  row: UnitRow;
  content: UnitContent;
  /** Only a v2 unit has a file of its own. */
  file?: { path: string; stamp: string };
}

/** An app on disk. The hashes in an .mpr can be stale, so changes are found by the files' stamps and by the bytes. */
export class AppFolder implements AppFiles {
  readonly #mpr: string;
  readonly #folder: string;
  #units = new Map<string, KeptUnit>();
  #sources = new Map<string, { stamp: string; file: SourceFile }>();
  #listing: { stamp: string; paths: string[] } | undefined;
  #last: { stamp: string; app: StoredApp } | undefined;

  constructor(mpr: string) {
    this.#mpr = mpr;
    this.#folder = dirname(mpr);
  }

  model(): StoredApp {
    const { stamp, protectedModules } = this.#mprState();
    if (this.#last?.stamp === stamp && [...this.#units.values()].every(isCurrent)) return this.#last.app;

    const { mendixVersion, format, rows } = readTables(this.#mpr);
    if (format === 'v2' && !existsSync(join(this.#folder, 'mprcontents'))) {
      throw new UserError(
        `${this.#mpr} keeps its model in a folder mprcontents beside it, and that folder is missing. Copy or check out the whole app.`,
      );
    }
    const kept = rows.map((entry) => (format === 'v1' ? this.#inlineUnit(entry) : this.#fileUnit(entry.row)));
    this.#units = new Map(kept.map((unit) => [unit.row.id, unit]));
    const units = kept.map(({ row, content }) => unitOf(row, content));
    this.#last = { stamp, app: { name: parse(this.#mpr).name, mendixVersion, format, units, protectedModules } };
    return this.#last.app;
  }

  sources(): SourceFile[] {
    const paths = SOURCE_FOLDERS.flatMap((folder) => this.#sourcePaths(folder));
    this.#sources = new Map(
      paths.map((path) => {
        const stamp = stampOf(join(this.#folder, path));
        const known = this.#sources.get(path);
        return [path, known?.stamp === stamp ? known : { stamp, file: this.#readSource(path) }];
      }),
    );
    return [...this.#sources.values()].map(({ file }) => file);
  }

  stamp(): string {
    const { stamp } = this.#mprState();
    if (this.#listing?.stamp !== stamp) this.#listing = { stamp, paths: readUnitPaths(this.#mpr) };
    const paths = [
      ...this.#listing.paths,
      ...SOURCE_FOLDERS.flatMap((folder) => this.#sourcePaths(folder)),
      ...libraryPaths(this.#folder),
    ];
    return fingerprint([stamp, ...paths.map((path) => `${path} ${stampOf(`${this.#folder}/${path}`)}`)].join('\n'));
  }

  /** What tells whether the list of units has changed. */
  #mprState(): { stamp: string; protectedModules: string[] } {
    const protectedModules = entriesOf(join(this.#folder, 'modules')).flatMap(
      ({ name }) => name.match(/^(.+)\.mx(?:module|solution)$/i)?.[1] ?? [],
    );
    const header = readHeader(this.#mpr).toString('hex');
    const stamp = [stampOf(this.#mpr), stampOf(`${this.#mpr}-wal`), header, ...protectedModules].join();
    return { stamp, protectedModules };
  }

  #inlineUnit({ row, contents }: MprTables['rows'][number]): KeptUnit {
    const known = this.#units.get(row.id)?.content;
    return { row, content: contents && known?.bytes?.equals(contents) ? known : parseUnit(contents) };
  }

  #fileUnit(row: UnitRow): KeptUnit {
    const known = this.#units.get(row.id);
    if (known?.file && isCurrent(known)) return { ...known, row };
    const path = `${this.#folder}/${unitPath(row.id)}`;
    try {
      const { bytes, stamp } = readStamped(path);
      return { row, file: { path, stamp }, content: parseUnit(bytes) };
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return { row, file: { path, stamp: ABSENT }, content: { fault: UNIT_MISSING } };
      // No stamp, so the next call tries again: on Windows a file is locked while it is being saved.
      return { row, file: { path, stamp: '' }, content: { fault: unreadable(error) } };
    }
  }

  #sourcePaths(folder: string): string[] {
    if (isGenerated(folder)) return [];
    return entriesOf(join(this.#folder, folder)).flatMap(({ name, isFolder, isLink }) => {
      const path = `${folder}/${name}`;
      if (isLink) return [];
      return isFolder ? this.#sourcePaths(path) : [path].filter(isSource);
    });
  }

  #readSource(path: string): SourceFile {
    try {
      const file = join(this.#folder, path);
      if (statSync(file).size > MAX_SOURCE_BYTES) return { path, fault: SOURCE_TOO_LARGE };
      return { path, text: decodeText(readFileSync(file)) };
    } catch (error) {
      return { path, fault: unreadable(error) };
    }
  }
}

function isCurrent({ file }: KeptUnit): boolean {
  return !file || file.stamp === stampOf(file.path);
}

function unreadable(error: unknown): string {
  return `its file cannot be read (${codeOf(error) ?? messageOf(error)})`;
}
