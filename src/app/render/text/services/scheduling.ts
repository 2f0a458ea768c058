import type { CalendarSchedule, Queue, ScheduledEvent } from '../../../model/services/scheduling.ts';
import { after, bracketed, commas, present, words } from '../phrases.ts';
import { expressionText, optionsText } from '../values.ts';

export function scheduledEventLines(event: ScheduledEvent): string[] {
  return present([
    `calls ${event.microflow || '(nothing)'} ${scheduleText(event)}`,
    event.enabled ? 'enabled' : 'disabled',
    after('on overlap:', event.onOverlap),
  ]);
}

export function scheduleText({ schedule, timeZone }: ScheduledEvent): string {
  const zone = bracketed(after('time zone:', timeZone));
  if (schedule.kind === 'calendar') return words(calendarText(schedule), zone);
  const start = schedule.start.slice(0, 'yyyy-MM-dd HH:mm'.length).replace('T', ' ');
  return words(`every ${schedule.every} ${schedule.unit}(s)`, after('from', start), zone);
}

function calendarText({ every, unit, days, month, time, options }: CalendarSchedule): string {
  return words(
    every > 1 ? `every ${every} ${unit}s` : `every ${unit}`,
    after('on', commas(...days)),
    month > 0 && `of month ${month}`,
    after('at', time),
    bracketed(optionsText(options)),
  );
}

export function queueLines({ threads, clusterWide }: Queue): string[] {
  return [`threads: ${expressionText(threads)} ${clusterWide ? 'in the whole cluster' : 'on each node'}`];
}
