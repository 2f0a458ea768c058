import { lastPart } from '../../../../platform/text.ts';
import { sensitiveMembers } from '../../../analysis/access/sensitivity.ts';
import type { Entity } from '../../../model/domain.ts';
import type { Problem } from '../../rule.ts';
import { membersOf } from '../facts/access.ts';
import { openRules } from '../facts/open-rules.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

export const unconstrainedWrite: ReviewRule<'entity'> = {
  id: 'unconstrained-write',
  category: 'security',
  severity: 'warning',
  title: 'Ordinary users can change or delete all objects of an entity',
  why: "A rule without an XPath constraint covers other people's objects too, and a user can reach them without a page.",
  fix: "Constrain the rule to the user's own objects, or keep writing and deleting for a role that is trusted with all of them.",
  practice: 'entity-access-rules',
  page: 'refguide/access-rules',
  kinds: ['entity'],

  check(entity: Entity, inspection: Inspection): Problem[] {
    const { rules, roles, documentation } = openRules(
      entity,
      inspection,
      (rule) => rule.delete || membersOf(rule, 'write').length > 0,
    );
    if (rules.length === 0) return [];
    const changes = rules.some((rule) => membersOf(rule, 'write').length > 0);
    const deletes = rules.some((rule) => rule.delete);
    const rights = [changes && 'change', deletes && 'delete'].filter(Boolean).join(' and ');
    const marked = sensitiveMembers(entity.qualifiedName, inspection.app.domain);
    const written = rules.flatMap((rule) => membersOf(rule, 'write')).map(lastPart);
    const exposed = [...marked.keys()].filter((name) => deletes || written.includes(name));
    const including = exposed.length > 0 ? `, with its ${listOf(exposed)}` : '';
    return [
      {
        location: 'access rules',
        documentation,
        severity: exposed.length > 0 ? 'error' : 'warning',
        message: `${listOf(roles)} can ${rights} every ${entity.name}${including}.`,
      },
    ];
  },
};
