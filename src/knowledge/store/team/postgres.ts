import pg from 'pg';
import { trustSystemCertificates } from '../../../platform/certificates.ts';
import { codeOf, messageOf, UserError } from '../../../platform/errors.ts';
import { log } from '../../../platform/log.ts';
import { refuseWhenOffline } from '../../../platform/network.ts';
import type { Connection } from './database.ts';
import { FORMAT, migrationsFrom, TAKE_LOCK } from './migrations.ts';
import { type PostgresAddress, readAddress } from './postgres-address.ts';

/** A session keeps the settings that it began with, such as being read-only, so none lives long. */
const POOL = {
  max: 8,
  maxLifetimeSeconds: 300,
  connectionTimeoutMillis: 5000,
  keepAlive: true,
  fallback_application_name: 'mxpert',
};
const NO_TLS = 'The server does not support SSL connections';
/** No line of `pg_hba.conf` allows the connection, as when there are only `hostnossl` lines. */
const NOT_ALLOWED = '28000';

/** Calls the store's SQL functions over a pool of connections. */
export class PostgresConnection implements Connection {
  readonly kind = 'postgres';
  readonly address: string;
  readonly #target: PostgresAddress;
  #pool: pg.Pool;

  constructor(given: string, { offline }: { offline: boolean }) {
    this.#target = readAddress(given, process.env);
    const { host, name, url, plainUrl } = this.#target;
    if (!host.startsWith('/')) refuseWhenOffline(host, offline);
    if (!plainUrl && /[?&]ssl/.test(url)) trustSystemCertificates();
    this.address = name;
    this.#pool = poolFor(url);
  }

  async call(name: string, json: string, timeoutMs: number): Promise<unknown> {
    const query = { text: `SELECT ${name}($1::jsonb) AS reply`, values: [json], query_timeout: timeoutMs };
    return this.#guarded(async () => (await this.#pool.query<{ reply: unknown }>(query)).rows[0]?.reply);
  }

  migrate(): Promise<void> {
    return this.#guarded(async () => {
      const client = await this.#connectFirst();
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

  /** The first connection settles whether all use TLS, so that nobody can take it away from a running server. */
  async #connectFirst(): Promise<pg.PoolClient> {
    try {
      return await this.#pool.connect();
    } catch (error) {
      const { plainUrl } = this.#target;
      if (!plainUrl || (messageOf(error) !== NO_TLS && codeOf(error) !== NOT_ALLOWED)) throw error;
      await this.#pool.end();
      this.#pool = poolFor(plainUrl);
      return this.#pool.connect().catch((second) => Promise.reject(messageOf(error) === NO_TLS ? second : error));
    }
  }

  async #guarded<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      const cause = messageOf(error) || codeOf(error);
      throw new UserError(
        `The Postgres store ${this.address} cannot be used: ${cause}. ${fixFor(error, this.#target.host)}`,
        {
          cause: error,
          kind: 'unavailable',
        },
      );
    }
  }
}

function poolFor(connectionString: string): pg.Pool {
  const pool = new pg.Pool({ ...POOL, connectionString });
  // Unheard, a lost connection would end the process. The pool drops it, and a call that was using it fails.
  pool.on('error', (error) => log('debug', `A connection to Postgres was lost: ${error.message}`));
  pool.on('connect', (client) => client.on('error', () => {}));
  return pool;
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

export function fixFor(error: unknown, host: string): string {
  const code = codeOf(error) ?? '';
  if (messageOf(error) === NO_TLS) return 'Turn TLS on at the server, or take sslmode out of DATABASE_URL.';
  if (/^db\..+\.supabase\.co$/.test(host) && /^(ENETUNREACH|EHOSTUNREACH|ENOTFOUND)$/.test(code))
    return "That host of Supabase has only IPv6. Use the project's session pooler in DATABASE_URL, or turn on outbound IPv6.";
  if (code === 'ENETUNREACH') return 'If the host has only an IPv6 address, turn on outbound IPv6 here.';
  if (code === '25006') return 'It is read-only, so its schema cannot be updated: see docs/team-storage.md.';
  if (code === '53100') return 'Its disk is full.';
  if (code === '57014') return 'Raise statement_timeout for the user in DATABASE_URL.';
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code))
    return "Add sslrootcert=FILE to DATABASE_URL, naming the server's root certificate.";
  if (/^(ERR_SSL|EPROTO)/.test(code))
    return 'Its TLS cannot be used. Mend that, or add sslmode=disable to DATABASE_URL.';
  if (code.startsWith('28') || code === '3D000')
    return 'Check the user, the password and the database in DATABASE_URL.';
  if (code === '42501') return 'The user in DATABASE_URL must be able to create tables, and own knowledge_entries.';
  if (/^(22|23|42)/.test(code)) return 'Nothing was changed. Compare its tables with those in docs/team-storage.md.';
  return 'Check that it is running and that DATABASE_URL is right; mxpert connects again by itself.';
}
