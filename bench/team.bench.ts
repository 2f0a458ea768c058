// A team's stores beside the local one: the answers, the time of a query, and a new replica's time to ready.
// `--quick` leaves out the run at ten times the passages.

import { cpSync, readdirSync } from 'node:fs';
import { loadavg } from 'node:os';
import { basename, join } from 'node:path';
import { PgVectors } from '../src/knowledge/store/replicas/pg-vectors.ts';
import { PineconeVectors } from '../src/knowledge/store/replicas/pinecone-vectors.ts';
import { TeamStore } from '../src/knowledge/store/team/team-store.ts';
import { type Env, MODELS } from '../test/support/product.ts';
import { startPinecone } from '../test/team/services/pinecone.ts';
import { createDatabase, hasPostgresServer, runSql, startPostgres } from '../test/team/services/postgres.ts';
import { startSupabase } from '../test/team/services/supabase.ts';
import { harvestedEnv, openIndex, settingsOf } from './knowledge/home.ts';
import { isAnswerable, sharedQuestions } from './knowledge/questions.ts';
import { copyTenfold, storeOf } from './knowledge/tenfold.ts';
import { mean, printHeading, printTable, verdict } from './measure.ts';
import { flags, scratchFolder } from './run.ts';
import { blendVectors, cachedVectors, LOCAL_MODEL, settle, VECTOR_FILE } from './team/copies.ts';
import { answersOf, open, openBeforeCopy, type Start, startOf } from './team/replica.ts';

if (!hasPostgresServer) process.exit(0);

interface Replica {
  name: string;
  env: Env;
  start?: Start;
}

const questions = sharedQuestions().filter(isAnswerable);
const newHome = (variables: Record<string, string> = {}): Env => ({
  MXPERT_MODELS: MODELS,
  MXPERT_OFFLINE: '1',
  ...variables,
  MXPERT_HOME: scratchFolder(),
});
const isOfVectors = (file: string): boolean => basename(file).startsWith(VECTOR_FILE);

/** The run takes minutes, so it says where it is. */
const begin = (step: string): void =>
  console.error(`${Math.round(performance.now() / 1000)} s, load ${loadavg()[0].toFixed(1)}: ${step}`);

async function newReplica(name: string, variables: Record<string, string>): Promise<Replica> {
  begin(`Starting a replica: ${name}`);
  const env = newHome(variables);
  return { name, env, start: await startOf(env) };
}

/** The first is the baseline and the second is on Postgres, whose keyword index also serves the row without a copy. */
async function compare(title: string, replicas: Replica[], { withScores }: { withScores: boolean }): Promise<void> {
  begin('Asking the questions');
  const uncopied = newHome(replicas[1].env);
  cpSync(replicas[1].env.MXPERT_HOME, uncopied.MXPERT_HOME, { recursive: true, filter: (file) => !isOfVectors(file) });
  const bases = await Promise.all([...replicas.map(({ env }) => open(env)), openBeforeCopy(uncopied)]);
  const answers = await answersOf(bases, questions);
  const [local] = answers;
  const seconds = (ms: number | undefined): string => (ms === undefined ? '' : (ms / 1000).toFixed(1));
  const rows = answers.map(({ hitAt5, mrr, p50, copied, firstPages }, at) => {
    const { name = 'Postgres, before its copy', start } = replicas[at] ?? {};
    const isClose = Math.abs(hitAt5 - local.hitAt5) <= 0.02 && Math.abs(mrr - local.mrr) <= 0.02;
    return {
      '': name,
      ...(withScores && { 'hit@5': hitAt5.toFixed(3), 'MRR@10': mrr.toFixed(3), 'within 0.02': verdict(isClose) }),
      'same first page': `${Math.round(100 * mean(firstPages.map((url, at) => Number(url === local.firstPages[at]))))}%`,
      'vectors cached': `${Math.floor(100 * copied)}%`,
      'query p50, ms': p50.toFixed(1),
      'ready, s': seconds(start?.readyMs),
      'all vectors, s': seconds(start?.vectorsMs),
    };
  });
  printTable(title, Object.keys(rows[0]), rows.map(Object.values));
}

printHeading("A team's stores");
begin('Checking the embedded documentation');
const docs = await harvestedEnv();
const postgres = await startPostgres();
const pinecone = await startPinecone();
const database = await createDatabase(postgres.url);
const supabase = await startSupabase(database.url);
const team = await TeamStore.open({ kind: 'postgres', url: database.url }, { offline: true });
const source = storeOf(docs);

async function measureDocumentation(): Promise<void> {
  begin('Filling the stores');
  const pages = await source.pages((await source.pageHeads()).map(({ url }) => url));
  await team.savePages(pages);
  const vectors = cachedVectors(docs);
  await new PgVectors(team.database, LOCAL_MODEL).put(vectors);
  await settle(database.url);
  const settings = settingsOf(newHome(pinecone.env));
  await new PineconeVectors(settings.services.pinecone, LOCAL_MODEL, settings).put(vectors);

  begin('Starting a server: SQLite');
  const uncached = newHome({ MXPERT_EMBEDDINGS: 'none' });
  await storeOf(uncached).savePages(pages);
  const replicas = [
    { name: 'SQLite', env: docs, start: await startOf(uncached) },
    await newReplica('Postgres', database.env),
    await newReplica('Supabase stand-in', supabase.env),
    await newReplica('Postgres, Pinecone fake', { ...database.env, ...pinecone.env }),
  ];
  const atStart = pinecone.egress;
  await compare(`The documentation: ${vectors.size} vectors, ${questions.length} questions`, replicas, {
    withScores: true,
  });
  const perQuestion = (pinecone.egress - atStart) / questions.length;
  console.log(
    `Pinecone sent ${(atStart / 1e6).toFixed(1)} MB at the start, and ${(perQuestion / 1e3).toFixed(0)} KB a question.`,
  );
}

/** The copies have addresses of their own and synthetic vectors, so there is no score to give. */
async function measureTenfold(): Promise<void> {
  begin('Starting a server at ten times: SQLite');
  const alone = newHome();
  await copyTenfold(source, storeOf(alone));
  const start = await startOf({ ...alone, MXPERT_EMBEDDINGS: 'none' });

  begin('Filling Postgres ten times over');
  await runSql(database.url, 'TRUNCATE mxpert_pages');
  await copyTenfold(source, team);
  const hashes = [...openIndex(alone).read((corpus) => corpus.liveTextHashes())];
  await blendVectors(database.url, hashes);
  const replica = await newReplica('Postgres', database.env);
  const home = replica.env.MXPERT_HOME;
  for (const file of readdirSync(home, { recursive: true, encoding: 'utf8' }).filter(isOfVectors))
    cpSync(join(home, file), join(alone.MXPERT_HOME, 'cache', basename(file)));
  const replicas = [{ name: 'SQLite', env: alone, start }, replica];
  await compare(`Ten times the passages: ${hashes.length} vectors`, replicas, { withScores: false });
}

try {
  await measureDocumentation();
  if (!flags.quick) await measureTenfold();
} finally {
  await Promise.all([team.close(), supabase.close(), pinecone.close()]);
  await postgres.close();
}
