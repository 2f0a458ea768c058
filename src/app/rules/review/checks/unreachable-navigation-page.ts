import { guardedDocuments } from '../../../analysis/access/documents.ts';
import type { App } from '../../../model/app.ts';
import type { Element } from '../../../model/elements.ts';
import { type Home, menuItemsOf, type NavigationProfile } from '../../../model/pages/navigation.ts';
import type { Problem } from '../../rule.ts';
import { anonymousRole, holdsAny, rolesHolding, type UserRole } from '../facts/access.ts';
import { whileMerging } from '../facts/merge.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

export const unreachableNavigationPage: ReviewRule<'navigation'> = {
  id: 'unreachable-navigation-page',
  category: 'security',
  severity: 'warning',
  title: 'Navigation leads to a page that its role cannot open',
  why: 'Those users cannot get into the app by that page, or never see its menu item.',
  fix: "Add one of the role's module roles to the page's allowed roles, or give the role another page.",
  practice: 'page-access-is-not-data-security',
  page: 'refguide/navigation',
  kinds: ['navigation'],
  withheld: whileMerging,

  check(element: Element<'navigation'>, inspection: Inspection): Problem[] {
    const { app } = inspection;
    if (!app.security || app.security.level === 'off') return [];
    return app
      .contentOf(element)
      .profiles.flatMap((profile) => [...closedHomes(profile, inspection), ...closedItems(profile, inspection)]);
  },
};

function closedHomes({ name, type, homes, signInPage }: NavigationProfile, inspection: Inspection): Problem[] {
  const { app } = inspection;
  const anonymous = anonymousRole(inspection);
  const roles = app.security?.userRoles ?? [];
  // A role without any page is for services, and a native app is seldom meant for every role.
  const takesDefault = (role: UserRole): boolean =>
    role === anonymous || (role.checked && type !== 'Native' && holdsAny(role, inspection.once(pageRoles)));
  const homeOf = (role: UserRole): Home | undefined =>
    homes.find((home) => home.role === role.name) ?? homes.find((home) => !home.role && takesDefault(role));
  const starts = homes.map((home) => ({ what: 'home', home, users: roles.filter((role) => homeOf(role) === home) }));
  const signIn: Home = { role: '', kind: 'page', target: signInPage.target };
  if (anonymous) starts.push({ what: 'sign-in', home: signIn, users: [anonymous] });
  return starts.flatMap(({ what, home, users }) => {
    const allowed = allowedRoles(home, app);
    const barred = listOf(users.filter((role) => allowed && !holdsAny(role, allowed)).map((role) => role.name));
    if (!barred) return [];
    return {
      location: `${name}: ${what} ${home.target}`,
      message: `${barred} cannot open ${home.target}, its ${what} ${home.kind} in the profile ${name}.`,
    };
  });
}

/** An item is hidden from the roles that cannot open its page, so only one that no role can open is a fault. */
function closedItems({ name, menu, bottomBar }: NavigationProfile, inspection: Inspection): Problem[] {
  const pages = menuItemsOf([...menu, ...bottomBar]).flatMap(({ action }) =>
    action?.kind === 'show page' ? action.page.target : [],
  );
  return [...new Set(pages)].flatMap((page) => {
    const allowed = inspection.app.contentNamed(page, 'page')?.roles;
    if (!allowed || rolesHolding(allowed, inspection).length > 0) return [];
    return {
      location: `${name}: menu ${page}`,
      message: `No role can open ${page}, in the menu of the profile ${name}.`,
    };
  });
}

/** Undefined if the target is missing, which is a broken reference. */
function allowedRoles({ kind, target }: Home, app: App): string[] | undefined {
  return kind === 'page' ? app.contentNamed(target, kind)?.roles : app.contentNamed(target, kind)?.allowedRoles;
}

/** Nearly every role may open some Marketplace page, such as its own account's, so those tell nothing. */
function pageRoles({ app }: Inspection): string[] {
  const pages = guardedDocuments(app, ({ kind, module }) => kind === 'page' && !module?.fromMarketplace).documents;
  return [...new Set(pages.flatMap(({ moduleRoles }) => moduleRoles))];
}
