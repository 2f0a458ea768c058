import type { Element } from '../../../model/elements.ts';
import { loadedLists } from '../facts/actions.ts';
import { loopsAround } from '../facts/flow.ts';
import type { Inspection } from '../inspection.ts';
import { FLOWS, type Problem, type Rule } from '../rule.ts';

export const retrieveThenFilter: Rule = {
  id: 'retrieve-then-filter',
  category: 'performance',
  severity: 'info',
  title: 'A list is loaded only to filter it once',
  why: 'The database could do the selection, and then only the objects that are needed would be loaded.',
  fix: 'Put the condition in the XPath constraint of the retrieve.',
  practice: 'write-efficient-xpath',
  page: 'refguide/community-best-practices-for-app-performance',
  kinds: FLOWS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);

    return loadedLists(flow).flatMap(({ activity, uses: [use, ...others] }) => {
      if (!use || others.length > 0 || use.field !== 'ListName' || !/^(Filter|Find)$/.test(use.node.shortType))
        return [];
      // One retrieve before a loop that searches it is the right way, and XPath cannot see a calculated value.
      const isCalculated = inspection.app
        .find(use.node.string('Attribute'), 'attribute')
        ?.node.child('Value')
        ?.string('Microflow');
      if (isCalculated || loopsAround(use.node).length > activity.loops.length) return [];
      return flow.problem(activity.node, `loads every object for one ${use.node.shortType}.`);
    });
  },
};
