import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import type { Problem } from '../../rule.ts';
import { twinFinder } from '../facts/twins.ts';
import type { Inspection } from '../inspection.ts';
import type { Limits, ReviewRule } from '../rule.ts';

export const duplicateFlow: ReviewRule<string, 'minSize' | 'minPercent'> = {
  id: 'duplicate-flow',
  category: 'upkeep',
  severity: 'info',
  title: 'A flow is nearly a copy of another',
  why: 'A fix to one copy is easily forgotten in the other.',
  fix: 'Keep one flow, with a parameter for what differs, and call it from both places.',
  practice: 'reuse-logic-with-sub-microflows',
  page: 'refguide/extracting-and-using-sub-microflows',
  kinds: FLOW_KINDS,
  limits: { minSize: 6, minPercent: 80 },

  check(
    element: Element,
    inspection: Inspection,
    { minSize, minPercent }: Limits<'minSize' | 'minPercent'>,
  ): Problem[] {
    const twin = inspection.once(twinFinder)(minSize, minPercent).get(element);
    return twin
      ? [{ message: `${twin.percent}% of its steps are the same as in ${twin.original.qualifiedName}.` }]
      : [];
  },
};
