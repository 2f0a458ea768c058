import type { Entity } from '../../../model/domain.ts';
import type { Problem } from '../../rule.ts';
import { anonymousRole, isProduction, membersOf, rulesFor } from '../facts/access.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const anonymousSystemEntity: ReviewRule<'entity'> = {
  id: 'anonymous-system-entity',
  category: 'security',
  severity: 'warning',
  title: 'Anonymous users have access to accounts or files',
  why: 'A specialization of a System entity holds identities or files, and a visitor has no lasting identity to constrain them to (MXS004).',
  fix: 'Remove the rule for the anonymous role. If the files are public, say so with mxpert-ignore.',
  practice: 'restrict-anonymous-access',
  page: 'refguide/security-best-practices',
  kinds: ['entity'],

  check(entity: Entity, inspection: Inspection): Problem[] {
    const { domain } = inspection.app;
    const role = anonymousRole(inspection);
    if (!role || !isProduction(inspection) || !domain.isPersistable(entity.qualifiedName)) return [];
    const base = domain.lineage(entity.qualifiedName).find(({ module }) => module?.builtIn);
    const rule = rulesFor(role, entity).find((each) => membersOf(each, 'read').length > 0);
    if (!base || !rule) return [];
    return [
      {
        location: 'access rules',
        documentation: rule.documentation,
        message: `The anonymous role ${role.name} has access to ${entity.name}, which is a ${base.qualifiedName}.`,
      },
    ];
  },
};
