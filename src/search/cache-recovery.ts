import { messageOf } from '../platform/errors.ts';
import { log } from '../platform/log.ts';
import { isDamagedCache, resetCache } from '../platform/shared-database.ts';
import { Database, isBusy, isUnwritable } from '../platform/sqlite.ts';

/** An empty cache in place of one that is damaged or has stopped taking writes; undefined after any other failure. */
export function recoverCache(database: Database, path: string, schema: string, failure: unknown): Database | undefined {
  if (isDamagedCache(failure)) return resetCache(database, path, schema);
  if (!isUnwritable(failure)) return undefined;
  log('warn', `The cache ${path} cannot be written (${messageOf(failure)}), so it is kept in memory.`);
  database.close();
  const memory = new Database(':memory:');
  memory.exec(schema);
  return memory;
}

/** An index that finds itself damaged starts empty, so a second try can fill it. */
export async function retryAfterDamage<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!isDamagedCache(error)) throw error;
    return work();
  }
}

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
