import type { Element } from '../../../model/elements.ts';
import type { ModelNode } from '../../../mpr/node.ts';
import { keptBy } from '../../../open-app.ts';
import type { Inspection } from '../inspection.ts';
import { FLOWS, type Problem, type Rule } from '../rule.ts';

export const emptyFlow: Rule = {
  id: 'empty-flow',
  category: 'upkeep',
  severity: 'info',
  title: 'A flow does nothing',
  why: 'It looks like a feature to whoever finds it or clicks its button.',
  fix: 'Finish it, or delete it together with its calls.',
  practice: 'remove-unused-elements',
  page: 'refguide/general-best-practices',
  kinds: FLOWS,

  check(element: Element, inspection: Inspection): Problem[] {
    if (/empty|nothing|no_?(op|action)|dummy/i.test(element.name)) return [];
    const { objects } = inspection.flow(element);
    const isIdle = (node: ModelNode): boolean =>
      /^(StartEvent|EndEvent|MicroflowParameter)$/.test(node.shortType) && node.string('ReturnValue').trim() === '';
    // With an annotation it is a note, or a hook that is empty on purpose.
    if (!objects.every(isIdle) || element.node.string('Documentation') || keptBy(element).length > 0) return [];
    // An action's microflow parameter cannot be left open.
    const isCallback = inspection.graph.to(element).some(({ node }) => node.shortType === 'MicroflowParameterValue');
    return isCallback ? [] : [{ message: 'It has no activities and returns nothing.' }];
  },
};
