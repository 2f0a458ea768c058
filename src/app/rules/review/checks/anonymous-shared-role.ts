import { guardedDocuments } from '../../../analysis/access/documents.ts';
import type { App } from '../../../model/app.ts';
import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import { anonymousRole, rolesHolding, type UserRole } from '../facts/access.ts';
import type { Inspection } from '../inspection.ts';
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
    const { app } = inspection;
    const anonymous = anonymousRole(inspection);
    if (!anonymous) return [];
    const othersWith = (names: string[]): UserRole[] =>
      rolesHolding(names, inspection).filter((each) => each !== anonymous);
    const shared = anonymous.moduleRoles.filter((name) => {
      const role = app.find(name, 'module role');
      // A role that is named for visitors is lent to the others on purpose, and one that nothing allows gives nothing.
      if (!role || role.module?.builtIn || /anon|guest|public/i.test(role.name)) return false;
      return othersWith([name]).length > 0 && allowsAnything(role, app);
    });
    if (shared.length === 0) return [];
    const others = listOf(othersWith(shared).map(({ name }) => name));
    return [
      {
        location: `user role ${anonymous.name}`,
        message: `The anonymous role shares ${listOf(shared, 6)} with ${others}.`,
      },
    ];
  },
};

function allowsAnything({ module, qualifiedName }: Element, app: App): boolean {
  return (
    module?.entities.some(({ accessRules }) => accessRules.some(({ roles }) => roles.includes(qualifiedName))) ||
    guardedDocuments(app, (element) => element.module === module).documents.some(({ moduleRoles }) =>
      moduleRoles.includes(qualifiedName),
    )
  );
}
