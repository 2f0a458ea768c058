import { groupBy } from '../../platform/groups.ts';
import type { OpenApp } from '../open-app.ts';
import { type ReviewOptions, reviewApp } from '../rules/review/review.ts';
import type { ReviewFinding } from '../rules/review/rule.ts';
import type { Change } from './changes.ts';

/** The review findings that `after` has and `before` had not, the gravest first. A rename brings in none. */
export function newFindings(
  before: OpenApp,
  after: OpenApp,
  changes: Change[],
  options: ReviewOptions,
): ReviewFinding[] {
  if (changes.length === 0) return [];
  const [old, current] = [reviewApp(before, options), reviewApp(after, options)];
  const renamed = new Map(changes.flatMap(({ previousName, name }) => (previousName ? [[previousName, name]] : [])));
  const subjectOf = ({ rule, kind }: ReviewFinding, element: string): string => `${rule} ${kind} ${element}`;
  const had = groupBy(old.findings, (finding) => subjectOf(finding, renamed.get(finding.element) ?? finding.element));
  const has = groupBy(current.findings, (finding) => subjectOf(finding, finding.element));
  // A location quotes an activity, and so changes with any name in it. Only a higher count shows a new problem.
  const added = [...has].flatMap(([subject, findings]) => {
    const earlier = had.get(subject) ?? [];
    const isKnown = ({ location }: ReviewFinding): number =>
      Number(earlier.some((other) => other.location === location));
    return findings.toSorted((a, b) => isKnown(b) - isKnown(a)).slice(earlier.length);
  });
  const isAdded = new Set(added);
  return current.findings.filter(
    (finding) => isAdded.has(finding) && !old.withheld.some(({ rule }) => rule === finding.rule),
  );
}
