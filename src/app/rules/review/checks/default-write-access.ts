import type { Element } from '../../../model/elements.ts';
import { isProduction } from '../facts/access.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type Problem, type Rule } from '../rule.ts';

export const defaultWriteAccess: Rule = {
  id: 'default-write-access',
  category: 'security',
  severity: 'info',
  title: 'New members are writable by default',
  why: 'Each attribute that someone adds later can be changed by these roles, without anyone deciding so.',
  fix: 'Set Default rights for new members to None in the access rule.',
  practice: 'entity-access-rules',
  page: 'refguide/access-rules',
  kinds: ['entity'],

  check(element: Element, inspection: Inspection): Problem[] {
    if (!isProduction(inspection) || !inspection.app.domain.isPersistable(element.qualifiedName)) return [];
    const rules = element.node
      .children('AccessRules')
      .filter((rule) => rule.string('DefaultMemberAccessRights') === 'ReadWrite');
    const roles = listOf(rules.flatMap((rule) => rule.strings('AllowedModuleRoles')));
    return roles
      ? [
          {
            at: rules[0],
            location: 'access rule',
            message: `The access rule for ${roles} gives write access to new members.`,
          },
        ]
      : [];
  },
};
