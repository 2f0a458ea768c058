import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf } from './errors.ts';
import { log } from './log.ts';
import { Database, isBusy, isDamaged, pause } from './sqlite.ts';

const SWITCH_ATTEMPTS = 500;

/** Opens a database that other processes may be creating, reading and writing at the same moment. */
export function openShared(path: string, durability: 'FULL' | 'NORMAL'): Database {
  mkdirSync(dirname(path), { recursive: true });
  const database = new Database(path);
  try {
    // Large pages store a blob in few pieces. The size limit shrinks the WAL after a large write.
    database.exec('PRAGMA page_size = 16384; PRAGMA journal_size_limit = 8000000');
    switchToWal(database);
    database.exec(`PRAGMA synchronous = ${durability}; PRAGMA cache_size = -4000`);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** This one statement does not wait for a lock by itself. */
function switchToWal(database: Database): void {
  for (let attempt = 1; ; attempt++) {
    try {
      database.exec('PRAGMA journal_mode = WAL');
      return;
    } catch (error) {
      if (!isBusy(error) || attempt === SWITCH_ATTEMPTS) throw error;
      pause(5 + Math.random() * 20);
    }
  }
}

/** Stored bytes that fail their checksum. */
export class DamagedCacheError extends Error {}

export function isDamagedCache(error: unknown): boolean {
  return error instanceof DamagedCacheError || isDamaged(error);
}

/** Opens a database whose content can be made again: a damaged one starts empty, an unwritable one lives in memory. */
export function openCache(path: string, schema: string): Database {
  try {
    try {
      return withSchema(openShared(path, 'NORMAL'), schema);
    } catch (error) {
      if (!isDamaged(error)) throw error;
      return replaceCache(path, schema);
    }
  } catch (error) {
    return inMemory(path, schema, error);
  }
}

/** Empties a damaged cache, in place if it can: Windows deletes no file that another process has open. */
export function resetCache(database: Database, path: string, schema: string): Database {
  try {
    database.exec(
      `PRAGMA writable_schema = ON; DELETE FROM sqlite_schema; PRAGMA writable_schema = RESET; VACUUM; ${schema}`,
    );
    // Other processes remember what they have loaded by its id, so no id may come again.
    database.run(
      "INSERT INTO sqlite_sequence SELECT name, ? FROM sqlite_schema WHERE sql LIKE '%AUTOINCREMENT%'",
      BigInt(Date.now()) * 1000n,
    );
    log('warn', `The cache ${path} was damaged and will be rebuilt.`);
    return database;
  } catch {
    database.close();
  }
  try {
    return replaceCache(path, schema);
  } catch (error) {
    return inMemory(path, schema, error);
  }
}

function replaceCache(path: string, schema: string): Database {
  log('warn', `The cache ${path} was damaged and will be rebuilt.`);
  for (const suffix of ['', '-wal', '-shm']) rmSync(path + suffix, { force: true });
  return withSchema(openShared(path, 'NORMAL'), schema);
}

function inMemory(path: string, schema: string, cause: unknown): Database {
  log('warn', `The cache ${path} cannot be written (${messageOf(cause)}), so it is kept in memory.`);
  return withSchema(new Database(':memory:'), schema);
}

function withSchema(database: Database, schema: string): Database {
  try {
    database.exec(schema);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}
