import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { isActivityOf } from '../../../model/flows/flow.ts';
import type { Problem } from '../../rule.ts';
import { commits } from '../facts/actions.ts';
import { certainlyAfter } from '../facts/paths.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const commitAfterDelete: ReviewRule = {
  id: 'commit-after-delete',
  category: 'correctness',
  severity: 'warning',
  title: 'A deleted object is changed or committed',
  why: 'The object is gone, so the change is lost or the commit fails.',
  fix: 'Remove one of the two activities, or put a decision between them.',
  practice: 'trace-every-path',
  page: 'refguide/deleting-objects',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    return flow.ofKind('delete').flatMap((deletion) => {
      const { variable } = deletion.action;
      // A list may be filled again before its commit.
      const next = certainlyAfter(deletion, flow).find(
        (step) => step.kind === 'loop' || flow.usesOf(variable).some((use) => use.step === step && use.whole),
      );
      if (!next || !isActivityOf(next, 'change', 'commit') || next.action.variable !== variable || !commits(next))
        return [];
      return flow.problem(next, `comes after \`${flow.label(deletion)}\`.`);
    });
  },
};
