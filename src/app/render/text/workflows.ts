import { inWords } from '../../../platform/text.ts';
import type { Element } from '../../model/elements.ts';
import type { ModelNode } from '../../mpr/node.ts';
import { generic, genericFields } from './generic.ts';
import {
  after,
  callIn,
  comment,
  expression,
  indent,
  type NodeWording,
  own,
  present,
  quoted,
  rolesOf,
  template,
  type Wording,
  words,
} from './phrases.ts';

export function wordWorkflow({ qualifiedName, node }: Element, wording: Wording): string[] {
  const parameter = node.child('Parameter');
  const context = parameter?.string('Entity') || node.string('ContextEntity');
  return [
    `workflow ${qualifiedName}($${parameter?.name || 'WorkflowContext'}: ${context})`,
    ...indent([
      ...present([
        after('title:', template(node.child('WorkflowName'), wording) || quoted(node.string('Title'))),
        after('description:', template(node.child('WorkflowDescription'), wording)),
        after('due:', expression(node.string('DueDate'))),
        after('admin page:', node.child('AdminPage')?.string('Page') || node.string('OverviewPage')),
        rolesOf(node),
      ]),
      ...node
        .contents()
        .filter(({ shortType }) => /Event/.test(shortType) && !/^(NoEvent|EventSubProcess)$/.test(shortType))
        .map((each) => generic(each, wording)),
      ...comment(node.child('Annotation')?.string('Description') ?? ''),
      ...wordPath(node, wording),
      ...node
        .children('EventSubProcesses')
        .flatMap((each) => [`event subprocess ${each.name}`, ...indent(wordPath(each, wording))]),
    ]),
  ];
}

const ACTIVITIES: Record<string, NodeWording> = {
  StartWorkflowActivity: () => 'start',
  EndWorkflowActivity: () => 'end workflow',
  EndOfParallelSplitPathActivity: () => 'end of path',
  EndOfBoundaryEventPathActivity: () => 'end of path',
  SingleUserTaskActivity: () => 'user task',
  UserTask: () => 'user task',
  MultiUserTaskActivity: () => 'multi-user task',
  CallMicroflowTask: (activity, wording) => `call ${callIn(activity, 'Microflow', wording)}`,
  CallMicroflowActivity: (activity, wording) => `call ${callIn(activity, 'Microflow', wording)}`,
  AIAgentTaskActivity: (activity, wording) => `agent task ${callIn(activity, 'Microflow', wording)}`,
  InterruptingNotificationEventSubProcessStartActivity: () => 'start on notification, interrupting',
  NonInterruptingNotificationEventSubProcessStartActivity: () => 'start on notification',
  MergeActivity: () => 'merge',
  CallWorkflowActivity: (activity, wording) =>
    words('call workflow', callIn(activity, 'Workflow', wording), activity.flag('ExecuteAsync') && 'without waiting'),
  ExclusiveSplitActivity: (activity) => `switch ${expression(activity.string('Expression'))}`,
  ParallelSplitActivity: () => 'in parallel',
  JumpToActivity: (activity) => `goto ${activity.string('TargetActivity')}`,
  WaitForTimerActivity: (activity) => `wait until ${expression(activity.string('Delay'))}`,
  WaitForNotificationActivity: () => 'wait for notification',
};

function wordPath(holder: ModelNode, wording: Wording): string[] {
  return (holder.child('Flow')?.children('Activities') ?? []).flatMap((activity) => {
    const word = own(ACTIVITIES, activity.shortType);
    wording.worded.push({ sort: 'activity', node: activity, generic: !word });
    const skipped = ['Name', 'Caption', 'Annotation', 'Outcomes', 'BoundaryEvents'];
    const text = word?.(activity, wording) ?? `${activity.shortType}(${genericFields(activity, wording, skipped)})`;
    const events = activity
      .children('BoundaryEvents')
      .flatMap((event) => [
        `on ${inWords(event.shortType)} (${genericFields(event, wording, ['Flow'])})`,
        ...indent(wordPath(event, wording)),
      ]);
    return [
      ...comment(activity.child('Annotation')?.string('Description') ?? ''),
      words(activity.name && `${activity.name}:`, text, after('  //', activity.string('Caption').replace(/\s+/g, ' '))),
      ...indent([...(word ? taskSettings(activity, wording) : []), ...outcomes(activity, wording), ...events]),
    ];
  });
}

function taskSettings(task: ModelNode, wording: Wording): string[] {
  const setting = (...fields: string[]): string => {
    const node = fields.map((field) => task.child(field)).find(Boolean);
    return node && node.shortType !== 'NoEvent' ? generic(node, wording).replace(/\(\)$/, '') : '';
  };
  const users = task.child('UserTargeting') ?? task.child('UserSource');
  return present([
    after('name:', template(task.child('TaskName'), wording)),
    after('description:', template(task.child('TaskDescription'), wording)),
    after('page:', task.child('TaskPage')?.string('Page') || task.string('Page')),
    after('users:', users?.string('Microflow') || expression(users?.string('XPathConstraint'))),
    task.flag('AutoAssignSingleTargetUser') && 'assigned at once to a single user',
    after('due:', expression(task.string('DueDate'))),
    after('on created:', setting('OnCreatedEvent')),
    after('participants:', setting('TargetUserInput')),
    after('completion:', setting('CompletionCriteria')),
  ]);
}

function outcomes(activity: ModelNode, wording: Wording): string[] {
  return activity.children('Outcomes').flatMap((outcome, index) => {
    const path = wordPath(outcome, wording);
    if (outcome.shortType === 'VoidConditionOutcome') return path;
    const isBoolean = outcome.shortType === 'BooleanConditionOutcome';
    const value = isBoolean ? String(outcome.flag('Value')) : outcome.string('Value') || outcome.name || '(empty)';
    return [outcome.shortType === 'ParallelSplitOutcome' ? `path ${index + 1}` : `outcome ${value}`, ...indent(path)];
  });
}
