import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { type Activity, isActivityOf } from '../../../model/flows/flow.ts';
import { reachedFrom, successorsOf } from '../../../model/flows/graph.ts';
import type { Problem } from '../../rule.ts';
import { commits, staysInMemory, subjectOf } from '../facts/actions.ts';
import { validatedBy } from '../facts/validation.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const commitBeforeValidation: ReviewRule = {
  id: 'commit-before-validation',
  category: 'correctness',
  severity: 'warning',
  title: 'An object is stored before it is validated',
  why: 'A flow that ends without an error keeps its commits, so the object stays stored although it is rejected.',
  fix: 'Commit only after the validation. In an import, set Commit to No.',
  practice: 'trace-every-path',
  page: 'refguide/committing-objects',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const { app } = inspection;
    const flow = inspection.flow(element);
    return flow.activities.flatMap((activity) => {
      const variable = storedBy(activity);
      const vertex = variable && flow.vertexOf(activity);
      if (!vertex || (activity.action.kind !== 'import' && staysInMemory(activity, flow, app))) return [];
      const later = [...reachedFrom(successorsOf(vertex))].map(({ step }) => step);
      const isUndone = later.some(
        (step) => step.kind === 'raise error' || (isActivityOf(step, 'delete') && step.action.variable === variable),
      );
      const activities = flow.activities.filter((each) => later.includes(each));
      // Without a second commit, the validation is for some later step and not for storing the object.
      if (isUndone || later.includes(activity) || !activities.some((each) => storedBy(each) === variable)) return [];
      const validation = activities.find((each) => validatedBy(each, app).includes(variable));
      return validation
        ? flow.problem(activity, `stores $${variable} before \`${flow.label(validation)}\` checks it.`)
        : [];
    });
  },
};

/** The variable that an activity commits; empty if there is none. */
function storedBy(activity: Activity): string {
  const { action, result } = activity;
  if (action.kind === 'import') return (action.response.mapping?.commit ?? 'no') === 'no' ? '' : result;
  return commits(activity) ? subjectOf(activity) : '';
}
