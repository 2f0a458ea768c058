import type { Entity } from '../../../model/domain.ts';
import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import { subjectOf } from '../facts/actions.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const commitInOwnEventHandler: ReviewRule = {
  id: 'commit-in-own-event-handler',
  category: 'correctness',
  severity: 'error',
  title: 'A commit handler commits its own object',
  why: 'The commit fires the handler again, which commits again, until the runtime runs out of stack.',
  fix: 'Before a commit, change the object without committing it. After a commit, commit it without events.',
  practice: 'commit-without-events-in-handlers',
  page: 'refguide/committing-objects',
  kinds: ['microflow'],

  check(element: Element, inspection: Inspection): Problem[] {
    const entity = inspection.once(commitHandlers).get(element.qualifiedName);
    if (!entity) return [];
    const flow = inspection.flow(element);
    const [parameter] = flow.content.parameters;
    return flow
      .ofKind('commit', 'change')
      .filter((activity) => activity.action.commit === 'with events' && subjectOf(activity) === parameter?.name)
      .map((activity) => ({
        ...flow.problem(activity, `commits with events, in a commit handler of ${entity.qualifiedName}.`),
        // A decision may be there to end the recursion.
        severity: flow.decisions.length > 0 ? 'warning' : 'error',
      }));
  },
};

/** The first entity whose commits each microflow handles. */
function commitHandlers({ app }: Inspection): Map<string, Entity> {
  const entities = new Map<string, Entity>();
  for (const entity of app.domain.entities.values()) {
    for (const { event, microflow } of entity.eventHandlers) {
      if (event === 'commit' && !entities.has(microflow)) entities.set(microflow, entity);
    }
  }
  return entities;
}
