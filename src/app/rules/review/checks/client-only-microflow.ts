import { keptBy } from '../../../analysis/reachability.ts';
import { pathsIn, treeOf } from '../../../language/reading.ts';
import { type Element, isKind } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import { isEnabled } from '../facts/paths.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule, SCREENS } from '../rule.ts';

export const clientOnlyMicroflow: ReviewRule = {
  id: 'client-only-microflow',
  category: 'performance',
  severity: 'info',
  title: 'A microflow only works the client',
  why: 'The browser waits for the server, only to be told to open or close a page.',
  fix: 'Make it a nanoflow, or let the button do this itself.',
  practice: 'nanoflow-or-microflow',
  page: 'refguide/performance-best-practices',
  kinds: ['microflow'],

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    const onlyNavigates = flow.size > 0 && flow.size === flow.ofKind('show page', 'close page').length;
    if (!onlyNavigates || flow.content.steps.some((step) => !isEnabled(step)) || keptBy(element).length > 0) return [];
    const callers = inspection.graph.to(element).map(({ from }) => from);
    const needsServer = flow.expressions.some(({ source }) =>
      pathsIn(treeOf(source)).some(({ variable, steps }) => steps.length > 0 || variable?.text.startsWith('current')),
    );
    if (needsServer || callers.length === 0 || !callers.every((caller) => isKind(caller, ...SCREENS))) return [];
    return [
      { message: `It only opens or closes pages, for ${listOf(callers.map(({ qualifiedName }) => qualifiedName))}.` },
    ];
  },
};
