import * as shared from '../../platform/findings.ts';
import type { Element } from '../model/elements.ts';
import { type Rule, urlOf } from './rule.ts';

export { compareSeverity, type ElementPlace, type FilePlace, type Place } from '../../platform/findings.ts';

interface FurtherReading {
  /** The `ref` of a built-in practice. */
  practice: string;
  url: string;
}

export type Finding<Category extends string = string, At extends shared.Place = shared.Place> = shared.Finding<
  Category,
  At
> &
  FurtherReading;

export function placeOf({ qualifiedName, kind, module }: Element): shared.ElementPlace {
  return { element: qualifiedName, kind, module: module?.name };
}

/** The findings of one rule. Give all of its problems with one element or file at once, so that their fingerprints differ. */
export function findingsOf<Category extends string, At extends shared.Place>(
  rule: Rule<Category>,
  problems: readonly { place: At; problem: shared.Problem }[],
): Finding<Category, At>[] {
  const reading = { practice: `practice:${rule.practice}`, url: urlOf(rule) };
  return shared.findingsOf(rule, problems).map((finding) => ({ ...finding, ...reading }));
}
