import { setTimeout as sleep } from 'node:timers/promises';
import { LocalEmbedder } from '../../src/embedding/local-embedder.ts';
import { KnowledgeBase } from '../../src/knowledge/knowledge-base.ts';
import { openKnowledge } from '../../src/knowledge/open.ts';
import { PgVectors } from '../../src/knowledge/store/replicas/pg-vectors.ts';
import { TeamStore } from '../../src/knowledge/store/team/team-store.ts';
import { serveHttp } from '../../test/support/http.ts';
import type { Env } from '../../test/support/product.ts';
import { settingsOf } from '../knowledge/home.ts';
import { ownQuestions, type Question, rankOf } from '../knowledge/questions.ts';
import { mean, median, time } from '../measure.ts';
import { LOCAL_MODEL } from './copies.ts';

export interface Answers {
  hitAt5: number;
  mrr: number;
  p50: number;
  /** The share of the vectors that were in the cache by the last question. */
  copied: number;
  firstPages: (string | undefined)[];
}

export interface Start {
  readyMs: number;
  vectorsMs?: number;
}

export const open = (env: Env): Promise<KnowledgeBase> => openKnowledge(settingsOf(env), { serving: false });

/** A replica whose copy never gets going, so that every question goes to pgvector. */
export async function openBeforeCopy(env: Env): Promise<KnowledgeBase> {
  const settings = settingsOf(env);
  const store = await TeamStore.open(settings.services.store, settings);
  const stalled = Object.assign(new PgVectors(store.database, LOCAL_MODEL), { list: () => new Promise(() => {}) });
  const replicaService = { kind: 'pgvector', address: '', open: () => stalled };
  // As a command's, so that its questions are embedded at the same priority as the others'.
  const embedder = new LocalEmbedder(settings, { inBackground: false });
  return new KnowledgeBase({ settings, store, embedder, replicaService, serving: true });
}

/** Each question goes to all in turn, so that other work on the machine slows them alike. Closes them. */
export async function answersOf(bases: KnowledgeBase[], questions: Question[]): Promise<Answers[]> {
  const ask = async (base: KnowledgeBase, text: string, mode: 'hybrid' | 'keyword'): Promise<string[]> =>
    (await base.ask({ text, mode, origin: 'docs', limit: 10, detail: 'basic' })).results.map(({ url }) => url);
  const runs = bases.map((base) => ({ base, times: [] as number[], found: [] as string[][] }));
  for (const { question } of ownQuestions().slice(0, 30))
    for (const base of bases) await ask(base, question, 'keyword');
  for (const [at, { question }] of questions.entries()) {
    const first = at % runs.length;
    for (const { base, times, found } of [...runs.slice(first), ...runs.slice(0, first)])
      times.push(await time(async () => found.push(await ask(base, question, 'hybrid'))));
  }
  return Promise.all(
    runs.map(async ({ base, times, found }) => {
      const { embedded, remoteOnly = 0, total } = (await base.status()).vectors;
      await base.close();
      const ranks = questions.map((question, at) => rankOf(question, found[at]));
      return {
        hitAt5: mean(ranks.map((rank) => Number(rank > 0 && rank <= 5))),
        mrr: mean(ranks.map((rank) => (rank > 0 ? 1 / rank : 0))),
        p50: median(times),
        copied: (embedded - remoteOnly) / total,
        firstPages: found.map(([url]) => url),
      };
    }),
  );
}

/** From the start of a server with an empty cache until `/health` says ready, and until it has every vector. */
export async function startOf(env: Env): Promise<Start> {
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
