import type { AccessRule, Entity } from '../../../model/domain.ts';
import type { Problem } from '../../rule.ts';
import { anonymousRole, isProduction, membersOf, rulesFor } from '../facts/access.ts';
import { constraintOf } from '../facts/access-rules.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const anonymousWriteAccess: ReviewRule<'entity'> = {
  id: 'anonymous-write-access',
  category: 'security',
  severity: 'warning',
  title: 'Anonymous users can write to the database',
  why: 'Anyone can fill the table or change what is in it, and nothing says who did (MXS006).',
  fix: 'Take the input in a non-persistable entity, and validate and store it in a microflow.',
  practice: 'restrict-anonymous-access',
  page: 'refguide/security-best-practices',
  kinds: ['entity'],

  check(entity: Entity, inspection: Inspection): Problem[] {
    const role = anonymousRole(inspection);
    if (!role || !isProduction(inspection) || !inspection.app.domain.isPersistable(entity.qualifiedName)) return [];
    const rules = rulesFor(role, entity).filter((rule) => rule.create || !coversOwnAccount(rule));
    const changes = (rule: AccessRule): boolean => membersOf(rule, 'write').length > 0;
    // Changing or deleting every object is graver, and is `anonymous-access-without-constraint`.
    if (rules.some((rule) => !rule.xpath && (rule.delete || changes(rule)))) return [];
    const rights = [
      rules.some((rule) => rule.create) && 'create',
      rules.some(changes) && 'change',
      rules.some((rule) => rule.delete) && 'delete',
    ].filter(Boolean);
    if (rights.length === 0) return [];
    return [
      {
        location: 'access rules',
        documentation: rules.map(({ documentation }) => documentation).join('\n'),
        message: `The anonymous role ${role.name} can ${rights.join(', ')} objects of ${entity.name}.`,
      },
    ];
  },
};

/** An anonymous user has no account, so such a rule covers nothing. */
const coversOwnAccount = (rule: AccessRule): boolean => constraintOf(rule) === "[id = '[%CurrentUser%]']";
