import type { Element } from '../../../model/elements.ts';
import { withNested } from '../../../model/services/workflows.ts';
import type { Problem } from '../../rule.ts';
import { deadCode, whyDeadCodeIsUnknown } from '../facts/dead-code.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const notificationNeverSent: ReviewRule<'workflow'> = {
  id: 'notification-never-sent',
  category: 'correctness',
  severity: 'warning',
  title: 'A workflow waits for a notification that nothing sends',
  why: 'Without a notification or a timer, every instance that gets there stays there.',
  fix: 'Call a microflow with Notify workflow from where the awaited thing happens, or add a timer.',
  practice: 'workflow-boundary-events',
  page: 'refguide/wait-for-notification',
  kinds: ['workflow'],

  check(element: Element<'workflow'>, inspection: Inspection): Problem[] {
    // What could not be read may send it. Most apps have no workflow, so the rule is not named as withheld.
    if (whyDeadCodeIsUnknown(inspection)) return [];
    return withNested(inspection.app.contentOf(element).activities)
      .filter(({ action, boundaryEvents }) => action.kind === 'wait for notification' && boundaryEvents.length === 0)
      .filter(({ name }) => !inspection.once(notified).includes(`${element.qualifiedName}.${name}`))
      .map(({ name }) => ({
        location: name,
        message: `\`${name}\` waits for a notification, and no flow that runs sends it.`,
      }));
  },
};

/** The qualified names of the activities that live flows notify. */
function notified(inspection: Inspection): string[] {
  const dead = inspection.once(deadCode);
  return inspection.fromFlows((flow) =>
    dead.has(flow.element) ? [] : flow.ofKind('workflow').map(({ action }) => action.target),
  );
}
