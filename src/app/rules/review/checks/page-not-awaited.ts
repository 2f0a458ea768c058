import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { isActivityOf } from '../../../model/flows/flow.ts';
import type { Problem } from '../../rule.ts';
import type { VariableUse } from '../facts/flow.ts';
import { certainlyAfter } from '../facts/paths.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const pageNotAwaited: ReviewRule = {
  id: 'page-not-awaited',
  category: 'correctness',
  severity: 'warning',
  title: 'A flow reads what the user has yet to enter',
  why: 'Show page does not wait. The flow runs to its end before the user sees the page, so the new object is still blank.',
  fix: 'End the flow after Show page, and do the rest in a flow behind a button of that page.',
  practice: 'trace-every-path',
  page: 'refguide/show-page',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    if (flow.ofKind('show page').length === 0) return [];
    return flow.ofKind('create').flatMap(({ action, result }) => {
      const uses = flow.usesOf(result);
      const shown = uses.find(shows);
      // Only an object that nothing else can have filled is known to be blank.
      const hasHandlers = inspection.app.domain.lineage(action.entity).some(({ eventHandlers }) => eventHandlers[0]);
      if (!shown || action.changes.length > 0 || hasHandlers || !uses.every((use) => shows(use) || reads(use)))
        return [];
      const after = certainlyAfter(shown.step, flow);
      const early = uses.find((use) => reads(use) && after.includes(use.step));
      return early ? flow.problem(early.step, `reads $${result} before the user has seen its page.`) : [];
    });
  },
};

const shows = ({ step, whole }: VariableUse): boolean => whole && isActivityOf(step, 'show page');
const reads = ({ step, whole }: VariableUse): boolean => !whole || isActivityOf(step, 'retrieve by association');
