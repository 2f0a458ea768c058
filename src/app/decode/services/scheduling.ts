import type { Queue, Schedule, ScheduledEvent } from '../../model/services/scheduling.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { choiceOf } from '../values.ts';

const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

export function decodeScheduledEvent(event: ModelNode, decoder: Decoder): ScheduledEvent {
  const schedule = event.child('Schedule');
  return {
    microflow: event.string('Microflow'),
    enabled: event.flag('Enabled'),
    schedule: schedule ? calendarSchedule(schedule, decoder) : intervalSchedule(event),
    timeZone: event.string('TimeZone'),
    onOverlap: choiceOf(event, 'OnOverlap'),
  };
}

function intervalSchedule(event: ModelNode): Schedule {
  const start = event.fields().find(([field]) => field === 'StartDateTime')?.[1];
  return {
    kind: 'interval',
    every: event.number('Interval'),
    unit: choiceOf(event, 'IntervalType'),
    start: (start instanceof Date && start.toJSON()) || '',
  };
}

function calendarSchedule(schedule: ModelNode, decoder: Decoder): Schedule {
  const clock = ['HourOfDay', 'MinuteOfHour'].map((field) => String(schedule.number(field)).padStart(2, '0'));
  return {
    kind: 'calendar',
    every: schedule.number('Multiplier') || 1,
    unit: schedule.shortType.replace(/(Date|Weekday)?Schedule$/, '').toLowerCase(),
    days: daysOf(schedule),
    month: schedule.number('Month'),
    time: schedule.has('HourOfDay') ? clock.join(':') : '',
    options: decoder.options(schedule, { MinuteOffset: 0, MonthOffset: 0 }),
  };
}

function daysOf(schedule: ModelNode): string[] {
  if (schedule.has('DayOfMonth')) return [`day ${schedule.number('DayOfMonth')}`];
  if (schedule.has('Weekday')) return [`the ${choiceOf(schedule, 'DaySelector')} ${schedule.string('Weekday')}`];
  return WEEKDAYS.filter((day) => schedule.flag(day));
}

export function decodeQueue(queue: ModelNode, decoder: Decoder): Queue {
  const config = queue.child('Config');
  return {
    threads: decoder.expression(config, 'ParallelismExpression') || String(config?.number('Parallelism') || 1),
    clusterWide: config?.flag('ClusterWide') ?? false,
  };
}
