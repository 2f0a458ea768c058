import type { AccessRule, MemberRights } from '../../../model/domain.ts';
import { addTo } from '../../../model/elements.ts';
import type { UserRole } from '../../../model/project/security.ts';
import type { Inspection } from '../inspection.ts';

export type { UserRole };

/** Below this level access rules have no effect, which is one finding and not one for each entity. */
export const isProduction = ({ app }: Inspection): boolean => app.security?.level === 'production';

/** The role of those who have not signed in, if the app lets them in. */
export function anonymousRole({ app: { security } }: Inspection): UserRole | undefined {
  return security?.userRoles.find(({ name }) => name === security.anonymousRole);
}

export const holdsAny = ({ moduleRoles }: UserRole, names: readonly string[]): boolean =>
  names.some((name) => moduleRoles.includes(name));

/** The user roles that hold one of these module roles. Rights add up over all the module roles of one. */
export function rolesHolding(moduleRoles: readonly string[], { app }: Inspection): UserRole[] {
  return app.security?.userRoles.filter((role) => holdsAny(role, moduleRoles)) ?? [];
}

export function rulesFor(role: UserRole, { accessRules }: { accessRules: AccessRule[] }): AccessRule[] {
  return accessRules.filter(({ roles }) => holdsAny(role, roles));
}

/** The qualified names of the members that an access rule lets its roles read, or write. */
export function membersOf({ members }: AccessRule, wanted: Exclude<MemberRights, 'none'>): string[] {
  return members.filter(({ rights }) => rights === 'write' || rights === wanted).map(({ name }) => name);
}

/** The module roles that may read each member, by the rules of its entity or of any specialization. */
export function readers({ app }: Inspection): Map<string, string[]> {
  const found = new Map<string, string[]>();
  for (const rule of [...app.domain.entities.values()].flatMap(({ accessRules }) => accessRules)) {
    for (const member of membersOf(rule, 'read')) for (const role of rule.roles) addTo(found, member, role);
  }
  return found;
}
