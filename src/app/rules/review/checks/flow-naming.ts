import { keptBy } from '../../../analysis/reachability.ts';
import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

/** Any short prefix will do, since teams add their own. Older conventions wrote `Sub_` and `BCo_`. */
const PREFIXED = /^_*([A-Z][A-Z\d]{1,7}|[A-Z]{1,2}[a-z]{1,2}|[a-z]{2,4}|Calc|(On|Sub|Before|After)[A-Z][A-Za-z]+)_/;

export const flowNaming: ReviewRule = {
  id: 'flow-naming',
  category: 'upkeep',
  severity: 'info',
  title: 'The name of a flow has no prefix',
  why: 'A prefix tells what starts the flow before anyone opens it.',
  fix: 'Name it PREFIX_Entity_Operation, with a prefix such as ACT, SUB, DS or VAL.',
  practice: 'naming-conventions',
  page: 'refguide/naming-convention-best-practices',
  kinds: ['microflow', 'nanoflow'],

  check(element: Element, inspection: Inspection): Problem[] {
    if (PREFIXED.test(element.name) || keptBy(element).length > 0) return [];
    // `Order_Save` is the convention of Mendix's own newer modules.
    const [subject = '', ...operation] = element.name.split('_');
    if (operation.length > 0 && inspection.once(entityNames).has(subject.replace(/(?<=.)List$/, ''))) return [];
    return [{ message: `${element.name} does not start with a prefix such as ACT_ or SUB_.` }];
  },
};

function entityNames({ app }: Inspection): Set<string> {
  return new Set([...app.domain.entities.values()].map(({ name }) => name.replace(/(?<=.)List$/, '')));
}
