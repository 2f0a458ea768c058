import { GOOD } from '../../src/knowledge/model/quality.ts';
import { leadersOf } from '../../src/knowledge/retrieval/hits.ts';
import type { Evidence } from '../../src/knowledge/retrieval/ranking/evidence.ts';
import {
  type Calibration,
  type Coefficients,
  logOdds,
  scoreOf,
} from '../../src/knowledge/retrieval/ranking/scoring.ts';
import { mean, percent, percentile, printTable } from '../measure.ts';
import { auroc, type Example, fitModel } from './fit.ts';
import { answers, type Outcome } from './outcomes.ts';
import { isAnswerable } from './questions.ts';

type Outcomes = Record<'hybrid' | 'keyword', Outcome[]>;

const FOLDS = 5;
/** The label comes from the first result, so it counts most in the fit. */
const WEIGHT_BY_RANK = [1, 0.25, 0.25, 0.25, 0.25];
/** In use, a false "good" costs more than a needless look elsewhere, and more questions lack an answer than here. */
const UNANSWERABLE_WEIGHT = 2;
/** The bias is then moved until this share of the answerable questions is good. Keywords alone can be sure of fewer. */
const GOOD_SHARE = {
  pages: { withVectors: 0.77, keywordsOnly: 0.6 },
  notes: { withVectors: 0.77, keywordsOnly: 0.65 },
};
/** Notes are few, so their fit has only the evidence that depends least on what else is held. */
const OF_NOTES: (keyof Evidence)[] = ['plainInPage', 'missing', 'pairsIfMissing', 'length', 'cosine', 'pageCosine'];

type Kind = keyof Calibration;

export const isGood = ({ score }: Outcome): boolean => score >= GOOD;

export function calibrationOf({ hybrid, keyword }: Outcomes): Calibration {
  const fitsOf = (kind: Kind, names: (keyof Evidence)[]): Calibration[Kind] => ({
    keywordsOnly: coefficientsOf(
      keyword,
      kind,
      names.filter((name) => !/cosine/i.test(name)),
      GOOD_SHARE[kind].keywordsOnly,
    ),
    withVectors: coefficientsOf(hybrid, kind, names, GOOD_SHARE[kind].withVectors),
  });
  const all = Object.keys(hybrid.flatMap(({ hits }) => hits)[0].evidence) as (keyof Evidence)[];
  return { pages: fitsOf('pages', all), notes: fitsOf('notes', OF_NOTES) };
}

function coefficientsOf(all: Outcome[], kind: Kind, names: (keyof Evidence)[], goodShare: number): Coefficients {
  const outcomes = all.filter(({ set }) => set.startsWith('entries') === (kind === 'notes'));
  const fitted = fitModel(
    outcomes.flatMap((outcome) => examplesOf(outcome, kind)),
    names,
  );
  const odds = outcomes
    .filter((outcome) => outcome.set !== 'practices' && isAnswerable(outcome) && outcome.hits.length > 0)
    .map(({ hits }) => logOdds(hits[0].evidence, fitted));
  const shift = Math.log(GOOD / (1 - GOOD)) - percentile(odds, 1 - goodShare);
  return { ...fitted, bias: Math.round(100 * (fitted.bias + shift)) / 100 };
}

function examplesOf(outcome: Outcome, kind: Kind): Example[] {
  const isOfNotes = kind === 'notes';
  // The label of such a reply is right to be good, though its first page is not the one.
  const isAnswerFurtherDown = outcome.rank > 1 && outcome.rank <= 5;
  return outcome.hits.slice(0, isOfNotes ? 1 : WEIGHT_BY_RANK.length).flatMap((hit, at) => {
    if (hit.isNote !== isOfNotes || (at === 0 && isAnswerFurtherDown)) return [];
    const weight = WEIGHT_BY_RANK[at] * (isAnswerable(outcome) ? 1 : UNANSWERABLE_WEIGHT);
    return { evidence: hit.evidence, answers: answers(outcome, hit), weight };
  });
}

export function printLabels(outcomes: Outcomes): void {
  const calibrations = Array.from({ length: FOLDS }, (_, fold) => {
    const isOther = ({ group }: Outcome): boolean => group % FOLDS !== fold;
    return calibrationOf({ hybrid: outcomes.hybrid.filter(isOther), keyword: outcomes.keyword.filter(isOther) });
  });
  const heldOut = (rows: Outcome[]): Outcome[] =>
    rows.map((row) => {
      const scores = leadersOf(row.hits).map((hit) => scoreOf(hit, calibrations[row.group % FOLDS]));
      return scores.length > 0 ? { ...row, score: Math.max(...scores) } : row;
    });
  const validated = heldOut(outcomes.hybrid);
  const sets = [...new Set(validated.map(({ set }) => set))];
  const bySet = (rows: Outcome[]): [string, Outcome[]][] => [
    ...sets.map((set): [string, Outcome[]] => [set, rows.filter((row) => row.set === set)]),
    ['all on the pages', rows.filter(({ origin }) => origin === 'docs')],
  ];
  printTable(
    'Called good or strong (goal: off-topic 5%, uncovered 15%, sharing a name with an entry 10%, answerable 75%)',
    ['', 'questions', 'off-topic', 'uncovered', 'answerable', 'their hit@5', 'AUROC'],
    Object.entries({
      'as shipped': outcomes.hybrid,
      'cross-validated': validated,
      'no model, cross-validated': heldOut(outcomes.keyword),
    }).flatMap(([name, rows]) => bySet(rows).map(([set, some]) => [name, set, ...labelCells(some)])),
  );
  printTable(
    'Calibration of the first page, cross-validated',
    ['score', 'questions', 'mean score', 'first page is relevant'],
    [
      [0, 0.1],
      [0.1, 0.3],
      [0.3, 0.6],
      [0.6, 1.01],
    ].map(([from, to]) => {
      const rows = validated.filter(({ origin, score }) => origin === 'docs' && score >= from && score < to);
      const means = [rows.map(({ score }) => score), rows.map(({ rank }) => Number(rank === 1))].map(mean);
      return [`${from} to ${Math.min(1, to)}`, rows.length, ...means.map((value) => value.toFixed(2))];
    }),
  );
}

function labelCells(rows: Outcome[]): string[] {
  const answerable = rows.filter(isAnswerable);
  const scores = (some: Outcome[]): number[] => some.map(({ score }) => score);
  const goodOf = (prefix: string): string => percent(rows.filter(({ id }) => id.startsWith(prefix)).map(isGood));
  const separation = auroc(scores(answerable), scores(rows.filter((row) => !isAnswerable(row))));
  return [
    goodOf('offtopic'),
    goodOf('uncovered'),
    percent(answerable.map(isGood)),
    percent(answerable.filter(isGood).map(({ rank }) => rank > 0 && rank <= 5)),
    answerable.length > 0 ? separation.toFixed(3) : '',
  ];
}
