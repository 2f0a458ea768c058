import type { Element } from '../../../model/elements.ts';
import { commits, subjectOf } from '../facts/actions.ts';
import type { Activity } from '../facts/flow.ts';
import type { Inspection } from '../inspection.ts';
import type { Problem, Rule } from '../rule.ts';

export const commitInOwnEventHandler: Rule = {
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
    const event = inspection.graph
      .to(element)
      .find(({ node }) => node.shortType === 'EntityEvent' && node.string('Type') === 'Commit');
    if (!event) return [];
    const flow = inspection.flow(element);
    const parameter = flow.objects.find(({ shortType }) => shortType === 'MicroflowParameter')?.name;
    const firesEvents = ({ type, action }: Activity): boolean =>
      type === 'CommitAction' ? action.flag('WithEvents', true) : action.string('Commit') === 'Yes';
    return flow.activities
      .filter((activity) => commits(activity) && firesEvents(activity) && subjectOf(activity) === parameter)
      .map(({ node }) => ({
        ...flow.problem(node, `commits with events, in a commit handler of ${event.from.qualifiedName}.`),
        // A decision may be there to end the recursion.
        severity: flow.decisions.length > 0 ? 'warning' : 'error',
      }));
  },
};
