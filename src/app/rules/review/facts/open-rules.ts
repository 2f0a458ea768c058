import type { AccessRule, Entity } from '../../../model/domain.ts';
import type { Inspection } from '../inspection.ts';
import { holdsAny, ordinaryUsers } from './access.ts';

export interface OpenRules {
  rules: AccessRule[];
  /** The names of the ordinary user roles that they apply to. */
  roles: string[];
  documentation: string;
}

/** The rules of a stored entity that pass a test and give an ordinary role all of its objects. */
export function openRules(entity: Entity, inspection: Inspection, test: (rule: AccessRule) => boolean): OpenRules {
  const users = inspection.app.domain.isPersistable(entity.qualifiedName) ? inspection.once(ordinaryUsers) : [];
  const rules = entity.accessRules.filter(
    (rule) => !rule.xpath && users.some((user) => holdsAny(user, rule.roles)) && test(rule),
  );
  return {
    rules,
    roles: users.filter((user) => rules.some((rule) => holdsAny(user, rule.roles))).map(({ name }) => name),
    documentation: rules.map(({ documentation }) => documentation).join('\n'),
  };
}
