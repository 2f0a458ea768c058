import type { AccessRule, MemberRights } from '../../model/domain.ts';
import type { PasswordPolicy, Security, SecurityLevel, UserRole } from '../../model/project/security.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { entryOf, firstString } from '../values.ts';

const LEVELS: Record<string, SecurityLevel> = {
  CheckNothing: 'off',
  CheckFormsAndMicroflows: 'prototype',
  CheckEverything: 'production',
};
const RIGHTS: Record<string, MemberRights> = { ReadOnly: 'read', ReadWrite: 'write' };

/** The passwords of the administrator and of the demo users are left out altogether. */
export function decodeSecurity(root: ModelNode, decoder: Decoder): Security {
  const policy = root.child('PasswordPolicySettings');
  return {
    level: entryOf(LEVELS, root.string('SecurityLevel')) ?? 'unknown',
    checked: root.flag('CheckSecurity', true),
    strictMode: root.flag('StrictMode'),
    strictPageUrls: root.flag('StrictPageUrlCheck', true),
    administrator: {
      name: root.string('AdminUserName'),
      role: root.string('AdminUserRole'),
      hasPassword: root.string('AdminPassword') !== '',
    },
    anonymousRole: root.flag('EnableGuestAccess') ? root.string('GuestUserRole') : undefined,
    signInMicroflow: root.string('SignInMicroflow'),
    passwordPolicy: policy && decodePasswordPolicy(policy),
    userRoles: root.children('UserRoles').map(decodeUserRole),
    demoUsersEnabled: root.flag('EnableDemoUsers'),
    demoUsers: root.children('DemoUsers').map((user) => ({
      name: user.string('UserName'),
      entity: user.string('Entity'),
      userRoles: user.strings('UserRoles'),
    })),
    fileDocumentRules: decodeAccessRules(root.child('FileDocumentAccess'), decoder),
    imageRules: decodeAccessRules(root.child('ImageAccess'), decoder),
  };
}

function decodePasswordPolicy(policy: ModelNode): PasswordPolicy {
  return {
    minimumLength: policy.number('MinimumLength'),
    requiresDigit: policy.flag('RequireDigit'),
    requiresMixedCase: policy.flag('RequireMixedCase'),
    requiresSymbol: policy.flag('RequireSymbol'),
  };
}

function decodeUserRole(role: ModelNode): UserRole {
  return {
    name: role.name,
    moduleRoles: role.strings('ModuleRoles'),
    manages: role.flag('ManageAllRoles') ? 'all' : role.strings('ManageableRoles'),
    managesUsersWithoutRoles: role.flag('ManageUsersWithoutRoles'),
    checked: role.flag('CheckSecurity', true),
  };
}

export function decodeAccessRules(holder: ModelNode | undefined, decoder: Decoder): AccessRule[] {
  return (holder?.children('AccessRules') ?? []).map((rule) => ({
    id: rule.id,
    roles: rule.strings('AllowedModuleRoles'),
    create: rule.flag('AllowCreate'),
    delete: rule.flag('AllowDelete'),
    members: rule.children('MemberAccesses').map((member) => ({
      name: firstString(member, ['Attribute', 'Association']),
      rights: entryOf(RIGHTS, member.string('AccessRights')) ?? 'none',
    })),
    newMembers: entryOf(RIGHTS, rule.string('DefaultMemberAccessRights')) ?? 'none',
    xpath: decoder.expression(rule, 'XPathConstraint').trim(),
    documentation: decoder.prose(rule, 'Documentation'),
  }));
}
