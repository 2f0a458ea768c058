import { inWords } from '../../../platform/text.ts';
import { type Element, sourcePathOf } from '../../model/elements.ts';
import { dataTypeOf } from '../../model/versions.ts';
import type { ModelNode } from '../../mpr/node.ts';
import { generic, genericFields } from './generic.ts';
import {
  after,
  bracketed,
  choice,
  commas,
  comment,
  declaration,
  indent,
  linesOf,
  present,
  quoted,
  section,
  setting,
  template,
  typeName,
  type Wording,
  words,
} from './phrases.ts';

/** `TokenLifetimeInSeconds = 300` is about a secret without being one. */
function isQuantity(name: string, value: string): boolean {
  return /^\d{1,9}$/.test(value) && /\b(max|min|seconds|minutes|hours|days|ms)\b/.test(inWords(name));
}

export function wordConstant({ qualifiedName, name, node }: Element): string[] {
  const type = typeName(dataTypeOf(node));
  const stored = node.string('DefaultValue');
  const literal = (isQuantity(name, stored) ? quoted(stored) : setting(name, stored)) || "''";
  const value = type === 'String' ? literal : literal.slice(1, -1);
  return [
    commas(
      words(`constant ${qualifiedName}: ${type}`, after('=', value)),
      node.flag('ExposedToClient') && 'exposed to the client',
    ),
  ];
}

export function wordCodeAction(element: Element): string[] {
  const { kind, qualifiedName, node, module } = element;
  const parameters = node.children('Parameters');
  const returns = typeName(dataTypeOf(node));
  const toolbox = node.child('MicroflowActionInfo');
  return [
    `${kind} ${qualifiedName}(${commas(...parameters.map((each) => declaration(each, '')))})${returns && `: ${returns}`}`,
    ...indent([
      ...present([
        module?.builtIn ? 'built in' : `source: ${sourcePathOf(element)}`,
        after('platform:', choice(node, 'Platform')),
        toolbox &&
          words(
            'in the toolbox as',
            quoted(toolbox.string('Caption')),
            after('under', quoted(toolbox.string('Category'))),
          ),
      ]),
      ...parameters.flatMap((each) => comment(after(`${each.name}:`, each.string('Description')))),
    ]),
  ];
}

export function enumerationValue(value: ModelNode, wording: Wording): string {
  return words(value.name, template(value.child('Caption'), wording), after('image', value.string('Image')));
}

export function scheduleOf(event: ModelNode, wording: Wording): string {
  const schedule = event.child('Schedule');
  const zone = bracketed(after('time zone:', event.string('TimeZone')));
  if (!schedule) {
    const start = event.fields().find(([field]) => field === 'StartDateTime')?.[1];
    const from = start instanceof Date && after('from', start.toJSON()?.slice(0, 16).replace('T', ' '));
    return words(`every ${event.number('Interval')} ${choice(event, 'IntervalType')}(s)`, from, zone);
  }
  const clock = ['HourOfDay', 'MinuteOfHour'].map((field) => String(schedule.number(field)).padStart(2, '0')).join(':');
  return words(
    `every ${schedule.number('Multiplier') > 1 ? `${schedule.number('Multiplier')} ` : ''}${inWords(schedule.shortType.replace('Schedule', ''))}`.replace(
      /(\d \w+)$/,
      '$1s',
    ),
    schedule.has('HourOfDay') && `at ${clock}`,
    bracketed(genericFields(schedule, wording, ['HourOfDay', 'MinuteOfHour', 'Multiplier'])),
    zone,
  );
}

export function scheduledEvent(event: ModelNode, wording: Wording): string[] {
  return present([
    `calls ${event.string('Microflow') || '(nothing)'} ${scheduleOf(event, wording)}`,
    event.flag('Enabled') ? 'enabled' : 'disabled',
    after('on overlap:', choice(event, 'OnOverlap')),
  ]);
}

export function dataSet(node: ModelNode, wording: Wording): string[] {
  const source = node.child('Source');
  const roles = node.child('DataSetAccess')?.children('ModuleRoleAccessList') ?? [];
  return present([
    after('parameters:', commas(...node.children('Parameters').map((each) => declaration(each)))),
    after('roles:', commas(...roles.map((access) => access.string('ModuleRole')))),
    ...(source?.has('Query') ? section('OQL', linesOf(source.string('Query'))) : [source && generic(source, wording)]),
  ]);
}

export function dataTransformer(node: ModelNode, wording: Wording): string[] {
  return node.children('Steps').flatMap((step) => {
    const action = step.child('Action');
    return action?.has('Jslt') ? section('JSLT', linesOf(action.string('Jslt'))) : [generic(action ?? step, wording)];
  });
}

export function moduleRole({ qualifiedName, node }: Element, { app }: Wording): string[] {
  const holders = app.elements.filter(
    ({ kind, node: role }) => kind === 'user role' && role.strings('ModuleRoles').includes(qualifiedName),
  );
  const lines = [
    ...comment(node.string('Description')),
    `in user roles: ${commas(...holders.map(({ name }) => name)) || 'none'}`,
  ];
  return section(`module role ${qualifiedName}`, lines);
}

export function wordModule({ name, module }: Element): string[] {
  const jars = (module?.settings?.children('JarDependencies') ?? []).map((jar) =>
    ['GroupId', 'ArtifactId', 'Version'].map((field) => jar.string(field)).join(':'),
  );
  return [
    words('module', name, module?.fromMarketplace && bracketed(words('Marketplace', module.version))),
    ...indent([
      ...present([after('roles:', commas(...(module?.roles ?? []).map((role) => role.name)))]),
      ...section('Java dependencies', jars),
    ]),
  ];
}
