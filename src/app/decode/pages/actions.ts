import { inWords } from '../../../platform/text.ts';
import type {
  ClientAction,
  Confirmation,
  FlowAction,
  ObjectAction,
  OpenLinkAction,
  Output,
  PageCall,
  PlainAction,
  WorkflowAction,
} from '../../model/pages/actions.ts';
import type { Options } from '../../model/values.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { decodeUnknown } from '../unknown.ts';
import {
  attributePathOf,
  decodeCall,
  decodeTemplate,
  entityPathOf,
  entryOf,
  firstString,
  pageVariableOf,
} from '../values.ts';

type ActionDecoder = (node: ModelNode, decoder: Decoder) => ClientAction | undefined;

const ACTION_DEFAULTS = {
  DisabledDuringExecution: true,
  SyncAutomatically: false,
  AssignOnOpen: true,
  OpenWhenAssigned: false,
};
const FLOW_DEFAULTS = { Asynchronous: false, FormValidations: 'All', ProgressBar: 'None', UseAllPages: false };

const ACTIONS: Record<string, ActionDecoder> = {
  NoAction: () => undefined,
  // In early Mendix 7 an event holds the settings themselves, with no action around them.
  MicroflowSettings: (node, decoder) => flowAction('call microflow', node, node, decoder),
  FormSettings: (node, decoder) => showPage(node, node, decoder),
  MicroflowAction: (node, decoder) => flowAction('call microflow', node, node.child('MicroflowSettings'), decoder),
  CallNanoflowClientAction: (node, decoder) => flowAction('call nanoflow', node, node, decoder),
  FormAction: (node, decoder) => showPage(node, node.child('FormSettings'), decoder),
  CreateObjectClientAction: (node, decoder) => ({
    kind: 'create object',
    entity: entityPathOf(node),
    page: decodePageCall(node.child('PageSettings'), decoder),
    pagesToClose: pagesToClose(node, '0', decoder),
    options: optionsOf(node, decoder),
  }),
  SaveChangesClientAction: objectAction('save changes'),
  CancelChangesClientAction: objectAction('cancel changes'),
  DeleteClientAction: objectAction('delete object'),
  ClosePageClientAction: (node, decoder) => ({
    kind: 'close page',
    pagesToClose: pagesToClose(node, '1', decoder),
    options: optionsOf(node, decoder),
  }),
  SignOutClientAction: plainAction('sign out'),
  SyncClientAction: plainAction('synchronize'),
  CancelSynchronizationClientAction: plainAction('cancel synchronization'),
  OpenUserTaskClientAction: plainAction('show user task page'),
  OpenWorkflowClientAction: workflowAction('show workflow admin page'),
  CallWorkflowClientAction: workflowAction('call workflow'),
  SetTaskOutcomeClientAction: workflowAction('complete user task'),
  OpenLinkClientAction: decodeLink,
};

export function isClientAction({ shortType }: ModelNode): boolean {
  return shortType.endsWith('Action') || Object.hasOwn(ACTIONS, shortType);
}

/** Undefined for an action that does nothing. */
export function decodeAction(node: ModelNode | undefined, decoder: Decoder): ClientAction | undefined {
  return node && (entryOf(ACTIONS, node.shortType) ?? decodeUnknown)(node, decoder);
}

function optionsOf(action: ModelNode, decoder: Decoder): Options {
  return decoder.options(action, ACTION_DEFAULTS);
}

function flowAction(
  kind: FlowAction['kind'],
  action: ModelNode,
  settings: ModelNode | undefined,
  decoder: Decoder,
): FlowAction | undefined {
  const call = decodeCall(settings, kind === 'call microflow' ? 'Microflow' : 'Nanoflow', decoder);
  if (!settings || !call.target) return undefined;
  return {
    kind,
    call,
    confirmation: decodeConfirmation(settings, decoder),
    progressMessage: decodeTemplate(settings.child('ProgressMessage'), decoder),
    outputs: settings.children('OutputMappings').map((mapping) => decodeOutput(mapping, decoder)),
    options: { ...decoder.options(settings, FLOW_DEFAULTS), ...optionsOf(action, decoder) },
  };
}

function decodeOutput(mapping: ModelNode, decoder: Decoder): Output {
  const attribute = attributePathOf(mapping);
  const variable = pageVariableOf(mapping.child('SourceVariable'));
  return {
    variable,
    attribute,
    expression: decoder.expression(mapping, 'Expression', attribute || variable),
    sourceAttribute: attributePathIn(mapping.child('SourceAttributeRef')),
  };
}

/** The path of a reference to an attribute, for one that is in a field of another name than `AttributeRef`. */
export function attributePathIn(reference: ModelNode | undefined): string {
  return [entityPathOf(reference), reference?.string('Attribute')].filter(Boolean).join('/');
}

function decodeConfirmation(holder: ModelNode, decoder: Decoder): Confirmation | undefined {
  const info = holder.child('ConfirmationInfo');
  if (!info) return undefined;
  return {
    question: decodeTemplate(info.child('Question'), decoder),
    proceed: decoder.text(info.child('ProceedButtonCaption')),
    cancel: decoder.text(info.child('CancelButtonCaption')),
  };
}

export function decodePageCall(settings: ModelNode | undefined, decoder: Decoder): PageCall {
  return {
    ...decodeCall(settings, 'Form', decoder),
    title: decodeTemplate(settings?.child('TitleOverride') ?? settings?.child('FormTitle'), decoder),
  };
}

function showPage(action: ModelNode, settings: ModelNode | undefined, decoder: Decoder): ClientAction | undefined {
  const page = decodePageCall(settings, decoder);
  // A grid's edit button keeps its specializations beside the settings.
  const holder = action === settings ? (action.parent ?? action) : action;
  const specializations = [
    ...holder.children('PagesForSpecializations'),
    ...holder.children('FormsForSpecializations'),
  ].map((each) => ({ entity: each.string('Entity'), page: decodePageCall(each.child('FormSettings'), decoder) }));
  if (!page.target && specializations.length === 0) return undefined;
  return {
    kind: 'show page',
    page,
    specializations,
    pagesToClose: pagesToClose(action, '0', decoder),
    options: optionsOf(action, decoder),
  };
}

/** Mendix 8 turned the number into an expression, in a field of another name. */
function pagesToClose(action: ModelNode, usual: string, decoder: Decoder): string {
  const expression =
    decoder.expression(action, 'NumberOfPagesToClose2') || decoder.expression(action, 'NumberOfPagesToClose');
  const count =
    expression.trim() || String(action.number('NumberOfPagesToClose') || action.number('NumberOfPages') || '');
  return count === usual ? '' : count;
}

function objectAction(kind: ObjectAction['kind']): ActionDecoder {
  return (node: ModelNode, decoder: Decoder): ObjectAction => ({
    kind,
    variable: pageVariableOf(node.child('SourceVariable')),
    closesPage: node.flag('ClosePage'),
    options: optionsOf(node, decoder),
  });
}

function plainAction(kind: PlainAction['kind']): ActionDecoder {
  return (node: ModelNode, decoder: Decoder): PlainAction => ({ kind, options: optionsOf(node, decoder) });
}

function workflowAction(kind: WorkflowAction['kind']): ActionDecoder {
  return (node: ModelNode, decoder: Decoder): WorkflowAction => ({
    kind,
    target: firstString(node, ['Workflow', 'OutcomeValue', 'Outcome', 'DefaultPage']),
    commits: node.flag('Commit'),
    closesPage: node.flag('ClosePage'),
    confirmation: decodeConfirmation(node, decoder),
    options: optionsOf(node, decoder),
  });
}

/** From an action, or from the link button of early Mendix 7, which has the same fields. */
export function decodeLink(holder: ModelNode, decoder: Decoder): OpenLinkAction {
  const address = holder.child('Address');
  const isDynamic = address?.flag('IsDynamic');
  return {
    kind: 'open link',
    linkType: inWords(holder.string('LinkType')),
    address: isDynamic ? '' : decoder.prose(address, 'Value'),
    attribute: isDynamic ? attributePathOf(address) || firstString(address, ['Attribute']) : '',
    options: optionsOf(holder, decoder),
  };
}
