import type { Action, CallAction, GenerateDocument, Metric, Retry } from '../../model/flows/actions.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { decodeUnknown } from '../unknown.ts';
import { choiceOf, decodeCall, decodeTemplate, entryOf } from '../values.ts';
import { DATA_ACTIONS } from './data-actions.ts';
import { INTEGRATION_ACTIONS } from './integration-actions.ts';
import { type ActionDecoder, decodeKeyedValues, memberOf } from './parts.ts';
import { WORKFLOW_ACTIONS } from './workflow-actions.ts';

/** `target` is the field that names what is called, in the action or in its object `holder`. */
function calling(kind: CallAction['kind'], target: string, holder?: string): ActionDecoder {
  return (action: ModelNode, decoder: Decoder): CallAction => {
    const node = holder ? action.child(holder) : action;
    const settings = node?.child('QueueSettings');
    const name = (settings ?? node)?.string('Queue') ?? '';
    const queue = settings || name ? { name, retry: decodeRetry(settings?.child('Retry')) } : undefined;
    return { kind, call: decodeCall(node, target, decoder), queue };
  };
}

function decodeRetry(retry: ModelNode | undefined): Retry | undefined {
  if (!retry) return undefined;
  const doubles = retry.shortType === 'QueueExponentialRetry';
  return {
    times: retry.number('Retries'),
    interval: retry.number(doubles ? 'InitialInterval' : 'Interval'),
    longestInterval: doubles ? retry.number('MaximumInterval') : undefined,
    unit: choiceOf(retry, 'IntervalType') || 'seconds',
  };
}

function metric(kind: Metric['kind']): ActionDecoder {
  return (action: ModelNode, decoder: Decoder): Metric => ({
    kind,
    name: decoder.prose(action, 'Name'),
    description: decoder.prose(action, 'Description'),
    value: decoder.expression(action, 'Value'),
    tags: decodeKeyedValues(action, 'Tags', decoder),
  });
}

const LANGUAGES: Record<string, GenerateDocument['language']> = {
  ProjectDefault: 'project default',
  Variable: 'variable',
};

function generateDocument(action: ModelNode, decoder: Decoder): GenerateDocument {
  const language = entryOf(LANGUAGES, action.string('LanguageSetting')) ?? 'current user';
  const overridden = ['Top', 'Right', 'Bottom', 'Left'].filter((side) => action.flag(`Override${side}Margin`));
  return {
    kind: 'generate document',
    format: action.string('DocumentType'),
    call: decodeCall(action, 'DocumentTemplate', decoder),
    variable: action.string('FileVariableName'),
    language,
    languageVariable: language === 'variable' ? action.string('LanguageVariableName') : '',
    margins: overridden.map((side) => ({
      key: side.toLowerCase(),
      value: decoder.expression(action, `Margin${side}InInch`),
    })),
  };
}

const CLIENT_ACTIONS: Record<string, ActionDecoder> = {
  ShowFormAction: (action, decoder) => {
    const settings = action.child('FormSettings');
    return {
      kind: 'show page',
      call: decodeCall(settings, 'Form', decoder),
      variable: action.string('FormObjectVariable'),
      title: decodeTemplate(settings?.child('TitleOverride') ?? settings?.child('FormTitle'), decoder),
      pagesToClose: decoder.expression(action, 'NumberOfPagesToClose'),
    };
  },
  ShowHomePageAction: () => ({ kind: 'show home page' }),
  CloseFormAction: (action, decoder) => {
    // Before Mendix 8 the count is a number.
    const count = action.number('NumberOfPages');
    const pagesToClose = count > 1 ? String(count) : decoder.expression(action, 'NumberOfPagesToClose');
    return { kind: 'close page', pagesToClose };
  },
  ShowMessageAction: (action, decoder) => ({
    kind: 'show message',
    level: choiceOf(action, 'Type'),
    message: decodeTemplate(action.child('Template'), decoder),
    blocking: action.flag('Blocking', true),
  }),
  ValidationFeedbackAction: (action, decoder) => ({
    kind: 'validation feedback',
    variable: action.string('ValidationVariableName'),
    ...memberOf(action),
    message: decodeTemplate(action.child('FeedbackTemplate'), decoder),
  }),
  DownloadFileAction: (action) => ({
    kind: 'download',
    variable: action.string('FileDocumentVariableName'),
    showInBrowser: action.flag('ShowFileInBrowser'),
  }),
  SynchronizeAction: (action) => ({
    kind: 'synchronize',
    scope: choiceOf(action, 'Type'),
    variables: action.strings('VariableNames'),
  }),
  PushToClientAction: (action) => ({ kind: 'synchronize to device', variable: action.string('DataVariableName') }),
  ClearFromClientAction: (action) => ({ kind: 'clear from device', entity: action.string('Entity') }),
  CancelSynchronizationAction: () => ({ kind: 'cancel synchronization' }),
};

const ACTIONS: Record<string, ActionDecoder> = {
  ...DATA_ACTIONS,
  ...CLIENT_ACTIONS,
  ...INTEGRATION_ACTIONS,
  ...WORKFLOW_ACTIONS,
  MicroflowCallAction: calling('call microflow', 'Microflow', 'MicroflowCall'),
  NanoflowCallAction: calling('call nanoflow', 'Nanoflow', 'NanoflowCall'),
  JavaActionCallAction: calling('call java', 'JavaAction'),
  JavaScriptActionCallAction: calling('call javascript', 'JavaScriptAction'),
  AppServiceCallAction: calling('call app service', 'AppServiceAction'),
  CounterMeterAction: metric('raise counter'),
  IncrementCounterMeterAction: metric('increment counter'),
  GaugeMeterAction: metric('set gauge'),
  GenerateDocumentAction: generateDocument,
  LogMessageAction: (action, decoder) => ({
    kind: 'log',
    level: choiceOf(action, 'Level'),
    logNode: decoder.expression(action, 'Node'),
    message: decodeTemplate(action.child('MessageTemplate'), decoder),
    withStackTrace: action.flag('IncludeLatestStackTrace'),
  }),
};

export function decodeAction(action: ModelNode, decoder: Decoder): Action {
  const decode = entryOf(ACTIONS, action.shortType) ?? decodeUnknown;
  return decode(action, decoder);
}
