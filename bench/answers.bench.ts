// How good the answers are. `--fit` also writes the calibration; `--misses` lists the questions that miss.

import { writeFileSync } from 'node:fs';
import { SEARCH_MODES, type SearchMode } from '../src/knowledge/model/choices.ts';
import { openKnowledge } from '../src/knowledge/open.ts';
import { packageFile } from '../src/platform/paths.ts';
import { connect } from '../test/support/product.ts';
import { Fts5 } from './knowledge/fts5.ts';
import { allPassages, harvestedEnv, settingsOf } from './knowledge/home.ts';
import { calibrationOf, isGood, printLabels } from './knowledge/label.ts';
import { type Asked, askAll, type Outcome, questionsOnPractices, withEntries } from './knowledge/outcomes.ts';
import {
  comparable,
  hardNegatives,
  isAnswerable,
  ownQuestions,
  pathOf,
  type Question,
  rankOf,
  sharedQuestions,
} from './knowledge/questions.ts';
import { ticketsFoundFirst } from './knowledge/tickets.ts';
import { mean, percent, printHeading, printTable } from './measure.ts';
import { flags } from './run.ts';

const SETS = ['shared', 'own'];
const questions = Object.entries({ shared: sharedQuestions(), own: ownQuestions(), hard: hardNegatives() }).flatMap(
  ([set, some]) => some.map((question, group): Asked => ({ ...question, set, group, origin: 'docs' })),
);
const isHit = ({ rank }: { rank: number }): boolean => rank > 0 && rank <= 5;

function rankingCells(rows: (Question & { rank: number })[]): string[] {
  const answerable = rows.filter(isAnswerable);
  const reciprocal = answerable.map(({ rank }) => (rank > 0 ? 1 / rank : 0));
  return [
    mean(answerable.map(({ rank }) => Number(rank === 1))),
    mean(answerable.map(isHit).map(Number)),
    mean(reciprocal),
  ].map((value) => value.toFixed(3));
}

printHeading('Answers from the documentation');
const env = await harvestedEnv();
const knowledge = await openKnowledge(settingsOf(env), { serving: false });
const answerable = questions.filter(isAnswerable);
const byMode = {} as Record<SearchMode, Outcome[]>;
for (const mode of SEARCH_MODES)
  byMode[mode] = await askAll(knowledge, mode === 'vector' ? answerable : questions, mode);
const fts5 = new Fts5(allPassages(env).filter(({ article }) => article.origin === 'docs'));
const peer = answerable.map((question) => ({
  ...question,
  rank: rankOf(question, fts5.search(question.question, 10)),
}));
printTable(
  'Ranking (goal: hit@5 0.85, MRR@10 0.70)',
  ['', 'shared hit@1', 'hit@5', 'MRR@10', 'own hit@1', 'hit@5', 'MRR@10'],
  Object.entries({ FTS5: peer, ...byMode }).map(([name, rows]) => [
    name,
    ...SETS.flatMap((set) => rankingCells(rows.filter((row) => row.set === set))),
  ]),
);
printTable(
  'Tickets that come first, of 100 (goal: 95)',
  ['asked as', 'first'],
  await ticketsFoundFirst(knowledge, env),
);
await knowledge.close();

const outcomes = { hybrid: [...byMode.hybrid], keyword: [...byMode.keyword] };
for (const docs of [env, undefined]) {
  const team = await withEntries(docs);
  const offTopic = questions.filter(({ id }) => id.startsWith('offtopic'));
  const withoutDocs = [
    ...questionsOnPractices(),
    ...offTopic.map((one) => ({ ...one, set: 'practices', origin: undefined })),
  ];
  for (const mode of ['hybrid', 'keyword'] as const)
    outcomes[mode].push(...(await askAll(team.knowledge, [...team.questions, ...(docs ? [] : withoutDocs)], mode)));
  await team.knowledge.close();
}
printLabels(outcomes);
if (flags.fit) {
  const path = packageFile('src', 'knowledge', 'retrieval', 'ranking', 'calibration.json');
  writeFileSync(path, `${JSON.stringify(calibrationOf(outcomes), null, 2)}\n`);
}

const server = await connect(env);
const replyRows: (string | number)[][] = [];
for (const set of SETS) {
  const replies: { holdsAnswer: boolean; bytes: number }[] = [];
  for (const { question, answer } of answerable.filter((one) => one.set === set)) {
    const { text } = await server.call('query_mendix_knowledge', { topic: question, origin: 'docs' });
    replies.push({ holdsAnswer: comparable(text).includes(comparable(answer)), bytes: Buffer.byteLength(text) });
  }
  const sizes = replies.map(({ bytes }) => bytes);
  replyRows.push([
    set,
    percent(replies.map(({ holdsAnswer }) => holdsAnswer)),
    Math.round(mean(sizes)),
    Math.max(...sizes),
  ]);
}
await server.close();
printTable(
  'The default MCP reply (goal: holds the answer 70% of the time)',
  ['questions', 'holds the answer', 'mean bytes', 'most bytes'],
  replyRows,
);

if (flags.misses) {
  const wrong = outcomes.hybrid.filter((row) => (isAnswerable(row) ? !isHit(row) : isGood(row)));
  printTable(
    'Misses',
    ['id', 'score', 'question', 'wanted', 'first'],
    wrong.map((row) => [
      row.id,
      row.score,
      row.question.slice(0, 90),
      row.relevant[0] ?? '',
      pathOf(row.urls[0] || 'file:///'),
    ]),
  );
}
