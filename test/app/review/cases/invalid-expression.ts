import { object, objectType, parameter, split } from '../../build-app.ts';
import {
  accessRule,
  type Cases,
  commit,
  create,
  decide,
  type Fields,
  flow,
  loop,
  nanoflow,
  order,
  page,
  retrieve,
  running,
  step,
} from '../kit.ts';

const type = (name: string) => object(`DataTypes$${name}Type`);
const variable = (VariableName: string, kind: string, InitialValue: string, activity: Fields = {}) =>
  step('CreateVariableAction', { VariableName, VariableType: type(kind), InitialValue }, activity);
const pay = flow('Pay', [], { aside: [parameter('Order', 'Shop.Order')] });
const callPay = (mappings: Record<string, string>) => {
  const ParameterMappings = Object.entries(mappings).map(([name, Argument]) =>
    object('Microflows$MicroflowCallParameterMapping', { Parameter: `Shop.Pay.${name}`, Argument }),
  );
  return step('MicroflowCallAction', {
    MicroflowCall: object('Microflows$MicroflowCall', { Microflow: 'Shop.Pay', ParameterMappings }),
  });
};
const returning = (kind: string, ReturnValue: string) => ({
  documents: [
    object('Microflows$Microflow', {
      Name: 'Get',
      MicroflowReturnType: type(kind),
      ObjectCollection: object('Microflows$MicroflowObjectCollection', {
        Objects: [object('Microflows$EndEvent', { ReturnValue })],
      }),
    }),
  ],
});
const visibleIf = (Expression: string) => ({
  documents: [
    page(
      'Edit',
      [
        object('Forms$DataView', {
          Name: 'view',
          DataSource: object('Forms$DataViewSource', {
            EntityRef: object('DomainModels$DirectEntityRef', { Entity: 'Shop.Order' }),
          }),
          Widgets: [
            object('Forms$DivContainer', {
              Name: 'panel',
              ConditionalVisibilitySettings: object('Forms$ConditionalVisibilitySettings', { Expression }),
            }),
          ],
        }),
      ],
      { Parameters: [object('Forms$PageParameter', { Name: 'Order', ParameterType: objectType('Shop.Order') })] },
    ),
  ],
});

/** `$Count` is declared on the true branch, and also on the false one if `onBoth`. */
function afterBranches(onBoth: boolean) {
  const declared = (id: string, name: string, value: string) =>
    object('Microflows$ActionActivity', {
      id,
      Action: object('Microflows$CreateVariableAction', {
        VariableName: name,
        VariableType: type('Integer'),
        InitialValue: value,
      }),
    });
  const aside = [
    split('if', 'true'),
    declared('yes', 'Count', '1'),
    declared('no', onBoth ? 'Count' : 'Other', '2'),
    declared('use', 'Sum', '$Count + 1'),
  ];
  const edges = ['start if', 'if yes true', 'if no false', 'yes use', 'no use', 'use end'];
  return { documents: [flow('ACT_Run', [], { aside, edges })] };
}

export const INVALID_EXPRESSION: Cases[string] = {
  breaks: [
    [
      'At `Cod`: Shop.Order has no attribute Cod. Write `Code`.',
      running([create('Order'), decide("$Order/Cod = 'a'")]),
    ],
    ['no function upper. Write `toUpperCase`.', running([variable('Name', 'String', "upper('a')")])],
    ['There is no variable $Order here', running([decide('$Order = empty'), create('Order')])],
    ['There is no variable $Each here', running([retrieve('Orders'), loop([decide('true')]), decide('$Each = empty')])],
    ['works on $Order, and there is no such variable', running([commit('Order')])],
    ['There is no variable $Count here', afterBranches(false)],
    [
      'must be an Integer, but this is a Decimal. Write `round(1 div 2)`',
      running([variable('Half', 'Integer', '1 div 2')]),
    ],
    ['invalid constraint. At `==`', running([retrieve('Orders', { xpath: "[Code == 'a']" })])],
    ['gives no value for the parameter Order of Shop.Pay', running([callPay({})], pay)],
    ['passes Amount, which is no parameter', running([callPay({ Order: 'empty', Amount: '1' })], pay)],
    [
      'must be an object of Shop.Order, but this is a list',
      running([retrieve('Orders'), callPay({ Order: '$Orders' })], pay),
    ],
    ['invalid return value. At `1`: The value must be a String', returning('String', '1')],
    ['has no value, though the flow returns Boolean', returning('Boolean', '')],
    ['exists only on the server', { documents: [nanoflow('ACT_Run', [decide('$currentSession = empty')])] }],
    ['`panel` has an invalid visibility. At `Notes`', visibleIf("$currentObject/Notes = ''")],
    [
      'invalid access rule for Shop.Clerk',
      {
        entities: [
          order({
            AccessRules: [accessRule('Clerk', 'ReadOnly', { XPathConstraint: "[System.owner = '[%CurrentUser%]']" })],
          }),
        ],
      },
    ],
  ],
  spares: {
    'a variable of both branches': afterBranches(true),
    'an iterator inside its loop': running([retrieve('Orders'), loop([decide('length($Each/Code) > $currentIndex')])]),
    'a right argument': running([create('Order'), callPay({ Order: '$Order' })], pay),
    'an Integer for a Decimal': returning('Decimal', '1'),
    'a disabled activity': running([variable('Name', 'String', 'upper(', { Disabled: true })]),
    'the objects of a page': visibleIf('$currentObject/Note = $Order/Code and $view != empty'),
    'a member of System that may be newer': running([decide('$currentSession/Newer')]),
  },
};
