import type { Evidence } from '../../src/knowledge/retrieval/ranking/evidence.ts';
import type { Coefficients } from '../../src/knowledge/retrieval/ranking/scoring.ts';

export interface Example {
  evidence: Evidence;
  answers: boolean;
  weight: number;
}

const RIDGE = 0.3;
const SWEEPS = 200;

/** Ridge logistic regression by coordinate-wise Newton steps on centred features. */
export function fitModel(examples: Example[], names: (keyof Evidence)[]): Coefficients {
  const means = names.map((name) => examples.reduce((sum, { evidence }) => sum + evidence[name], 0) / examples.length);
  const columns = [
    ...names.map((name, at) => examples.map(({ evidence }) => evidence[name] - means[at])),
    examples.map(() => 1),
  ];
  const weights = columns.map(() => 0);
  const odds = examples.map(() => 0);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const [at, column] of columns.entries()) {
      const ridge = at < names.length ? RIDGE : 0;
      let slope = -ridge * weights[at];
      let curvature = ridge;
      for (let row = 0; row < column.length; row++) {
        const chance = 1 / (1 + Math.exp(-odds[row]));
        slope += examples[row].weight * (Number(examples[row].answers) - chance) * column[row];
        curvature += examples[row].weight * chance * (1 - chance) * column[row] ** 2;
      }
      weights[at] += slope / curvature;
      for (let row = 0; row < column.length; row++) odds[row] += (slope / curvature) * column[row];
    }
  }
  const bias = weights[names.length] - means.reduce((sum, mean, at) => sum + mean * weights[at], 0);
  const rounded = (value: number): number => Math.round(100 * value) / 100;
  return Object.fromEntries([['bias', rounded(bias)], ...names.map((name, at) => [name, rounded(weights[at])])]);
}

/** The chance that a positive outscores a negative. */
export function auroc(positives: number[], negatives: number[]): number {
  const wins = positives.flatMap((positive) => negatives.map((negative) => (Math.sign(positive - negative) + 1) / 2));
  return wins.reduce((sum, win) => sum + win, 0) / wins.length;
}
