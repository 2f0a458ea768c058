// The actions on objects, lists and variables.
import { inWords, lastPart } from '../../../platform/text.ts';
import type { Action, Aggregate, Changes, MemberChange } from '../../model/flows/actions.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { type Labelled, nameAmong } from '../pairs.ts';
import { decodeUnknown } from '../unknown.ts';
import { choiceOf, dataTypeOf, decodeSorting, decodeType, entryOf } from '../values.ts';
import { type ActionDecoder, commitModeOf, decodeRange, memberOf } from './parts.ts';

const MEMBER_OPERATIONS = { Add: 'add', Remove: 'remove' } as const;
const LIST_CHANGES = { ...MEMBER_OPERATIONS, Clear: 'clear' } as const;

function storedChange(item: ModelNode): Labelled {
  return { label: lastPart(item.string('Attribute')) || item.string('Association'), expression: item.string('Value') };
}

function decodeChanges(action: ModelNode, decoder: Decoder): Changes {
  const items = action.children('Items');
  const decodeChange = (item: ModelNode): MemberChange => {
    const { attribute, association } = memberOf(item);
    const operation = entryOf(MEMBER_OPERATIONS, item.string('Type')) ?? 'set';
    const name = nameAmong(storedChange(item), () => items.map(storedChange));
    const value = decoder.expression(item, 'Value', name);
    return { attribute, association, operation, value };
  };
  return {
    changes: items.map(decodeChange),
    commit: commitModeOf(action),
    refresh: action.flag('RefreshInClient'),
  };
}

function retrieve(action: ModelNode, decoder: Decoder): Action {
  const source = action.child('RetrieveSource');
  if (source?.shortType === 'AssociationRetrieveSource') {
    const association = source.string('AssociationId');
    return { kind: 'retrieve by association', variable: source.string('StartVariableName'), association };
  }
  if (source?.shortType !== 'DatabaseRetrieveSource') return decodeUnknown(action, decoder);
  return {
    kind: 'retrieve',
    entity: source.string('Entity'),
    xpath: decoder.expression(source, 'XpathConstraint'),
    sorting: decodeSorting(source.child('NewSortings')?.children('Sortings')),
    range: decodeRange(source.child('Range'), decoder),
  };
}

const LIST_OPERATION =
  /^(?:List)?(Head|Tail|Find|Filter|Sort|Range|Union|Intersect|Subtract|Contains|Equals)(?:ByExpression)?$/;

function listOperation(action: ModelNode, decoder: Decoder): Action {
  const operation = action.child('NewOperation');
  const name = operation?.shortType.match(LIST_OPERATION)?.[1];
  if (!operation || !name) return decodeUnknown(action, decoder);
  const { attribute, association } = memberOf(operation);
  return {
    kind: 'list operation',
    operation: inWords(name),
    variable: operation.string('ListName'),
    otherVariable: operation.string('SecondListOrObjectName'),
    attribute,
    association,
    expression: decoder.expression(operation, 'Expression', lastPart(attribute) || association),
    sorting: decodeSorting(operation.child('Sortings')?.children('Sortings')),
    range: decodeRange(operation.child('CustomRange'), decoder),
  };
}

/** Studio Pro keeps the fields of functions that were chosen earlier, so only those of the present one are read. */
function aggregate(action: ModelNode, decoder: Decoder): Aggregate {
  const operation = choiceOf(action, 'AggregateFunction');
  const hasOperand = operation !== 'count';
  const byExpression = action.flag('UseExpression') || /^(all|any|reduce)$/.test(operation);
  const reduced = operation === 'reduce' ? action : undefined;
  const resultType = reduced?.child('ReduceReturnDataType');
  return {
    kind: 'aggregate',
    operation,
    variable: action.string('AggregateVariableName'),
    attribute: hasOperand && !byExpression ? action.string('Attribute') : '',
    expression: hasOperand && byExpression ? decoder.expression(action, 'Expression') : '',
    initialValue: decoder.expression(reduced, 'ReduceInitialValueExpression'),
    resultType: resultType && decodeType(resultType),
  };
}

export const DATA_ACTIONS: Record<string, ActionDecoder> = {
  RetrieveAction: retrieve,
  CreateChangeAction: (action, decoder) => ({
    kind: 'create',
    entity: action.string('Entity'),
    ...decodeChanges(action, decoder),
  }),
  ChangeAction: (action, decoder) => ({
    kind: 'change',
    variable: action.string('ChangeVariableName'),
    ...decodeChanges(action, decoder),
  }),
  CommitAction: (action) => ({
    kind: 'commit',
    variable: action.string('CommitVariableName'),
    commit: action.flag('WithEvents', true) ? 'with events' : 'without events',
    refresh: action.flag('RefreshInClient'),
  }),
  DeleteAction: (action) => ({
    kind: 'delete',
    variable: action.string('DeleteVariableName'),
    refresh: action.flag('RefreshInClient'),
  }),
  RollbackAction: (action) => ({
    kind: 'rollback',
    variable: action.string('RollbackVariableName'),
    refresh: action.flag('RefreshInClient'),
  }),
  CastAction: () => ({ kind: 'cast' }),
  CreateListAction: (action) => ({ kind: 'create list', entity: action.string('Entity') }),
  ChangeListAction: (action, decoder) => {
    const operation = entryOf(LIST_CHANGES, action.string('Type')) ?? 'set';
    const value = operation === 'clear' ? '' : decoder.expression(action, 'Value');
    return { kind: 'change list', variable: action.string('ChangeVariableName'), operation, value };
  },
  ListOperationsAction: listOperation,
  AggregateAction: aggregate,
  CreateVariableAction: (action, decoder) => ({
    kind: 'create variable',
    type: dataTypeOf(action),
    value: decoder.expression(action, 'InitialValue', action.string('VariableName')),
  }),
  ChangeVariableAction: (action, decoder) => {
    const variable = action.string('ChangeVariableName');
    return { kind: 'change variable', variable, value: decoder.expression(action, 'Value', variable) };
  },
};
