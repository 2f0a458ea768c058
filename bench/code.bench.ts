// How well code search ranks. `--fit` cross-validates the weights by repository, `--swap` gives code the transformer
// and model elements the token table, and `--only=NAME,…` keeps some repositories and apps.

import { existsSync } from 'node:fs';
import { PROFILES, type Retrieved, rank, type WeightSettings } from '../src/code/retrieval/scoring.ts';
import { hitOf } from '../src/code/retrieval/searcher.ts';
import type { Weights } from '../src/code/retrieval/signals.ts';
import { untilDone } from '../src/platform/job.ts';
import { hasSharedData } from '../test/support/shared-data.ts';
import { appSets, type QuestionSet, repositorySets } from './code/questions.ts';
import { CLONES, openWorkspace, realEmbedders } from './code/setup.ts';
import { cpuTime, mean, median, printHeading, printTable, time, verdict } from './measure.ts';
import { flags } from './run.ts';

/** As published by its authors. */
const SEMBLE: Record<string, number> = {
  trpc: 0.832,
  zod: 0.614,
  express: 0.91,
  gson: 0.898,
  click: 1,
  flask: 0.865,
  gin: 0.86,
};
const APP_QUESTIONS = {
  'Used in tuning': 'app-questions.jsonl',
  'Used as a check in tuning': 'app-questions-second.jsonl',
  'Held out': 'app-questions-held-out.jsonl',
};

const real = await realEmbedders();
const embedders = flags.swap ? { files: real.elements, elements: real.files } : real;
const isWanted = ({ name }: QuestionSet): boolean => flags.only?.split(',').includes(name) ?? true;
const figure = (value: number): string => value.toFixed(3);

/** Each question's grade on keywords alone, then with vectors. */
async function measure({ name, root, questions }: QuestionSet) {
  const workspace = openWorkspace(root, embedders);
  const { settings } = workspace.indexer;
  const indexing = await cpuTime(() => workspace.index({ force: false }).done);
  const keywords: number[] = [];
  for (const { query, grade } of questions) {
    const retrieved = await workspace.searcher.retrieve({ query }, 10, { ...settings, semanticWeight: 0 });
    keywords.push(grade(hitsOf(retrieved, settings, PROFILES.files)));
  }
  const embedding = await time(() => workspace.embeddings?.backfill().done);
  const [hybrid, times, replays]: [number[], number[], ((weights: Weights) => number)[]] = [[], [], []];
  for (const { query, grade } of questions) {
    times.push(
      await time(async () => hybrid.push(grade((await workspace.search({ query, limit: 10 }, untilDone)).results))),
    );
    const retrieved = await workspace.searcher.retrieve({ query }, 10, settings);
    replays.push((weights) =>
      grade(topOf(retrieved, settings, weights).map(({ document, chunk }) => ({ ...chunk, path: document.meta.path }))),
    );
  }
  const { chunks } = workspace.status();
  await workspace.close();
  return { name, chunks, keywords, hybrid, indexing, embedding, query: median(times), replays };
}

const topOf = (retrieved: Retrieved, weighting: WeightSettings, files: Weights) =>
  rank(retrieved, weighting, { ...PROFILES, files }).slice(0, 10);
const hitsOf = (retrieved: Retrieved, weighting: WeightSettings, files: Weights) =>
  topOf(retrieved, weighting, files).map((each) => hitOf(each, retrieved.question));

type Run = Awaited<ReturnType<typeof measure>>;
const scoreOf = (runs: Run[], weights: Weights): number =>
  mean(runs.map(({ replays }) => mean(replays.map((replay) => replay(weights)))));

/** Coordinate ascent from equal weights. */
function fittedOn(runs: Run[]): Weights {
  const names = Object.keys(PROFILES.files);
  let best = Object.fromEntries(names.map((name) => [name, 0.6])) as Weights;
  let bestScore = scoreOf(runs, best);
  for (const name of names) {
    for (const value of [0.3, 1]) {
      const score = scoreOf(runs, { ...best, [name]: value });
      if (score > bestScore) [best, bestScore] = [{ ...best, [name]: value }, score];
    }
  }
  return best;
}

async function repositories(clones: string): Promise<void> {
  const runs: Run[] = [];
  for (const set of repositorySets(clones).filter(isWanted)) runs.push(await measure(set));
  const overall = (grades: (run: Run) => number[]): number => mean(runs.map((run) => mean(grades(run))));
  const [hybrid, keywords] = [overall((run) => run.hybrid), overall((run) => run.keywords)];
  printTable(
    'NDCG@10',
    ['Repository', 'mxpert', 'No model', 'Semble', 'Chunks', 'Keywords, CPU ms', 'Vectors, ms', 'Query p50, ms'],
    [
      ...runs.map((run) => [
        run.name,
        ...[mean(run.hybrid), mean(run.keywords), SEMBLE[run.name] ?? 0].map(figure),
        run.chunks,
        ...[run.indexing, run.embedding].map(Math.round),
        run.query.toFixed(1),
      ]),
      [
        'mean',
        `${figure(hybrid)}, ${verdict(hybrid >= 0.87)}`,
        `${figure(keywords)}, ${verdict(keywords >= 0.83)}`,
        figure(overall(({ name }) => [SEMBLE[name] ?? 0])),
      ],
    ],
  );
  if (!flags.fit) return;
  const heldOut = runs.map((run) => scoreOf([run], fittedOn(runs.filter((other) => other !== run))));
  printTable(
    'With weights fitted on the other repositories',
    [...runs.map(({ name }) => name), 'mean'],
    [[...heldOut, mean(heldOut)].map(figure)],
  );
}

async function apps(): Promise<void> {
  const sets = Object.entries(APP_QUESTIONS).flatMap(([label, file]) =>
    appSets(file).map((set) => ({ ...set, label })),
  );
  const runs: (Run & { labels: string[] })[] = [];
  for (const app of new Set(sets.filter(isWanted).map(({ name }) => name))) {
    const ofApp = sets.filter(({ name }) => name === app);
    const run = await measure({ ...ofApp[0], questions: ofApp.flatMap(({ questions }) => questions) });
    runs.push({ ...run, labels: ofApp.flatMap(({ label, questions }) => questions.map(() => label)) });
  }
  const row = (label: string): (string | number)[] => {
    const [hybrid, keywords] = (['hybrid', 'keywords'] as const).map((mode) =>
      runs.flatMap((run) => run[mode].filter((_, at) => run.labels[at] === label)),
    );
    return [label, hybrid.length, `${figure(mean(hybrid))}, ${verdict(mean(hybrid) >= 0.85)}`, figure(mean(keywords))];
  };
  printTable(
    'Questions on real apps, hit@5',
    ['Set', 'Questions', 'mxpert', 'No model'],
    Object.keys(APP_QUESTIONS).map(row),
  );
  printTable(
    'Cost of an app',
    ['App', 'Chunks', 'Keywords, CPU ms', 'Vectors, ms', 'Query p50, ms'],
    runs.map(({ name, chunks, indexing, embedding, query }) => [
      name,
      chunks,
      ...[indexing, embedding, query].map(Math.round),
    ]),
  );
}

printHeading('Code search: ranking');
if (hasSharedData) {
  if (CLONES && existsSync(CLONES)) await repositories(CLONES);
  else console.log('\nNo folder of clones (--clones=FOLDER or MXPERT_BENCH_CLONES): the repositories are skipped.');
  await apps();
}
process.exit(0);
