import { isDisabled, placeOf } from '../../../analysis/references/reference.ts';
import { type Element, groupBy } from '../../../model/elements.ts';
import { isFlow } from '../../../model/kinds.ts';
import type { Inspection } from '../inspection.ts';
import { FLOWS, type Problem, type Rule, SCREENS } from '../rule.ts';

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

export const brokenReference: Rule = {
  id: 'broken-reference',
  category: 'correctness',
  severity: 'error',
  title: 'A reference leads to nothing',
  why: 'The app cannot be built while an included document refers to something that is missing or excluded.',
  fix: 'Select the element that is meant, restore the missing one, or remove the reference.',
  practice: 'repair-broken-references',
  page: 'refguide/consistency-errors',
  kinds: [...FLOWS, ...SCREENS, ...OTHER_KINDS],

  check(element: Element, inspection: Inspection): Problem[] {
    const { app, graph } = inspection;
    const missing = graph
      .looseIn(element)
      .filter(({ name }) => isSurelyMissing(name, inspection))
      .map(({ name, node }) => ({ name, node, state: 'does not exist' }));
    const excluded = graph
      .from(element)
      .filter(
        ({ to, how, node }) =>
          to.excluded &&
          how !== 'names' &&
          !/^(ConstantValue|Constant|StoredValue)$/.test(node.shortType) &&
          app.named(to.qualifiedName).every((each) => each.excluded),
      )
      .map(({ to, node }) => ({ name: (to.owner ?? to).qualifiedName, node, state: 'is excluded from the app' }));
    const broken = [...missing, ...excluded].filter((each) => !isDisabled(each));
    return [...groupBy(broken, ({ name }) => name)].flatMap(([name, [first]]) => {
      if (!first) return [];
      const says = `refers to ${name}, which ${first.state}.`;
      const place = placeOf({ node: first.node, from: element });
      const inActivity = isFlow(element.kind) && first.node.closest(({ shortType }) => shortType === 'ActionActivity');
      const message = inActivity
        ? inspection.flow(element).problem(inActivity, says).message
        : `${place ? `\`${place}\`` : 'It'} ${says}`;
      return { at: first.node, location: name, message };
    });
  },
};

function isSurelyMissing(name: string, inspection: Inspection): boolean {
  const { app, isExportedModule } = inspection;
  const [module = '', , member] = name.split('.');
  if (module === 'System' || (member && SYSTEM_MEMBER.test(name))) return false;
  if (app.stored.protectedModules.includes(module)) return false;
  if (inspection.once(appServices).has(module)) return false;
  if (isExportedModule && !app.modules.some((each) => each.name === module)) return false;
  // It may be in a unit that cannot be read: one of its module, or one whose module is not known.
  return !app.gaps.some(({ what }) => {
    const place = what.match(/ in ([^/]+)/)?.[1];
    return what.includes(' unit ') && (place === undefined || place === module || place.startsWith('UnreadableModule'));
  });
}

/** The entities of an app service go by its name, as if that were a module. */
function appServices({ app }: Inspection): Set<string> {
  return new Set(app.elements.filter(({ kind }) => kind === 'consumed app service').map(({ name }) => name));
}
