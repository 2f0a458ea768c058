import { inWords } from '../../../platform/text.ts';
import { RESULT_FIELDS, resultOf } from '../../model/flow.ts';
import { dataTypeOf } from '../../model/versions.ts';
import type { ModelNode } from '../../mpr/node.ts';
import { generic, genericFields } from './generic.ts';
import { INTEGRATION_ACTIONS } from './integration-activities.ts';
import {
  after,
  bracketed,
  callIn,
  choice,
  commas,
  expression,
  lastPart,
  type NodeWording,
  own,
  sorting,
  template,
  typeName,
  variable,
  type Wording,
  words,
} from './phrases.ts';

const refresh = (action: ModelNode): string => (action.flag('RefreshInClient') ? 'refresh' : '');

function members(action: ModelNode): string {
  const changes = action.children('Items').map((item) => {
    const member = lastPart(item.string('Attribute')) || item.string('Association');
    const operator = { Add: '+=', Remove: '-=' }[item.string('Type')] ?? '=';
    return `${member} ${operator} ${expression(item.string('Value'), member)}`;
  });
  return bracketed(changes.join(', '));
}

function commit(action: ModelNode): string {
  return { Yes: 'commit', YesWithoutEvents: 'commit without events' }[action.string('Commit')] ?? '';
}

function retrieve(action: ModelNode, wording: Wording): string {
  const source = action.child('RetrieveSource');
  if (source?.shortType === 'AssociationRetrieveSource') {
    return `retrieve ${variable(source, 'StartVariableName')}/${source.string('AssociationId')}`;
  }
  if (source?.shortType !== 'DatabaseRetrieveSource') return words('retrieve', source && generic(source, wording));
  const range = source.child('Range');
  return words(
    'retrieve',
    range?.flag('SingleObject') && 'first',
    source.string('Entity'),
    after('where', expression(source.string('XpathConstraint'))),
    sorting(source.child('NewSortings')?.children('Sortings')),
    after('limit', expression(range?.string('LimitExpression'))),
    after('offset', expression(range?.string('OffsetExpression'))),
  );
}

function listOperation(action: ModelNode, wording: Wording): string {
  const operation = action.child('NewOperation');
  if (!operation) return 'list operation';
  const member = lastPart(operation.string('Attribute')) || operation.string('Association');
  const known = [
    'ListName',
    'SecondListOrObjectName',
    'Attribute',
    'Association',
    'Expression',
    'Sortings',
    'CustomRange',
  ];
  const range = operation.child('CustomRange');
  const operands = commas(
    variable(operation, 'ListName'),
    variable(operation, 'SecondListOrObjectName'),
    words(member && `${member} =`, expression(operation.string('Expression'), member)),
    sorting(operation.child('Sortings')?.children('Sortings')).replace('sort by ', ''),
    after('limit', expression(range?.string('LimitExpression'))),
    after('offset', expression(range?.string('OffsetExpression'))),
    genericFields(operation, wording, known),
  );
  return `${inWords(operation.shortType.replace(/^List|ByExpression$/, ''))}(${operands})`;
}

function aggregate(action: ModelNode): string {
  const name = choice(action, 'AggregateFunction');
  const byExpression = action.flag('UseExpression') || /^(all|any|reduce)$/.test(name);
  const operand = byExpression ? expression(action.string('Expression')) : lastPart(action.string('Attribute'));
  const initial = name === 'reduce' && after('from', expression(action.string('ReduceInitialValueExpression')));
  return `${name}(${commas(variable(action, 'AggregateVariableName'), name !== 'count' && operand, initial)})`;
}

/** `target` is the field that names what is called, in the action or in an object of the action. */
function calling(lead: string, target: string, holder?: string): NodeWording {
  return (action: ModelNode, wording: Wording): string => {
    const node = holder ? action.child(holder) : action;
    const queue = node?.child('QueueSettings')?.string('Queue') || node?.string('Queue');
    return words(lead, callIn(node, target, wording), after('in queue', queue));
  };
}

function showPage(action: ModelNode, wording: Wording): string {
  const settings = action.child('FormSettings');
  return commas(
    words(
      'show page',
      callIn(settings, 'Form', wording).replace(/\(\)$/, bracketed(variable(action, 'FormObjectVariable'))),
    ),
    after('title', template(settings?.child('TitleOverride') ?? settings?.child('FormTitle'), wording)),
    after('close pages:', expression(action.string('NumberOfPagesToClose'))),
  );
}

/** For an action whose fields are few and speak for themselves. */
function plain(verb: string): NodeWording {
  return (action: ModelNode, wording: Wording): string => {
    const variables = action
      .fields()
      .flatMap(([field]) => (field.endsWith('Variable') && action.string(field) ? field : []));
    const rest = genericFields(action, wording, [...variables, ...RESULT_FIELDS, 'UseReturnVariable']);
    return words(verb, commas(...variables.map((field) => variable(action, field))), bracketed(rest));
  };
}

const ACTIONS: Record<string, NodeWording> = {
  ...INTEGRATION_ACTIONS,
  RetrieveAction: retrieve,
  CreateChangeAction: (action) =>
    commas(words('create', action.string('Entity'), members(action)), commit(action), refresh(action)),
  ChangeAction: (action) =>
    commas(words('change', variable(action, 'ChangeVariableName'), members(action)), commit(action), refresh(action)),
  CommitAction: (action) =>
    commas(
      words('commit', variable(action, 'CommitVariableName'), !action.flag('WithEvents', true) && 'without events'),
      refresh(action),
    ),
  DeleteAction: (action) => commas(`delete ${variable(action, 'DeleteVariableName')}`, refresh(action)),
  RollbackAction: (action) => commas(`rollback ${variable(action, 'RollbackVariableName')}`, refresh(action)),
  CastAction: () => 'cast',
  CreateListAction: (action) => `create list of ${action.string('Entity')}`,
  ChangeListAction: (action) => {
    const [list, value] = [variable(action, 'ChangeVariableName'), expression(action.string('Value'))];
    const forms = { Add: `add ${value} to ${list}`, Remove: `remove ${value} from ${list}`, Clear: `clear ${list}` };
    return own(forms, action.string('Type')) ?? `replace ${list} with ${value}`;
  },
  ListOperationsAction: listOperation,
  AggregateAction: aggregate,
  CreateVariableAction: (action) => expression(action.string('InitialValue'), action.string('VariableName')) || 'empty',
  ChangeVariableAction: (action) =>
    `set ${variable(action, 'ChangeVariableName')} = ${expression(action.string('Value'), action.string('ChangeVariableName'))}`,
  MicroflowCallAction: calling('call', 'Microflow', 'MicroflowCall'),
  NanoflowCallAction: calling('call nanoflow', 'Nanoflow', 'NanoflowCall'),
  JavaActionCallAction: calling('call java', 'JavaAction'),
  JavaScriptActionCallAction: calling('call javascript', 'JavaScriptAction'),
  AppServiceCallAction: calling('call app service', 'AppServiceAction'),
  ShowFormAction: showPage,
  ShowHomePageAction: () => 'show home page',
  CloseFormAction: (action) =>
    words('close page', bracketed(after('pages:', expression(action.string('NumberOfPagesToClose'))))),
  ShowMessageAction: (action, wording) =>
    commas(
      words('show', choice(action, 'Type'), 'message', template(action.child('Template'), wording)),
      !action.flag('Blocking', true) && 'not blocking',
    ),
  ValidationFeedbackAction: (action, wording) => {
    const member = lastPart(action.string('Attribute')) || action.string('Association');
    const target = `${variable(action, 'ValidationVariableName')}${member && `/${member}`}`;
    return words('validation feedback on', target, template(action.child('FeedbackTemplate'), wording));
  },
  DownloadFileAction: (action) =>
    commas(
      `download ${variable(action, 'FileDocumentVariableName')}`,
      action.flag('ShowFileInBrowser') && 'show in browser',
    ),
  LogMessageAction: (action, wording) =>
    commas(
      words('log', choice(action, 'Level'), template(action.child('MessageTemplate'), wording)),
      after('node', expression(action.string('Node'))),
      action.flag('IncludeLatestStackTrace') && 'with stack trace',
    ),
  GenerateDocumentAction: (action, wording) =>
    `generate ${action.string('DocumentType')} ${callIn(action, 'DocumentTemplate', wording)} into ${variable(action, 'FileVariableName')}`,
  SynchronizeAction: (action) =>
    words('synchronize', choice(action, 'Type'), commas(...action.strings('VariableNames').map((name) => `$${name}`))),
  WorkflowOperationAction: (action, wording) => {
    const operation = action.child('Operation');
    const verb = inWords(operation?.shortType.replace('Operation', '') ?? 'change');
    return words(
      verb,
      'workflow',
      variable(operation, 'WorkflowVariable'),
      after('because', template(operation?.child('Reason'), wording)),
    );
  },
  WorkflowCallAction: plain('call workflow'),
  OpenWorkflowAction: plain('show workflow admin page'),
  OpenUserTaskAction: plain('show user task page'),
  SetTaskOutcomeAction: plain('complete user task'),
  GetWorkflowDataAction: plain('retrieve workflow context'),
  GetWorkflowsAction: plain('retrieve workflows'),
  GetWorkflowActivityRecordsAction: plain('retrieve workflow activity records'),
  GenerateJumpToOptionsAction: plain('generate jump-to options'),
  ApplyJumpToOptionAction: plain('apply jump-to option'),
  LockWorkflowAction: plain('lock workflow'),
  UnlockWorkflowAction: plain('unlock workflow'),
  NotifyWorkflowAction: plain('notify workflow'),
  ClearFromClientAction: (action) => `clear ${action.string('Entity')} from device`,
  CancelSynchronizationAction: plain('cancel synchronization'),
  MLModelCallAction: plain('call ML model'),
  SendEmailAction: plain('send email'),
  PushToClientAction: plain('synchronize to device'),
};

export function wordAction(action: ModelNode, wording: Wording): { text: string; generic: boolean } {
  const word = own(ACTIONS, action.shortType);
  if (!word) return { text: generic(action, wording), generic: true };
  const result = resultOf(action);
  const type = action.shortType === 'CreateVariableAction' ? `: ${typeName(dataTypeOf(action))}` : '';
  return { text: words(result && `$${result}${type} =`, word(action, wording)), generic: false };
}
