import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { catchesErrors, isActivityOf } from '../../../model/flows/flow.ts';
import { isUnitTest } from '../../../model/kinds.ts';
import type { Problem } from '../../rule.ts';
import { commits, staysInMemory, subjectOf } from '../facts/actions.ts';
import { certainlyAfter } from '../facts/paths.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const repeatedCommit: ReviewRule = {
  id: 'repeated-commit',
  category: 'performance',
  severity: 'info',
  title: 'An object is committed twice in a row',
  why: "Each commit is a trip to the database, and runs the entity's event handlers again.",
  fix: 'Commit only after the last change.',
  practice: 'commit-list-after-loop',
  page: 'refguide/performance-best-practices',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    const stores = flow.activities.filter((each) => commits(each) && !staysInMemory(each, flow, inspection.app));
    if (stores.length < 2 || isUnitTest(element)) return [];
    return stores.flatMap((first) => {
      const variable = subjectOf(first);
      // Any other activity may need the stored object, as a query or a call does.
      const next = certainlyAfter(first, flow).find((step) => !isActivityOf(step, 'change', 'log') || commits(step));
      if (next?.kind !== 'activity' || !commits(next) || subjectOf(next) !== variable || catchesErrors(first))
        return [];
      // A commit fills an AutoNumber, and its handlers may set other members.
      const readsResult = flow
        .usesOf(variable)
        .some(({ step, whole }) => !whole && certainlyAfter(first, flow).includes(step));
      return readsResult ? [] : flow.problem(next, `commits what \`${flow.label(first)}\` has just committed.`);
    });
  },
};
