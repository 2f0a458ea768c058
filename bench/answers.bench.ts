// How good the answers are. `--fit` also writes the calibration; `--misses` lists the questions that miss.
import { writeFileSync } from 'node:fs';
import { SEARCH_MODES, type SearchMode } from '../src/knowledge/model/choices.ts';
import { GOOD } from '../src/knowledge/model/quality.ts';
import { openKnowledge } from '../src/knowledge/open.ts';
import type { Hit } from '../src/knowledge/retrieval/hits.ts';
import type { Evidence } from '../src/knowledge/retrieval/ranking/evidence.ts';
import { DOUBTFUL } from '../src/knowledge/retrieval/ranking/scoring.ts';
import { packageFile } from '../src/platform/paths.ts';
import { connect } from '../test/support/product.ts';
import { auroc, crossValidate, type Example, fitModel } from './knowledge/fit.ts';
import { Fts5 } from './knowledge/fts5.ts';
import { allPassages, benchEnv, harvestedEnv, settingsOf } from './knowledge/home.ts';
import {
  comparable,
  isAnswerable,
  ownQuestions,
  pathOf,
  type Question,
  rankOf,
  sharedQuestions,
} from './knowledge/questions.ts';
import { mean, printHeading, printTable } from './measure.ts';

interface Outcome extends Question {
  rank: number;
  urls: string[];
  score: number;
  examples: Example[];
}

const FOLDS = 5;
/** The label comes from the first result, so it counts most in the fit. */
const WEIGHT_BY_RANK = [1, 0.25, 0.25, 0.25, 0.25];
/** In use, a false "good" costs more than a needless look elsewhere, and more questions lack an answer than here. */
const UNANSWERABLE_WEIGHT = 2;

const shared = sharedQuestions();
const questions = [...shared, ...ownQuestions()];
const sets = {
  shared: <Row>(rows: Row[]): Row[] => rows.slice(0, shared.length),
  own: <Row>(rows: Row[]): Row[] => rows.slice(shared.length),
};
const percent = (shares: boolean[]): string => `${Math.round(100 * mean(shares.map(Number)))}%`;
const isHit = ({ rank }: { rank: number }): boolean => rank > 0 && rank <= 5;
const ofKind = (rows: Outcome[], prefix: string): Outcome[] => rows.filter(({ id }) => id.startsWith(prefix));
const isGood = ({ score }: Outcome): boolean => score >= GOOD;

const env = await harvestedEnv();
const knowledge = await openKnowledge(settingsOf(env), { serving: false });

async function askAll(mode: SearchMode): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const question of questions) {
    const seen: Evidence[] = [];
    const observe = (hits: Hit[]): number => seen.push(...hits.map(({ evidence }) => evidence));
    const { results } = await knowledge.ask({
      text: question.question,
      mode,
      origin: 'docs',
      limit: 10,
      detail: 'basic',
      observe,
    });
    const urls = results.map(({ url }) => url);
    const examples = seen.slice(0, WEIGHT_BY_RANK.length).map((evidence, at) => ({
      evidence,
      answers: question.relevant.includes(pathOf(urls[at])),
      weight: WEIGHT_BY_RANK[at] * (isAnswerable(question) ? 1 : UNANSWERABLE_WEIGHT),
    }));
    outcomes.push({ ...question, urls, rank: rankOf(question, urls), score: results[0]?.score ?? 0, examples });
  }
  return outcomes;
}

function rankingCells(rows: (Question & { rank: number })[]): string[] {
  const answerable = rows.filter(isAnswerable);
  const reciprocal = answerable.map(({ rank }) => (rank > 0 ? 1 / rank : 0));
  return [
    mean(answerable.map(({ rank }) => Number(rank === 1))),
    mean(answerable.map(isHit).map(Number)),
    mean(reciprocal),
  ].map((value) => value.toFixed(3));
}

function labelCells(rows: Outcome[]): string[] {
  const answerable = rows.filter(isAnswerable);
  const scores = (some: Outcome[]): number[] => some.map(({ score }) => score);
  return [
    percent(ofKind(rows, 'offtopic').map(isGood)),
    percent(ofKind(rows, 'uncovered').map(isGood)),
    percent(answerable.map(isGood)),
    mean(answerable.filter(isGood).map(isHit).map(Number)).toFixed(3),
    auroc(scores(answerable), scores(rows.filter((row) => !isAnswerable(row)))).toFixed(3),
  ];
}

/** The cap on a doubtful answer is a rule, not a fit, so it still holds. */
function heldOut(rows: Outcome[]): Outcome[] {
  const scores = crossValidate(
    rows.map(({ examples }) => examples),
    FOLDS,
  );
  return rows.map((row, at) => ({
    ...row,
    score: Math.min(scores[at] ?? 0, row.score === DOUBTFUL ? row.score : 1),
  }));
}

printHeading('Answers from the documentation');
const byMode = {} as Record<SearchMode, Outcome[]>;
for (const mode of SEARCH_MODES) byMode[mode] = await askAll(mode);
const fts5 = new Fts5(allPassages(env).filter(({ article }) => article.origin === 'docs'));
const peer = questions.map((question) => ({ ...question, rank: rankOf(question, fts5.search(question.question, 10)) }));
const rankings = { FTS5: peer, keyword: byMode.keyword, vector: byMode.vector, hybrid: byMode.hybrid };
printTable(
  'Ranking (goal: hit@5 0.85, MRR@10 0.70)',
  ['', 'shared hit@1', 'hit@5', 'MRR@10', 'own hit@1', 'hit@5', 'MRR@10'],
  Object.entries(rankings).map(([name, rows]) => [
    name,
    ...rankingCells(sets.shared(rows)),
    ...rankingCells(sets.own(rows)),
  ]),
);

const validated = { hybrid: heldOut(byMode.hybrid), 'no model': heldOut(byMode.keyword) };
printTable(
  'Called good or strong (goal: off-topic 10%, with no model 20%; uncovered 30%; answerable 65%, with hit@5 0.92)',
  ['', 'questions', 'off-topic', 'uncovered', 'answerable', 'their hit@5', 'AUROC'],
  Object.entries({
    'hybrid, as shipped': byMode.hybrid,
    'hybrid, cross-validated': validated.hybrid,
    'no model, as shipped': byMode.keyword,
    'no model, cross-validated': validated['no model'],
  }).flatMap(([name, rows]) => Object.entries(sets).map(([set, pick]) => [name, set, ...labelCells(pick(rows))])),
);
printTable(
  'Calibration of the first result, hybrid, cross-validated',
  ['score', 'questions', 'mean score', 'first page is relevant'],
  [
    [0, 0.1],
    [0.1, 0.3],
    [0.3, 0.6],
    [0.6, 1.01],
  ].map(([from, to]) => {
    const rows = validated.hybrid.filter(({ score }) => score >= from && score < to);
    return [
      `${from} to ${Math.min(1, to)}`,
      rows.length,
      mean(rows.map(({ score }) => score)).toFixed(2),
      mean(rows.map(({ rank }) => Number(rank === 1))).toFixed(2),
    ];
  }),
);

const server = await connect(env);
const replies: { holdsAnswer: boolean; bytes: number; answerable: boolean }[] = [];
for (const question of questions) {
  const { text } = await server.call('query_mendix_knowledge', { topic: question.question, origin: 'docs' });
  replies.push({
    holdsAnswer: comparable(text).includes(comparable(question.answer)),
    bytes: Buffer.byteLength(text),
    answerable: isAnswerable(question),
  });
}
await server.close();
printTable(
  'The default MCP reply (goal: holds the answer 70% of the time)',
  ['questions', 'holds the answer', 'mean bytes', 'most bytes'],
  Object.entries(sets).map(([set, pick]) => {
    const sizes = pick(replies).map(({ bytes }) => bytes);
    return [
      set,
      percent(
        pick(replies)
          .filter(({ answerable }) => answerable)
          .map(({ holdsAnswer }) => holdsAnswer),
      ),
      Math.round(mean(sizes)),
      Math.max(...sizes),
    ];
  }),
);

const fresh = await openKnowledge(settingsOf({ ...benchEnv('empty'), MXPERT_EMBEDDINGS: 'none' }), { serving: false });
const offTopic: boolean[] = [];
for (const { question } of ofKind(byMode.hybrid, 'offtopic'))
  offTopic.push(!(await fresh.ask({ text: question, mode: 'hybrid', limit: 5, detail: 'basic' })).beastModeNeeded);
console.log(
  `\nWith nothing harvested and no model, ${percent(offTopic)} of the off-topic questions are called good or strong.`,
);

if (process.argv.includes('--misses')) {
  const wrong = byMode.hybrid.filter((row) => (isAnswerable(row) ? !isHit(row) : isGood(row)));
  printTable(
    'Misses',
    ['id', 'score', 'question', 'wanted', 'first'],
    wrong.map((row) => [
      row.id,
      row.score,
      row.question.slice(0, 90),
      row.relevant[0] ?? '',
      pathOf(row.urls[0] ?? 'file:///'),
    ]),
  );
}
if (process.argv.includes('--fit')) {
  const modelOf = (rows: Outcome[]): unknown => fitModel(rows.flatMap(({ examples }) => examples));
  const calibration = { withVectors: modelOf(byMode.hybrid), keywordsOnly: modelOf(byMode.keyword) };
  writeFileSync(
    packageFile('src', 'knowledge', 'ranking', 'calibration.json'),
    `${JSON.stringify(calibration, null, 2)}\n`,
  );
}
await knowledge.close();
