import { constants, DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from '@photostructure/sqlite';
import { messageOf } from './errors.ts';

export type SqlValue = string | number | bigint | Uint8Array | null;

const CHECKPOINT_TIMEOUT_MS = 5000;

/** The only door to SQLite, so that `node:sqlite` can take over once Node 20 is dropped. */
export class Database {
  readonly #connection: DatabaseSyncInstance;
  readonly #statements = new Map<string, StatementSyncInstance>();
  readonly #timeout: number;
  #inTransaction = false;

  /** `location` is a path or `:memory:`. */
  constructor(location: string, { timeout = 30_000 }: { timeout?: number } = {}) {
    this.#timeout = timeout;
    // The defensive mode forbids the one way to empty a damaged file in place.
    this.#connection = new DatabaseSync(location, { timeout, defensive: false });
  }

  /**
   * Reads someone else's database and lets go of its file. Closing would not: the driver keeps the file open until its
   * statements are garbage, and on Windows nobody can replace it meanwhile. Detaching does. `file` is a `file:` URL.
   */
  static borrow<Result>(file: URL, timeout: number, read: (database: Database) => Result): Result {
    const database = new Database(':memory:', { timeout });
    try {
      database.run('ATTACH ? AS borrowed', `${file.href}${file.search ? '&' : '?'}mode=ro`);
      try {
        return database.read(() => read(database));
      } finally {
        database.exec('DETACH borrowed');
      }
    } finally {
      database.close();
    }
  }

  /** Writes a file that nobody else knows of yet, as the database `name`, and lets go of it as `borrow` does. */
  static edit<Result>(path: string, name: string, write: (database: Database) => Result): Result {
    const database = new Database(':memory:');
    try {
      database.run(`ATTACH ? AS ${name}`, path);
      try {
        database.exec(`PRAGMA ${name}.journal_mode = MEMORY; PRAGMA ${name}.synchronous = OFF`);
        return database.write(() => write(database));
      } finally {
        database.exec(`DETACH ${name}`);
      }
    } finally {
      database.close();
    }
  }

  exec(sql: string): void {
    this.#connection.exec(sql);
  }

  /** Returns the number of rows changed. */
  run(sql: string, ...values: SqlValue[]): number {
    return this.#prepare(sql).run(...values).changes;
  }

  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    return this.#prepare(sql).get(...values);
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.#prepare(sql).all(...values);
  }

  /** One transaction that takes the write lock at once, so that it waits for other processes instead of failing. */
  write<Result>(work: () => Result): Result {
    return this.#transaction('BEGIN IMMEDIATE', work);
  }

  /** Every read inside `work` sees one state of the database. */
  read<Result>(work: () => Result): Result {
    return this.#transaction('BEGIN', work);
  }

  /** Runs `work` with another limit on how long it waits for a lock. */
  withTimeout<Result>(ms: number, work: () => Result): Result {
    this.exec(`PRAGMA busy_timeout = ${ms}`);
    try {
      return work();
    } finally {
      this.exec(`PRAGMA busy_timeout = ${this.#timeout}`);
    }
  }

  /**
   * Leaves what was deleted in neither the file nor its log, by writing the file anew. False when another process was
   * in the way of that for the whole timeout.
   */
  scrub(): boolean {
    try {
      this.exec('VACUUM');
    } catch (error) {
      if (isBusy(error)) return false;
      throw error;
    }
    return this.checkpoint('TRUNCATE');
  }

  /** Moves the whole log into the file, and with `TRUNCATE` empties the log. False when another process stayed in the way. */
  checkpoint(mode: 'FULL' | 'TRUNCATE', timeout: number = CHECKPOINT_TIMEOUT_MS): boolean {
    const deadline = Date.now() + timeout;
    const isDone = (): boolean => this.get<{ busy: number }>(`PRAGMA wal_checkpoint(${mode})`)?.busy === 0;
    // SQLite waits for readers and writers, but not for another checkpoint.
    while (!this.withTimeout(timeout, isDone)) {
      if (Date.now() >= deadline) return false;
      pause(5);
    }
    return true;
  }

  close(): void {
    this.#connection.close();
  }

  #prepare(sql: string): StatementSyncInstance {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #transaction<Result>(begin: string, work: () => Result): Result {
    if (this.#inTransaction) return work();
    this.run(begin);
    this.#inTransaction = true;
    try {
      const result = work();
      this.run('COMMIT');
      return result;
    } catch (error) {
      // After a full disk SQLite has rolled back by itself.
      if (this.#connection.isTransaction) this.exec('ROLLBACK');
      throw error;
    } finally {
      this.#inTransaction = false;
    }
  }
}

export interface QueryDatabase {
  query(sql: string): { columns: string[]; rows: Iterable<unknown[]> };
}

const READING_ACTIONS = [constants.SQLITE_SELECT, constants.SQLITE_READ, constants.SQLITE_RECURSIVE];
/** These take or give the address of native code. */
const UNSAFE_FUNCTIONS = ['load_extension', 'fts3_tokenizer'];

/** Opens a file for statements that users write, which can do nothing but read it. They may never end: see the caller. */
export function openForQueries(path: string, longestValue: number): QueryDatabase {
  const connection = new DatabaseSync(path, { readOnly: true, limits: { length: longestValue, attach: 0 } });
  // Sorts then count as memory, which can be watched, and fill no disk.
  connection.exec('PRAGMA temp_store = MEMORY');
  connection.function('regexp', { deterministic: true }, (pattern: unknown, text: unknown) =>
    text === null ? null : Number(new RegExp(String(pattern), 'u').test(String(text))),
  );
  connection.setAuthorizer((action, _, name) => {
    const isCall = action === constants.SQLITE_FUNCTION && !UNSAFE_FUNCTIONS.includes(name?.toLowerCase() ?? '');
    return isCall || READING_ACTIONS.includes(action) ? constants.SQLITE_OK : constants.SQLITE_DENY;
  });
  return {
    query(sql: string): ReturnType<QueryDatabase['query']> {
      const statement = connection.prepare(sql);
      statement.setReturnArrays(true);
      statement.setReadBigInts(true);
      return { columns: statement.columns().map(({ name }) => name), rows: statement.iterate() };
    },
  };
}

/** Blocks the thread, as SQLite's own wait for a lock does. */
export function pause(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

// The driver gives the errors of `all` and `iterate` no result code, so these three read SQLite's fixed texts for the codes.

export function isBusy(error: unknown): boolean {
  return /database (table )?is locked/.test(messageOf(error));
}

export function isUnwritable(error: unknown): boolean {
  return /readonly database|disk is full|disk I\/O error/.test(messageOf(error));
}

/** A row that SQLite reads without complaint, and that cannot be what was written. */
export class DamagedRowError extends Error {}

export function isDamaged(error: unknown): boolean {
  if (error instanceof DamagedRowError) return true;
  return /not a database|disk image is malformed|malformed database schema|no such table/.test(messageOf(error));
}
