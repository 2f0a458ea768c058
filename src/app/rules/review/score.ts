import { groupBy } from '../../../platform/groups.ts';
import type { Severity } from '../rule.ts';
import type { Category, ReviewFinding } from './rule.ts';

/** The warnings that leave data open to users who should not have it. Every security error counts as that too. */
export const EXPOSING_RULES = [
  'unconstrained-write',
  'unconstrained-personal-read',
  'unconstrained-part',
  'anonymous-access-without-constraint',
  'writable-constraint',
];

/** The most that one rule can take off its category, as a share of what is left. */
const MOST_LOST: Record<Severity, number> = { error: 0.6, warning: 0.25, info: 0.08 };
const MOST_LOST_TO_SECURITY_INFO = 0.03;
/** What the first exposure takes, and what all of them together can. */
const LOST_TO_EXPOSURE = { error: { first: 0.45, most: 0.75 }, warning: { first: 0.3, most: 0.45 } };
/** More than all exposures together, since no access rule applies then. */
const LOST_WITHOUT_SECURITY = 0.88;
const ELEMENTS_PER_ALLOWANCE = 100;
const DEAD_CODE_WEIGHT = 0.25;
/** The share of the security score that the other categories can take off the overall one. */
const WEIGHT_OF_OTHERS = 0.6;

export interface Scores {
  /** From 0 to 100, and never above the security score. Null if the app was only partly read, or no rule ran. */
  score: number | null;
  /** Of the categories in which a rule ran. */
  categoryScores: Partial<Record<Category, number>>;
}

export const NO_SCORES: Scores = { score: null, categoryScores: {} };

export function scoresOf(findings: ReviewFinding[], categories: Category[], elements: number): Scores {
  if (categories.length === 0) return NO_SCORES;
  const byCategory = groupBy(findings, ({ category }) => category);
  const categoryScores: Scores['categoryScores'] = {};
  for (const category of categories) categoryScores[category] = scoreOf(byCategory.get(category) ?? [], elements);
  return { score: overallScore(categoryScores), categoryScores };
}

/** Tidy flows do not make up for open data, so the other categories can only lower the security score. */
function overallScore({ security, ...others }: Scores['categoryScores']): number {
  const scores = Object.values(others);
  const mean = scores.length > 0 ? scores.reduce((sum, score) => sum + score) / scores.length : 100;
  return Math.floor(security === undefined ? mean : security * (1 - WEIGHT_OF_OTHERS * (1 - mean / 100)));
}

/** Exposures are pooled, since several rules often see the same open door. */
function scoreOf(findings: ReviewFinding[], elements: number): number {
  const groups = groupBy(findings, (each) => `${isExposure(each) ? '' : each.rule} ${each.severity}`);
  let left = 100;
  for (const group of groups.values()) left *= 1 - shareLostTo(group, elements);
  return Math.floor(left);
}

function isExposure({ category, severity, rule }: ReviewFinding): boolean {
  return category === 'security' && (severity === 'error' || (severity === 'warning' && EXPOSING_RULES.includes(rule)));
}

/**
 * Each further finding costs less than the one before. A larger app is allowed more warnings, but no more errors or
 * exposures, nor more findings about the app as a whole.
 */
function shareLostTo(group: ReviewFinding[], elements: number): number {
  const [first] = group;
  if (!first) return 0;
  const { severity, category, module } = first;
  if (severity !== 'info' && isExposure(first)) {
    if (group.some(({ rule }) => rule === 'security-level')) return LOST_WITHOUT_SECURITY;
    const lost = LOST_TO_EXPOSURE[severity];
    return lost.first + ((lost.most - lost.first) * (group.length - 1)) / (group.length + 2);
  }
  const count = group.reduce((sum, finding) => sum + weightOf(finding), 0);
  const allowance = severity === 'error' || !module ? 1 : 1 + elements / ELEMENTS_PER_ALLOWANCE;
  const most = category === 'security' && severity === 'info' ? MOST_LOST_TO_SECURITY_INFO : MOST_LOST[severity];
  return (most * count) / (count + allowance);
}

function weightOf({ unusedRoot, severity, rule }: ReviewFinding): number {
  return unusedRoot && severity !== 'error' && rule !== 'unused-element' ? DEAD_CODE_WEIGHT : 1;
}
