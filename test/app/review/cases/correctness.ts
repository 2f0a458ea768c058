import { idOf, object, parameter } from '../../build-app.ts';
import {
  type Cases,
  call,
  change,
  commit,
  constant,
  create,
  decide,
  declare,
  type Fields,
  flow,
  idOfStep,
  loop,
  order,
  page,
  rest,
  retrieve,
  running,
  type Spec,
  step,
  textBox,
} from '../kit.ts';
import { INVALID_EXPRESSION } from './invalid-expression.ts';

const handler = (node: ReturnType<typeof step>): Spec => ({
  documents: [flow('BCO_Order', [node], { aside: [parameter('Order', 'Shop.Order')] })],
  entities: [
    order({
      Events: [object('DomainModels$EntityEvent', { Moment: 'Before', Type: 'Commit', Microflow: 'Shop.BCO_Order' })],
    }),
  ],
});

/** A REST call whose error edge leads to `target`, or to the end. */
function handled(target?: ReturnType<typeof step>): Spec {
  const node = rest({ ErrorHandlingType: 'Custom' });
  return {
    documents: [
      flow('ACT_Run', [node], {
        aside: target ? [target] : [],
        edges: [`${idOfStep(node)} ${target ? idOfStep(target) : 'end'} error`],
      }),
    ],
  };
}

const feedback = () =>
  step('ValidationFeedbackAction', { ValidationVariableName: 'Order', Attribute: 'Shop.Order.Code' });
const one = () => retrieve('Order', { first: true });
const sends = flow('SUB_Send', [rest()]);
const linking = (...documents: Fields[]): Spec => ({
  ...running(
    [
      create('New', {
        Items: [object('Microflows$ChangeActionItem', { Association: 'Shop.Order_Draft', Value: '$Draft' })],
      }),
    ],
    ...documents,
  ),
  associations: [
    object('DomainModels$Association', {
      Name: 'Order_Draft',
      ParentPointer: idOf('Order'),
      ChildPointer: idOf('Draft'),
    }),
  ],
});
const follows = step('RetrieveAction', {
  RetrieveSource: object('Microflows$AssociationRetrieveSource', { AssociationId: 'Shop.Order_Draft' }),
});

export const CORRECTNESS: Cases = {
  'broken-reference': {
    breaks: [
      ['`call Shop.Gone` refers to Shop.Gone, which does not exist', running([call('Shop.Gone')])],
      ['refers to Removed.Flow', running([call('Removed.Flow')])],
      ['refers to Shop.Limit', running([declare('@Shop.Limit + 1')])],
      ['refers to Shop.Order_Gone', running([retrieve('Orders', { xpath: '[Shop.Order_Gone = $X]' })])],
      ['`box` refers to Shop.Order.Gone', { documents: [page('Home', [textBox('Shop.Order.Gone')])] }],
      ['refers to Shop.Order, which does not exist', running([call('Shop.Order')])],
      ['Shop.Old, which is excluded', running([call('Shop.Old')], flow('Old', [], { Excluded: true }))],
    ],
    spares: {
      'an entity of an app service': running(
        [retrieve('All', { Entity: 'Profiles.User' })],
        object('AppServices$ConsumedAppService', { Name: 'Profiles' }),
      ),
      'names in System': running([call('System.Unlisted')]),
      'a system member': { documents: [page('Home', [textBox('Shop.Order.createdDate')])] },
      'text with a dot': running([declare("'example.com'")], constant('Host', { DefaultValue: 'example.com' })),
      'a disabled activity': running([call('Shop.Gone', {}, { Disabled: true })]),
      'an excluded namesake': running([call('Shop.Old')], flow('Old', [], { Excluded: true }), flow('Old', [])),
      'what may be in an unreadable unit': { documents: [flow('ACT_Run', [call('Shop.Gone')]), new Uint8Array(9)] },
    },
  },
  'invalid-expression': INVALID_EXPRESSION,
  'commit-in-own-event-handler': {
    breaks: [
      ['`commit $Order` commits with events', handler(commit('Order'))],
      ['`change $Order`', handler(change('Order', 'Yes'))],
    ],
    spares: { 'no events': handler(change('Order', 'YesWithoutEvents')), 'another object': handler(commit('Log')) },
  },
  'uncommitted-object': {
    breaks: [
      ['`$New = create Shop.Order` is never committed', running([create('New'), change('New')])],
      [
        '$New',
        running([
          step('CreateListAction', { VariableName: 'All' }),
          loop([create('New'), step('ChangeListAction', { ChangeVariableName: 'All', Value: '$New' })]),
        ]),
      ],
      ['$New', linking()],
    ],
    spares: {
      'a later commit': running([create('New'), commit('New')]),
      'an argument': running([create('New'), call('Shop.Save', { argument: '$New' })]),
      'a non-persistable object': running([create('New', { Entity: 'Shop.Draft' })]),
      'a list of the caller': running([
        create('New'),
        step('ChangeListAction', { ChangeVariableName: 'Given', Value: '$New' }),
      ]),
      'an association that leads to it': linking(flow('SUB_Save', [follows])),
    },
  },
  'uncommitted-change': {
    breaks: [
      ['`change $Order`', running([one(), change('Order')])],
      ['`change $Each`', running([retrieve('Orders'), loop([change('Each')])])],
    ],
    spares: {
      'a committed list': running([retrieve('Orders'), loop([change('Each')]), commit('Orders')]),
      'both tests at once': running([decide("$Order/Code != empty and trim($Order/Code) != ''")]),
      'a parameter': running([change('Given')]),
      'a unit test': { documents: [flow('Test_Run', [one(), change('Order')])] },
    },
  },
  'swallowed-error': {
    breaks: [
      ['is set to continue', running([rest({ ErrorHandlingType: 'Continue' })])],
      ['does nothing', handled()],
    ],
    spares: {
      'a unit test': { documents: [flow('Test_Fails', [rest({ ErrorHandlingType: 'Continue' })])] },
      'a handler that logs': handled(step('LogMessageAction')),
      'one that raises the error': handled(step('Microflows$ErrorEvent')),
      'one that tells the caller': handled(step('Microflows$EndEvent', { ReturnValue: 'false' })),
      'a check of the response': running([
        rest({ ErrorHandlingType: 'Continue' }),
        decide('$latestHttpResponse/StatusCode = 200'),
      ]),
    },
  },
  'external-call-without-error-handling': {
    breaks: [
      ['Shop.ACT_Run: `call REST GET $Url`', running([rest()])],
      [
        'Shop.SUB_Send',
        running([call('Shop.SUB_Send', { ErrorHandlingType: 'Custom' }), call('Shop.SUB_Send')], sends),
      ],
    ],
    spares: {
      'a handler': handled(),
      'a handler further up': running(
        [call('Shop.SUB_Mid', { ErrorHandlingType: 'Custom' })],
        flow('SUB_Mid', [call('Shop.SUB_Send')]),
        sends,
      ),
    },
  },
  'call-without-timeout': {
    breaks: [['has no timeout', running([rest({ UseRequestTimeOut: false })])]],
    spares: { 'a timeout': running([rest()]) },
  },
  'incomplete-empty-check': {
    breaks: [
      ["compares $Order/Code with '', but never with empty", running([decide("$Order/Code != ''")])],
      ["takes '' in $Order/Code for text", running([decide("trim($Order/Code) != '' or $Order/Code != empty")])],
      ["with empty, but never with ''", running([decide('$Order/Code != empty'), feedback()])],
    ],
    spares: {
      'both checks': running([decide('$Order/Code != empty'), decide("$Order/Code != ''"), feedback()]),
      trim: running([decide("trim($Order/Code) != ''")]),
      'a parameter': running([decide("$Filter != ''")]),
      'a quote': running([decide("$Order/Code = '''a'''")]),
      'an object': running([decide('$Order != empty'), feedback()]),
    },
  },
  'unchecked-empty-object': {
    breaks: [['`change $Order` runs even if', running([one(), change('Order')])]],
    spares: {
      'a check': running([one(), decide('$Order != empty'), change('Order')]),
      'a new object': running([create('Order'), change('Order')]),
    },
  },
};
