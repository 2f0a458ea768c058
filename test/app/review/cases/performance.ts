import { entity, idOf, object } from '../../build-app.ts';
import {
  type Cases,
  call,
  change,
  commit,
  count,
  decide,
  declare,
  flow,
  idOfStep,
  listOperation,
  loop,
  nanoflow,
  order,
  page,
  remove,
  rest,
  retrieve,
  running,
  type Spec,
  step,
  textBox,
} from '../kit.ts';

type Node = ReturnType<typeof step>;

function direct(make: () => Node, says: string, wrap = running): Cases[string] {
  return {
    breaks: [
      [`${says} inside the loop over $Orders`, wrap([loop([make()])])],
      [says, wrap([loop([loop([make()], '')])])],
    ],
    spares: {
      'one after the loop': wrap([loop([declare('1')]), make()]),
      'batches in a while loop': wrap([loop([make()], '')]),
      'one that ends the loop': wrap([loop([make(), step('Microflows$BreakEvent')])]),
    },
  };
}

function onErrorOnly(handler: Node) {
  const risky = step('JavaActionCallAction', { ErrorHandlingType: 'Custom' });
  const edges = [`${idOfStep(risky)} ${idOfStep(handler)} error`, `${idOfStep(handler)} end`];
  return flow('Tries', [risky], { aside: [handler], edges });
}

function indirect(make: () => Node): Cases[string] {
  // The two call each other, so that the search meets recursion.
  const callees = [flow('Mid', [call('Shop.Deep')]), flow('Deep', [call('Shop.Mid'), make()])];
  return {
    breaks: [['Shop.ACT_Run → Shop.Mid → Shop.Deep: `', running([loop([call('Shop.Mid')])], ...callees)]],
    spares: {
      'a call outside the loop': running([loop([declare('1')]), call('Shop.Mid')], ...callees),
      'a task queue': running([loop([call('Shop.Mid', { queued: true })])], ...callees),
      'the handling of an error': running([loop([call('Shop.Tries')])], onErrorOnly(call('Shop.Mid')), ...callees),
      'a disabled call': running([loop([call('Shop.Mid', {}, { Disabled: true })])], ...callees),
    },
  };
}

const inNanoflow = (nodes: Node[]): Spec => ({ documents: [nanoflow('ACT_Run', nodes)] });
const loaded = (...nodes: Node[]) => running([retrieve('Orders'), ...nodes]);
const calculated = (type: string): Spec => ({
  documents: [page('Home', [object(type, { Name: 'holder', Widgets: [textBox('Shop.Order.Total')] })])],
  entities: [
    order({
      Attributes: [
        object('DomainModels$Attribute', {
          Name: 'Total',
          Value: object('DomainModels$CalculatedValue', { Microflow: 'Shop.CAL_Total' }),
        }),
      ],
    }),
  ],
});
const searching = (xpath: string, indexed = false): Spec => ({
  ...running([retrieve('Orders', { xpath })]),
  entities: [
    order({
      Attributes: [
        object('DomainModels$Attribute', {
          id: 'Code',
          Name: 'Code',
          NewType: object('DomainModels$StringAttributeType', { Length: 20 }),
        }),
      ],
      Indexes: indexed
        ? [
            object('DomainModels$EntityIndex', {
              Attributes: [object('DomainModels$IndexedAttribute', { AttributePointer: idOf('Code') })],
            }),
          ]
        : [],
    }),
  ],
});
const levels = (length: number): Spec => ({
  entities: Array.from({ length }, (_, level) =>
    entity(`E${level}`, [], {
      MaybeGeneralization: object('DomainModels$Generalization', {
        Generalization: level > 0 ? `Shop.E${level - 1}` : '',
      }),
    }),
  ),
});

export const PERFORMANCE: Cases = {
  'commit-in-loop': {
    breaks: [
      ['Shop.ACT_Run: `commit $Each` commits inside the loop over $Orders', running([loop([commit('Each')])])],
      ['`change $Each`', running([loop([loop([change('Each', 'YesWithoutEvents')])])])],
      ['once for each batch', running([loop([commit('Batch')], '')])],
    ],
    spares: {
      'a commit after the loop': running([loop([change('Each')]), commit('Orders')]),
      'a disabled commit': running([loop([commit('Each', {}, { Disabled: true })])]),
      'an excluded microflow': { documents: [flow('Old', [loop([commit('Each')])], { Excluded: true })] },
    },
  },
  'indirect-commit-in-loop': indirect(() => commit('Order')),
  'external-call-in-loop': direct(rest, 'calls another system'),
  'indirect-external-call-in-loop': indirect(rest),
  'retrieve-in-loop': direct(() => retrieve('More'), 'queries the database'),
  'indirect-retrieve-in-loop': indirect(() => retrieve('More')),
  'delete-in-loop': direct(() => remove('Each'), 'deletes'),
  'indirect-delete-in-loop': indirect(() => remove('Order')),
  'nanoflow-commit-in-loop': direct(() => commit('Each'), 'commits', inNanoflow),
  'microflow-call-in-nanoflow-loop': direct(() => call('Shop.Any'), 'calls the server', inNanoflow),
  'retrieve-to-count': {
    breaks: [
      ['work out 2 aggregates', loaded(count('Orders'), count('Orders'))],
      ['whether there are any', loaded(decide('$Orders != empty'))],
      [
        'count them in a loop',
        loaded(loop([step('ChangeVariableAction', { ChangeVariableName: 'N', Value: '$N + 1' })])),
      ],
      ['only to see whether there', running([retrieve('Same', { xpath: '[Code = $Code]' }), decide('$Same = empty')])],
      [
        'work out 1 aggregate and see whether there are any',
        loaded(
          decide('$Orders != empty'),
          step('AggregateAction', { AggregateVariableName: 'Orders', AggregateFunction: 'Minimum' }),
        ),
      ],
      ['1 aggregate', inNanoflow([retrieve('Orders'), count('Orders')])],
    ],
    spares: {
      'the pair that the runtime optimizes': loaded(count('Orders')),
      'a list that is needed too': loaded(count('Orders'), count('Orders'), remove('Orders')),
    },
  },
  'retrieve-for-head': {
    breaks: [['only the head', loaded(listOperation('Head', 'Orders'))]],
    spares: { 'a list that is needed too': loaded(listOperation('Head', 'Orders'), commit('Orders')) },
  },
  'retrieve-then-filter': {
    breaks: [['for one Filter', loaded(listOperation('Filter', 'Orders'))]],
    spares: { 'a search in a loop': loaded(loop([listOperation('Find', 'Orders')], 'Lines')) },
  },
  'unused-retrieve': {
    breaks: [['`$Orders = retrieve Shop.Order` is never used', loaded(commit('OrdersToo'), declare('$Orders2'))]],
    spares: {
      'a use in an expression': loaded(declare('length($Orders)')),
      'a loop': loaded(loop([])),
      'a disabled use': loaded(commit('Orders', {}, { Disabled: true })),
    },
  },
  'calculated-attribute-in-list': {
    breaks: [['`holder` shows Shop.Order.Total', calculated('Forms$ListView')]],
    spares: { 'a data view': calculated('Forms$DataView') },
  },
  'unindexed-constraint': {
    breaks: [
      ['Shop.Order: No index starts with Code, which is searched on by Shop.ACT_Run', searching('[Code = $Code]')],
    ],
    spares: {
      'an index': searching('[Code = $Code]', true),
      'a search that no index serves': searching('[contains(Code, $Code)]'),
    },
  },
  'deep-inheritance': { breaks: [['Shop.E3: E3 has 3 levels', levels(4)]], spares: { 'two levels': levels(3) } },
};
