import type { Entity } from '../../../model/domain.ts';
import type { Problem } from '../../rule.ts';
import { isProduction } from '../facts/access.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

export const defaultWriteAccess: ReviewRule<'entity'> = {
  id: 'default-write-access',
  category: 'security',
  severity: 'info',
  title: 'New members are writable by default',
  why: 'Each attribute that someone adds later can be changed by these roles, without anyone deciding so.',
  fix: 'Set Default rights for new members to None in the access rule.',
  practice: 'entity-access-rules',
  page: 'refguide/access-rules',
  kinds: ['entity'],

  check(element: Entity, inspection: Inspection): Problem[] {
    if (!isProduction(inspection) || !inspection.app.domain.isPersistable(element.qualifiedName)) return [];
    const rules = element.accessRules.filter(({ newMembers }) => newMembers === 'write');
    const roles = listOf(rules.flatMap((rule) => rule.roles));
    return roles
      ? [
          {
            documentation: rules[0]?.documentation,
            location: 'access rule',
            message: `The access rule for ${roles} gives write access to new members.`,
          },
        ]
      : [];
  },
};
