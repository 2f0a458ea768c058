import { groupBy } from '../../model/elements.ts';
import type { Severity } from '../rule.ts';
import type { Category, ReviewFinding } from './rule.ts';

/** The most that one rule can take off its category, as a share of what is left. */
const MOST_LOST: Record<Severity, number> = { error: 0.6, warning: 0.25, info: 0.08 };
const ELEMENTS_PER_ALLOWANCE = 100;

export interface Scores {
  /** From 0 to 100: the mean of the categories. Null if the app was only partly read, or no rule ran. */
  score: number | null;
  /** Of the categories in which a rule ran. */
  categoryScores: Partial<Record<Category, number>>;
}

export const NO_SCORES: Scores = { score: null, categoryScores: {} };

/**
 * Each further finding of a rule costs less than the one before, so that no one rule decides the score. A larger app is
 * allowed more warnings, but not more errors, nor more findings about the app as a whole.
 */
export function scoresOf(findings: ReviewFinding[], categories: Category[], elements: number): Scores {
  if (categories.length === 0) return NO_SCORES;
  const scoreOf = (category: Category): number => {
    const own = findings.filter((finding) => finding.category === category);
    let left = 100;
    for (const [first, ...more] of groupBy(own, ({ rule, severity }) => `${rule} ${severity}`).values()) {
      if (!first) continue;
      const allowance = first.severity === 'error' || !first.module ? 1 : 1 + elements / ELEMENTS_PER_ALLOWANCE;
      left *= 1 - (MOST_LOST[first.severity] * (more.length + 1)) / (more.length + 1 + allowance);
    }
    return Math.floor(left);
  };
  const scores = categories.map((category) => [category, scoreOf(category)] as const);
  const total = scores.reduce((sum, [, score]) => sum + score, 0);
  return {
    score: Math.floor(total / scores.length),
    categoryScores: Object.fromEntries(scores),
  };
}
