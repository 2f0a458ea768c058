// A workflow's user tasks: who gets them, and how several users decide.
import type { Amount, UserTask, Vote, VoteRule } from '../../model/services/workflows.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { decodeUnknown } from '../unknown.ts';
import { decodeTemplate } from '../values.ts';

export function decodeUserTask(task: ModelNode, decoder: Decoder): UserTask {
  return {
    kind: 'user task',
    taskName: decodeTemplate(task.child('TaskName'), decoder),
    description: decodeTemplate(task.child('TaskDescription'), decoder),
    page: task.child('TaskPage')?.string('Page') || task.string('Page'),
    targets: targetsOf(task.child('UserTargeting') ?? task.child('UserSource'), decoder),
    assignsSingleUser: task.flag('AutoAssignSingleTargetUser'),
    dueDate: decoder.expression(task, 'DueDate'),
    onCreated: task.child('OnCreatedEvent')?.string('Microflow') ?? '',
    roles: task.strings('AllowedModuleRoles'),
    taskEntity: task.string('UserTaskEntity'),
    vote: voteOf(task, decoder),
  };
}

export function outcomeValueOf(outcome: ModelNode): string {
  if (outcome.shortType === 'BooleanConditionOutcome') return String(outcome.flag('Value'));
  return outcome.string('Value') || outcome.name;
}

function targetsOf(source: ModelNode | undefined, decoder: Decoder): UserTask['targets'] {
  if (!source || /^(No|Empty)User/.test(source.shortType)) return undefined;
  return {
    of: source.shortType.includes('Group') ? 'groups' : 'users',
    microflow: source.string('Microflow'),
    xpath: decoder.expression(source, 'XPathConstraint'),
  };
}

function voteOf(task: ModelNode, decoder: Decoder): Vote | undefined {
  // Before Mendix 10.12 every task has one type, and these settings are in a part of it.
  const settings = task.child('UserTaskCompletion') ?? task;
  if (!settings.shortType.startsWith('Multi')) return undefined;
  const criteria = settings.child('CompletionCriteria');
  return {
    participants: participantsOf(settings.child('TargetUserInput')),
    rule: criteria && voteRule(criteria, task, decoder),
    awaitsAll: settings.flag('AwaitAllUsers'),
  };
}

function participantsOf(input: ModelNode | undefined): Amount | undefined {
  if (input?.has('Percentage')) return { value: input.number('Percentage'), isPercentage: true };
  return input?.has('Amount') ? { value: input.number('Amount'), isPercentage: false } : undefined;
}

function voteRule(criteria: ModelNode, task: ModelNode, decoder: Decoder): VoteRule {
  const outcomeAt = (field: string): string => {
    const outcome = task.children('Outcomes').find(({ id }) => id === criteria.pointer(field));
    return outcome ? outcomeValueOf(outcome) : '';
  };
  const fallback = outcomeAt('FallbackOutcomePointer');
  const absolute = criteria.string('CompletionType') === 'Absolute';
  switch (criteria.shortType) {
    case 'ConsensusCompletionCriteria':
      return { kind: 'consensus', fallback };
    case 'MajorityCompletionCriteria':
      return { kind: 'majority', absolute, fallback };
    case 'ThresholdCompletionCriteria':
      return {
        kind: 'threshold',
        threshold: { value: criteria.number('Threshold'), isPercentage: !absolute },
        fallback,
      };
    case 'VetoCompletionCriteria':
      return { kind: 'veto', outcome: outcomeAt('VetoOutcomePointer') };
    case 'MicroflowCompletionCriteria':
      return { kind: 'microflow', microflow: criteria.string('Microflow') };
    default:
      return decodeUnknown(criteria, decoder);
  }
}
