import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const loopRunsOnce: ReviewRule = {
  id: 'loop-runs-once',
  category: 'correctness',
  severity: 'warning',
  title: 'A loop never gets past its first item',
  why: 'Every path through it ends in a break, so the other items are never looked at.',
  fix: 'End the paths that should go on with Continue. If only the first item matters, use Head.',
  practice: 'trace-every-path',
  page: 'refguide/break-event',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    return flow.loops.flatMap((loop) => {
      const ends = (flow.vertexOf(loop)?.body ?? [])
        .filter(({ step, exits }) => exits.length === 0 && step.kind !== 'merge')
        .map(({ step }) => step.kind);
      const alwaysLeaves = ends.includes('break') && ends.every((kind) => kind === 'break' || kind === 'raise error');
      return loop.list && alwaysLeaves ? flow.problem(loop, 'ends in a break on every path.') : [];
    });
  },
};
