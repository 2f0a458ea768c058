import { groupBy } from '../../../../platform/groups.ts';
import type { Element } from '../../../model/elements.ts';
import { isUnitTest } from '../../../model/kinds.ts';
import type { Problem } from '../../rule.ts';
import { commits, subjectOf } from '../facts/actions.ts';
import { isDropped, isLinked } from '../facts/unsaved.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const uncommittedChange: ReviewRule = {
  id: 'uncommitted-change',
  category: 'correctness',
  severity: 'warning',
  title: 'A change is never committed',
  why: 'The change exists in memory only, and is lost when the microflow ends.',
  fix: 'Commit the object, or its list after the loop.',
  practice: 'uncommitted-changes',
  page: 'refguide/retrieve-objects',
  kinds: ['microflow'],

  check(element: Element, inspection: Inspection): Problem[] {
    // A unit test is rolled back in any case.
    if (isUnitTest(element)) return [];
    const flow = inspection.flow(element);

    const changes = flow.ofKind('change').filter(({ action }) => action.changes.length > 0);
    if (changes.length === 0) return [];
    // An object that was passed in, or reached by association, may be committed by whoever else holds it.
    const retrieves = flow.ofKind('retrieve');
    return [...groupBy(changes, subjectOf)].flatMap(([variable, all]) => {
      const origin = flow.listBehind(variable) ?? variable;
      const entity = retrieves.find(({ result }) => result === origin)?.action.entity;
      if (!entity || !all[0] || !isDropped(variable, flow) || isLinked(all, inspection)) return [];
      const mayBeSame = flow.activities.some(
        (activity) =>
          commits(activity) &&
          activity.action.kind !== 'create' &&
          flow.typesAt(subjectOf(activity), activity).includes(entity),
      );
      return mayBeSame
        ? []
        : flow.problem(
            all[0],
            `changes an object from the database (${entity}) that is never committed, returned or passed on.`,
          );
    });
  },
};
