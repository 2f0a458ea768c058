import { groupBy } from '../../../../platform/groups.ts';
import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import type { Activity } from '../../../model/flows/flow.ts';
import type { Problem } from '../../rule.ts';
import { commits, subjectOf } from '../facts/actions.ts';
import type { FlowFacts } from '../facts/flow.ts';
import { certainlyAfter, possiblyAfter } from '../facts/paths.ts';
import { validatedBy } from '../facts/validation.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

export const commitAfterFailedValidation: ReviewRule = {
  id: 'commit-after-failed-validation',
  category: 'correctness',
  severity: 'warning',
  title: 'An object is committed although it was found invalid',
  why: 'Validation feedback only shows a message. It does not stop the flow, so the invalid data is stored.',
  fix: 'End the flow after the feedback, or decide on a Boolean before the commit.',
  practice: 'trace-every-path',
  page: 'refguide/validation-feedback',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    if (!flow.activities.some(commits)) return [];
    const found = flow.activities.flatMap((activity) => {
      const variables = rejectedBy(activity, flow, inspection);
      if (variables.length === 0) return [];
      // No decision can rest on a verdict that nothing reads, so every later commit counts.
      const later =
        activity.action.kind === 'validation feedback' ? certainlyAfter(activity, flow) : possiblyAfter(activity, flow);
      const commit = later.find(
        (step) => step.kind === 'activity' && commits(step) && variables.includes(subjectOf(step)),
      );
      return commit ? { commit, activity } : [];
    });
    return [...groupBy(found, ({ commit }) => commit)].map(([commit, causes]) => {
      const names = listOf(causes.map(({ activity }) => `\`${flow.label(activity)}\``));
      return flow.problem(commit, `runs even if ${names} rejects the object.`);
    });
  },
};

/** The variables that an activity gives feedback on, itself or in a validation flow whose verdict nothing reads. */
function rejectedBy(activity: Activity, flow: FlowFacts, { app }: Inspection): string[] {
  const variables = validatedBy(activity, app);
  if (variables.length === 0 || flow.usesOf(activity.result).length > 0) return [];
  const retrieved = flow
    .ofKind('retrieve by association')
    .filter(({ action }) => variables.includes(`${action.variable}/${action.association}`));
  return [...variables, ...retrieved.map(({ result }) => result)];
}
