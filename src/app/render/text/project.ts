import { MASK } from '../../../platform/secrets/index.ts';
import { inWords } from '../../../platform/text.ts';
import { homePagesOf, profilesOf } from '../../model/versions.ts';
import type { ModelNode } from '../../mpr/node.ts';
import { accessRule } from './entities.ts';
import { genericFields, outline } from './generic.ts';
import { wordClientAction } from './page-actions.ts';
import {
  after,
  choice,
  commas,
  expression,
  indent,
  own,
  present,
  section,
  setting,
  template,
  type Wording,
  words,
} from './phrases.ts';

const LEVELS = { CheckNothing: 'off', CheckFormsAndMicroflows: 'prototype', CheckEverything: 'production' };

export function securityLevelOf(security: ModelNode | undefined): string {
  return own(LEVELS, security?.string('SecurityLevel') ?? '') ?? 'unknown';
}

export function menuItems(holder: ModelNode | undefined, wording: Wording): string[] {
  return (holder?.children('Items') ?? []).flatMap((item) => [
    words(
      template(item.child('Caption'), wording) || '(no caption)',
      after('->', wordClientAction(item.child('Action'), wording)),
    ),
    ...indent(menuItems(item, wording)),
  ]);
}

export function navigation(node: ModelNode, wording: Wording): string[] {
  return profilesOf(node).flatMap(({ name, node: profile }) => {
    const notFound = profile.child('NotFoundHomepage');
    const bottomBar = profile
      .children('BottomBarItems')
      .map((item) =>
        words(
          template(item.child('Caption'), wording),
          '->',
          item.string('Page') || wordClientAction(item.child('Action'), wording),
        ),
      );
    const offline = profile
      .children('OfflineEntityConfigs')
      .map((config) =>
        words(config.string('Entity'), choice(config, 'SyncMode'), expression(config.string('Constraint'))),
      );
    return [
      `profile ${name}`,
      ...indent([
        ...homePagesOf(profile).map(({ role, target }) => `${words('home', after('for', role))}: ${target}`),
        ...present([
          after('sign-in page:', profile.child('LoginPageSettings')?.string('Form')),
          after('not found:', notFound?.string('Page') || notFound?.string('Microflow')),
        ]),
        ...section('menu', menuItems(profile.child('Menu'), wording)),
        ...section('bottom bar', bottomBar),
        ...section('offline entities', offline),
      ]),
    ];
  });
}

export function userRole(role: ModelNode): string[] {
  const managed = role.flag('ManageAllRoles') ? 'all roles' : role.strings('ManageableRoles').join(', ');
  return present([
    `module roles: ${role.strings('ModuleRoles').join(', ') || 'none'}`,
    after('manages users with', managed),
  ]);
}

export function security(node: ModelNode, wording: Wording): string[] {
  const policy = node.child('PasswordPolicySettings');
  const demoUsers = node
    .children('DemoUsers')
    .map((user) => `${user.string('UserName')}: ${user.strings('UserRoles').join(', ')}`);
  const rulesFor = (field: string): string[] => node.child(field)?.children('AccessRules').flatMap(accessRule) ?? [];
  return present([
    commas(
      `level: ${securityLevelOf(node)}`,
      !node.flag('CheckSecurity', true) && 'not checked',
      node.flag('StrictMode') && 'strict mode',
    ),
    `administrator: ${node.string('AdminUserName')}, role ${node.string('AdminUserRole')}, password ${node.string('AdminPassword') ? MASK : 'not set'}`,
    `anonymous users: ${node.flag('EnableGuestAccess') ? `allowed, role ${node.string('GuestUserRole')}` : 'not allowed'}`,
    after('sign-in microflow:', node.string('SignInMicroflow')),
    policy && `password policy: ${genericFields(policy, wording) || 'none'}`,
    ...node.children('UserRoles').flatMap((role) => section(`user role ${role.name}`, userRole(role))),
    `demo users: ${node.flag('EnableDemoUsers') ? 'on' : 'off'}`,
    ...indent(demoUsers),
    ...section('access to System.FileDocument', rulesFor('FileDocumentAccess')),
    ...section('access to System.Image', rulesFor('ImageAccess')),
  ]);
}

export function settings(node: ModelNode, wording: Wording): string[] {
  return node.children('Settings').flatMap((part) => {
    if (part.shortType === 'ConfigurationSettings') {
      return part.children('Configurations').flatMap((each) => configuration(each, wording));
    }
    const title = inWords(part.shortType.replace(/(Project)?Settings(Part)?$/, '')).replace(/^model$/, 'runtime');
    return section(title, outline(part, wording));
  });
}

function configuration(node: ModelNode, wording: Wording): string[] {
  const constants = node.children('ConstantValues').map((override) => {
    const [name, holder] = [override.string('ConstantId'), override.child('SharedOrPrivateValue') ?? override];
    return `${name} = ${holder.shortType === 'PrivateValue' ? '(private)' : setting(name, holder.string('Value')) || "''"}`;
  });
  const custom = node
    .children('CustomSettings')
    .map((each) => `${each.name} = ${setting(each.name, each.string('Value'))}`);
  return section(`configuration ${node.name}`, [
    ...outline(node, wording, ['Name', 'ConstantValues', 'CustomSettings']),
    ...section('constants', constants),
    ...section('custom settings', custom),
  ]);
}
