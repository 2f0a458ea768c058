import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import { anonymousRole, rulesFor } from '../facts/access.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

export const anonymousAdministrationRole: ReviewRule<'security'> = {
  id: 'anonymous-administration-role',
  category: 'security',
  severity: 'error',
  title: 'Anonymous users have a role of the Administration module',
  why: 'The roles of that module give access to the accounts of the app, such as all names and email addresses (MXS009).',
  fix: 'Take the module role off the anonymous user role.',
  practice: 'restrict-anonymous-access',
  page: 'refguide/security-best-practices',
  kinds: ['security'],

  check(_element: Element, inspection: Inspection): Problem[] {
    const role = anonymousRole(inspection);
    if (!role) return [];
    // A team may add a role of its own to the module, for a sign-in page.
    const account = inspection.app.domain.entities.get('Administration.Account');
    const withAccess = account ? rulesFor(role, account).flatMap(({ roles }) => roles) : [];
    const held = role.moduleRoles.filter(
      (name) => /^Administration\.(User|Administrator)$/.test(name) || withAccess.includes(name),
    );
    if (held.length === 0) return [];
    return [{ location: `user role ${role.name}`, message: `The anonymous role ${role.name} holds ${listOf(held)}.` }];
  },
};
