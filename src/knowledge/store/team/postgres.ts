import pg from 'pg';
import { codeOf, messageOf, UserError } from '../../../platform/errors.ts';
import { log } from '../../../platform/log.ts';
import { refuseWhenOffline } from '../../../platform/network.ts';
import type { Connection } from './database.ts';
import { FORMAT, migrationsFrom, TAKE_LOCK } from './migrations.ts';

const POOL = { max: 8, connectionTimeoutMillis: 5000, keepAlive: true, fallback_application_name: 'mxpert' };

export class PostgresConnection implements Connection {
  readonly kind = 'postgres';
  readonly address: string;
  readonly #pool: pg.Pool;

  constructor(given: string, { offline }: { offline: boolean }) {
    const url = withStrictTls(given);
    const { host, port, database } = targetOf(url);
    if (!host.startsWith('/')) refuseWhenOffline(host, offline);
    this.address = `${host}:${port}/${database}`;
    this.#pool = new pg.Pool({ ...POOL, connectionString: url });
    // Unheard, a lost connection would end the process. The pool drops it, and a call that was using it fails.
    this.#pool.on('error', (error) => log('debug', `A connection to Postgres was lost: ${error.message}`));
    this.#pool.on('connect', (client) => client.on('error', () => {}));
  }

  async call(name: string, json: string, timeoutMs: number): Promise<unknown> {
    const query = { text: `SELECT ${name}($1::jsonb) AS reply`, values: [json], query_timeout: timeoutMs };
    return this.#guarded(async () => (await this.#pool.query<{ reply: unknown }>(query)).rows[0]?.reply);
  }

  migrate(): Promise<void> {
    return this.#guarded(async () => {
      const client = await this.#pool.connect();
      try {
        if ((await formatOf(client)) >= FORMAT) return;
        await client.query(`BEGIN ISOLATION LEVEL READ COMMITTED; ${TAKE_LOCK}`);
        // Another replica may have been first.
        const format = await formatOf(client);
        await client.query(`${format < FORMAT ? migrationsFrom(format) : ''} COMMIT`);
      } finally {
        // Closing the connection rolls back whatever failed.
        client.release(true);
      }
    });
  }

  close(): Promise<void> {
    return this.#pool.end();
  }

  async #guarded<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      const cause = messageOf(error) || codeOf(error);
      throw new UserError(`The Postgres store ${this.address} cannot be used: ${cause}. ${fixFor(error)}`, {
        cause: error,
        kind: 'unavailable',
      });
    }
  }
}

/** The driver takes these modes for verify-full, but prints a warning of many lines that a later version will not. */
function withStrictTls(url: string): string {
  if (/[?&]uselibpqcompat=true/.test(url)) return url;
  return url.replace(/(?<=[?&]sslmode=)(prefer|require|verify-ca)(?=&|$)/, 'verify-full');
}

function targetOf(url: string): pg.Client {
  try {
    // An unescaped one of these would turn part of the password into the host or the database, which errors name.
    // Bounded: the address is a setting of one line, read once.
    if (/^[^/]*\/\/[^/?#]*(#|\/[^?]*|\?[^=]*)[^=]*@/.test(url)) throw new Error();
    return new pg.Client({ connectionString: url });
  } catch {
    throw new UserError(
      'DATABASE_URL cannot be read. Write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE, with any of / ? # % in the password percent-encoded, and check that the certificate files it names exist.',
      { kind: 'unavailable' },
    );
  }
}

async function formatOf(client: pg.PoolClient): Promise<number> {
  // Not to_regclass: its cache may still say no after waiting for the lock.
  const tables = await client.query(
    "SELECT FROM pg_class WHERE relname = 'mxpert_migrations' AND pg_table_is_visible(oid)",
  );
  if (tables.rowCount === 0) return 0;
  const { rows } = await client.query<{ format: number | null }>(
    'SELECT max(version) AS format FROM mxpert_migrations',
  );
  return rows[0]?.format ?? 0;
}

function fixFor(error: unknown): string {
  const code = codeOf(error) ?? '';
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code))
    return "Add sslrootcert=FILE to DATABASE_URL, naming the server's root certificate.";
  if (code.startsWith('28') || code === '3D000')
    return 'Check the user, the password and the database in DATABASE_URL.';
  if (code === '42501') return 'The user in DATABASE_URL must be able to create tables, and own knowledge_entries.';
  if (/^(22|23|42)/.test(code)) return 'Nothing was changed. Compare its tables with those in docs/team-storage.md.';
  return 'Check that it is running and that DATABASE_URL is right; mxpert connects again by itself.';
}
