import { lastPart } from '../../../../platform/text.ts';
import { sensitiveMembers } from '../../../analysis/access/sensitivity.ts';
import type { Entity } from '../../../model/domain.ts';
import type { Problem } from '../../rule.ts';
import { anonymousRole, isProduction, membersOf, rulesFor } from '../facts/access.ts';
import { isImported } from '../facts/modules.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

export const anonymousAccessWithoutConstraint: ReviewRule<'entity'> = {
  id: 'anonymous-access-without-constraint',
  category: 'security',
  severity: 'warning',
  title: 'Anonymous users reach all objects of an entity',
  why: 'An access rule without an XPath constraint covers every object, and anyone can ask the runtime for them without a page.',
  fix: 'Add an XPath constraint to the rule, such as one on the owner, or use a non-persistable entity for anonymous input.',
  practice: 'restrict-anonymous-access',
  page: 'howto/security/best-practices-security',
  kinds: ['entity'],
  coversMarketplace: true,

  check(element: Entity, inspection: Inspection): Problem[] {
    const role = anonymousRole(inspection);
    if (!role || !isProduction(inspection) || !inspection.app.domain.isPersistable(element.qualifiedName)) return [];
    const rules = rulesFor(role, element).filter((rule) => !rule.xpath);
    const rights = Object.entries({
      read: rules.some((rule) => membersOf(rule, 'read').length > 0),
      change: rules.some((rule) => membersOf(rule, 'write').length > 0),
      delete: rules.some((rule) => rule.delete),
    }).flatMap(([right, granted]) => (granted ? right : []));
    if (rights.length === 0) return [];
    const granted = rights.join(', ');
    const marked = sensitiveMembers(element.qualifiedName, inspection.app.domain);
    const exposed = rules.flatMap((rule) => membersOf(rule, 'read').map(lastPart)).filter((name) => marked.has(name));
    const including = exposed.length > 0 ? `, with its ${listOf(exposed)}` : '';
    const isGrave = granted !== 'read' || exposed.length > 0;
    if (!isGrave && isImported(element, inspection)) return [];
    return [
      {
        documentation: rules[0]?.documentation,
        location: `access rule: ${granted}`,
        severity: isGrave ? 'error' : 'warning',
        message: `The anonymous role ${role.name} can ${granted} every ${element.name}${including}.`,
      },
    ];
  },
};
