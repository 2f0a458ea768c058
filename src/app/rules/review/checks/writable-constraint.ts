import { signedInRoles } from '../../../analysis/access/roles.ts';
import type { AccessRule, Entity } from '../../../model/domain.ts';
import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import { anonymousRole, holdsAny, isProduction, membersOf, type UserRole } from '../facts/access.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

export const writableConstraint: ReviewRule<'entity'> = {
  id: 'writable-constraint',
  category: 'security',
  severity: 'warning',
  title: 'An access rule rests on a member that its own role can write',
  why: "Users who can write what a constraint tests decide themselves which objects it covers: they can take in another's object, or put one in another's name.",
  fix: 'Make the member read-only for the role, and set it in a microflow or an event handler.',
  practice: 'entity-access-rules',
  page: 'refguide/access-rules',
  kinds: ['entity'],

  check(entity: Entity, inspection: Inspection): Problem[] {
    const { security } = inspection.app;
    const constrained = entity.accessRules.filter(({ xpath }) => xpath);
    if (!security || !isProduction(inspection) || constrained.length === 0) return [];
    const anonymous = anonymousRole(inspection);
    const users = [...(anonymous ? [anonymous] : []), ...signedInRoles(security)];
    const problems = new Map<Element, Problem>();
    for (const rule of constrained) {
      const limited = users.filter((role) => holdsAny(role, rule.roles) && !hasItAnyway(role, rule, entity));
      for (const member of testedBy(rule, entity, inspection)) {
        const writers = limited.filter((role) => writes(role, member, entity, inspection));
        if (writers.length === 0 || problems.has(member)) continue;
        problems.set(member, {
          location: member.qualifiedName,
          documentation: rule.documentation,
          message: `The constraint for ${listOf(writers.map(({ name }) => name))} tests ${member.qualifiedName}, which that role can write.`,
        });
      }
    }
    return [...problems.values()];
  },
};

/** The attributes and associations in a rule's XPath. */
function testedBy(rule: AccessRule, entity: Entity, { graph }: Inspection): Element[] {
  return graph
    .from(entity)
    .filter(({ partId, how }) => partId === rule.id && how === 'reads')
    .map(({ to }) => to);
}

/** Whether rules without a constraint give a role all that this one does. */
function hasItAnyway(role: UserRole, rule: AccessRule, { accessRules }: Entity): boolean {
  const open = accessRules.filter(({ xpath, roles }) => !xpath && holdsAny(role, roles));
  const covers = (right: 'read' | 'write'): boolean =>
    membersOf(rule, right).every((name) => open.some((each) => membersOf(each, right).includes(name)));
  return covers('read') && covers('write') && (!rule.delete || open.some((each) => each.delete));
}

/** A member of the entity itself counts by the entity's rules, and one further along the path by those of any entity. */
function writes(role: UserRole, member: Element, entity: Entity, { app }: Inspection): boolean {
  const { qualifiedName } = member;
  const isOwn = entity.accessRules.some(({ members }) => members.some(({ name }) => name === qualifiedName));
  return (isOwn ? [entity] : [...app.domain.entities.values()])
    .flatMap(({ accessRules }) => accessRules)
    .some((rule) => holdsAny(role, rule.roles) && membersOf(rule, 'write').includes(qualifiedName));
}
