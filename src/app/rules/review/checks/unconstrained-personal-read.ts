import { lastPart } from '../../../../platform/text.ts';
import { sensitiveMembers } from '../../../analysis/access/sensitivity.ts';
import type { AccessRule, Entity } from '../../../model/domain.ts';
import type { Problem } from '../../rule.ts';
import { membersOf } from '../facts/access.ts';
import { isImported } from '../facts/modules.ts';
import { openRules } from '../facts/open-rules.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

export const unconstrainedPersonalRead: ReviewRule<'entity'> = {
  id: 'unconstrained-personal-read',
  category: 'security',
  severity: 'warning',
  title: "Ordinary users can read everyone's personal data or secrets",
  why: 'The client may ask for all that a rule allows, so one account is enough to download these values of every object.',
  fix: "Move the attributes to a rule that is constrained to the user's own objects, or take away the right to read them.",
  practice: 'entity-access-rules',
  page: 'refguide/access-rules',
  kinds: ['entity'],
  coversMarketplace: true,

  check(entity: Entity, inspection: Inspection): Problem[] {
    if (entity.accessRules.length === 0) return [];
    const { domain } = inspection.app;
    const marked = sensitiveMembers(entity.qualifiedName, domain);
    // The runtime never sends a hashed string to the client.
    const isExposed = (name: string): boolean =>
      marked.has(name) && domain.attribute(entity.qualifiedName, name)?.type !== 'HashedString';
    const exposedBy = (rule: AccessRule): string[] => membersOf(rule, 'read').map(lastPart).filter(isExposed);
    const { rules, roles, documentation } = openRules(entity, inspection, (rule) => exposedBy(rule).length > 0);
    const exposed = rules.flatMap(exposedBy);
    // A name alone is what an app shows of an author or a colleague.
    if (
      exposed.every((name) => /^((full|display|first|middle|last|sur|voor|achter|vor|nach)_?)?na(me|am)$/i.test(name))
    )
      return [];
    const secrets = exposed.filter((name) => marked.get(name) === 'secret');
    if (secrets.length === 0 && isImported(entity, inspection)) return [];
    return [
      {
        location: 'access rules',
        documentation,
        severity: secrets.length > 0 ? 'error' : 'warning',
        message: `${listOf(roles)} can read ${listOf([...secrets, ...exposed])} of every ${entity.name}.`,
      },
    ];
  },
};
