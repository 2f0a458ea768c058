import type {
  BoundaryEvent,
  Workflow,
  WorkflowAction,
  WorkflowActivity,
  WorkflowHandler,
  WorkflowOutcome,
} from '../../model/services/workflows.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { decodeUnknown } from '../unknown.ts';
import { choiceOf, decodeCall, decodeTemplate, entityPathOf, entryOf, firstFilled } from '../values.ts';
import { documentationOf } from './shared.ts';
import { decodeUserTask, outcomeValueOf } from './user-tasks.ts';

export function decodeWorkflow(workflow: ModelNode, decoder: Decoder): Workflow {
  const parameter = workflow.child('Parameter');
  const canvas = workflow.child('WorkflowMetaData');
  const floating = canvas?.children('Annotation') ?? [];
  const annotations = [workflow.child('Annotation'), ...floating].map((each) => decoder.prose(each, 'Description'));
  return {
    context: {
      name: parameter?.name || 'WorkflowContext',
      entity: parameter?.string('Entity') || entityPathOf(parameter) || workflow.string('ContextEntity'),
    },
    title: decoder.prose(workflow, 'Title'),
    instanceName: decodeTemplate(workflow.child('WorkflowName'), decoder),
    description: decodeTemplate(workflow.child('WorkflowDescription'), decoder),
    dueDate: decoder.expression(workflow, 'DueDate'),
    adminPage: workflow.child('AdminPage')?.string('Page') || workflow.string('OverviewPage'),
    roles: workflow.strings('AllowedModuleRoles'),
    instanceEntity: workflow.child('WorkflowType')?.string('Entity') || workflow.string('WorkflowEntity'),
    handlers: decodeWorkflowHandlers(workflow, decoder),
    annotations: annotations.filter(Boolean),
    activities: activitiesIn(workflow, decoder),
    detached: (canvas?.children('DetachedActivities') ?? []).map((each) => decodeActivity(each, decoder)),
    subprocesses: workflow
      .children('EventSubProcesses')
      .map((each) => ({ ...labelsOf(each, decoder), activities: activitiesIn(each, decoder) })),
  };
}

/** The two handlers that Mendix 11 dropped in favour of one list. */
const STATE_HANDLERS = {
  WorkflowOnStateChangeEvent: 'WorkflowStateChange',
  UsertaskOnStateChangeEvent: 'UserTaskStateChange',
};

function decodeWorkflowHandlers(workflow: ModelNode, decoder: Decoder): WorkflowHandler[] {
  const older = Object.entries(STATE_HANDLERS).flatMap(([field, event]) => {
    const microflow = workflow.child(field)?.string('Microflow');
    return microflow ? { events: [event], microflow, documentation: '' } : [];
  });
  const newer = workflow.children('OnWorkflowEvent').map((handler) => ({
    events: handler.strings('EventTypes'),
    microflow: handler.child('MicroflowEventHandler')?.string('Microflow') ?? '',
    documentation: documentationOf(handler, decoder, ['Description', 'Documentation']),
  }));
  return [...older, ...newer];
}

function labelsOf(node: ModelNode, decoder: Decoder): Pick<WorkflowActivity, 'id' | 'name' | 'caption' | 'annotation'> {
  const annotation = decoder.prose(node.child('Annotation'), 'Description');
  return { id: node.id, name: node.name, caption: decoder.prose(node, 'Caption'), annotation };
}

function activitiesIn(holder: ModelNode, decoder: Decoder): WorkflowActivity[] {
  return (holder.child('Flow')?.children('Activities') ?? []).map((each) => decodeActivity(each, decoder));
}

function decodeActivity(activity: ModelNode, decoder: Decoder): WorkflowActivity {
  return {
    ...labelsOf(activity, decoder),
    action: actionOf(activity, decoder),
    outcomes: activity.children('Outcomes').map((each) => outcome(each, decoder)),
    boundaryEvents: activity.children('BoundaryEvents').map((each) => boundaryEvent(each, decoder)),
  };
}

type ActionDecoder = (activity: ModelNode, decoder: Decoder) => WorkflowAction;

const callMicroflow: ActionDecoder = (activity, decoder) => ({
  kind: 'call microflow',
  call: decodeCall(activity, 'Microflow', decoder),
});

const callWorkflow: ActionDecoder = (activity, decoder) => {
  const call = decodeCall(activity, 'Workflow', decoder);
  // Before Mendix 9.18 the context is the one argument.
  const expression = decoder.expression(activity, 'ParameterExpression');
  if (expression) call.arguments.push({ parameter: 'WorkflowContext', expression });
  return { kind: 'call workflow', call, waits: !activity.flag('ExecuteAsync') };
};

const ACTIONS: Record<string, ActionDecoder> = {
  StartWorkflowActivity: () => ({ kind: 'start' }),
  EndWorkflowActivity: () => ({ kind: 'end workflow' }),
  EndOfParallelSplitPathActivity: () => ({ kind: 'end of path' }),
  EndOfBoundaryEventPathActivity: () => ({ kind: 'end of path' }),
  MergeActivity: () => ({ kind: 'merge' }),
  ParallelSplitActivity: () => ({ kind: 'parallel split' }),
  WaitForNotificationActivity: () => ({ kind: 'wait for notification' }),
  InterruptingNotificationEventSubProcessStartActivity: () => ({ kind: 'start on notification', interrupting: true }),
  NonInterruptingNotificationEventSubProcessStartActivity: () => ({
    kind: 'start on notification',
    interrupting: false,
  }),
  UserTask: decodeUserTask,
  SingleUserTaskActivity: decodeUserTask,
  MultiUserTaskActivity: decodeUserTask,
  CallMicroflowTask: callMicroflow,
  CallMicroflowActivity: callMicroflow,
  AIAgentTaskActivity: (activity, decoder) => ({
    kind: 'agent task',
    call: decodeCall(activity, 'Microflow', decoder),
  }),
  CallWorkflowActivity: callWorkflow,
  ExclusiveSplitActivity: (activity, decoder) => ({
    kind: 'decision',
    expression: decoder.expression(activity, 'Expression'),
  }),
  JumpToActivity: (activity) => ({ kind: 'jump', target: activity.string('TargetActivity') }),
  WaitForTimerActivity: (activity, decoder) => ({
    kind: 'wait for timer',
    until: decoder.expression(activity, 'Delay'),
  }),
};

/** What every activity or event has, and so is decoded for an unknown one too. */
const COMMON_FIELDS = ['Name', 'Caption', 'Annotation', 'Outcomes', 'BoundaryEvents', 'Flow'];

function actionOf(activity: ModelNode, decoder: Decoder): WorkflowAction {
  const decode = entryOf(ACTIONS, activity.shortType);
  return decode ? decode(activity, decoder) : decodeUnknown(activity, decoder, COMMON_FIELDS);
}

const OUTCOME_KINDS = { VoidConditionOutcome: 'only', ParallelSplitOutcome: 'parallel' } as const;

function outcome(node: ModelNode, decoder: Decoder): WorkflowOutcome {
  const value = outcomeValueOf(node);
  const caption = decoder.prose(node, 'Caption');
  return {
    kind: entryOf(OUTCOME_KINDS, node.shortType) ?? 'value',
    value,
    caption: caption === value ? '' : caption,
    activities: activitiesIn(node, decoder),
  };
}

function boundaryEvent(event: ModelNode, decoder: Decoder): BoundaryEvent {
  return { ...labelsOf(event, decoder), trigger: triggerOf(event, decoder), activities: activitiesIn(event, decoder) };
}

function triggerOf(event: ModelNode, decoder: Decoder): BoundaryEvent['trigger'] {
  if (!event.shortType.endsWith('TimerBoundaryEvent')) return decodeUnknown(event, decoder, COMMON_FIELDS);
  const recurrence = event.child('Recurrence');
  return {
    kind: 'timer',
    at: decoder.expression(event, firstFilled(event, ['FirstExecutionTime']) ?? 'Delay'),
    interrupting: event.shortType.startsWith('Interrupting') || event.flag('IsInterrupting'),
    repeat: recurrence && {
      every: recurrence.number('Interval'),
      unit: choiceOf(recurrence, 'IntervalType'),
      atMost: recurrence.number('MaxExecutions'),
    },
  };
}
