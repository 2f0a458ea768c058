import type { Element } from '../../../model/elements.ts';
import { anonymousRole, rolesHolding } from '../facts/access.ts';
import type { Inspection } from '../inspection.ts';
import type { Problem } from '../../rule.ts';
import { listOf, type ReviewRule } from '../rule.ts';

export const anonymousSharedRole: ReviewRule<'security'> = {
  id: 'anonymous-shared-role',
  category: 'security',
  severity: 'warning',
  title: 'Anonymous users share a module role with users who sign in',
  why: 'Whatever is later allowed to that module role for signed-in users is allowed to every visitor too (MXS008).',
  fix: 'Give the anonymous user role module roles that no other user role has.',
  practice: 'restrict-anonymous-access',
  page: 'refguide/security-best-practices',
  kinds: ['security'],

  check(_element: Element, inspection: Inspection): Problem[] {
    const { app, graph } = inspection;
    const anonymous = anonymousRole(inspection);
    return (anonymous?.moduleRoles ?? []).flatMap((name) => {
      const role = app.find(name, 'module role');
      const others = rolesHolding([name], inspection).filter((each) => each !== anonymous);
      // A role that is named for visitors is lent to the others on purpose, and one that nothing allows gives nothing.
      if (!role || role.module?.builtIn || others.length === 0 || /anon|guest|public/i.test(role.name)) return [];
      if (graph.to(role).every(({ from }) => from.kind === 'security' || from.excluded)) return [];
      return {
        location: name,
        message: `The anonymous role shares ${name} with ${listOf(others.map((each) => each.name))}.`,
      };
    });
  },
};
