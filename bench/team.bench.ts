// A team's stores beside the local one: the answers, the time of a query, and a new replica's time to ready.
// `--quick` leaves out the run at ten times the passages.
import { cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LocalEmbedder } from '../src/embedding/local-embedder.ts';
import { KnowledgeBase } from '../src/knowledge/knowledge-base.ts';
import { openKnowledge } from '../src/knowledge/open.ts';
import { PgVectors } from '../src/knowledge/stores/team/pg-vectors.ts';
import { TeamStore } from '../src/knowledge/stores/team/team-store.ts';
import { usedHashes } from '../src/knowledge/vector-filler.ts';
import { PineconeVectors } from '../src/search/pinecone-vectors.ts';
import { serveHttp } from '../test/support/http.ts';
import { type Env, MODELS } from '../test/support/product.ts';
import { startPinecone } from '../test/team/services/pinecone.ts';
import { createDatabase, hasPostgres, runSql, startPostgres } from '../test/team/services/postgres.ts';
import { startSupabase } from '../test/team/services/supabase.ts';
import { harvestedEnv, openIndex, settingsOf } from './knowledge/home.ts';
import { isAnswerable, ownQuestions, rankOf, sharedQuestions } from './knowledge/questions.ts';
import { copyTenfold, storeOf } from './knowledge/tenfold.ts';
import { mean, median, printHeading, printTable, time, verdict } from './measure.ts';
import { blendVectors, bulkLoad, cachedVectors, LOCAL_MODEL, VECTOR_FILE } from './team/copies.ts';

if (!hasPostgres) process.exit(0);

interface Answers {
  hitAt5: number;
  mrr: number;
  p50: number;
  /** The share of the vectors that were in the cache by the last question. */
  copied: number;
  firstPages: (string | undefined)[];
}

interface Start {
  readyMs: number;
  vectorsMs?: number;
}

const HEADER = [
  '',
  'hit@5',
  'MRR@10',
  'within 0.02',
  'same first page',
  'vectors cached',
  'query p50, ms',
  'ready, s',
  'all vectors, s',
];
const questions = sharedQuestions().filter(isAnswerable);
const scratch = mkdtempSync(join(tmpdir(), 'mxpert-bench-'));
const newHome = (variables: Record<string, string> = {}): Env => ({
  MXPERT_HOME: mkdtempSync(join(scratch, 'home-')),
  MXPERT_MODELS: MODELS,
  MXPERT_OFFLINE: '1',
  ...variables,
});

async function answersOf(knowledge: KnowledgeBase): Promise<Answers> {
  const ask = async (text: string, mode: 'hybrid' | 'keyword'): Promise<string[]> =>
    (await knowledge.ask({ text, mode, origin: 'docs', limit: 10, detail: 'basic' })).results.map(({ url }) => url);
  for (const { question } of ownQuestions().slice(0, 30)) await ask(question, 'keyword');
  const [times, found] = [[] as number[], [] as string[][]];
  for (const { question } of questions) times.push(await time(async () => found.push(await ask(question, 'hybrid'))));
  const { embedded, total } = (await knowledge.status()).vectors;
  await knowledge.close();
  const ranks = questions.map((question, at) => rankOf(question, found[at]));
  return {
    hitAt5: mean(ranks.map((rank) => Number(rank > 0 && rank <= 5))),
    mrr: mean(ranks.map((rank) => (rank > 0 ? 1 / rank : 0))),
    p50: median(times),
    copied: embedded / total,
    firstPages: found.map(([url]) => url),
  };
}

const answersIn = async (env: Env): Promise<Answers> =>
  answersOf(await openKnowledge(settingsOf(env), { serving: false }));

/** A replica whose copy never gets going, so that every question goes through HNSW. */
async function answersWhileCopying(env: Env): Promise<Answers> {
  for (const file of vectorFilesOf(env)) rmSync(file);
  const settings = settingsOf(env);
  const store = await TeamStore.open(settings.services.store, settings);
  const stalled = Object.assign(new PgVectors(store.database, LOCAL_MODEL), { list: () => new Promise(() => {}) });
  const vectorService = { kind: 'pgvector', address: '', open: () => stalled };
  const embedder = new LocalEmbedder(settings, { inBackground: true });
  return answersOf(new KnowledgeBase({ settings, store, embedder, vectorService, serving: true }));
}

/** The file of a replica's vectors, and those that go with it. */
function vectorFilesOf({ MXPERT_HOME }: Env): string[] {
  const files = readdirSync(MXPERT_HOME, { recursive: true, encoding: 'utf8' });
  return files.filter((file) => basename(file).startsWith(VECTOR_FILE)).map((file) => join(MXPERT_HOME, file));
}

/** From the start of a server with an empty cache until `/health` says ready, and until it has every vector. */
async function startOf(env: Env): Promise<Start> {
  const began = performance.now();
  const server = await serveHttp(env);
  const until = async (path: string, holds: (body) => boolean, everyMs: number): Promise<number> => {
    while (!holds((await server.request(path)).body)) await sleep(everyMs);
    return performance.now() - began;
  };
  try {
    const readyMs = await until('/health', ({ ready }) => ready, 100);
    if (!env.MXPERT_STORE) return { readyMs };
    return { readyMs, vectorsMs: await until('/status', ({ vectors }) => vectors.embedded === vectors.total, 500) };
  } finally {
    await server.stop();
  }
}

function row(name: string, own: Answers, local: Answers, start?: Start): string[] {
  const seconds = (ms: number | undefined): string => (ms === undefined ? '' : (ms / 1000).toFixed(1));
  return [
    name,
    own.hitAt5.toFixed(3),
    own.mrr.toFixed(3),
    verdict(Math.abs(own.hitAt5 - local.hitAt5) <= 0.02 && Math.abs(own.mrr - local.mrr) <= 0.02),
    `${Math.round(100 * mean(own.firstPages.map((url, at) => Number(url === local.firstPages[at]))))}%`,
    `${Math.floor(100 * own.copied)}%`,
    own.p50.toFixed(1),
    seconds(start?.readyMs),
    seconds(start?.vectorsMs),
  ];
}

printHeading("A team's stores");
const docs = await harvestedEnv();
const postgres = await startPostgres();
const pinecone = await startPinecone();
const database = await createDatabase(postgres.url);
const supabase = await startSupabase(database.url);
const team = await TeamStore.open({ kind: 'postgres', url: database.url }, { offline: true });
try {
  const source = storeOf(docs);
  const pages = await source.pages((await source.pageHeads()).map(({ url }) => url));
  await team.savePages(pages);
  const vectors = cachedVectors(docs);
  const shared = new PgVectors(team.database, LOCAL_MODEL);
  await shared.put(new Map([...vectors].slice(0, 1)));
  await bulkLoad(database.url, 'm = 16, ef_construction = 64', () => shared.put(vectors));
  await new PineconeVectors(settingsOf(newHome(pinecone.env)).services.pinecone, LOCAL_MODEL, { offline: true }).put(
    vectors,
  );

  const uncached = newHome({ MXPERT_EMBEDDINGS: 'none' });
  await storeOf(uncached).savePages(pages);
  const local = await answersIn(docs);
  const rows = [row('SQLite', local, local, await startOf(uncached))];
  for (const [name, variables] of Object.entries({
    Postgres: database.env,
    'Supabase stand-in': supabase.env,
    'Postgres, Pinecone fake': { ...database.env, ...pinecone.env },
  })) {
    const env = newHome(variables);
    const start = await startOf(env);
    rows.push(row(name, await answersIn(env), local, start));
    if (name === 'Postgres') rows.push(row('Postgres, before its copy', await answersWhileCopying(env), local));
  }
  printTable(`The documentation: ${vectors.size} vectors, ${questions.length} questions`, HEADER, rows);

  if (!process.argv.includes('--quick')) {
    const [alone, replica] = [newHome(), newHome(database.env)];
    await copyTenfold(source, storeOf(alone));
    const localStart = await startOf({ ...alone, MXPERT_EMBEDDINGS: 'none' });
    await runSql(database.url, 'TRUNCATE mxpert_pages');
    await copyTenfold(source, team);
    const hashes = [...openIndex(alone).read(usedHashes)];
    await bulkLoad(database.url, 'm = 8, ef_construction = 16', (table) => blendVectors(database.url, table, hashes));
    const start = await startOf(replica);
    const answers = await answersIn(replica);
    for (const file of vectorFilesOf(replica)) cpSync(file, join(alone.MXPERT_HOME, 'cache', basename(file)));
    const localAnswers = await answersIn(alone);
    // The copies have addresses of their own and synthetic vectors, so only the agreement of the answers says anything.
    const withoutScores = ([name, ...cells]: string[]): string[] => [name, ...cells.slice(3)];
    printTable(`Ten times the passages: ${hashes.length} vectors`, withoutScores(HEADER), [
      withoutScores(row('SQLite', localAnswers, localAnswers, localStart)),
      withoutScores(row('Postgres', answers, localAnswers, start)),
    ]);
  }
} finally {
  await Promise.all([team.close(), supabase.close(), pinecone.close()]);
  await postgres.close();
  rmSync(scratch, { recursive: true, force: true });
}
