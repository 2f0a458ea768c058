// Time and memory of the documentation search. It embeds the whole corpus anew, unless given `--quick`.

import { join } from 'node:path';
import { findModel } from '../src/embedding/model-files.ts';
import { OnnxModel } from '../src/embedding/onnx-model.ts';
import { embeddedText } from '../src/knowledge/index/passages.ts';
import { INDEX_FILE } from '../src/knowledge/knowledge-base.ts';
import type { SearchMode } from '../src/knowledge/model/choices.ts';
import { openKnowledge } from '../src/knowledge/open.ts';
import { Database } from '../src/platform/sqlite.ts';
import { cliJson, connect, type Env, MODELS } from '../test/support/product.ts';
import { Fts5 } from './knowledge/fts5.ts';
import { allPassages, benchEnv, docsFolder, emptied, harvestedEnv, settingsOf } from './knowledge/home.ts';
import { ownQuestions, sharedQuestions } from './knowledge/questions.ts';
import { copyTenfold, indexWithRandomVectors, storeOf } from './knowledge/tenfold.ts';
import { median, printHeading, printTable, time, verdict } from './measure.ts';
import { bareNodeMs, residentMb, startUpMs } from './processes.ts';
import { flags } from './run.ts';

const questions = sharedQuestions().map(({ question }) => question);
const rows: (string | number)[][] = [];
const distinctTexts = (env: Env): string[] => [
  ...new Set(allPassages(env).map((passage) => embeddedText(passage.article.title, passage))),
];
const loadModel = (): Promise<OnnxModel> => OnnxModel.load({ paths: findModel(MODELS), runtime: 'native', threads: 1 });

function compare(what: string, ours: number, peer: string, theirs: number, most: number): void {
  rows.push([
    what,
    ours.toFixed(ours < 100 ? 2 : 0),
    `${peer}: ${theirs.toFixed(theirs < 100 ? 2 : 0)}`,
    (ours / theirs).toFixed(2),
    `at most ${most.toFixed(2)}`,
    verdict(ours / theirs <= most),
  ]);
}

async function repeated(times: number, measure: () => Promise<number>): Promise<number[]> {
  const values: number[] = [];
  while (values.length < times) values.push(await measure());
  return values;
}

/** The median of each, taken in turns, so that a busy moment hits both. */
async function inTurns(
  rounds: number,
  ours: () => Promise<number>,
  theirs: () => Promise<number>,
): Promise<{ ours: number; theirs: number }> {
  const [own, peer] = [[], []] as number[][];
  while (own.length < rounds) {
    own.push(await ours());
    peer.push(await theirs());
  }
  return { ours: median(own), theirs: median(peer) };
}

async function p50(ask: (question: string) => unknown): Promise<number> {
  const times: number[] = [];
  for (const question of questions) times.push(await time(() => ask(question)));
  return median(times);
}

async function measureEmbedding(): Promise<void> {
  const env = emptied('docs');
  await cliJson(['harvest', '--from', docsFolder(), '--no-vectors'], env);
  const knowledge = await openKnowledge(settingsOf(env), { serving: false });
  const job = knowledge.fillVectors();
  const elapsed = await time(() => job?.done);
  await knowledge.close();
  const texts = distinctTexts(env);
  rows.push(['Embedding the corpus, s', (elapsed / 1000).toFixed(0), '', '', '', '']);
  const embedded = (await job?.done)?.embedded;
  rows.push([
    'Texts embedded',
    embedded ?? 0,
    `distinct: ${texts.length}`,
    '',
    'none twice',
    verdict(embedded === texts.length),
  ]);
}

async function queryP50(env: Env, mode: SearchMode): Promise<number> {
  const knowledge = await openKnowledge(settingsOf(env), { serving: false });
  const ask = (text: string): Promise<unknown> =>
    knowledge.ask({ text, mode, origin: 'docs', limit: 5, detail: 'basic' });
  // Other questions warm the code up, so that none of the timed ones is cached.
  for (const { question } of ownQuestions()) await ask(question);
  return p50(ask).finally(() => knowledge.close());
}

/** The most that a server's processes hold while it answers all questions. */
async function servingMb(env: Env): Promise<number> {
  const server = await connect(env);
  let most = 0;
  for (const [at, topic] of questions.entries()) {
    await server.call('query_mendix_knowledge', { topic });
    if (at % 10 === 9) most = Math.max(most, residentMb(server.pid));
  }
  await server.close();
  return most;
}

async function measureHarvest(env: Env): Promise<Fts5> {
  const passages = allPassages(env);
  const times = await repeated(5, () => {
    const empty = emptied('scratch');
    return time(() => cliJson(['harvest', '--from', docsFolder(), '--no-vectors'], empty));
  });
  const what = `Harvest until keywords answer, ms (${passages.length} passages)`;
  rows.push([what, Math.min(...times).toFixed(0), '', '', '', '']);
  const watcher = new Database(join(env.MXPERT_HOME, 'cache', INDEX_FILE));
  const version = (): string => JSON.stringify(watcher.get('PRAGMA data_version'));
  const before = version();
  const { vectors } = await cliJson(['harvest', '--from', docsFolder()], env);
  const written = before !== version();
  rows.push([
    'Harvest again',
    `${vectors.newlyEmbedded} embedded, ${written ? 'some' : 'no'} index writes`,
    '',
    '',
    'none',
    verdict(!written && vectors.newlyEmbedded === 0),
  ]);
  return new Fts5(passages);
}

async function measureStartUp(what: string, env: Env): Promise<void> {
  const { ours, theirs } = await inTurns(
    25,
    () => startUpMs(env),
    () => bareNodeMs(env),
  );
  compare(`Spawn to tools/list${what}, ms`, ours, 'bare node', theirs, 3);
}

async function main(): Promise<void> {
  printHeading('Speed and memory of the documentation search');
  await cliJson(['reindex'], emptied('scratch'));
  const model = await loadModel();
  if (!flags.quick) await measureEmbedding();
  const env = await harvestedEnv();
  const fts5 = await measureHarvest(env);
  const keyword = await inTurns(
    5,
    () => queryP50(env, 'keyword'),
    () => p50((text) => fts5.search(text, 10)),
  );
  compare('Keyword query, p50 ms', keyword.ours, 'FTS5', keyword.theirs, 0.22);
  const hybrid = await inTurns(
    3,
    () => queryP50(env, 'hybrid'),
    () => p50((text) => model.embed(model.tokenize(text))),
  );
  compare('Hybrid query, p50 ms', hybrid.ours, 'the model alone', hybrid.theirs, 3.3);
  await measureStartUp('', env);
  // Reading extra certificates slows every Node process, which flatters the ratio.
  if (process.env.NODE_EXTRA_CA_CERTS)
    await measureStartUp(' without NODE_EXTRA_CA_CERTS', { ...env, NODE_EXTRA_CA_CERTS: '' });
  const halfEmbedded = benchEnv('scratch');
  const background = await connect(halfEmbedded);
  while (!/cover (1\d|[2-9]\d)%/.test((await background.call('get_status')).text))
    await new Promise((resolve) => setTimeout(resolve, 500));
  await background.close();
  for (const [what, home] of [
    ['', env],
    [' and embedding', halfEmbedded],
  ] as const) {
    const megabytes = await servingMb(home);
    rows.push([`Memory while serving${what}, MB`, megabytes, '', '', 'under 400', verdict(megabytes < 400)]);
  }
  printTable('Against the targets', ['', 'mxpert', 'peer', 'ratio', 'target', ''], rows);

  const tenfold = emptied('tenfold');
  await copyTenfold(storeOf(env), storeOf(tenfold));
  const indexing = await indexWithRandomVectors(tenfold);
  printTable(
    'At ten times the passages, with random vectors',
    ['indexing, s', 'keyword p50, ms', 'hybrid p50, ms', 'spawn to tools/list, ms', 'memory while serving, MB'],
    [
      [
        (indexing / 1000).toFixed(1),
        (await queryP50(tenfold, 'keyword')).toFixed(1),
        (await queryP50(tenfold, 'hybrid')).toFixed(1),
        median(await repeated(9, () => startUpMs(tenfold))).toFixed(0),
        await servingMb(tenfold),
      ],
    ],
  );
  emptied('tenfold');
}

await main();
