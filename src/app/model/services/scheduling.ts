// What runs in the background: scheduled events and task queues.
import type { Options } from '../values.ts';

export interface ScheduledEvent {
  microflow: string;
  enabled: boolean;
  schedule: Schedule;
  timeZone: string;
  /** `skip next` or `delay next`; empty before Mendix 9.12. */
  onOverlap: string;
}

export type Schedule = IntervalSchedule | CalendarSchedule;

/** The only sort before Mendix 9.12. */
export interface IntervalSchedule {
  kind: 'interval';
  every: number;
  unit: string;
  /** In ISO form; empty if not set. */
  start: string;
}

export interface CalendarSchedule {
  kind: 'calendar';
  every: number;
  /** `minute`, `hour`, `day`, `week`, `month` or `year`. */
  unit: string;
  /** Such as `Monday`, `day 15` or `last Friday`. */
  days: string[];
  /** Of a yearly one, from 1; else 0. */
  month: number;
  /** `HH:MM`; empty if it runs more than once a day. */
  time: string;
  options: Options;
}

export interface Queue {
  /** An expression: how many tasks run at once. */
  threads: string;
  /** Whether that limit is for the whole cluster, not for each node. */
  clusterWide: boolean;
}
