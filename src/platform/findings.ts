// Rules and their findings, for a Mendix app and for source code alike.
import { fingerprint } from './hash.ts';
import { maskText } from './secrets/index.ts';

/** The gravest first. */
export const SEVERITIES = ['error', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** What every rule says of itself, whether it checks elements or files. */
export interface Rule<Category extends string = string> {
  id: string;
  category: Category;
  severity: Severity;
  why: string;
  /** Absent if each of its problems has a fix of its own. */
  fix?: string;
}

/** What a rule has against one element or file. */
export interface Problem {
  message: string;
  /** The activity, member or widget. It is part of the fingerprint, so it holds no counts. */
  location?: string;
  /** The id of that activity. */
  partId?: string;
  /** The documentation of the part at fault and of the parts around it, which can suppress the problem too. */
  documentation?: string;
  /** Where this case is more or less grave than the rule's usual one. */
  severity?: Severity;
  /** In place of the rule's own. */
  fix?: string;
  /** The flows from the element down to the one that does the harm. */
  callPath?: string[];
}

export interface ElementPlace {
  /** The qualified name of a document, entity or association; or a module's name, or `Security`. */
  element: string;
  kind: string;
  module?: string;
}

export interface FilePlace {
  /** From the app's or the workspace's folder, with `/`. */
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
  /** The id of that activity, by which a picture finds it. */
  partId?: string;
  message: string;
  callPath?: string[];
  why: string;
  fix: string;
  /** The same for as long as the rule, the element's or file's name and the location are. No line number is in it. */
  fingerprint: string;
};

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
      partId: problem.partId,
      message: maskText(problem.message),
      callPath: problem.callPath,
      why: rule.why,
      fix: problem.fix ? maskText(problem.fix) : (rule.fix ?? ''),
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
