import { entity, object, parameter, text } from '../../build-app.ts';
import {
  type Cases,
  call,
  change,
  commit,
  create,
  decide,
  declare,
  type Fields,
  flow,
  idOfStep,
  loop,
  page,
  remove,
  retrieve,
  running,
  type Spec,
  step,
  textBox,
} from '../kit.ts';

type Node = ReturnType<typeof step>;

const stop = (type = 'BreakEvent') => step(`Microflows$${type}`);
const feedback = () => step('ValidationFeedbackAction', { ValidationVariableName: 'Order' });
const addTo = (list: string, Value: string) =>
  step('ChangeListAction', { ChangeVariableName: list, Type: 'Add', Value });
const rollback = () => step('RollbackAction', { RollbackVariableName: 'Order' });
const set = (name: string) => step('ChangeVariableAction', { ChangeVariableName: name, Value: 'false' });

function copying(Value: string): Node {
  return create('New', { Items: [object('Microflows$ChangeActionItem', { Attribute: 'Shop.Order.Code', Value })] });
}

function javaAction(body: string, callers = [step('JavaActionCallAction', { JavaAction: 'Shop.Send' })]): Spec {
  return {
    ...running(callers, object('JavaActions$JavaAction', { Name: 'Send' })),
    files: { 'javasource/shop/actions/Send.java': `// BEGIN USER CODE\r\n\t${body}\r\n// END USER CODE` },
  };
}
const STUB = 'throw new MendixRuntimeException("Java action was not implemented");';

/** The steps run when the condition has this outcome. */
function when(condition: string, outcome: boolean, [first, ...more]: Node[]): Spec {
  const decision = decide(condition);
  const ids = [first, ...more].map(idOfStep);
  const edges = [`${idOfStep(decision)} ${ids[0]} ${outcome}`, ...ids.slice(1).map((id, at) => `${ids[at]} ${id}`)];
  return { documents: [flow('ACT_Run', [decision], { aside: [first, ...more], edges })] };
}

function numbered(Attribute: string, Value: string, Entity = 'Shop.Order'): Spec {
  const Items = [object('Microflows$ChangeActionItem', { Attribute: `Shop.Order.${Attribute}`, Value })];
  const counted = step('AggregateAction', {
    AggregateVariableName: 'All',
    AggregateFunction: 'Count',
    VariableName: 'N',
  });
  return running([retrieve('All', { Entity }), counted, create('New', { Items })]);
}

/** A commit, then a call whose handler leads to the next step or to one of its own. */
function risky(ErrorHandlingType: string, handler?: Node): Spec {
  const [failing, next] = [call('Shop.Other', { ErrorHandlingType }), declare('1')];
  const edges = [`${idOfStep(failing)} ${idOfStep(handler ?? next)} error`];
  return { documents: [flow('ACT_Run', [commit('Order'), failing, next], { aside: handler ? [handler] : [], edges })] };
}

const selecting = (xpath: string): Spec => running([retrieve('Orders', { xpath })]);

const STATUS = 'Shop.Order.Status';
function byStatus(...documents: Fields[]): Spec {
  const selects = retrieve('Paid', { xpath: "[Status = 'Paid']" });
  return { ...running([selects], ...documents), entities: [entity('Order', ['Status:Shop.Status'])] };
}

function validated(...after: Node[]): Spec {
  const ParameterMappings = [
    object('Microflows$MicroflowCallParameterMapping', { Parameter: 'Shop.VAL_Order.Order', Argument: '$Mine' }),
  ];
  const MicroflowCall = object('Microflows$MicroflowCall', { Microflow: 'Shop.VAL_Order', ParameterMappings });
  const fields: Fields = {
    MicroflowReturnType: object('DataTypes$BooleanType'),
    aside: [parameter('Order', 'Shop.Order')],
  };
  const check = step('MicroflowCallAction', { MicroflowCall, ResultVariableName: 'Valid', UseReturnVariable: true });
  return running([check, ...after], flow('VAL_Order', [feedback()], fields));
}

function searching(): Spec {
  const [decision, next] = [decide('$Each/Code = $Code'), stop('ContinueEvent')];
  const found = stop();
  const LoopSource = object('Microflows$IterableList', { ListVariableName: 'Orders', VariableName: 'Each' });
  const ObjectCollection = object('Microflows$MicroflowObjectCollection', { Objects: [decision, found, next] });
  const edges = [`${idOfStep(decision)} ${idOfStep(found)} true`, `${idOfStep(decision)} ${idOfStep(next)} false`];
  return {
    documents: [flow('ACT_Run', [step('Microflows$LoopedActivity', { LoopSource, ObjectCollection })], { edges })],
  };
}

function batched(limit: string, ...after: Node[]): Spec {
  const Range = object('Microflows$CustomRange', { LimitExpression: limit, OffsetExpression: '$Offset' });
  const RetrieveSource = object('Microflows$DatabaseRetrieveSource', { Entity: 'Shop.Order', Range });
  return running([loop([step('RetrieveAction', { ResultVariableName: 'Batch', RetrieveSource }), ...after], '')]);
}

function storedThenValidated(first: Node, ...after: Node[]): Spec {
  return running([first, feedback(), decide('$Valid'), ...after]);
}
const importing = (Commit: string) =>
  step('ImportXmlAction', {
    ResultHandling: object('Microflows$ResultHandling', {
      ResultVariableName: 'Order',
      ImportMappingCall: object('Microflows$ImportMappingCall', { Commit }),
    }),
  });

function afterHighest(attribute: string, xpath = ''): Spec {
  const Attribute = `Shop.Order.${attribute}`;
  const AttributeRef = object('DomainModels$AttributeRef', { Attribute });
  const RetrieveSource = object('Microflows$DatabaseRetrieveSource', {
    Entity: 'Shop.Order',
    XpathConstraint: xpath,
    Range: object('Microflows$ConstantRange', { SingleObject: true }),
    NewSortings: object('Microflows$SortingsList', {
      Sortings: [object('Microflows$RetrieveSorting', { AttributeRef, SortOrder: 'Descending' })],
    }),
  });
  const Items = [object('Microflows$ChangeActionItem', { Attribute, Value: `$Last/${attribute} + 1` })];
  return running([step('RetrieveAction', { ResultVariableName: 'Last', RetrieveSource }), create('New', { Items })]);
}

function announcing(message: string, ...before: Node[]): Spec {
  const Template = object('Microflows$TextTemplate', { Text: text(message) });
  const MicroflowSettings = object('Forms$MicroflowSettings', { Microflow: 'Shop.ACT_Run' });
  const Action = object('Forms$MicroflowAction', { MicroflowSettings });
  return running(
    [...before, step('ShowMessageAction', { Type: 'Information', Template })],
    page('Home', [object('Forms$ActionButton', { Name: 'join', Action })]),
  );
}

export const BUGS: Cases = {
  'faulty-batch': {
    breaks: [
      ['has $Offset as both its limit and its offset', batched('$Offset')],
      ['gets the same batch each time', batched('100')],
      ['skips objects', batched('100', remove('Batch'), set('Offset'))],
    ],
    spares: {
      'an offset that moves on': batched('100', set('Offset')),
      'an offset that stays while batches are deleted': batched('100', remove('Batch')),
    },
  },
  'commit-before-validation': {
    breaks: [
      ['stores $Order before `validation feedback', storedThenValidated(importing('Yes'), commit('Order'))],
      ['`commit $Order` stores', storedThenValidated(commit('Order'), commit('Order'))],
    ],
    spares: {
      'an import that does not commit': storedThenValidated(importing('No'), commit('Order')),
      'a draft that is validated for a later step': storedThenValidated(commit('Order')),
      'an object that is deleted again': storedThenValidated(commit('Order'), commit('Order'), remove('Order')),
    },
  },
  'number-from-highest': {
    breaks: [['takes the highest InvoiceNumber', afterHighest('InvoiceNumber')]],
    spares: {
      'a place in a list': afterHighest('LineNumber'),
      'a neighbor': afterHighest('Number', '[Number < $Order/Number]'),
    },
  },
  'false-success-message': {
    breaks: [['is all that the button on Shop.Home does', announcing('Joined successfully')]],
    spares: {
      'a message after the work': announcing('Joined successfully', commit('Order')),
      'a help text': announcing('Fill in all fields'),
    },
  },
  'unimplemented-action': {
    breaks: [['Shop.Send: Its code only throws "not implemented", and it is called by Shop.ACT_Run', javaAction(STUB)]],
    spares: {
      'a stub in a comment': javaAction(`// ${STUB}\nreturn true;`),
      'an action that is there to throw': javaAction('throw new UserException(message);'),
      'an action that nothing calls': javaAction(STUB, []),
    },
  },
  'known-empty-value': {
    breaks: [
      [
        '`change $Order` uses $Order after `decision $Order != empty`',
        when('$Order != empty', false, [change('Order')]),
      ],
      ['uses $Order/Due', when('not($Order/Due != empty) and $Late', true, [feedback(), decide('$Order/Due > $Now')])],
      ['`$New = create Shop.Order` uses $Order', when('$Order = empty', true, [copying('$Order/Code')])],
    ],
    spares: {
      'a member of another object': when('$Order = empty', true, [copying('$Orders/Code')]),
      'a member behind a check of its own': when('$Order = empty', true, [
        copying("if $Order = empty then '' else $Order/Code"),
      ]),
      'the other branch': when('$Order != empty', true, [change('Order')]),
      'one of two that may be empty': when('$Order = empty or $Late', true, [change('Order')]),
      'a value that is filled first': when('$Order/Due = empty', true, [change('Order'), decide('$Order/Due > $Now')]),
      'a second check': when('$Due = empty', true, [decide('$Due != empty and $Due > $Now')]),
    },
  },
  'late-empty-check': {
    breaks: [
      ['uses $Order/Due before', running([declare('$Now > $Order/Due and $Order/Due != empty')])],
      ['uses $Order before', running([decide('$Order/Total * 2 > 5 or $Order = empty')])],
    ],
    spares: {
      'the check first': running([declare('$Order/Due != empty and $Now > $Order/Due')]),
      'a check on both sides': running([decide('$Due != empty and $Now > $Due and $Due != empty')]),
      'a test for equality, which allows empty': running([decide("$Code != '' and $Code != empty")]),
    },
  },
  'contradictory-condition': {
    breaks: [
      ["`$A != empty or $A != ''`, which is always true", running([decide("$A != empty or ($A != '')")])],
      ['always false', running([declare('if $A/B = Shop.State.Open and $A/B = Shop.State.Paid then 1 else 0')])],
    ],
    spares: {
      'the right operator': running([decide("$A != empty and $A != ''")]),
      'values that may be equal': running([decide('$A = $B and $A = $C')]),
    },
  },
  'commit-after-failed-validation': {
    breaks: [
      ['`commit $Order` runs even if `validation feedback', running([feedback(), commit('Order')])],
      ['`commit $Mine` runs even if `$Valid = call Shop.VAL_Order`', validated(commit('Mine'))],
      ['`commit $Mine` runs even if', validated(decide('$Other'), commit('Mine'))],
    ],
    spares: {
      'a decision between them': running([feedback(), decide('$Valid'), commit('Order')]),
      'a verdict that is read': validated(decide('$Valid'), commit('Mine')),
      'another object': running([feedback(), commit('Attempt')]),
    },
  },
  'owner-of-account': {
    breaks: [
      ['leads to who made the account', selecting("[Shop.Order_User/System.User/System.owner = '[%CurrentUser%]']")],
    ],
    spares: {
      'the account itself': selecting("[Shop.Order_User/System.User/id = '[%CurrentUser%]']"),
      "an order's owner": selecting("[System.owner = '[%CurrentUser%]']"),
      'the accounts that a user made, and their own': selecting(
        "[Shop.Order_User/System.User/System.owner = '[%CurrentUser%]' or Shop.Order_User = '[%CurrentUser%]']",
      ),
    },
  },
  'flag-never-set': {
    breaks: [['Nothing sets Status, by which Shop.ACT_Run selects', byStatus()]],
    spares: {
      'a flow that sets it': byStatus(
        flow('ACT_Pay', [create('New', { Items: [object('Microflows$ChangeActionItem', { Attribute: STATUS })] })]),
      ),
      'a page that has it': byStatus(page('Edit', [textBox(STATUS)])),
      'an importer': { ...byStatus(), otherName: 'ExcelImporter' },
    },
  },
  'commit-lost-to-rollback': {
    breaks: [['rolls back `commit $Order` after an error', risky('Custom')]],
    spares: {
      'no rollback': risky('CustomWithoutRollBack'),
      'a handler that ends the flow': risky('Custom', stop('ErrorEvent')),
    },
  },
  'rollback-after-commit': {
    breaks: [
      ['comes after `commit $Order`', running([commit('Order'), decide('$Undo'), rollback()])],
      ['`rollback $Order`', running([commit('Order'), loop([rollback(), stop('ContinueEvent')])])],
    ],
    spares: {
      'a change for an earlier item': running([commit('Order'), loop([rollback(), change('Order')])]),
      'a change between them': running([commit('Order'), change('Order'), rollback()]),
    },
  },
  'commit-after-delete': {
    breaks: [['`commit $Order` comes after `delete $Order`', running([remove('Order'), commit('Order')])]],
    spares: { 'a list that is filled again': running([remove('Orders'), addTo('Orders', '$New'), commit('Orders')]) },
  },
  'endless-loop': {
    breaks: [
      ['`while` has no break', running([loop([set('Other')], '')])],
      ['calls the flow itself', running([call('Shop.ACT_Run')])],
    ],
    spares: {
      'a condition that changes': running([loop([set('More')], '')]),
      'a break': running([loop([stop()], '')]),
      'a recursion behind a decision': running([decide('$More'), call('Shop.ACT_Run')]),
    },
  },
  'loop-runs-once': {
    breaks: [['ends in a break on every path', running([loop([change('Each'), stop()])])]],
    spares: { 'a search': searching() },
  },
  'operation-on-itself': {
    breaks: [
      ['adds $Orders to itself', running([addTo('Orders', ' $Orders\n')])],
      ['compares $A/Code with itself', running([decide('$A/Code != $A/Code')])],
    ],
    spares: { 'two lists': running([addTo('Orders', '$OrdersToAdd'), decide('$A/Code != $B/Code')]) },
  },
  'number-from-count': {
    breaks: [
      ['makes Code from the number of objects in $All', numbered('Code', "'A-' + toString(length($All) + 1)")],
      ['makes Broj', numbered('Broj', '$N')],
    ],
    spares: {
      'a total': numbered('NumberOfOrders', '$N'),
      'a count of something else': { ...numbered('LineNumber', '$N', 'Shop.Line'), entities: [entity('Line', [])] },
    },
  },
};
