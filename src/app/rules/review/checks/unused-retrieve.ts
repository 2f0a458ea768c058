import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const unusedRetrieve: ReviewRule = {
  id: 'unused-retrieve',
  category: 'performance',
  severity: 'warning',
  title: 'The result of a database retrieve is never used',
  why: 'The query runs and its objects are loaded for nothing.',
  fix: 'Remove the retrieve, or use its result where another variable was taken by mistake.',
  practice: 'remove-unused-elements',
  page: 'refguide/general-best-practices',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);

    return flow
      .ofKind('retrieve')
      .filter(({ result }) => result !== '' && flow.usesOf(result).length === 0)
      .map((activity) => flow.problem(activity, 'is never used.'));
  },
};
