import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import { anonymousRole } from '../facts/access.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const anonymousIsAdministrator: ReviewRule<'security'> = {
  id: 'anonymous-is-administrator',
  category: 'security',
  severity: 'error',
  title: "Anonymous users have the administrator's role",
  why: 'Anyone who can reach the app has all the rights of its administrator (MXS005).',
  fix: 'Give anonymous users a user role of their own, with as few module roles as possible.',
  practice: 'restrict-anonymous-access',
  page: 'refguide/security-best-practices',
  kinds: ['security'],

  check(element: Element<'security'>, inspection: Inspection): Problem[] {
    const role = anonymousRole(inspection);
    const isSame = role?.name === inspection.app.contentOf(element).administrator.role;
    return role && isSame
      ? [{ message: `${role.name} is the role of both the administrator and anonymous users.` }]
      : [];
  },
};
