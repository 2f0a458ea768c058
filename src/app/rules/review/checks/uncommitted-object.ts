import type { Element } from '../../../model/elements.ts';
import { resultOf } from '../../../model/flow.ts';
import { isUnitTest } from '../../../model/kinds.ts';
import { commits } from '../facts/actions.ts';
import { changesOf, isDropped, isLinked } from '../facts/unsaved.ts';
import type { Inspection } from '../inspection.ts';
import type { Problem, Rule } from '../rule.ts';

export const uncommittedObject: Rule = {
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

    return flow.ofType('CreateChangeAction').flatMap((activity) => {
      const { action, node } = activity;
      const variable = resultOf(action);
      if (commits(activity) || action.flag('RefreshInClient')) return [];
      if (!inspection.app.domain.isPersistable(action.string('Entity'))) return [];
      // An object that is only read from serves as a scratch value.
      const isRead = flow
        .usesOf(variable)
        .some(({ whole, node: user }) => !whole && user.shortType !== 'TemplateParameter');
      const isLost =
        !isRead && isDropped(variable, flow) && !isLinked([activity, ...changesOf(variable, flow)], inspection);
      return isLost ? flow.problem(node, 'is never committed, returned or passed on.') : [];
    });
  },
};
