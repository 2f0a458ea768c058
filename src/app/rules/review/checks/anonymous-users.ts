import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import { anonymousRole } from '../facts/access.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const anonymousUsers: ReviewRule<'security'> = {
  id: 'anonymous-users',
  category: 'security',
  severity: 'info',
  title: 'Anonymous users are allowed',
  why: 'Every right of the anonymous role is open to anyone who can reach the app, and what they do cannot be traced to a person (MXS003).',
  fix: 'Turn off anonymous users, unless part of the app is public. If it is, check the role with analyze_access.',
  practice: 'restrict-anonymous-access',
  page: 'refguide/security-best-practices',
  kinds: ['security'],

  check(_element: Element, inspection: Inspection): Problem[] {
    const role = anonymousRole(inspection);
    return role ? [{ message: `Visitors get the role ${role.name} without signing in.` }] : [];
  },
};
