import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { isAvailable } from '../../support/needs.ts';
import { serveJson } from './json-server.ts';

const run = promisify(execFile);
// Never the PATH: a Postgres that a machine happens to have may lack pgvector.
const bin = process.env.TEST_POSTGRES_BIN ?? '';

/** A real server is needed only for a crash, or for two transactions at once. The rest runs on the embedded one. */
export const hasPostgresServer = isAvailable(bin !== '', 'TEST_POSTGRES_BIN names no Postgres server with pgvector');

/** A Postgres server of the caller's own, on loopback. Close it when done. */
export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), 'mxpert-postgres-'));
  // Postgres refuses to run as root.
  const isRoot = process.getuid?.() === 0;
  if (isRoot) await run('chown', ['nobody', folder]);
  const tool = (name: string, ...args: string[]) => {
    const [command, ...rest] = [...(isRoot ? ['runuser', '-u', 'nobody', '--'] : []), join(bin, name), '-D', folder];
    return run(command, [...rest, ...args], { cwd: folder });
  };
  const spare = await serveJson(() => ({}));
  await spare.close();
  const { port } = new URL(spare.url);
  const options = `-p ${port} -c listen_addresses=127.0.0.1 -k ${folder}`;
  const start = () => tool('pg_ctl', '-l', join(folder, 'log'), '-w', '-o', options, 'start');
  const crash = () => tool('pg_ctl', '-m', 'immediate', '-w', 'stop');
  await tool('initdb', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-sync');
  await start();
  const close = async () => {
    await crash().catch(() => {});
    rmSync(folder, { recursive: true, force: true });
  };
  return { url: `postgres://postgres@127.0.0.1:${port}/postgres`, folder, start, crash, close };
}

export async function connectTo(url: string) {
  const client = new pg.Client(url);
  client.on('error', () => {});
  await client.connect();
  return client;
}

export async function runSql(url: string, text: string, values?: unknown[]) {
  const client = await connectTo(url);
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** What a test needs to use the database at a URL. */
export const databaseAt = (url: string) => ({
  url,
  env: { MXPERT_STORE: 'postgres', DATABASE_URL: url },
  sql: (text: string, values?: unknown[]) => runSql(url, text, values),
});

/** An empty database on a server. */
export async function createDatabase(serverUrl: string) {
  const name = `mxpert_${randomUUID().replaceAll('-', '')}`;
  await runSql(serverUrl, `CREATE DATABASE ${name}`);
  return {
    ...databaseAt(new URL(name, serverUrl).href),
    drop: () => runSql(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`),
  };
}
