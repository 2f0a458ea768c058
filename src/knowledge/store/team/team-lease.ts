import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { messageOf } from '../../../platform/errors.ts';
import type { ReleaseLease, WorkLease } from '../../../platform/lease.ts';
import { log } from '../../../platform/log.ts';
import type { TeamDatabase } from './database.ts';

/** How long the work of a killed replica waits for another. */
const LIFETIME_MS = 15_000;

/** A row that expires, not a session's lock: it holds through a restart of Postgres, a pooler and REST. */
export class TeamLease implements WorkLease {
  readonly #database: TeamDatabase;
  readonly #name: string;

  constructor(database: TeamDatabase, name: string) {
    this.#database = database;
    this.#name = name;
  }

  async isHeld(): Promise<boolean> {
    if (this.#database.isReader) return false;
    return this.#database.read('is_lease_held', { name: this.#name }, z.boolean(), 'interactive');
  }

  async acquire(): Promise<ReleaseLease | undefined> {
    const lease = { name: this.#name, holder: randomUUID() };
    const holdFor = (ms: number): Promise<unknown> => this.#database.write('hold_lease', { ...lease, ms });
    if ((await holdFor(LIFETIME_MS)) !== true) return undefined;
    // In turn, so that no renewal lands after the release.
    let last: Promise<unknown> = Promise.resolve();
    const update = (ms: number): Promise<unknown> => {
      last = last
        .then(() => holdFor(ms))
        .catch((error) => log('debug', `The ${this.#name} lease was not updated and will expire: ${messageOf(error)}`));
      return last;
    };
    const renewal = setInterval(() => update(LIFETIME_MS), LIFETIME_MS / 5).unref();
    return async (): Promise<void> => {
      clearInterval(renewal);
      await update(0);
    };
  }
}
