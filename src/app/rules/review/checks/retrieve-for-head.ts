import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { isActivityOf } from '../../../model/flows/flow.ts';
import type { Problem } from '../../rule.ts';
import { loadedLists } from '../facts/actions.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const retrieveForHead: ReviewRule = {
  id: 'retrieve-for-head',
  category: 'performance',
  severity: 'warning',
  title: 'A list is loaded only to take its head',
  why: 'Every object is loaded into memory, and all but one are thrown away.',
  fix: 'Set the range of the retrieve to First, and remove the Head.',
  practice: 'count-and-first-without-loading-list',
  page: 'refguide/aggregate-list',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);

    return loadedLists(flow)
      .filter(({ uses }) =>
        uses.every(({ step }) => isActivityOf(step, 'list operation') && step.action.operation === 'head'),
      )
      .map(({ activity }) => flow.problem(activity, 'loads every object, and only the head of the list is used.'));
  },
};
