import { keptBy } from '../../../analysis/reachability.ts';
import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import type { Step } from '../../../model/flows/flow.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const emptyFlow: ReviewRule = {
  id: 'empty-flow',
  category: 'upkeep',
  severity: 'info',
  title: 'A flow does nothing',
  why: 'It looks like a feature to whoever finds it or clicks its button.',
  fix: 'Finish it, or delete it together with its calls.',
  practice: 'remove-unused-elements',
  page: 'refguide/general-best-practices',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    if (/empty|nothing|no_?(op|action)|dummy/i.test(element.name)) return [];
    const { steps } = inspection.flow(element).content;
    // With an annotation it is a note, or a hook that is empty on purpose.
    if (!steps.every(isIdle) || element.documentation || keptBy(element).length > 0) return [];
    if (inspection.once(callbacks).has(element.qualifiedName)) return [];
    return [{ message: 'It has no activities and returns nothing.' }];
  },
};

const isIdle = (step: Step): boolean => step.kind === 'start' || (step.kind === 'end' && step.value.trim() === '');

/** What is passed by name to Java and JavaScript actions. Such a parameter cannot be left open. */
function callbacks(inspection: Inspection): Set<string> {
  const given = inspection.fromFlows((flow) =>
    flow.ofKind('call java', 'call javascript').flatMap(({ action }) => action.call.arguments),
  );
  return new Set(given.flatMap(({ element }) => element ?? []));
}
