import { treeOf } from '../../../language/reading.ts';
import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { isActivityOf, type Loop, type Step } from '../../../model/flows/flow.ts';
import type { Problem } from '../../rule.ts';
import type { FlowFacts } from '../facts/flow.ts';
import { certainlyFrom } from '../facts/paths.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const lastItemDecides: ReviewRule = {
  id: 'last-item-decides',
  category: 'correctness',
  severity: 'warning',
  title: 'Only the last item of a loop decides its verdict',
  why: 'Each pass overwrites the Boolean, so what the earlier items gave is lost.',
  fix: 'Join the verdicts with and or or, or leave the loop at the first item that settles it.',
  practice: 'trace-every-path',
  page: 'refguide/loop',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    return flow.loops.flatMap((loop) =>
      everyPass(loop, flow).flatMap((step) => {
        if (!isActivityOf(step, 'change variable')) return [];
        const { variable, value } = step.action;
        if (treeOf(value).kind === 'boolean' || !flow.typesAt(variable, step).includes('Boolean')) return [];
        const reads = flow.usesOf(variable).filter(({ expression }) => expression);
        const isReadOnlyAfter = reads.length > 0 && reads.every((use) => !flow.loopsAround(use.step).includes(loop));
        return isReadOnlyAfter ? flow.problem(step, `overwrites $${variable} for each item of $${loop.list}.`) : [];
      }),
    );
  },
};

/** The steps that run for every item. A loop with a break keeps the verdict of the item that it chose. */
function everyPass(loop: Loop, flow: FlowFacts): Step[] {
  const body = flow.vertexOf(loop)?.body ?? [];
  if (!loop.list || body.some(({ step }) => step.kind === 'break')) return [];
  const followers = new Set(body.flatMap(({ exits, onError }) => [onError, ...exits.map(({ to }) => to)]));
  return certainlyFrom(body.find((vertex) => !followers.has(vertex)));
}
