import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { isActivityOf } from '../../../model/flows/flow.ts';
import type { Problem } from '../../rule.ts';
import { loadedLists } from '../facts/actions.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const retrieveThenFilter: ReviewRule = {
  id: 'retrieve-then-filter',
  category: 'performance',
  severity: 'info',
  title: 'A list is loaded only to filter it once',
  why: 'The database could do the selection, and then only the objects that are needed would be loaded.',
  fix: 'Put the condition in the XPath constraint of the retrieve.',
  practice: 'write-efficient-xpath',
  page: 'refguide/community-best-practices-for-app-performance',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    return loadedLists(flow).flatMap(({ activity, uses: [use, ...others] }) => {
      if (!use || others.length > 0 || use.expression || !isActivityOf(use.step, 'list operation')) return [];
      const { operation, attribute, association } = use.step.action;
      // Only a search by a member is sure to have an XPath, and XPath cannot see a calculated value.
      if (!(attribute || association) || inspection.app.find(attribute, 'attribute')?.calculatedBy) return [];
      // One retrieve before a loop that searches it is the right way.
      if (flow.loopsAround(use.step).length > flow.loopsAround(activity).length) return [];
      return flow.problem(activity, `loads every object for one ${operation === 'find' ? 'Find' : 'Filter'}.`);
    });
  },
};
