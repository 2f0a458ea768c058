import type { ElementOf } from '../../model/elements.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Inspection } from './inspection.ts';

export const CATEGORIES = ['security', 'correctness', 'performance', 'upkeep'] as const;
export type Category = (typeof CATEGORIES)[number];

/** The gravest first. */
export const SEVERITIES = ['error', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** What a rule has against one element. */
export interface Problem {
  message: string;
  /** The activity, member or widget. It is part of the fingerprint, so it holds no counts. */
  location?: string;
  /** The object at fault, whose own documentation can suppress the problem too. */
  at?: ModelNode;
  /** The documentation of the part at fault and of the parts around it, which can suppress the problem too. */
  documentation?: string;
  /** Where this case is more or less grave than the rule's usual one. */
  severity?: Severity;
  /** The flows from the element down to the one that does the harm. */
  callPath?: string[];
}

export type Limits<Name extends string = string> = Record<Name, number>;

export interface Rule<Kind extends string = string, Limit extends string = string> {
  id: string;
  category: Category;
  severity: Severity;
  title: string;
  why: string;
  fix: string;
  /** The name of a file in `practices/`. */
  practice: string;
  /** A page of the documentation, from the root of the site. */
  page: string;
  /** The kinds of element that it checks. */
  kinds: readonly Kind[];
  /** The numbers that the configuration can change, with their defaults. */
  limits?: Limits<Limit>;
  /** Why the rule cannot be trusted on this app, if so. */
  withheld?(inspection: Inspection): string | undefined;
  check(element: ElementOf<Kind>, inspection: Inspection, limits: Limits<Limit>): Problem[];
}

export const FLOWS = ['microflow', 'nanoflow', 'rule'] as const;
export const SCREENS = ['page', 'snippet', 'layout'] as const;
export type Screen = (typeof SCREENS)[number];

export const urlOf = ({ page }: Rule): string => `https://docs.mendix.com/${page}/`;

/** `A, B, C and 2 more`. */
export function listOf(names: Iterable<string>, most: number = 3): string {
  const all = [...new Set(names)];
  return all.length > most ? `${all.slice(0, most).join(', ')} and ${all.length - most} more` : all.join(', ');
}
