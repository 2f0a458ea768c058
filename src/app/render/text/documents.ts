import { inWords } from '../../../platform/text.ts';
import type { ModelNode } from '../../mpr/node.ts';
import { generic, genericFields } from './generic.ts';
import {
  after,
  bracketed,
  choice,
  commas,
  declaration,
  linesOf,
  present,
  section,
  type Wording,
  words,
} from './phrases.ts';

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
