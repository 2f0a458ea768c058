import type { Element } from '../../../model/elements.ts';
import type { Step } from '../../../model/flow.ts';
import { type FlowFacts, isLoop } from '../facts/flow.ts';
import type { Inspection } from '../inspection.ts';
import { FLOWS, type Limits, type Problem, type Rule } from '../rule.ts';

export const complexFlow: Rule<string, 'max'> = {
  id: 'complex-flow',
  category: 'upkeep',
  severity: 'warning',
  title: 'A flow has too many paths',
  why: 'Each path needs to be understood and tested, and beyond some number nobody does.',
  fix: 'Move a group of decisions to a sub-microflow or a rule.',
  practice: 'keep-microflows-small',
  page: 'refguide/general-best-practices',
  kinds: FLOWS,
  limits: { max: 15 },

  check(element: Element, inspection: Inspection, { max }: Limits<'max'>): Problem[] {
    const flow = inspection.flow(element);

    if (ceilingOf(flow) <= max) return [];
    // McCabe's measure: one path, and one more for each further exit, loop and error handler.
    const further = ({ exits, onError, type }: Step): number =>
      Math.max(0, exits.length - 1) + Number(onError !== undefined) + Number(type === 'LoopedActivity');
    const complexity = [...flow.steps.values()].reduce(
      (sum, step) => sum + (step.node.flag('Disabled') ? 0 : further(step)),
      1,
    );
    return complexity > max ? [{ message: `Its cyclomatic complexity is ${complexity}; the limit is ${max}.` }] : [];
  },
};

/** A bound from counts alone, which spares most flows the building of their graph: each step outside a loop has an exit. */
function ceilingOf({ element, objects, loops }: FlowFacts): number {
  const withExit = objects.filter(
    (node) => /Activity$|Split$|Merge$|StartEvent$/.test(node.type) && !node.parent?.closest(isLoop),
  );
  return 1 + loops.length + element.node.children('Flows').length - withExit.length;
}
