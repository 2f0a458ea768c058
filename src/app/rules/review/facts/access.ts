import { addTo } from '../../../../platform/groups.ts';
import { ReachFinder, type Trail } from '../../../analysis/access/reach.ts';
import { membersOf } from '../../../analysis/access/rights.ts';
import { anonymousRoleOf, holdsAny, ordinaryRoles } from '../../../analysis/access/roles.ts';
import type { Element } from '../../../model/elements.ts';
import type { UserRole } from '../../../model/project/security.ts';
import type { Inspection } from '../inspection.ts';

export { rulesFor } from '../../../analysis/access/rights.ts';
export { holdsAny, membersOf, type UserRole };

/** Below this level access rules have no effect, which is one finding and not one for each entity. */
export const isProduction = ({ app }: Inspection): boolean => app.security?.level === 'production';

/** The role of those who have not signed in, if the app has security and lets them in. */
export function anonymousRole({ app: { security } }: Inspection): UserRole | undefined {
  return security?.level === 'off' ? undefined : anonymousRoleOf(security);
}

/** The least trusted roles that sign in; none below Production level. */
export function ordinaryUsers(inspection: Inspection): UserRole[] {
  const { security } = inspection.app;
  return security && isProduction(inspection) ? ordinaryRoles(security) : [];
}

/** The user roles that hold one of these module roles. Rights add up over all the module roles of one. */
export function rolesHolding(moduleRoles: readonly string[], { app }: Inspection): UserRole[] {
  return app.security?.userRoles.filter((role) => holdsAny(role, moduleRoles)) ?? [];
}

/** The module roles that may read each member, by the rules of its entity or of any specialization. */
export function readers({ app }: Inspection): Map<string, string[]> {
  const found = new Map<string, string[]>();
  for (const rule of [...app.domain.entities.values()].flatMap(({ accessRules }) => accessRules)) {
    for (const member of membersOf(rule, 'read')) for (const role of rule.roles) addTo(found, member, role);
  }
  return found;
}

export const reachFinder = ({ app }: Inspection): ReachFinder => new ReachFinder(app);

/** Someone who is not trusted, and can make a flow run. */
export interface Caller extends Trail {
  /** Undefined for anyone who calls a service that needs no authentication. */
  role: UserRole | undefined;
  isAnonymous: boolean;
}

/** The anonymous and ordinary callers that reach a flow, the anonymous ones first. */
export function untrustedCallers(flow: Element, inspection: Inspection): Caller[] {
  if (!isProduction(inspection)) return [];
  const finder = inspection.once(reachFinder);
  const anonymous = anonymousRole(inspection);
  const roles = [...(anonymous ? [anonymous] : []), undefined, ...inspection.once(ordinaryUsers)];
  return roles.flatMap((role) => {
    const trail = finder.of(role).runs.get(flow);
    return trail ? { ...trail, role, isAnonymous: !role || role === anonymous } : [];
  });
}

export function callerName({ role, isAnonymous, entry }: Caller): string {
  if (!role) return `anyone who calls ${entry.qualifiedName}`;
  return isAnonymous ? `the anonymous role ${role.name}` : role.name;
}
