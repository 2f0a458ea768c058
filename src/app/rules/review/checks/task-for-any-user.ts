import { signedInRoles } from '../../../analysis/access/roles.ts';
import type { Element } from '../../../model/elements.ts';
import type { UserTask } from '../../../model/services/workflows.ts';
import { withNested } from '../../../model/services/workflows.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const taskForAnyUser: ReviewRule<'workflow'> = {
  id: 'task-for-any-user',
  category: 'security',
  severity: 'warning',
  title: "A workflow's task goes to users of any role",
  why: 'Users who should not decide are asked to, and with a limit those who should may be left out.',
  fix: "Constrain the users by their role, or by their tie to the workflow's object.",
  practice: 'workflow-user-tasks',
  page: 'refguide/user-task',
  kinds: ['workflow'],

  check(element: Element<'workflow'>, inspection: Inspection): Problem[] {
    const { app } = inspection;
    // In an app with one kind of user, everyone may well be meant.
    if (!app.security || signedInRoles(app.security).length < 2) return [];
    return withNested(app.contentOf(element).activities).flatMap(({ name, action }) =>
      action.kind === 'user task' && returnsAnyUser(action, inspection)
        ? {
            location: name,
            message: `\`${name}\` gets its users from ${action.targets?.microflow}, which retrieves them without a constraint.`,
          }
        : [],
    );
  },
};

function returnsAnyUser({ targets }: UserTask, inspection: Inspection): boolean {
  const microflow = targets?.of === 'users' && inspection.app.find(targets.microflow, 'microflow');
  if (!microflow) return false;
  const flow = inspection.flow(microflow);
  return flow.ofKind('retrieve').some(({ action, result }) => {
    const uses = flow.usesOf(result);
    const isReturned = uses.length > 0 && uses.every(({ step }) => step.kind === 'end');
    return action.entity === 'System.User' && !action.xpath.trim() && isReturned;
  });
}
