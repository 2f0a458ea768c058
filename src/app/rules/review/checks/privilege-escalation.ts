import { isAdministrator, managedRoles, signedInRoles } from '../../../analysis/access/roles.ts';
import type { Element } from '../../../model/elements.ts';
import type { Security, UserRole } from '../../../model/project/security.ts';
import type { Problem } from '../../rule.ts';
import { callerName, untrustedCallers } from '../facts/access.ts';
import { dangerousRole, roleGrantsIn } from '../facts/accounts.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

export const privilegeEscalation: ReviewRule = {
  id: 'privilege-escalation',
  category: 'security',
  severity: 'error',
  title: 'A role can raise its own rights',
  why: "Whoever can hand out an administrator's role can give it to an account of their own.",
  fix: 'Let the role manage only roles with fewer rights, and keep microflows that assign roles for administrators.',
  practice: 'guard-accounts-and-roles',
  page: 'refguide/user-roles',
  kinds: ['security', 'microflow'],

  check(element: Element, inspection: Inspection): Problem[] {
    const { security } = inspection.app;
    if (!security || security.level === 'off') return [];
    return element.kind === 'security' ? byUserManagement(security) : byMicroflow(element, inspection);
  },
};

function byUserManagement(security: Security): Problem[] {
  return signedInRoles(security).flatMap((role) => {
    const gained = grantableBy(role, security).filter((each) => isAdministrator(each, security));
    if (gained.length === 0) return [];
    const names = listOf(gained.map(({ name }) => name));
    return {
      location: `user role ${role.name}`,
      message: `${role.name} manages users, and so can get the role ${names}.`,
    };
  });
}

/** The roles that a role manages, and those that these manage in turn. */
function grantableBy(role: UserRole, security: Security): UserRole[] {
  const reached = new Set(managedRoles(role, security));
  for (const each of reached) for (const next of managedRoles(each, security)) reached.add(next);
  return [...reached];
}

function byMicroflow(element: Element, inspection: Inspection): Problem[] {
  const flow = inspection.flow(element);
  if (flow.content.appliesEntityAccess) return [];
  // A role on a new account is for `account-creation` to report.
  const isNew = (variable: string): boolean => flow.sourcesOf(variable).some(({ action }) => action.kind === 'create');
  return flow.ofKind('change').flatMap((activity) => {
    const granted = roleGrantsIn(activity)
      .map(({ value }) => dangerousRole(value, flow, inspection.app))
      .find(Boolean);
    const callers = granted && !isNew(activity.action.variable) ? untrustedCallers(element, inspection) : [];
    const [first] = callers;
    if (!first) return [];
    return {
      ...flow.problem(activity, `lets ${listOf(callers.map(callerName))} give an account ${granted}.`),
      callPath: first.path.length > 1 ? first.path : undefined,
    };
  });
}
