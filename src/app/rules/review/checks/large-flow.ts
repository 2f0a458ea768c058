import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { Limits, ReviewRule } from '../rule.ts';

export const largeFlow: ReviewRule<string, 'max'> = {
  id: 'large-flow',
  category: 'upkeep',
  severity: 'info',
  title: 'A flow is too large',
  why: 'It no longer fits on a screen, and is hard to review and to reuse.',
  fix: 'Move a part that belongs together to a sub-microflow.',
  practice: 'keep-microflows-small',
  page: 'refguide/general-best-practices',
  kinds: FLOW_KINDS,
  limits: { max: 25 },

  check(element: Element, inspection: Inspection, { max }: Limits<'max'>): Problem[] {
    const { size } = inspection.flow(element);
    return size > max ? [{ message: `It has ${size} activities, decisions and loops; the limit is ${max}.` }] : [];
  },
};
