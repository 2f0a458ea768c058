import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { graphOf, type Vertex } from '../../../model/flows/graph.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { Limits, ReviewRule } from '../rule.ts';

export const complexFlow: ReviewRule<string, 'max'> = {
  id: 'complex-flow',
  category: 'upkeep',
  severity: 'warning',
  title: 'A flow has too many paths',
  why: 'Each path needs to be understood and tested, and beyond some number nobody does.',
  fix: 'Move a group of decisions to a sub-microflow or a rule.',
  practice: 'keep-microflows-small',
  page: 'refguide/general-best-practices',
  kinds: FLOW_KINDS,
  limits: { max: 15 },

  check(element: Element, inspection: Inspection, { max }: Limits<'max'>): Problem[] {
    const { vertices } = graphOf(inspection.flow(element).content);
    const complexity = [...vertices.values()].reduce((sum, vertex) => sum + pathsAddedBy(vertex), 1);
    return complexity > max ? [{ message: `Its cyclomatic complexity is ${complexity}; the limit is ${max}.` }] : [];
  },
};

/** McCabe's measure counts one path, and one more for each further exit, loop and error handler. */
function pathsAddedBy({ step, exits, onError }: Vertex): number {
  if (step.kind === 'activity' && step.disabled) return 0;
  return Math.max(0, exits.length - 1) + Number(onError !== undefined) + Number(step.kind === 'loop');
}
