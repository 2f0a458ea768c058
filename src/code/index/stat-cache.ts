import type { Stats } from 'node:fs';
import { LEASES_TABLE, Lease } from '../../platform/lease.ts';
import { openCache } from '../../platform/shared-database.ts';
import type { Database } from '../../platform/sqlite.ts';
import { emptyTables, recoverCache } from '../../search/cache-recovery.ts';
import type { SkipReason } from '../sources/path-filter.ts';

const SCHEMA = `CREATE TABLE IF NOT EXISTS files (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, hash TEXT, skipped TEXT) WITHOUT ROWID; ${LEASES_TABLE}`;
/** The coarsest clock that a file system has. A file written within it can change again and keep its time. */
const TICK_MS = 2000;

/** What a file held when it had a certain size and time. */
export interface FileStat {
  path: string;
  stamp: string;
  hash: string | null;
  skipped: SkipReason | null;
}

export const stampOf = ({ size, mtimeMs, ctimeMs }: Stats): string => `${size} ${mtimeMs} ${ctimeMs}`;
export const hasSettled = ({ mtimeMs }: Stats): boolean => Math.abs(Date.now() - mtimeMs) > TICK_MS;

/** The hash of each file by its size and time, which saves reading it again. It says nothing about the index, so a crash cannot put the two out of step. */
export class StatCache {
  readonly #path: string;
  #database: Database;

  constructor(path: string) {
    this.#path = path;
    this.#database = openCache(path, SCHEMA);
  }

  /** Takes the lease for a large piece of indexing. Returns the function that releases it. */
  acquireLease(): (() => void) | undefined {
    return this.#use((database) => new Lease(database, 'indexing').acquire());
  }

  read(): Map<string, FileStat> {
    const rows = this.#use((database) => database.all<FileStat>('SELECT * FROM files'));
    return new Map(rows.map((row) => [row.path, row]));
  }

  write(stats: FileStat[], gone: string[]): void {
    if (stats.length + gone.length === 0) return;
    this.#use((database) =>
      database.write(() => {
        for (const { path, stamp, hash, skipped } of stats)
          database.run('INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?)', path, stamp, hash, skipped);
        for (const path of gone) database.run('DELETE FROM files WHERE path = ?', path);
      }),
    );
  }

  clear(): void {
    this.#use((database) => emptyTables(database, ['files']));
  }

  close(): void {
    this.#database.close();
  }

  #use<Result>(work: (database: Database) => Result): Result {
    try {
      return work(this.#database);
    } catch (error) {
      const emptied = recoverCache(this.#database, this.#path, SCHEMA, error);
      if (!emptied) throw error;
      this.#database = emptied;
      return work(this.#database);
    }
  }
}
