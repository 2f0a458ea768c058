import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { codeOf, messageOf } from './errors.ts';
import { log } from './log.ts';
import type { Database } from './sqlite.ts';

export const LEASES_TABLE = `CREATE TABLE IF NOT EXISTS leases (
  name TEXT PRIMARY KEY, holder TEXT NOT NULL, host TEXT NOT NULL, pid INTEGER NOT NULL, expires_at INTEGER NOT NULL
);`;

export type ReleaseLease = () => void | Promise<void>;

/** A lease wherever it is kept: in a file here, or in a team's database. */
export interface WorkLease {
  isHeld(): boolean | Promise<boolean>;
  /** The function that gives the lease back, which never fails; undefined when someone else holds it. */
  acquire(): ReleaseLease | undefined | Promise<ReleaseLease | undefined>;
}

const LIFETIME_MS = 60_000;

/** The right to do one kind of background work. It ends with its process, or when that stops renewing it. */
export class Lease implements WorkLease {
  readonly #database: Database;
  readonly #name: string;

  constructor(database: Database, name: string) {
    this.#database = database;
    this.#name = name;
  }

  isHeld(): boolean {
    const row = this.#database.get<{ host: string; pid: number }>(
      'SELECT host, pid FROM leases WHERE name = ? AND expires_at > ?',
      this.#name,
      Date.now(),
    );
    return row !== undefined && (row.host !== hostname() || isRunning(row.pid));
  }

  /** Returns the function that gives the lease back, or undefined when someone else holds it. */
  acquire(): (() => void) | undefined {
    const holder = randomUUID();
    const won = this.#database.write(() => {
      if (this.isHeld()) return false;
      const row = [this.#name, holder, hostname(), process.pid, Date.now() + LIFETIME_MS];
      return this.#database.run('INSERT OR REPLACE INTO leases VALUES (?, ?, ?, ?, ?)', ...row) > 0;
    });
    if (!won) return undefined;
    const expireAt = (time: number): void => {
      try {
        this.#database.run('UPDATE leases SET expires_at = ? WHERE holder = ?', time, holder);
      } catch (error) {
        log('debug', `The ${this.#name} lease was not updated and will expire: ${messageOf(error)}`);
      }
    };
    const renewal = setInterval(() => expireAt(Date.now() + LIFETIME_MS), LIFETIME_MS / 4).unref();
    return (): void => {
      clearInterval(renewal);
      expireAt(0);
    };
  }
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
