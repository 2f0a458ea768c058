import type { Element } from '../../../model/elements.ts';
import type { JavaDependency } from '../../../model/module.ts';
import type { EnumerationValue } from '../../../model/project/contents.ts';
import type { Configuration, Settings } from '../../../model/project/settings.ts';
import {
  after,
  bracketed,
  commas,
  comment,
  indent,
  present,
  quoted,
  section,
  typeName,
  type Wording,
  words,
} from '../phrases.ts';
import { type ElementTexts, headed } from '../texts.ts';
import { unknownOutline } from '../unknown.ts';
import { captionText, optionsText } from '../values.ts';
import { associationText, attributeText, entityText } from './entities.ts';
import { securityLines, userRoleLines } from './security.ts';

export const PROJECT_TEXTS: ElementTexts<
  | 'entity'
  | 'attribute'
  | 'association'
  | 'constant'
  | 'enumeration'
  | 'enumeration value'
  | 'module'
  | 'module role'
  | 'user role'
  | 'security'
  | 'settings'
> = {
  entity: entityText,
  attribute: attributeText,
  association: associationText,
  constant: constantText,
  enumeration: headed(({ values, source }, wording) => [
    ...values.map((value) => enumerationValueLine(value, wording)),
    ...present([source && `source: ${source.remoteName} of ${source.service}`]),
  ]),
  'enumeration value': enumerationValueText,
  module: moduleText,
  'module role': moduleRoleText,
  'user role': userRoleText,
  security: headed(securityLines),
  settings: headed(settingsLines),
};

function constantText(element: Element<'constant'>, { app }: Wording): string[] {
  const { type, defaultValue, exposedToClient } = app.contentOf(element);
  const literal = quoted(defaultValue) || "''";
  const value = type?.name === 'String' ? literal : literal.slice(1, -1);
  const declared = words(`constant ${element.qualifiedName}: ${typeName(type)}`, after('=', value));
  return [commas(declared, exposedToClient && 'exposed to the client')];
}

function enumerationValueLine({ name, caption, image, remoteName }: EnumerationValue, wording: Wording): string {
  return words(
    name,
    captionText(caption, wording),
    after('image', image),
    remoteName !== name && after('remote name', remoteName),
  );
}

function enumerationValueText({ owner, name }: Element, wording: Wording): string[] {
  const enumeration = owner?.qualifiedName ?? '';
  const value = wording.app.contentNamed(enumeration, 'enumeration')?.values.find((each) => each.name === name);
  return [`enumeration value ${enumeration}.${value ? enumerationValueLine(value, wording) : name}`];
}

function moduleText({ name, module }: Element): string[] {
  if (!module) return [`module ${name}`];
  return [
    words('module', name, module.fromMarketplace && bracketed(words('Marketplace', module.version))),
    ...indent([
      ...[module.documentation, ...module.annotations.map(({ caption }) => caption)].flatMap(comment),
      ...present([optionsText(module.options), after('roles:', commas(...module.roles.map((role) => role.name)))]),
      ...section('Java dependencies', module.javaDependencies.map(javaDependencyLine)),
    ]),
  ];
}

function javaDependencyLine({ group, artifact, version, included, exclusions }: JavaDependency): string {
  return commas(
    `${group}:${artifact}:${version}`,
    !included && 'not included',
    after('without', exclusions.join(' and ')),
  );
}

function moduleRoleText({ qualifiedName }: Element, { app }: Wording): string[] {
  const holders = app.security?.userRoles.filter(({ moduleRoles }) => moduleRoles.includes(qualifiedName)) ?? [];
  return section(`module role ${qualifiedName}`, [
    `in user roles: ${commas(...holders.map(({ name }) => name)) || 'none'}`,
  ]);
}

function userRoleText({ name }: Element, { app }: Wording): string[] {
  const role = app.security?.userRoles.find((each) => each.name === name);
  return [`user role ${name}`, ...indent(role ? userRoleLines(role) : [])];
}

function settingsLines({ tabs, configurations }: Settings, wording: Wording): string[] {
  return [
    ...configurations.flatMap((configuration) => configurationLines(configuration, wording)),
    ...tabs.flatMap(({ title, settings }) => section(title, unknownOutline(settings, wording))),
  ];
}

function configurationLines({ name, server, constants, customSettings }: Configuration, wording: Wording): string[] {
  const assignment = ({ name, value }: { name: string; value: string | undefined }): string =>
    `${name} = ${value === undefined ? '(private)' : quoted(value) || "''"}`;
  return section(`configuration ${name}`, [
    ...unknownOutline(server, wording),
    ...section('constants', constants.map(assignment)),
    ...section('custom settings', customSettings.map(assignment)),
  ]);
}
