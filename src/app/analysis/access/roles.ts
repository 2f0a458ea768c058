import { inWords } from '../../../platform/text.ts';
import type { Security, UserRole } from '../../model/project/security.ts';

/** A user role, or one module role taken by itself. */
export type Role = Pick<UserRole, 'name' | 'moduleRoles'>;

const ADMINISTRATOR_NAME = /admin|beheer|verwalter|super ?user|\b(root|developer|dev ?ops)\b/;
/** Those who work on other people's data, in English, Dutch, German, French and Spanish. */
const STAFF_NAME =
  /manager|employee|staff|officer|support|desk|back ?office|operator|supervisor|moderator|editor|planner|recruiter|auditor|approver|reviewer|teacher|doctor|nurse|teller|\b(hr|agent|sales|finance|service|system)\b|medewerker|behandelaar|docent|mitarbeiter|bearbeiter|leiter|gestionnaire|responsable|empleado|gerente/;
/** The accounts of other systems, which are set up by hand and trusted with what they exchange. */
const MACHINE_NAME = /web ?service|\b(api|integration|odata)\b/;

export function holdsAny({ moduleRoles }: Role, names: readonly string[]): boolean {
  return names.some((name) => moduleRoles.includes(name));
}

/** The role of those who have not signed in, if the app lets them in. */
export function anonymousRoleOf(security: Security | undefined): UserRole | undefined {
  return security?.userRoles.find(({ name }) => name === security.anonymousRole);
}

/** Whether a role is meant to run the app, so that wide rights are no fault in it. */
export function isAdministrator({ name, moduleRoles }: UserRole, security: Security): boolean {
  if (name === security.anonymousRole) return false;
  return (
    name === security.administrator.role ||
    moduleRoles.includes('System.Administrator') ||
    ADMINISTRATOR_NAME.test(inWords(name))
  );
}

/** The roles of those who sign in and are no administrators. */
export function signedInRoles(security: Security): UserRole[] {
  return security.userRoles.filter((role) => role.name !== security.anonymousRole && !isAdministrator(role, security));
}

/** The least trusted people among those: staff count only in an app that has no other users. */
export function ordinaryRoles(security: Security): UserRole[] {
  const roles = signedInRoles(security).filter(({ name }) => !MACHINE_NAME.test(inWords(name)));
  const others = roles.filter(({ name }) => !STAFF_NAME.test(inWords(name)));
  return others.length > 0 ? others : roles;
}

/** The user roles whose users a role may create, change and delete. */
export function managedRoles({ manages }: UserRole, security: Security): UserRole[] {
  return security.userRoles.filter(({ name }) => manages === 'all' || manages.includes(name));
}
