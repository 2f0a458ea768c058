import type { AccessRule, Association, Entity } from '../../../model/domain.ts';
import type { Problem } from '../../rule.ts';
import { membersOf, ordinaryUsers, rulesFor } from '../facts/access.ts';
import { isAccount } from '../facts/accounts.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

export const unconstrainedPart: ReviewRule<'entity'> = {
  id: 'unconstrained-part',
  category: 'security',
  severity: 'warning',
  title: "Users see only their own objects, but the parts of everyone's",
  why: "An entity does not take over the constraint of the one it belongs to, so the client can ask for other people's lines, comments or files.",
  fix: 'Constrain the rule over the association, to the same user as the rule of the whole.',
  practice: 'entity-access-rules',
  page: 'refguide/access-rules',
  kinds: ['entity'],

  check(entity: Entity, inspection: Inspection): Problem[] {
    const { app } = inspection;
    if (entity.accessRules.length === 0 || !app.domain.isPersistable(entity.qualifiedName)) return [];
    const isOpen = (rule: AccessRule): boolean => !isTiedToUser(rule) && membersOf(rule, 'read').length > 0;
    const readers = inspection.once(ordinaryUsers).filter((role) => rulesFor(role, entity).some(isOpen));
    if (readers.length === 0) return [];
    return [...app.domain.associations.values()].flatMap((association) => {
      const whole = association.from === entity.qualifiedName && app.domain.entities.get(association.to);
      // What a user wrote is often public although the account is not.
      if (!whole || !isPartOf(entity, whole, association) || isAccount(whole.qualifiedName, app)) return [];
      const roles = readers.filter((role) => {
        const rules = rulesFor(role, whole);
        return rules.length > 0 && rules.every(isTiedToUser);
      });
      if (roles.length === 0) return [];
      const open = roles.flatMap((role) => rulesFor(role, entity).filter(isOpen));
      return {
        location: association.qualifiedName,
        documentation: open.map(({ documentation }) => documentation).join('\n'),
        message: `${listOf(roles.map(({ name }) => name))} can read only its own ${whole.name}, but the ${entity.name} of every ${whole.name}.`,
      };
    });
  },
};

const isTiedToUser = ({ xpath }: AccessRule): boolean => xpath.includes('[%CurrentUser%]');

/** A part is named after its whole, as `OrderLine` is, or is deleted with it. */
function isPartOf(part: Entity, whole: Entity, { type, onDelete }: Association): boolean {
  return type === 'Reference' && part !== whole && (part.name.startsWith(whole.name) || onDelete.to.kind === 'cascade');
}
