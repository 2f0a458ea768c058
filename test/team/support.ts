import { randomUUID } from 'node:crypto';
import { afterAll, afterEach, vi } from 'vitest';
import { openKnowledge } from '../../src/knowledge/open.ts';
import { toSubmission } from '../../src/knowledge/sources/entries/submission.ts';
import { migrationsFrom } from '../../src/knowledge/store/team/migrations.ts';
import { TeamStore } from '../../src/knowledge/store/team/team-store.ts';
import { lazy } from '../../src/platform/lazy.ts';
import { readSettings } from '../../src/platform/settings.ts';
import { tempFolder } from '../support/folders.ts';
import { MODELS } from '../support/product.ts';
import { startEmbeddedPostgres } from './services/embedded-postgres.ts';
import { createDatabase, databaseAt, hasPostgresServer, startPostgres } from './services/postgres.ts';
import { startSupabase } from './services/supabase.ts';

const cleanUps: (() => unknown)[] = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

/** Closed when the test is done. */
export function kept<Part extends { close(): unknown }>(part: Part) {
  cleanUps.push(() => part.close());
  return part;
}

let ownServer: Awaited<ReturnType<typeof startPostgres>> | undefined;
afterAll(() => ownServer?.close());

/** The server that TEST_POSTGRES_URL names, or else one for this file. */
const serverUrl = lazy(async () => {
  if (process.env.TEST_POSTGRES_URL) return process.env.TEST_POSTGRES_URL;
  ownServer = await startPostgres();
  return ownServer.url;
});

/** An empty database with pgvector at hand, for one test: on a real server if one is named, and else embedded. */
export async function newDatabase() {
  if (!hasPostgresServer) return databaseAt(kept(await startEmbeddedPostgres()).url);
  const database = await createDatabase(await serverUrl());
  cleanUps.push(database.drop);
  return database;
}

export async function newSupabase({ withSchema = true } = {}) {
  const { url, sql } = await newDatabase();
  const project = kept(await startSupabase(url));
  if (withSchema) await sql(migrationsFrom(0));
  return { ...project, sql };
}

/** A new home folder, offline, with the real model at hand. */
export const envWith = (variables = {}) => ({
  MXPERT_HOME: tempFolder(),
  MXPERT_OFFLINE: '1',
  MXPERT_MODELS: MODELS,
  ...variables,
});

export async function teamStore(variables: Record<string, string>) {
  const settings = readSettings(envWith(variables));
  return kept(await TeamStore.open(settings.services.store, settings));
}

/** A knowledge base in this process. */
export async function replica(variables = {}, { serving = false } = {}) {
  const env = envWith(variables);
  const base = kept(await openKnowledge(readSettings(env), { serving }));
  const ask = (text: string, options = {}) => base.ask({ text, limit: 5, detail: 'basic', mode: 'hybrid', ...options });
  return {
    env,
    base,
    ask,
    learn: async (fields) => (await base.learn([toSubmission(fields)]))[0],
    find: async (text: string, mode = 'keyword') =>
      (await ask(text, { mode, origin: 'learned' })).results.map(({ id }) => id),
    reindex: async () => {
      await base.reindex().done;
      return base.fillVectors().done;
    },
  };
}

export const GATEWAY = {
  title: 'Zorb gateway timeouts',
  content: 'Raise ZorbTimeout to 90 seconds when the gateway drops long uploads.',
};
export const GATEWAY_IN_OTHER_WORDS = 'big file transfers get cut off by the proxy';
export const PRINTER = { title: 'Quux label printer', content: 'The Quux printer needs its ribbon reset every month.' };

export function entryOf(fields = {}) {
  const { replaces: _, ...text } = toSubmission({ ...GATEWAY, ...fields });
  const at = '2026-01-02T03:04:05.678Z';
  return { id: randomUUID(), created_at: at, updated_at: at, usage_count: 0, history: [], quality_score: 0.5, ...text };
}

export const eventually = <Result>(check: () => Result | Promise<Result>) =>
  vi.waitFor(check, { timeout: 60_000, interval: 100 });

export const manual = (pages: number) =>
  tempFolder(
    Object.fromEntries(
      Array.from({ length: pages }, (_, at) => [`${at}.md`, `# Valve ${at}\n\nTurn valve v${at} twice.`]),
    ),
  );

export function vectorsOf(count: number, dimensions: number) {
  const vectorAt = (at: number) => {
    const vector = Float32Array.from({ length: dimensions }, (_, place) => Math.sin((at + 1) * (place + 1) * 12.9898));
    const length = Math.hypot(...vector);
    return vector.map((value) => value / length);
  };
  return new Map(Array.from({ length: count }, (_, at) => [2 ** 52 - at, vectorAt(at)]));
}
