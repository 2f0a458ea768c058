import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import { commits } from '../facts/actions.ts';
import { COMMIT, repeatedOver } from '../facts/loops.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const commitInLoop: ReviewRule = {
  id: 'commit-in-loop',
  category: 'performance',
  severity: 'warning',
  title: 'A commit in a loop',
  why: 'Each commit is a separate trip to the database, so the time grows with the list.',
  fix: 'Set Commit to No inside the loop, collect the objects in a list, and commit that list once after it.',
  practice: 'commit-list-after-loop',
  page: 'refguide/performance-best-practices',
  kinds: ['microflow'],

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);

    return flow.activities
      .filter((activity) => activity.loopId !== '' && commits(activity))
      .map((activity) => {
        const list = repeatedOver(activity, flow);
        if (!COMMIT.incurredBy(activity, flow, inspection.app))
          return {
            ...flow.problem(
              activity,
              'commits inside a loop. The object is not persistable, so only its events cost time.',
            ),
            severity: 'info',
          };
        if (list) return flow.problem(activity, `commits inside the loop over $${list}.`);
        return {
          ...flow.problem(activity, 'commits inside a loop. That is fine if it runs once, or once for each batch.'),
          severity: 'info',
        };
      });
  },
};
