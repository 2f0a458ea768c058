import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf } from './errors.ts';
import { log } from './log.ts';
import { Database, isBusy, isDamaged } from './sqlite.ts';

const SWITCH_ATTEMPTS = 500;

/** Opens a database that other processes may be creating, reading and writing at the same moment. */
export function openShared(path: string, durability: 'FULL' | 'NORMAL'): Database {
  mkdirSync(dirname(path), { recursive: true });
  const database = new Database(path);
  try {
    // Both hold a large value in few pieces, and give back the room that a large write took.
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
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5 + Math.random() * 20);
    }
  }
}

/** Stored bytes that fail their checksum. */
export class DamagedCacheError extends Error {}

export function isDamagedCache(error: unknown): boolean {
  return error instanceof DamagedCacheError || isDamaged(error);
}

/** Opens a database whose content can be made again: a damaged one starts empty, an unwritable one lives in memory. */
export function openCache(path: string, schema: string, { discard = false }: { discard?: boolean } = {}): Database {
  let database: Database | undefined;
  try {
    if (discard) log('warn', `The cache ${path} is damaged and will be rebuilt.`);
    if (discard) for (const suffix of ['', '-wal', '-shm']) rmSync(path + suffix, { force: true });
    database = openShared(path, 'NORMAL');
    database.exec(schema);
    return database;
  } catch (error) {
    database?.close();
    if (isDamaged(error) && !discard) return openCache(path, schema, { discard: true });
    log('warn', `The cache ${path} cannot be written (${messageOf(error)}), so it is kept in memory.`);
    const inMemory = new Database(':memory:');
    inMemory.exec(schema);
    return inMemory;
  }
}
