import { groupBy } from '../../../../platform/groups.ts';
import { type Reference, UNCERTAIN } from '../../../analysis/references/reference.ts';
import type { Element } from '../../../model/elements.ts';
import type { Widget } from '../../../model/pages/widgets.ts';
import type { Problem } from '../../rule.ts';
import { holdsAny, isProduction, readers, rolesHolding, type UserRole } from '../facts/access.ts';
import { whileMerging } from '../facts/merge.ts';
import { widgetAround } from '../facts/widgets.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

export const pageShowsUnreadableData: ReviewRule<'page'> = {
  id: 'page-shows-unreadable-data',
  category: 'security',
  severity: 'warning',
  title: 'A page shows data that its roles cannot read',
  why: 'The widget stays empty for those users, or the page fails to load.',
  fix: 'Give the role read access to the attribute, or hide the widget for it with visibility by module role.',
  practice: 'entity-access-rules',
  page: 'refguide/access-rules',
  kinds: ['page'],
  withheld: whileMerging,

  check(element: Element<'page'>, inspection: Inspection): Problem[] {
    const roles = isProduction(inspection) ? rolesHolding(inspection.app.contentOf(element).roles, inspection) : [];
    const denied = roles.flatMap((role) =>
      unreadableBy(role, element, inspection, new Set()).map((reference) => ({ ...reference, role })),
    );
    return [...groupBy(denied, ({ to }) => to.owner?.qualifiedName)].map(([entity, all]) => {
      const names = listOf(all.map(({ to }) => to.name));
      const snippets = listOf(all.flatMap(({ from }) => (from === element ? [] : from.qualifiedName)));
      return {
        location: entity,
        message: `It shows ${names} of ${entity}${snippets && ` (in ${snippets})`}, which ${listOf(all.map(({ role }) => role.name))} cannot read.`,
      };
    });
  },
};

/** The attributes in the widgets of a page and of its snippets that a role sees but may not read. */
function unreadableBy(role: UserRole, screen: Element, inspection: Inspection, seen: Set<Element>): Reference[] {
  if (seen.has(screen)) return [];
  seen.add(screen);
  const hides = ({ visibility }: Widget): boolean => {
    const visibleTo = visibility?.roles ?? [];
    return visibleTo.length > 0 && !holdsAny(role, visibleTo);
  };
  return inspection.graph.from(screen).flatMap((reference) => {
    const { to, how, xpath } = reference;
    const isHidden = (): boolean => widgetAround(reference, inspection, hides) !== undefined;
    if (to.kind === 'snippet') return isHidden() ? [] : unreadableBy(role, to, inspection, seen);
    // The rules of System are not in the model, and an XPath or a sort order shows nothing.
    const isShown = to.kind === 'attribute' && !to.module?.builtIn && how !== UNCERTAIN && how !== 'sorts by' && !xpath;
    return isShown && !holdsAny(role, inspection.once(readers).get(to.qualifiedName) ?? []) && !isHidden()
      ? [reference]
      : [];
  });
}
