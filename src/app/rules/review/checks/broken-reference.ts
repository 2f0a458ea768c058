import { groupBy } from '../../../../platform/groups.ts';
import { type Element, isKind } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import type { Problem } from '../../rule.ts';
import { brokenNames } from '../facts/broken-names.ts';
import { whileMerging } from '../facts/merge.ts';
import type { Inspection } from '../inspection.ts';
import { type ReviewRule, SCREENS } from '../rule.ts';

/** Page templates and building blocks are left out: they are samples, and may refer to anything. */
const OTHER_KINDS = [
  'entity',
  'association',
  'workflow',
  'menu',
  'navigation',
  'security',
  'settings',
  'scheduled event',
  'import mapping',
  'export mapping',
  'message definitions',
  'java action',
  'javascript action',
  'document template',
  'published rest service',
  'published odata service',
  'published web service',
];

export const brokenReference: ReviewRule = {
  id: 'broken-reference',
  category: 'correctness',
  severity: 'error',
  title: 'A reference leads to nothing',
  why: 'The app cannot be built while an included document refers to something that is missing or excluded.',
  fix: 'Select the element that is meant, restore the missing one, or remove the reference.',
  practice: 'repair-broken-references',
  page: 'refguide/consistency-errors',
  kinds: [...FLOW_KINDS, ...SCREENS, ...OTHER_KINDS],
  withheld: whileMerging,

  check(element: Element, inspection: Inspection): Problem[] {
    const broken = brokenNames(element, inspection);
    return [...groupBy(broken, ({ name }) => name)].flatMap(([name, [first]]) => {
      if (!first) return [];
      const says = `refers to ${name}, which ${first.state}.`;
      const flow = isKind(element, ...FLOW_KINDS) ? inspection.flow(element) : undefined;
      const activity = flow?.activities.find(({ id }) => id === first.partId);
      if (flow && activity) return { ...flow.problem(activity, says), location: name };
      return { location: name, message: `${first.place ? `\`${first.place}\`` : 'It'} ${says}` };
    });
  },
};
