import { type Database, isBusy } from '../platform/sqlite.ts';

/** Deletes every row in one transaction, then shrinks the file unless another process is in the way. */
export function emptyTables(database: Database, tables: string[]): void {
  database.write(() => {
    for (const table of tables) database.run(`DELETE FROM ${table}`);
  });
  try {
    database.exec('VACUUM; PRAGMA wal_checkpoint(TRUNCATE)');
  } catch (error) {
    if (!isBusy(error)) throw error;
  }
}
