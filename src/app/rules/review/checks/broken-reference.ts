import { schemaOf } from '../../../analysis/expressions/schema.ts';
import type { Reference } from '../../../analysis/references/reference.ts';
import type { App } from '../../../model/app.ts';
import { type Element, groupBy, isKind } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import { whileMerging } from '../facts/merge.ts';
import type { Inspection } from '../inspection.ts';
import { FLOWS, type ReviewRule, SCREENS } from '../rule.ts';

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

const SYSTEM_MEMBER = /\.(createdDate|changedDate|owner|changedBy|id)$/i;

export const brokenReference: ReviewRule = {
  id: 'broken-reference',
  category: 'correctness',
  severity: 'error',
  title: 'A reference leads to nothing',
  why: 'The app cannot be built while an included document refers to something that is missing or excluded.',
  fix: 'Select the element that is meant, restore the missing one, or remove the reference.',
  practice: 'repair-broken-references',
  page: 'refguide/consistency-errors',
  kinds: [...FLOWS, ...SCREENS, ...OTHER_KINDS],
  withheld: whileMerging,

  check(element: Element, inspection: Inspection): Problem[] {
    const { app, graph } = inspection;
    const missing = graph
      .looseIn(element)
      .filter(({ name }) => isSurelyMissing(name, inspection))
      .map((loose) => ({ ...loose, state: 'does not exist' }));
    const excluded = graph
      .from(element)
      .filter((reference) => needsExcluded(reference, app))
      .map((site) => ({ ...site, name: (site.to.owner ?? site.to).qualifiedName, state: 'is excluded from the app' }));
    const broken = [...missing, ...excluded].filter(({ disabled }) => !disabled);
    return [...groupBy(broken, ({ name }) => name)].flatMap(([name, [first]]) => {
      if (!first) return [];
      const says = `refers to ${name}, which ${first.state}.`;
      const flow = isKind(element, ...FLOWS) ? inspection.flow(element) : undefined;
      const activity = flow?.activities.find(({ id }) => id === first.partId);
      if (flow && activity) return { ...flow.problem(activity, says), location: name };
      return { location: name, message: `${first.place ? `\`${first.place}\`` : 'It'} ${says}` };
    });
  },
};

/** Studio Pro accepts a value for an excluded constant, and a default from an excluded enumeration. */
function needsExcluded({ from, to, how }: Reference, app: App): boolean {
  if (!to.excluded || how === 'names' || how === 'overrides') return false;
  if (from.kind === 'entity' && to.kind === 'enumeration value') return false;
  return app.named(to.qualifiedName).every((each) => each.excluded);
}

function isSurelyMissing(name: string, { app }: Inspection): boolean {
  const [module, , member] = name.split('.');
  return module !== 'System' && !(member && SYSTEM_MEMBER.test(name)) && schemaOf(app).covers(name);
}
