import type { Call, Template, Unknown } from '../values.ts';

export interface Workflow {
  context: { name: string; entity: string };
  /** Of the definition. */
  title: string;
  /** Of each instance. */
  instanceName: Template;
  description: Template;
  /** An expression. */
  dueDate: string;
  adminPage: string;
  /** Before Mendix 9.6. */
  roles: string[];
  /** The specialization of `System.Workflow` that instances had before Mendix 9.10. */
  instanceEntity: string;
  handlers: WorkflowHandler[];
  annotations: string[];
  activities: WorkflowActivity[];
  /** Drawn, but on no path: these never run. */
  detached: WorkflowActivity[];
  subprocesses: (Labelled & { activities: WorkflowActivity[] })[];
}

export interface WorkflowHandler {
  events: string[];
  microflow: string;
  documentation: string;
}

interface Labelled {
  id: string;
  name: string;
  caption: string;
  annotation: string;
}

export interface WorkflowActivity extends Labelled {
  action: WorkflowAction;
  outcomes: WorkflowOutcome[];
  boundaryEvents: BoundaryEvent[];
}

export type WorkflowAction =
  | { kind: 'start' | 'end workflow' | 'end of path' | 'merge' | 'parallel split' | 'wait for notification' }
  | { kind: 'start on notification'; interrupting: boolean }
  | { kind: 'call microflow' | 'agent task'; call: Call }
  | { kind: 'call workflow'; call: Call; waits: boolean }
  | { kind: 'decision'; expression: string }
  | { kind: 'jump'; target: string }
  | { kind: 'wait for timer'; until: string }
  | UserTask
  | Unknown;

export interface UserTask {
  kind: 'user task';
  taskName: Template;
  description: Template;
  page: string;
  /** Who gets the task: the users or groups that a microflow returns or that an XPath selects. */
  targets: { of: 'users' | 'groups'; microflow: string; xpath: string } | undefined;
  assignsSingleUser: boolean;
  dueDate: string;
  /** A microflow. */
  onCreated: string;
  /** Before Mendix 9.6. */
  roles: string[];
  /** The specialization of `System.WorkflowUserTask` that tasks had before Mendix 9.10. */
  taskEntity: string;
  /** Absent if one user decides. */
  vote: Vote | undefined;
}

export interface Vote {
  /** How many of the targeted users must take part; absent for all. */
  participants: Amount | undefined;
  rule: VoteRule | undefined;
  awaitsAll: boolean;
}

export interface Amount {
  value: number;
  isPercentage: boolean;
}

/** A `fallback` is the outcome if the vote gives none. */
export type VoteRule =
  | { kind: 'consensus'; fallback: string }
  | { kind: 'majority'; absolute: boolean; fallback: string }
  | { kind: 'threshold'; threshold: Amount; fallback: string }
  | { kind: 'veto'; outcome: string }
  | { kind: 'microflow'; microflow: string }
  | Unknown;

export interface WorkflowOutcome {
  /** `only` follows a call that returns nothing, and `parallel` is a path of a parallel split. */
  kind: 'value' | 'only' | 'parallel';
  value: string;
  /** Before Mendix 9.19, where it differs from the value. */
  caption: string;
  activities: WorkflowActivity[];
}

export interface BoundaryEvent extends Omit<Labelled, 'name'> {
  trigger: Timer | Unknown;
  activities: WorkflowActivity[];
}

export interface Timer {
  kind: 'timer';
  /** An expression. */
  at: string;
  interrupting: boolean;
  repeat: { every: number; unit: string; atMost: number } | undefined;
}

/** These activities, and all on the paths that branch off them. */
export function withNested(activities: WorkflowActivity[]): WorkflowActivity[] {
  return activities.flatMap((activity) => [
    activity,
    ...[...activity.outcomes, ...activity.boundaryEvents].flatMap((path) => withNested(path.activities)),
  ]);
}
