import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import { anonymousRole } from '../facts/access.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

export const anonymousManagesUsers: ReviewRule<'security'> = {
  id: 'anonymous-manages-users',
  category: 'security',
  severity: 'error',
  title: 'Anonymous users can manage accounts',
  why: 'A role that manages other roles can create users with them, so a visitor can make an account with more rights.',
  fix: 'Give the anonymous user role no user management, and register new users in a microflow.',
  practice: 'restrict-anonymous-access',
  page: 'howto/security/best-practices-security',
  kinds: ['security'],

  check(_element: Element, inspection: Inspection): Problem[] {
    const role = anonymousRole(inspection);
    if (!role) return [];
    const { name, manages } = role;
    const others = manages === 'all' ? ['any role'] : manages.filter((each) => each !== name);
    return others.length > 0
      ? [{ location: `user role ${name}`, message: `The anonymous role ${name} manages users with ${listOf(others)}.` }]
      : [];
  },
};
