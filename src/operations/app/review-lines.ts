// The lines that list the findings of one rule.

import type { ReviewFinding } from '../../app/rules/review/rule.ts';
import { groupBy } from '../../platform/groups.ts';
import { brief } from '../../platform/text.ts';

/** More than this on one line would be hard to read, and to page through. */
const MOST_ON_A_LINE = 8;

export function findingLines(findings: ReviewFinding[]): string[] {
  return findings[0]?.rule === 'unused-element' ? linesByRoot(findings) : linesByElement(findings);
}

/** The element of a finding, with a note if the finding is about dead code. */
export function subjectOf({ element, rule, unusedRoot }: ReviewFinding): string {
  return `${brief(element, 200)}${unusedRoot && rule !== 'unused-element' ? ' (unused)' : ''}`;
}

function linesByElement(findings: ReviewFinding[]): string[] {
  const groups = groupBy(findings, ({ severity, kind, element }) => `${severity} ${kind} ${element}`);
  return [...groups.values()].flatMap((group) => {
    const [first] = group;
    if (!first) return [];
    return inChunks(sentencesOf(group)).map((chunk) => `- ${first.severity}, ${subjectOf(first)}: ${chunk.join(' ')}`);
  });
}

/** What is said of several activities is said once. */
function sentencesOf(findings: ReviewFinding[]): string[] {
  const parts = findings.map(({ message, location }) => {
    const place = `\`${location}\``;
    return message.startsWith(place) ? { place, says: message.slice(place.length) } : { place: '', says: message };
  });
  return [...groupBy(parts, ({ says }) => says)].flatMap(([says, alike]) => {
    const places = [...groupBy(alike, ({ place }) => place)].map(([place, { length }]) =>
      length > 1 ? `${place} (${length} times)` : place,
    );
    return inChunks(places).map((chunk) => {
      const subject = chunk.length > 1 ? `Each of ${chunk.join(', ')}` : chunk.join();
      return `${subject}${brief(says, 1000).replace(/^\s*/, subject ? ' ' : '')}`.trim();
    });
  });
}

/** Each unused element that nothing uses, then those that go when it does. */
function linesByRoot(findings: ReviewFinding[]): string[] {
  const groups = [...groupBy(findings, ({ unusedRoot, element }) => unusedRoot ?? element)];
  return groups
    .sort(([, a], [, b]) => b.length - a.length)
    .flatMap(([root, group]) => {
      const own = group.filter(({ element }) => element === root);
      const below = group.filter(({ element }) => element !== root).map(({ element }) => brief(element, 200));
      // A baseline or the choice of a module can leave the root itself out.
      const head = own.length > 0 ? linesByElement(own) : [`- ${brief(root, 200)} is unused.`];
      return [...head, ...inChunks(below).map((chunk) => `  - Unused with it: ${chunk.join(', ')}`)];
    });
}

function inChunks(items: string[]): string[][] {
  const chunks: string[][] = [];
  for (let at = 0; at < items.length; at += MOST_ON_A_LINE) chunks.push(items.slice(at, at + MOST_ON_A_LINE));
  return chunks;
}
