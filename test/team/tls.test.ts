import { execFileSync } from 'node:child_process';
import { appendFileSync, chmodSync, chownSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { fixFor } from '../../src/knowledge/store/team/postgres.ts';
import { readAddress } from '../../src/knowledge/store/team/postgres-address.ts';
import { cli } from '../support/product.ts';
import { hasPostgresServer, runSql, startPostgres } from './services/postgres.ts';
import { envWith, kept, newDatabase, teamStore } from './support.ts';

it.each([
  ['db.example/a', {}, 'db.example/a?sslmode=no-verify', true],
  ['db.example/a?application_name=b', {}, 'db.example/a?sslmode=no-verify&application_name=b', true],
  ['db.example/a?sslmode=disable', {}, 'db.example/a?sslmode=disable', false],
  ['db.example/a?sslmode=require', {}, 'db.example/a?sslmode=verify-full', false],
  ['db.example/a?sslrootcert=system', {}, 'db.example/a?sslmode=verify-full', false],
  ['db.example/a?ssl=true', {}, 'db.example/a?ssl=true', false],
  ['db.example/a', { PGSSLMODE: 'verify-full' }, 'db.example/a?sslmode=verify-full', false],
  ['127.0.0.1/a', {}, '127.0.0.1/a', false],
  ['127.0.0.1/a?sslmode=prefer', {}, '127.0.0.1/a?sslmode=no-verify', true],
  ['/a?host=/run/postgresql', {}, '/a?host=/run/postgresql', false],
])('the address %s with %o is used as %s', (given, env, used, mayBePlain) => {
  const { url, plainUrl } = readAddress(`postgres://${given}`, env);
  expect([url, plainUrl !== undefined]).toEqual([`postgres://${used}`, mayBePlain]);
});

it('goes without TLS where the server has none, unless it is required', async () => {
  const { env, url } = await newDatabase();
  expect(await (await teamStore({ ...env, DATABASE_URL: `${url}?sslmode=prefer` })).pageHeads()).toEqual([]);
  await expect(teamStore({ ...env, DATABASE_URL: `${url}?sslmode=require` })).rejects.toThrow(/Turn TLS on/);
});

it.skipIf(!hasPostgresServer)('uses TLS where it is offered, and checks a certificate by the system', async () => {
  const { url, folder, crash, start } = kept(await startPostgres());
  const [certificate, key] = ['server.crt', 'server.key'].map((name) => join(folder, name));
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test';
  const rest = ['-addext', 'subjectAltName=IP:127.0.0.1', '-out', certificate, '-keyout', key];
  execFileSync('openssl', [...request.split(' '), ...rest], { stdio: 'ignore' });
  chownSync(key, statSync(folder).uid, statSync(folder).gid);
  chmodSync(key, 0o600);
  appendFileSync(join(folder, 'postgresql.conf'), 'ssl = on\n');
  await crash();
  await start();

  const env = { MXPERT_STORE: 'postgres', MXPERT_EMBEDDINGS: 'none' };
  await (await teamStore({ ...env, DATABASE_URL: `${url}?sslmode=prefer` })).pageHeads();
  const sessions =
    "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = 'mxpert'";
  expect(await runSql(url, sessions)).toEqual([{ ssl: true }]);
  const bySystem = { ...env, DATABASE_URL: `${url}?sslrootcert=system` };
  await expect(teamStore(bySystem)).rejects.toThrow(/self-signed.*sslrootcert=FILE/);
  expect((await cli(['entries'], envWith({ ...bySystem, NODE_EXTRA_CA_CERTS: certificate }))).status).toBe(0);
});

it("names IPv6 when Supabase's direct host cannot be reached", () => {
  const error = Object.assign(new Error(), { code: 'ENETUNREACH' });
  expect(fixFor(error, 'db.abc.supabase.co')).toMatch(/only IPv6.*session pooler/);
});
