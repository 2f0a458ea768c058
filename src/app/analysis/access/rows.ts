// A report as flat rows, for an auditor's CSV and for comparing two states of an app.
import type { BeyondRules } from './beyond-rules.ts';
import { ANYONE, permissionsBy } from './permissions.ts';
import type { AccessReport, RoleAccess } from './report.ts';

/** What is managed where users without a role are. */
export const NO_ROLE = '(no role)';

export interface AccessRow {
  role: string;
  /** A qualified name; for `manage`, the user role whose users are managed. */
  element: string;
  member?: string;
  access: string;
  xpath?: string;
  /** The rule, or the path that leads past the rules. */
  by?: string;
  beyondRules?: true;
}

export function rowsOf({ roles, moduleRole, withoutSignIn }: AccessReport): AccessRow[] {
  return [
    ...withoutSignIn.services.map((element) => ({ role: ANYONE, element, access: 'run' })),
    ...withoutSignIn.beyondRules.flatMap((item) => beyondRows(item, ANYONE)),
    ...(moduleRole ? [moduleRole] : roles).flatMap(roleRows),
  ];
}

function roleRows(access: RoleAccess): AccessRow[] {
  const { name: role, pages, microflows, nanoflows, services, workflows, dataSets } = access;
  const byRules = access.entities.flatMap(({ name: element, rules }) =>
    rules.flatMap((grant) => {
      const by = `rule ${grant.rule} for ${grant.moduleRoles.join(', ')}`;
      return permissionsBy(grant, role).map((permission) => ({ ...permission, element, by }));
    }),
  );
  return [
    ...access.manages.map((element) => ({ role, element, access: 'manage' })),
    ...(access.managesUsersWithoutRoles ? [{ role, element: NO_ROLE, access: 'manage' }] : []),
    ...byRules,
    ...pages.map((element) => ({ role, element, access: 'open' })),
    ...[microflows, nanoflows, services, workflows, dataSets]
      .flat()
      .map((element) => ({ role, element, access: 'run' })),
    ...access.beyondRules.filter((item) => !item.withoutSignIn).flatMap((item) => beyondRows(item, role)),
  ];
}

function beyondRows({ access, entity, members, limitedTo, path, via }: BeyondRules, role: string): AccessRow[] {
  const by = path.join(' > ') || via;
  const row: AccessRow = { role, element: entity, access, xpath: limitedTo, by, beyondRules: true };
  return members ? members.map((member) => ({ ...row, member })) : [row];
}
