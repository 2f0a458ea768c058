import { fingerprint } from '../../platform/hash.ts';
import { maskText } from '../../platform/secrets/index.ts';
import type { Element } from '../model/elements.ts';
import { type Problem, type Rule, SEVERITIES, type Severity, urlOf } from './rule.ts';

export interface ElementPlace {
  /** The qualified name of a document, entity or association; or a module's name, or `Security`. */
  element: string;
  kind: string;
  module?: string;
}

export interface FilePlace {
  /** From the app's folder, with `/`. */
  file: string;
  line: number;
  /** The element that the file holds or belongs to, if any. */
  element?: string;
}

/** A file that has no lines, such as a jar, is a place as a whole. */
export type Place = ElementPlace | FilePlace | Omit<FilePlace, 'line'>;

/** A problem as users get it: with its place, and with what its rule says of it. */
export type Finding<Category extends string = string, At extends Place = Place> = At & {
  rule: string;
  category: Category;
  severity: Severity;
  /** The activity, member or widget. */
  location?: string;
  message: string;
  callPath?: string[];
  why: string;
  fix: string;
  /** The `ref` of a built-in practice. */
  practice: string;
  url: string;
  /** The same for as long as the rule, the element's or file's name and the location are. No line number is in it. */
  fingerprint: string;
};

export function placeOf({ qualifiedName, kind, module }: Element): ElementPlace {
  return { element: qualifiedName, kind, module: module?.name };
}

/** The findings of one rule. Give all of its problems with one element or file at once, so that their fingerprints differ. */
export function findingsOf<Category extends string, At extends Place>(
  rule: Rule<Category>,
  problems: readonly { place: At; problem: Problem }[],
): Finding<Category, At>[] {
  const counts = new Map<string, number>();
  return problems.map(({ place, problem }) => {
    const location = problem.location && maskText(problem.location);
    const identity = [rule.id, ...namesOf(place), location].join('\n');
    const index = counts.get(identity) ?? 0;
    counts.set(identity, index + 1);
    return {
      ...place,
      rule: rule.id,
      category: rule.category,
      severity: problem.severity ?? rule.severity,
      location,
      message: maskText(problem.message),
      callPath: problem.callPath,
      why: rule.why,
      fix: problem.fix ? maskText(problem.fix) : (rule.fix ?? ''),
      practice: `practice:${rule.practice}`,
      url: urlOf(rule),
      fingerprint: fingerprint(`${identity}\n${index}`),
    };
  });
}

/** Users' baselines hold fingerprints made of these, so their order must not change. */
function namesOf(place: Place): (string | undefined)[] {
  return 'file' in place ? [place.file, place.element] : [place.kind, place.element];
}

/** The gravest first. */
export function compareSeverity(a: Finding, b: Finding): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}
