import { type Stats, statSync } from 'node:fs';
import { messageOf, UserError } from '../../platform/errors.ts';
import { LEASES_TABLE } from '../../platform/lease.ts';
import { log } from '../../platform/log.ts';
import { openShared } from '../../platform/shared-database.ts';
import { type Database, isDamaged, pause } from '../../platform/sqlite.ts';

export const STORE_FILE = 'knowledge.db';

/** Format N is what the first N steps make. Add a step to change it; never edit one that was released. */
export const MIGRATIONS = [
  `CREATE TABLE pages (
     url TEXT PRIMARY KEY, origin TEXT NOT NULL, hash TEXT NOT NULL, title TEXT NOT NULL, description TEXT NOT NULL,
     tags TEXT NOT NULL, version INTEGER, links TEXT NOT NULL, crawl TEXT NOT NULL, markdown TEXT NOT NULL
   );
   CREATE TABLE harvests (id INTEGER PRIMARY KEY, record TEXT NOT NULL);
   CREATE TABLE state (id INTEGER PRIMARY KEY CHECK (id = 1), revision TEXT NOT NULL);
   INSERT INTO state VALUES (1, 'empty');
   ${LEASES_TABLE}`,

  `CREATE TABLE knowledge_entries (
     id TEXT PRIMARY KEY, content_hash TEXT NOT NULL UNIQUE, created_at TEXT NOT NULL, updated_at TEXT NOT NULL,
     title TEXT NOT NULL, category TEXT NOT NULL, source TEXT, source_url TEXT, mendix_version TEXT, tags TEXT NOT NULL,
     verified INTEGER NOT NULL, quality_score REAL NOT NULL, usage_count INTEGER NOT NULL, content TEXT NOT NULL,
     history TEXT NOT NULL
   );
   CREATE INDEX entries_by_age ON knowledge_entries (updated_at);
   CREATE TABLE entry_changes (number INTEGER PRIMARY KEY, id TEXT NOT NULL, mark TEXT NOT NULL);
   CREATE TABLE questions (
     key TEXT PRIMARY KEY, question TEXT NOT NULL, major INTEGER, count INTEGER NOT NULL, misses INTEGER NOT NULL,
     reported INTEGER NOT NULL, last_asked_at TEXT NOT NULL
   );
   CREATE INDEX questions_by_age ON questions (last_asked_at);
   CREATE TABLE answers (day TEXT, quality TEXT, ms REAL, count INTEGER NOT NULL, PRIMARY KEY (day, quality, ms));
   CREATE TABLE calls (
     day TEXT, command TEXT, count INTEGER NOT NULL, failures INTEGER NOT NULL, ms INTEGER NOT NULL, PRIMARY KEY (day, command)
   );`,

  // This step reads no entry, so that a damaged store still opens for an export. The first write hashes them again.
  `CREATE TABLE notes (
     place TEXT PRIMARY KEY, id TEXT NOT NULL, text_hash TEXT NOT NULL, updated_at TEXT NOT NULL, UNIQUE (id, text_hash)
   );
   CREATE TABLE retired_entries (id TEXT PRIMARY KEY, successor TEXT NOT NULL);
   CREATE TABLE pending (task TEXT PRIMARY KEY);
   INSERT INTO pending VALUES ('hash entries');`,
];

/** A new store is empty for a moment, while another process creates it. */
const CREATION_MS = 2000;
const DAMAGE_CHECK_INTERVAL_MS = 60_000;
const AFTER_DAMAGE =
  'Restore it from a backup. Or save what can be read with `mxpert export`, move the file away, and `mxpert learn` that export.';

/** The store's SQLite file, in today's format. Whatever goes wrong with it comes out as an error that names it. */
export class StoreFile {
  readonly database: Database;
  readonly #path: string;
  #lastCheck: { at: number; damage: string | undefined } | undefined;

  constructor(path: string) {
    this.#path = path;
    this.#guarded(() => refuseEmptyFile(path));
    this.database = this.#guarded(() => openShared(path, 'FULL'));
    try {
      this.#guarded(() => this.#migrate());
      // What is forgotten or has expired must not linger in the file.
      this.database.exec('PRAGMA secure_delete = ON');
    } catch (error) {
      this.database.close();
      throw error;
    }
  }

  read<Result>(work: (database: Database) => Result): Result {
    return this.#guarded(() => this.database.read(() => work(this.database)));
  }

  write<Result>(work: (database: Database) => Result): Result {
    return this.#guarded(() => this.database.write(() => work(this.database)));
  }

  /** For what is not worth holding up a reply: it fails at once while another process writes. */
  writeIfFree(work: (database: Database) => void): void {
    this.database.withTimeout(20, () => this.write(work));
  }

  flush(): void {
    this.#maintain('warn', 'A copy of the store may lack the last change', () => this.database.checkpoint('FULL'));
  }

  checkpoint(): void {
    this.#maintain('debug', "The store's log was left as it is", () => this.database.checkpoint('TRUNCATE', 50));
  }

  scrub(): void {
    this.#maintain('warn', `Removed text may remain in ${this.#path} or its log`, () => this.database.scrub());
  }

  /** The check reads the whole file, so its outcome is kept for a while. */
  damage(): string | undefined {
    if (!this.#lastCheck || Date.now() - this.#lastCheck.at > DAMAGE_CHECK_INTERVAL_MS) {
      const isWhole = this.#guarded(() => this.#isWhole());
      this.#lastCheck = {
        at: Date.now(),
        damage: isWhole ? undefined : `The store ${this.#path} is damaged. ${AFTER_DAMAGE}`,
      };
    }
    return this.#lastCheck.damage;
  }

  #isWhole(): boolean {
    try {
      return (
        this.database.get<{ quick_check: string }>('PRAGMA quick_check(1)')?.quick_check === 'ok' &&
        !this.database.get('SELECT 1 FROM knowledge_entries WHERE NOT json_valid(history)')
      );
    } catch (error) {
      if (isDamaged(error)) return false;
      throw error;
    }
  }

  /** Upkeep follows a write that has succeeded, so its failure is logged and not thrown. */
  #maintain(level: 'debug' | 'warn', consequence: string, work: () => boolean): void {
    try {
      if (!work()) log(level, `${consequence}: another process is using it.`);
    } catch (error) {
      log(level, `${consequence}: ${messageOf(error)}.`);
    }
  }

  #migrate(): void {
    const format = (): number => this.database.get<{ user_version: number }>('PRAGMA user_version')?.user_version ?? 0;
    if (format() > MIGRATIONS.length) {
      throw new UserError(
        `The store ${this.#path} has format ${format()}, and this mxpert reads up to format ${MIGRATIONS.length}. ` +
          'Upgrade mxpert, or set MXPERT_HOME to another folder.',
        { kind: 'unavailable' },
      );
    }
    if (format() === MIGRATIONS.length) return;
    this.database.write(() => {
      for (let step = format(); step < MIGRATIONS.length; step++)
        this.database.exec(`${MIGRATIONS[step]}; PRAGMA user_version = ${step + 1}`);
    });
  }

  #guarded<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (error instanceof UserError) throw error;
      const fix = isDamaged(error)
        ? `It is damaged, and left as it is. ${AFTER_DAMAGE}`
        : 'Check that its folder can be written and that the disk has room, or set MXPERT_HOME to another folder.';
      throw new UserError(`The store ${this.#path} cannot be used: ${messageOf(error)}. ${fix}`, {
        cause: error,
        kind: 'unavailable',
      });
    }
  }
}

/** SQLite would take an empty file for a new store, and delete the log beside it. */
function refuseEmptyFile(path: string): void {
  const stat = (): Stats | undefined => statSync(path, { throwIfNoEntry: false });
  const deadline = Math.min(Date.now(), stat()?.mtimeMs ?? Number.POSITIVE_INFINITY) + CREATION_MS;
  while (stat()?.size === 0) {
    if (Date.now() > deadline)
      throw new UserError(
        `The store ${path} is damaged: it is an empty file of 0 bytes. Restore it from a backup, or delete it to start anew.`,
        { kind: 'unavailable' },
      );
    pause(20);
  }
}
