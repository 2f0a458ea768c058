import { groupBy } from '../../../platform/groups.ts';
import { type Category, type Fault, RULES, WEIGHTS } from './rules.ts';

export interface Score {
  grade: string | null;
  score: number | null;
  categoryScores: Partial<Record<Category, number>>;
  verdicts: Partial<Record<Category, 'PASS' | 'WARN' | 'FAIL'>>;
}

/** For a theme that was only partly read: losing a faulty file must not raise the grade. */
export const NO_SCORE: Score = { grade: null, score: null, categoryScores: {}, verdicts: {} };

const GRADES = [
  ['A', 90],
  ['B', 80],
  ['C', 70],
  ['D', 60],
] as const;
/** However tidy the rest, a theme that is broken earns no more than a C, and one that fails a category a B. */
const SHARE_WITH_ERRORS = 0.79;
const SHARE_WITH_FAILURE = 0.89;

function byCategory<Value>(value: (category: Category) => Value): Record<Category, Value> {
  return {
    structure: value('structure'),
    scssQuality: value('scssQuality'),
    colors: value('colors'),
    overrides: value('overrides'),
    performance: value('performance'),
    maintainability: value('maintainability'),
  };
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
const isError = ({ rule }: Fault): boolean => RULES[rule].severity === 'error';

export function scoreOf(faults: Fault[]): Score {
  const faultsIn = byCategory((category) => faults.filter(({ rule }) => RULES[rule].category === category));
  const categoryScores = byCategory((category) => {
    const costs = [...groupBy(faultsIn[category], ({ rule }) => RULES[rule])].map(([rule, all]) =>
      Math.min(rule.most, sum(all.map(({ cost = rule.cost }) => cost))),
    );
    return Math.max(0, 100 - sum(costs));
  });
  const weighted = sum(Object.values(byCategory((category) => categoryScores[category] * WEIGHTS[category])));

  const verdicts = byCategory((category) => {
    if (categoryScores[category] < 50 || faultsIn[category].some(isError)) return 'FAIL';
    return categoryScores[category] < 80 ? 'WARN' : 'PASS';
  });
  const share = Object.values(verdicts).includes('FAIL') ? SHARE_WITH_FAILURE : 1;
  const score = Math.round(weighted * (faults.some(isError) ? SHARE_WITH_ERRORS : share));
  return { grade: GRADES.find(([, least]) => score >= least)?.[0] ?? 'F', score, categoryScores, verdicts };
}
