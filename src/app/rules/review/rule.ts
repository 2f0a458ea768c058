import type { ElementOf } from '../../model/elements.ts';
import type { ElementPlace, Finding } from '../finding.ts';
import type { Problem, Rule } from '../rule.ts';
import type { Inspection } from './inspection.ts';

export const CATEGORIES = ['security', 'correctness', 'performance', 'upkeep'] as const;
export type Category = (typeof CATEGORIES)[number];

export type ReviewFinding = Finding<Category, ElementPlace> & {
  /** Set on dead code: the unused element at the top of those that lead to this one, which may be this one. */
  unusedRoot?: string;
};

export type Limits<Name extends string = string> = Record<Name, number>;

/** A rule that checks the elements of an app. */
export interface ReviewRule<Kind extends string = string, Limit extends string = string> extends Rule<Category> {
  title: string;
  fix: string;
  /** The kinds of element that it checks. */
  kinds: readonly Kind[];
  /** Whether it checks Marketplace modules too, since the team sets or exposes what it finds there. */
  coversMarketplace?: true;
  /** The numbers that the configuration can change, with their defaults. */
  limits?: Limits<Limit>;
  /** Why the rule cannot be trusted on this app, if so. */
  withheld?(inspection: Inspection): string | undefined;
  check(element: ElementOf<Kind>, inspection: Inspection, limits: Limits<Limit>): Problem[];
}

export const SCREENS = ['page', 'snippet', 'layout'] as const;
export type Screen = (typeof SCREENS)[number];

/** `A, B, C and 2 more`. */
export function listOf(names: Iterable<string>, most: number = 3): string {
  const all = [...new Set(names)];
  return all.length > most ? `${all.slice(0, most).join(', ')} and ${all.length - most} more` : all.join(', ');
}
