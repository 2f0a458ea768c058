import type { WorkflowActivity } from '../../../model/services/workflows.ts';

/** These activities, and all on the paths that branch off them. */
export function withNested(activities: WorkflowActivity[]): WorkflowActivity[] {
  return activities.flatMap((activity) => [
    activity,
    ...[...activity.outcomes, ...activity.boundaryEvents].flatMap((path) => withNested(path.activities)),
  ]);
}
