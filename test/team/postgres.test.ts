import { setTimeout as sleep } from 'node:timers/promises';
import { PostgrestClient } from '@supabase/postgrest-js';
import { describe, expect, it } from 'vitest';
import { PgVectors } from '../../src/knowledge/store/replicas/pg-vectors.ts';
import { FORMAT, migrationsFrom } from '../../src/knowledge/store/team/migrations.ts';
import { INTERACTIVE } from '../../src/platform/json-service.ts';
import { tempFolder } from '../support/folders.ts';
import { cli, cliJson } from '../support/product.ts';
import { startProvider } from './services/openai.ts';
import { connectTo, hasPostgresServer } from './services/postgres.ts';
import { SUPABASE_KEYS } from './services/supabase.ts';
import {
  envWith,
  eventually,
  GATEWAY,
  kept,
  newDatabase,
  newSupabase,
  PRINTER,
  replica,
  teamStore,
  vectorsOf,
} from './support.ts';

const KEYWORDS = { MXPERT_EMBEDDINGS: 'none' };
const INSERT = 'INSERT INTO knowledge_entries (title, content) VALUES ($1, $2) RETURNING id';
const OLD_COLUMNS = `id uuid PRIMARY KEY, title text NOT NULL, content text NOT NULL, category text, source text,
  source_url text, mendix_version text, tags text[], created_at timestamptz, updated_at timestamptz`;
const idOf = (digit: number) => `00000000-0000-0000-0000-00000000000${digit}`;

describe('Postgres', () => {
  it('migrates once however many replicas start together, and refuses a newer format', async () => {
    const { env, sql } = await newDatabase();
    await Promise.all([1, 2, 3, 4].map(() => teamStore(env)));
    expect(await sql('SELECT FROM mxpert_migrations')).toHaveLength(FORMAT);
    await sql('INSERT INTO mxpert_migrations VALUES (99)');
    await expect(teamStore(env)).rejects.toThrow(/has format 99.*Upgrade mxpert/);
  });

  it("adopts and imports Mendix Expert's tables, with nothing lost", async () => {
    const { env, sql } = await newDatabase();
    await sql(`
      CREATE TABLE knowledge_entries (${OLD_COLUMNS}, quality_score float, reviewer text);
      CREATE FUNCTION touch() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.updated_at = now(); RETURN NEW; END';
      CREATE TRIGGER update_updated_at BEFORE UPDATE ON knowledge_entries FOR EACH ROW EXECUTE FUNCTION touch();
      INSERT INTO knowledge_entries (id, title, content, tags, reviewer, updated_at) VALUES
        ('${idOf(1)}', '${GATEWAY.title}', '${GATEWAY.content}', '{a,NULL}', 'Ann', '2024-01-01Z'),
        ('${idOf(2)}', '${GATEWAY.title}', '${GATEWAY.content}', NULL, NULL, NULL);
      CREATE TABLE knowledge (${OLD_COLUMNS}, quality_score decimal(3,2), usage_count int, learned_from text, content_hash text UNIQUE);
      INSERT INTO knowledge (id, title, content, category, quality_score, usage_count, learned_from) VALUES
        ('${idOf(3)}', '${PRINTER.title}', '${PRINTER.content}', 'devices', 0.75, 7, 'beast_mode'),
        ('${idOf(1)}', 'Same id', 'Other text under the same id.', 'general', 0.5, 0, NULL)`);
    const { base, find, learn } = await replica({ ...env, ...KEYWORDS });
    expect(await find('Quux ribbon')).toEqual([idOf(3)]);
    expect(await learn(PRINTER)).toMatchObject({ id: idOf(3), duplicate: true });
    expect(await find('ZorbTimeout')).toContain(idOf(1));
    expect((await base.entries()).total).toBe(4);
    expect(await sql('SELECT reviewer, updated_at FROM knowledge_entries WHERE id = $1', [idOf(1)])).toEqual([
      { reviewer: 'Ann', updated_at: new Date('2024-01-01') },
    ]);
    expect(
      await sql('SELECT quality_score, learned_from, category FROM knowledge_entries WHERE usage_count >= 7'),
    ).toEqual([{ quality_score: 0.75, learned_from: 'beast_mode', category: 'devices' }]);
    await base.forget(idOf(3));
    await sql(migrationsFrom(0));
    expect([(await base.entries()).total, (await sql('SELECT FROM knowledge')).length]).toEqual([3, 2]);
  });

  it.skipIf(!hasPostgresServer)('picks up what SQL adds, edits and deletes, whatever order it commits in', async () => {
    const { env, sql, url } = await newDatabase();
    const { base, find } = await replica({ ...env, ...KEYWORDS });
    const slow = await connectTo(url);
    await slow.query('BEGIN');
    const [early] = (await slow.query(INSERT, Object.values(GATEWAY))).rows;
    const [late] = await sql(INSERT, Object.values(PRINTER));
    expect([await find('Quux'), await find('ZorbTimeout')]).toEqual([[late.id], []]);
    await slow.query('COMMIT');
    await slow.end();
    expect(await find('ZorbTimeout')).toEqual([early.id]);

    await sql("UPDATE knowledge_entries SET content = 'Use the Blixfeed tray.' WHERE id = $1", [late.id]);
    expect(await find('Blixfeed')).toEqual([late.id]);
    expect((await base.entries({ containing: 'Blixfeed' })).entries[0].history).toMatchObject([PRINTER]);
    await sql('DELETE FROM knowledge_entries WHERE id = $1', [late.id]);
    expect(await find('Blixfeed')).toEqual([]);
    await sql('TRUNCATE knowledge_entries');
    expect(await find('ZorbTimeout')).toEqual([]);
  });

  it('lists and finds a row with odd values in any column', async () => {
    const { env, sql } = await newDatabase();
    const { base, find } = await replica({ ...env, ...KEYWORDS });
    await sql(`
      INSERT INTO knowledge_entries (title, content, created_at, updated_at, quality_score, history, tags, mendix_version)
      VALUES ('Blix', 'One', 'infinity', '20000-01-01', 'NaN', '{"a": 1}', '{{a,b},{c,d}}', 'any'),
        ('', 'Blix two', '0001-01-01 BC', '9999-01-01', 5, 'null', NULL, '')`);
    expect(await find('Blix')).toHaveLength(2);
    for (const { quality_score, created_at, updated_at } of (await base.entries()).entries) {
      expect(quality_score).toSatisfy((score) => score >= 0 && score <= 1);
      expect(Date.parse(created_at) + Date.parse(updated_at)).not.toBeNaN();
    }
  });

  it('serves without pgvector, from vectors of its own', async () => {
    const { env, sql } = await newDatabase();
    await teamStore(env);
    await sql('DROP EXTENSION IF EXISTS vector');
    const { base, learn, find } = await replica({ ...env, ...kept(await startProvider('openai')).env });
    const { id } = await learn(GATEWAY);
    expect([await find('gateway uploads', 'vector'), (await base.status()).vectors.keptIn]).toEqual([[id], 'cache']);
  });

  it('finds pgvector off the search path, and says what to do when it is not enabled', async () => {
    const { env, sql } = await newDatabase();
    await sql('CREATE SCHEMA "Add Ons"; CREATE EXTENSION vector SCHEMA "Add Ons"');
    const vectors = new PgVectors((await teamStore(env)).database, { model: 'm', dimensions: 4 });
    const stored = vectorsOf(3, 4);
    await vectors.put(stored);
    expect((await vectors.get([...stored.keys()])).size).toBe(3);
    expect((await vectors.nearest([...stored.values()][0], 2)).size).toBe(2);
    await sql('DROP EXTENSION vector CASCADE');
    expect(await (await teamStore(env)).database.pgvectorFault()).toMatch(/not enabled.*CREATE EXTENSION vector/);
  });

  it('keeps the vectors of format 6, at half precision and without their index', async () => {
    const { env, sql } = await newDatabase();
    const [model, stored] = [{ model: 'm', dimensions: 1536 }, vectorsOf(20, 1536)];
    await sql(migrationsFrom(0).split('-- Corrections that retire')[0]);
    const vectors = Object.fromEntries([...stored].map(([hash, vector]) => [hash, JSON.stringify([...vector])]));
    await sql('SELECT mxpert_put_vectors($1)', [{ ...model, vectors }]);
    const indexes = () => sql("SELECT FROM pg_indexes WHERE indexdef LIKE '%USING hnsw%'");
    expect(await indexes()).toHaveLength(1);
    const found = await new PgVectors((await teamStore(env)).database, model).get([...stored.keys()]);
    for (const [hash, vector] of stored)
      expect(Math.max(...vector.map((value, at) => Math.abs(value - found.get(hash)[at])))).toBeLessThan(2e-5);
    expect([await indexes(), await sql('SELECT mxpert_vector_type($1) AS type', [model])]).toEqual([
      [],
      [{ type: 'halfvec' }],
    ]);
  });

  it('fails in one line of JSON where the log is JSON, with sslmode=require too', async () => {
    const DATABASE_URL = 'postgres://u:hunter2@127.0.0.1:1/a?sslmode=require';
    const { stderr } = await cli(
      ['status'],
      envWith({ MXPERT_STORE: 'auto', DATABASE_URL, MXPERT_LOG_FORMAT: 'json' }),
    );
    expect(JSON.parse(stderr)).toMatchObject({ level: 'error', message: expect.stringContaining('cannot be used') });
  });

  it('takes over a local store by export and learn', async () => {
    const local = await replica(KEYWORDS);
    const { id } = await local.learn(GATEWAY);
    await local.learn({ ...PRINTER, replaces: id, tags: ['print'] });
    const exported = await cliJson(['export'], local.env);
    const team = { ...local.env, ...(await newDatabase()).env };
    await cliJson(['learn', tempFolder({ 'all.json': JSON.stringify(exported) })], team);
    expect(exported).toMatchObject([{ id, history: [GATEWAY] }]);
    expect(await cliJson(['export'], team)).toEqual(exported);
  });
});

describe('Supabase', () => {
  it('prints set-up SQL that works when the schema is missing', async () => {
    const project = await newSupabase({ withSchema: false });
    const env = envWith({ ...project.env, ...KEYWORDS });
    const { status, stderr } = await cli(['status'], env);
    expect([status, stderr]).toEqual([2, expect.stringContaining("lacks mxpert's schema")]);
    await project.sql(stderr.match(/^BEGIN;.*^COMMIT;/ms)[0]);
    expect(await cliJson(['status'], env)).toMatchObject({ store: 'supabase', learned: 0 });
  });

  it('lets the anonymous role read entries and pages and nothing else, by the official client', async () => {
    const { url, sql, env } = await newSupabase();
    await (await replica(env)).learn(GATEWAY);
    const client = new PostgrestClient(`${url}/rest/v1`, { headers: { apikey: SUPABASE_KEYS.anon } });
    const tables = await sql("SELECT tablename AS name, rowsecurity FROM pg_tables WHERE schemaname = 'public'");
    expect(tables.filter(({ rowsecurity }) => !rowsecurity)).toEqual([]);
    const readable = [];
    for (const { name } of tables) if (!(await client.from(name).select()).error) readable.push(name);
    expect(readable.sort()).toEqual(['knowledge_entries', 'mxpert_pages']);
    expect((await client.from('knowledge_entries').select()).data).toMatchObject([GATEWAY]);
    expect(await client.from('knowledge_entries').insert(PRINTER)).toMatchObject({
      status: 401,
      error: { code: '42501' },
    });
    expect((await client.rpc('mxpert_put_vectors', { args: {} })).error.code).toBe('42501');
    const writers = `SELECT proname FROM pg_proc WHERE proname LIKE 'mxpert%' AND provolatile = 'v'
      AND (has_function_privilege('anon', oid, 'EXECUTE') OR has_function_privilege('authenticated', oid, 'EXECUTE'))`;
    expect(await sql(writers)).toEqual([]);
  });

  it('makes only the first question wait when it goes silent', async () => {
    const { env, server } = await newSupabase();
    const { ask, learn } = await replica({ ...env, ...KEYWORDS });
    const { id } = await learn(GATEWAY);
    await ask('ZorbTimeout');
    server.outage = () => 'hang';
    const stale = {
      results: [{ id }],
      notices: expect.arrayContaining([expect.stringMatching(/may lack the latest/)]),
    };
    expect(await ask('ZorbTimeout', { limit: 1 })).toMatchObject(stale);
    const timeout = sleep(INTERACTIVE.timeoutMs - 500, 'as slow as a timeout');
    expect(await Promise.race([ask('ZorbTimeout', { limit: 1 }), timeout])).toMatchObject(stale);
    server.outage = undefined;
    await eventually(async () => expect((await ask('ZorbTimeout')).notices.join()).not.toContain('may lack'));
  });

  it('is read-only with the anonymous key, says why, and reads past the cap on rows', async () => {
    const { anonymousEnv, sql } = await newSupabase();
    await sql(
      "INSERT INTO knowledge_entries (title, content) SELECT 'Note ' || n, 'Code ZQ' || n FROM generate_series(1, 1200) n",
    );
    const { base, ask, learn, env } = await replica({ ...anonymousEnv, ...KEYWORDS, HARVEST_AUTO_RUN: 'true' });
    expect((await ask('ZQ1200')).results[0].title).toBe('Note 1200');
    expect((await base.entries()).entries).toHaveLength(1200);
    await expect(learn(GATEWAY)).rejects.toMatchObject({
      kind: 'forbidden',
      message: expect.stringMatching(/read-only/),
    });
    expect([await base.nextHarvestAt(), (await base.analytics(7)).gaps]).toEqual([undefined, []]);
    expect((await cli(['status'], env)).stdout).toMatch(/read-only.*anonymous role.*SUPABASE_SERVICE_KEY/);
  });
});
