// PostgREST's documented calls and errors, run in the real Postgres under Supabase's roles and default grants.
import pg from 'pg';
import { type Received, serveJson } from './json-server.ts';
import { runSql } from './postgres.ts';

export const SUPABASE_KEYS = { service_role: 'sb_secret_4f9c2e71d0', anon: 'eyJhbGciOiJIUzI1NiJ9.anon.77b1' };
const MOST_ROWS = 1000;
const STATEMENT_TIMEOUTS = { service_role: '8s', anon: '3s' };

const PROJECT = `
  DO $$ BEGIN
    CREATE ROLE anon; CREATE ROLE authenticated; CREATE ROLE service_role BYPASSRLS;
  EXCEPTION WHEN duplicate_object OR unique_violation THEN END $$;
  CREATE SCHEMA extensions;
  CREATE EXTENSION vector SCHEMA extensions;
  DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET search_path = public, extensions', current_database()); END $$;
  SET search_path = public, extensions;
  GRANT USAGE ON SCHEMA public, extensions TO anon, authenticated, service_role;
  ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON TABLES TO anon, authenticated, service_role;
  ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON FUNCTIONS TO anon, authenticated, service_role;`;

const failure = (status: number, code: string, message: string) => ({
  status,
  body: { code, message, details: null, hint: null },
});

export async function startSupabase(databaseUrl: string) {
  await runSql(databaseUrl, PROJECT);
  const pool = new pg.Pool({ connectionString: databaseUrl });
  pool.on('error', () => {});

  /** Past this size a free project is read-only. */
  const limits = { bytes: 500e6 };

  async function run(client: pg.PoolClient, { method, path, body }: Received) {
    const [, isCall, name] = path.match(/^\/rest\/v1\/(rpc\/)?(\w+)$/) ?? [];
    if (!isCall && method === 'GET')
      return { body: (await client.query(`SELECT * FROM ${name} LIMIT ${MOST_ROWS}`)).rows };
    if (!isCall) {
      const columns = Object.keys(body).map(pg.escapeIdentifier).join();
      const insert = `INSERT INTO ${name} (${columns}) SELECT ${columns} FROM json_populate_record(NULL::${name}, $1)`;
      await client.query(insert, [body]);
      return { status: 201 };
    }
    const lookUp = 'SELECT provolatile FROM pg_proc WHERE proname = $1 AND proargnames = $2';
    const [known] = (await client.query(lookUp, [name, Object.keys(body)])).rows;
    if (!known) return failure(404, 'PGRST202', `Could not find the function public.${name} in the schema cache`);
    if (known.provolatile !== 'v') await client.query('SET TRANSACTION READ ONLY');
    const { rows } = await client.query(`SELECT ${name}(args := $1) AS reply`, [JSON.stringify(body.args)]);
    return { body: rows[0].reply };
  }

  const server = await serveJson(async (request) => {
    const role = Object.keys(SUPABASE_KEYS).find((name) => SUPABASE_KEYS[name] === request.headers.apikey);
    if (!role) return { status: 401, body: { message: 'Invalid API key' } };
    const client = await pool.connect();
    try {
      const [{ size }] = (await client.query('SELECT pg_database_size(current_database()) AS size')).rows;
      await client.query(`BEGIN ${Number(size) > limits.bytes ? 'READ ONLY' : ''}; SET LOCAL ROLE ${role};
        SET LOCAL statement_timeout = '${STATEMENT_TIMEOUTS[role]}'`);
      const reply = await run(client, request);
      await client.query('COMMIT');
      return reply;
    } catch ({ code, message }) {
      await client.query('ROLLBACK');
      const statuses = { 42501: role === 'anon' ? 401 : 403, 42883: 404, '42P01': 404, 23505: 409, 25006: 405 };
      return failure(statuses[code] ?? (code === '57014' ? 500 : 400), code, message);
    } finally {
      client.release();
    }
  });
  const project = { MXPERT_STORE: 'supabase', SUPABASE_URL: server.url };
  return {
    url: server.url,
    server,
    limits,
    env: { ...project, SUPABASE_KEY: SUPABASE_KEYS.service_role },
    anonymousEnv: { ...project, SUPABASE_ANON_KEY: SUPABASE_KEYS.anon },
    close: () => server.close().then(() => pool.end()),
  };
}
