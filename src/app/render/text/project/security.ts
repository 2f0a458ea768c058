import { MASK } from '../../../../platform/secrets/index.ts';
import { countOf } from '../../../../platform/text.ts';
import type { PasswordPolicy, Security, UserRole } from '../../../model/project/security.ts';
import { after, bracketed, commas, indent, present, section, words } from '../phrases.ts';
import { accessRuleLines } from './entities.ts';

export function securityLines(security: Security): string[] {
  const { administrator, anonymousRole, passwordPolicy } = security;
  return present([
    commas(
      `level: ${security.level}`,
      !security.checked && 'not checked',
      security.strictMode && 'strict mode',
      !security.strictPageUrls && 'strict page URL checking is off',
    ),
    `administrator: ${administrator.name}, role ${administrator.role}, password ${administrator.hasPassword ? MASK : 'not set'}`,
    `anonymous users: ${anonymousRole === undefined ? 'not allowed' : `allowed, role ${anonymousRole}`}`,
    after('sign-in microflow:', security.signInMicroflow),
    passwordPolicy && `password policy: ${passwordPolicyText(passwordPolicy)}`,
    ...security.userRoles.flatMap((role) => section(`user role ${role.name}`, userRoleLines(role))),
    `demo users: ${security.demoUsersEnabled ? 'on' : 'off'}`,
    ...indent(
      security.demoUsers.map(({ name, entity, userRoles }) =>
        words(`${name}: ${userRoles.join(', ')}`, bracketed(entity)),
      ),
    ),
    ...section('access to System.FileDocument', security.fileDocumentRules.flatMap(accessRuleLines)),
    ...section('access to System.Image', security.imageRules.flatMap(accessRuleLines)),
  ]);
}

function passwordPolicyText(policy: PasswordPolicy): string {
  return commas(
    `at least ${countOf(policy.minimumLength, 'character')}`,
    policy.requiresDigit && 'a digit',
    policy.requiresMixedCase && 'mixed case',
    policy.requiresSymbol && 'a symbol',
  );
}

export function userRoleLines({ moduleRoles, manages, managesUsersWithoutRoles, checked }: UserRole): string[] {
  return present([
    `module roles: ${moduleRoles.join(', ') || 'none'}`,
    after('manages users with', manages === 'all' ? 'all roles' : manages.join(', ')),
    managesUsersWithoutRoles && 'manages users without a role',
    !checked && 'not checked',
  ]);
}
