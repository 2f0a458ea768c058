import { inWords, lastPart } from '../../../platform/text.ts';
import type { WorkflowAction } from '../../model/flows/actions.ts';
import type { Options } from '../../model/values.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { decodeTemplate, firstString } from '../values.ts';
import type { ActionDecoder } from './parts.ts';

const VARIABLE_FIELDS = [
  'WorkflowVariable',
  'WorkflowContextVariable',
  'WorkflowContextVariableName',
  'UserTaskVariable',
  'WorkflowTaskVariable',
  'WorkflowJumpToDetailsVariable',
  'WorkflowDefinitionVariable',
];

function onWorkflow(operation: string, defaults: Options = {}): ActionDecoder {
  return (action: ModelNode, decoder: Decoder): WorkflowAction => {
    // From Mendix 10 on, a lock picks its workflow in an object of its own.
    const subject = action.child('WorkflowSelection') ?? action;
    const notified = firstString(action.child('NotifyTarget') ?? action, ['Activity', 'BoundaryEvent', 'StartEvent']);
    return {
      kind: 'workflow',
      operation,
      variable: firstString(subject, VARIABLE_FIELDS),
      workflow: subject.string('Workflow'),
      target: notified || action.string('OutcomeValue') || lastPart(action.string('Outcome')),
      reason: decodeTemplate(action.child('Reason'), decoder),
      options: decoder.options(action, defaults),
    };
  };
}

export const WORKFLOW_ACTIONS: Record<string, ActionDecoder> = {
  WorkflowOperationAction: (action, decoder) => {
    const operation = action.child('Operation');
    const verb = inWords(operation?.shortType.replace('Operation', '') ?? 'change');
    return onWorkflow(`${verb} workflow`)(operation ?? action, decoder);
  },
  WorkflowCallAction: onWorkflow('call workflow'),
  OpenWorkflowAction: onWorkflow('show workflow admin page'),
  OpenUserTaskAction: onWorkflow('show user task page', { AssignOnOpen: true, OpenWhenAssigned: false }),
  SetTaskOutcomeAction: onWorkflow('complete user task'),
  GetWorkflowDataAction: onWorkflow('retrieve workflow context'),
  GetWorkflowsAction: onWorkflow('retrieve workflows'),
  GetWorkflowActivityRecordsAction: onWorkflow('retrieve workflow activity records'),
  GenerateJumpToOptionsAction: onWorkflow('generate jump-to options'),
  ApplyJumpToOptionAction: onWorkflow('apply jump-to option'),
  LockWorkflowAction: onWorkflow('lock workflow', { PauseAllWorkflows: false }),
  UnlockWorkflowAction: onWorkflow('unlock workflow', { ResumeAllPausedWorkflows: false }),
  NotifyWorkflowAction: onWorkflow('notify workflow'),
};
