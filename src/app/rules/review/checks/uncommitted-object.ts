import type { Element } from '../../../model/elements.ts';
import { isUnitTest } from '../../../model/kinds.ts';
import type { Problem } from '../../rule.ts';
import { commits } from '../facts/actions.ts';
import { isDropped, isLinked } from '../facts/unsaved.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const uncommittedObject: ReviewRule = {
  id: 'uncommitted-object',
  category: 'correctness',
  severity: 'warning',
  title: 'An object is created and never committed',
  why: 'The object exists in memory only, and is lost when the microflow ends.',
  fix: 'Commit it, return it or pass it on. If it is not meant to be stored, use a non-persistable entity.',
  practice: 'uncommitted-changes',
  page: 'refguide/retrieve-objects',
  kinds: ['microflow'],

  check(element: Element, inspection: Inspection): Problem[] {
    // A unit test is rolled back in any case.
    if (isUnitTest(element)) return [];
    const flow = inspection.flow(element);
    return flow.ofKind('create').flatMap((activity) => {
      const { action, result } = activity;
      if (commits(activity) || action.refresh || !inspection.app.domain.isPersistable(action.entity)) return [];
      // An object that is only read from serves as a scratch value.
      const isRead = flow
        .usesOf(result)
        .some(({ whole, expression }) => !whole && expression?.purpose !== 'template argument');
      const changes = flow.ofKind('change').filter((change) => change.action.variable === result);
      const isLost = !isRead && isDropped(result, flow) && !isLinked([activity, ...changes], inspection);
      return isLost ? flow.problem(activity, 'is never committed, returned or passed on.') : [];
    });
  },
};
