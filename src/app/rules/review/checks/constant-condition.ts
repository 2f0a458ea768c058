import { treeOf } from '../../../language/reading.ts';
import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const constantCondition: ReviewRule = {
  id: 'constant-condition',
  category: 'upkeep',
  severity: 'info',
  title: 'A decision always goes the same way',
  why: 'One of its branches can never run, which is often a leftover of debugging.',
  fix: 'Restore the real condition, or remove the decision and its dead branch.',
  practice: 'remove-unused-elements',
  page: 'refguide/general-best-practices',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);

    // Without activities, such a decision is the usual way to make a flow that does nothing and raises no warning.
    if (flow.activities.length === 0) return [];
    return flow.decisions.flatMap((decision) => {
      const tree = decision.kind === 'decision' ? treeOf(decision.expression) : undefined;
      return tree?.kind === 'boolean' ? flow.problem(decision, `is always ${tree.value}.`) : [];
    });
  },
};
