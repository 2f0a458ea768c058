import { groupBy } from '../../../../platform/groups.ts';
import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { catchesErrors } from '../../../model/flows/flow.ts';
import type { Problem } from '../../rule.ts';
import { subjectOf } from '../facts/actions.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const uncheckedEmptyObject: ReviewRule = {
  id: 'unchecked-empty-object',
  category: 'correctness',
  severity: 'warning',
  title: 'An object that may not be found is changed without a check',
  why: 'A search that finds nothing gives empty, and changing an empty object is an error at run time.',
  fix: 'Add a decision on whether the object is empty, and model what should happen then.',
  practice: 'check-for-empty',
  page: 'refguide/special-checks',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);

    const changes = groupBy(flow.ofKind('change'), subjectOf);
    return [...changes].flatMap(([variable, [change]]) => {
      const [source, ...others] = flow.sourcesOf(variable);
      if (!change || !source || others.length > 0) return [];
      const { action } = source;
      const isFirst = action.kind === 'retrieve' && action.range.first;
      const isFound = action.kind === 'list operation' && action.operation === 'find';
      if (!isFirst && !isFound) return [];
      const isChecked = flow
        .usesOf(variable)
        .some(({ step }) => step.kind === 'decision' || step.kind === 'type decision');
      return isChecked || catchesErrors(change)
        ? []
        : flow.problem(change, `runs even if \`${flow.label(source)}\` finds nothing.`);
    });
  },
};
