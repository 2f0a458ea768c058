// The HTTP server under load, and the cost of learning.

import { setTimeout as sleep } from 'node:timers/promises';
import { openKnowledge } from '../src/knowledge/open.ts';
import { toSubmission } from '../src/knowledge/sources/entries/submission.ts';
import { serveHttp } from '../test/support/http.ts';
import type { Env } from '../test/support/product.ts';
import { allPassages, docsFolder, emptied, harvestedEnv, settingsOf } from './knowledge/home.ts';
import { ownQuestions, sharedQuestions } from './knowledge/questions.ts';
import { median, percentile, printHeading, printTable, time, verdict } from './measure.ts';

const CLIENTS = 50;
const LOAD_MS = 30_000;
const questions = await searchedQuestions();
let asked = 0;
/** Each differs from the last 500, so that no query's vector is cached. */
const nextQuestion = (): string =>
  `${questions[asked % questions.length]}${'?'.repeat(Math.floor(asked++ / questions.length) % 3)}`;

/** Those that are searched for. A lookup in the release notes uses no vectors, which would count as an error. */
async function searchedQuestions(): Promise<string[]> {
  const knowledge = await openKnowledge(settingsOf(await harvestedEnv()), { serving: false });
  const searched: string[] = [];
  for (const { question: text } of [...sharedQuestions(), ...ownQuestions()])
    if ((await knowledge.ask({ text, mode: 'hybrid', limit: 1, detail: 'basic' })).vectorSearchUsed)
      searched.push(text);
  await knowledge.close();
  return searched;
}

async function underLoad(clients: number, ms: number, ask: () => Promise<boolean>): Promise<(string | number)[]> {
  const times: number[] = [];
  let errors = 0;
  const end = Date.now() + ms;
  const client = async (): Promise<void> => {
    while (Date.now() < end) times.push(await time(async () => (await ask().catch(() => false)) || errors++));
  };
  await Promise.all(Array.from({ length: clients }, client));
  return [
    clients,
    Math.round(times.length / (ms / 1000)),
    median(times).toFixed(1),
    percentile(times, 0.95).toFixed(1),
    errors,
  ];
}

async function measureLoad(env: Env): Promise<void> {
  const knowledge = await openKnowledge(settingsOf(env), { serving: false });
  const inProcess = async (): Promise<boolean> =>
    (await knowledge.ask({ text: nextQuestion(), mode: 'hybrid', limit: 5, detail: 'basic' })).vectorSearchUsed;
  await inProcess();
  const rows = [
    ['in process', ...(await underLoad(1, LOAD_MS / 6, inProcess))],
    ['in process', ...(await underLoad(CLIENTS, LOAD_MS / 6, inProcess))],
  ];
  await knowledge.close();
  const server = await serveHttp(env);
  const overHttp = async (): Promise<boolean> =>
    (await server.request('/search', { topic: nextQuestion() })).body.vectorSearchUsed === true;
  await overHttp();
  rows.push(['POST /search', ...(await underLoad(CLIENTS, LOAD_MS, overHttp))]);
  await server.stop();
  printTable('Hybrid search under load', ['', 'clients', 'answers a second', 'p50 ms', 'p95 ms', 'errors'], rows);
}

async function measureHealth(): Promise<void> {
  const server = await serveHttp({ ...emptied('scratch'), MXPERT_DOCS: docsFolder() });
  const poll = async (goesOn: (count: number) => boolean): Promise<string[]> => {
    const times: number[] = [];
    while (goesOn(times.length)) times.push(await time(() => server.request('/health')).finally(() => sleep(20)));
    return [median(times), percentile(times, 0.95), Math.max(...times)].map((ms) => ms.toFixed(1));
  };
  await server.request('/health');
  const idle = await poll((count) => count < 30);
  let harvesting = true;
  server.request('/harvest', {}).finally(() => {
    harvesting = false;
  });
  printTable(
    'GET /health',
    ['', 'p50 ms', 'p95 ms', 'most ms'],
    [
      ['idle', ...idle],
      ['during a harvest', ...(await poll(() => harvesting))],
    ],
  );
  await server.stop();
}

/** Passages of the documentation stand in for entries. The bulk gets no vectors, which would take minutes. */
async function measureLearning(docs: Env): Promise<void> {
  const entries = allPassages(docs)
    .filter(({ text }) => text.length > 200)
    .map(({ article, text }, at) => toSubmission({ title: `${article.title} ${at}`, content: text }));
  const timed = entries.splice(0, 100);
  const costs: number[][] = [];
  for (const size of [100, 10_000]) {
    const row = [size];
    for (const embeddings of ['none', 'local']) {
      const env = emptied('scratch');
      const bulk = await openKnowledge(settingsOf({ ...env, MXPERT_EMBEDDINGS: 'none' }), { serving: false });
      await bulk.learn(entries.slice(0, size));
      await bulk.close();
      const knowledge = await openKnowledge(settingsOf({ ...env, MXPERT_EMBEDDINGS: embeddings }), { serving: false });
      const times: number[] = [];
      for (const entry of timed) times.push(await time(() => knowledge.learn([entry])));
      await knowledge.close();
      row.push(median(times));
    }
    costs.push(row);
  }
  const ratios = [1, 2].map((column) => costs[1][column] / costs[0][column]);
  printTable(
    'Learning one entry, p50 ms',
    ['entries held', 'keywords only', 'with the model'],
    [
      ...costs.map(([size, ...ms]) => [size, ...ms.map((one) => one.toFixed(1))]),
      ['ratio (at most 1.5)', ...ratios.map((ratio) => `${ratio.toFixed(2)} ${verdict(ratio <= 1.5)}`)],
    ],
  );
}

printHeading('The server');
const env = await harvestedEnv();
await measureLoad(env);
await measureHealth();
await measureLearning(env);
