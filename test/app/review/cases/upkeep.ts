import { entity, object } from '../../build-app.ts';
import {
  accessRule,
  type Cases,
  call,
  constant,
  decide,
  declare,
  type Fields,
  flow,
  idOfStep,
  order,
  page,
  retrieve,
  running,
  type Spec,
  step,
  textBox,
} from '../kit.ts';

const times = (length: number, make: (index: number) => ReturnType<typeof step>) =>
  Array.from({ length }, (_, index) => make(index));

function branching(length: number): Spec {
  const decisions = times(length, () => decide('$Go'));
  return {
    documents: [
      flow('ACT_Run', [...decisions, declare('1')], { edges: decisions.map((each) => `${idOfStep(each)} end false`) }),
    ],
  };
}

const calling = (Name: string, variable: string, targets: string) =>
  flow(
    Name,
    [...targets].map((target) => call(`Shop.${target}`, { argument: `$${variable}` })),
  );
const PERSISTABLE = { MaybeGeneralization: object('DomainModels$NoGeneralization', { Persistable: true }) };
const javaAction = object('JavaActions$JavaAction', { Name: 'Send' });
const lonely = (fields: Fields = {}, ...documents: Fields[]): Spec => ({
  documents: [flow('Lonely', [call('Shop.Lonely')], fields), ...documents],
  entities: [],
});
const titled = (...codes: string[]): Spec => ({
  languages: ['en_US', 'nl_NL'],
  documents: [
    page('Home', [], {
      Title: object('Texts$Text', {
        Items: ['en_US', 'nl_NL'].map((LanguageCode) =>
          object('Texts$Translation', { LanguageCode, Text: codes.includes(LanguageCode) ? 'Home' : '' }),
        ),
      }),
    }),
  ],
});
const styled = (Style: string): Spec => ({
  documents: [page('Home', [textBox('', { Appearance: object('Forms$Appearance', { Class: 'a', Style }) })])],
});
const long = (fields: Fields = {}, length = 11): Spec => ({
  documents: [
    flow(
      'ACT_Run',
      times(length, () => declare('1')),
      fields,
    ),
  ],
});
const Microflow = 'Shop.Lonely';

export const UPKEEP: Cases = {
  'module-cycle': {
    breaks: [
      ['Other → Shop → Other', { ...running([call('Other.Back')]), other: [flow('Back', [call('Shop.ACT_Run')])] }],
    ],
    spares: {
      'a way back in an access rule': {
        ...running([call('Other.Back')]),
        other: [flow('Back', [])],
        otherEntities: [
          entity('Account', [], { AccessRules: [accessRule('Clerk', 'ReadOnly', { AllowedModuleRoles: [] })] }),
        ],
      },
      'a way back in an excluded flow': {
        ...running([call('Other.Back')]),
        other: [flow('Back', []), flow('Old', [call('Shop.ACT_Run')], { Excluded: true })],
      },
    },
  },
  'complex-flow': { breaks: [['complexity is 16', branching(15)]], spares: { 'a flow at the limit': branching(14) } },
  'large-flow': { breaks: [['It has 26', long({}, 26)]], spares: { 'a flow at the limit': long({}, 25) } },
  'duplicate-flow': {
    breaks: [
      [
        'Shop.B: 83% of its steps are the same as in Shop.A',
        { documents: [calling('A', 'One', 'PQRSTU'), calling('B', 'Other', 'PQRSTX')] },
      ],
    ],
    spares: {
      'the same shape with other calls': { documents: [calling('A', 'One', 'PQRSTU'), calling('B', 'One', 'PQRSYX')] },
      'small flows': { documents: [calling('A', 'One', 'PQR'), calling('B', 'One', 'PQR')] },
    },
  },
  'unused-element': {
    breaks: [
      ['Shop.Lonely: Nothing in the model uses this microflow', lonely()],
      ['or in the Java', { ...lonely(), files: { 'javasource/shop/A.java': '// Core.microflowCall("Shop.Lonely")' } }],
      [
        ['Shop.Lonely: Only unused elements use this microflow: Shop.Top', 'Shop.Top: Nothing in the model'],
        lonely({}, flow('Top', [call(Microflow)])),
      ],
      ['named only by the excluded Shop.Old', lonely({}, flow('Old', [call(Microflow)], { Excluded: true }))],
      [
        ['Check first that its name is not stored in Shop.Tool.Microflow', 'Shop.Tool'],
        { ...lonely(), entities: [entity('Tool', ['Microflow'], PERSISTABLE)] },
      ],
      ['Shop.Send: Nothing', { documents: [javaAction], entities: [] }],
      ['Shop.Order: Nothing', { entities: [order({ AccessRules: [accessRule('Clerk', 'ReadOnly')] })] }],
    ],
    spares: {
      'mark as used': lonely({ MarkAsUsed: true }),
      'what a suppressed element uses': lonely({}, flow('Top', [call(Microflow)], { Documentation: 'mxpert-ignore' })),
      'a tool whose name is kept in data': {
        documents: [flow('Tool_GetWeather', [retrieve('Tools', { Entity: 'Shop.Tool' })])],
        entities: [entity('Tool', ['Microflow'], PERSISTABLE)],
      },
      "a library's action": { documents: [javaAction, constant('Version')], entities: [] },
      'a URL': lonely({ Url: 'lonely' }),
      'an API': lonely({ ExportLevel: 'API' }),
      'unit tests': { documents: ['Test_A', 'UT_B', 'Setup', 'TearDown'].map((name) => flow(name, [])), entities: [] },
      'what is there to be read': {
        documents: [object('Forms$Snippet', { Name: '_ReadMe' }), constant('Version'), flow('EXAMPLE_Send', [])],
        entities: [],
      },
      'a scheduled event': lonely({}, object('ScheduledEvents$ScheduledEvent', { Name: 'Nightly', Microflow })),
      'a published operation': lonely(
        {},
        object('Rest$PublishedRestService', {
          Name: 'Api',
          Resources: [object('Rest$PublishedRestServiceOperation', { Microflow })],
        }),
      ),
      'a name in an expression': lonely({}, flow('Starter', [declare("'Shop.Lonely'")], { MarkAsUsed: true })),
      'a Marketplace caller': { ...lonely(), other: [flow('Hook', [call(Microflow)])], otherFromMarketplace: true },
      'a Java caller': {
        ...lonely(),
        files: { 'javasource/shop/A.java': 'import shop.proxies.microflows.Microflows; Microflows.lonely(context);' },
      },
      'a JavaScript caller': {
        ...lonely(),
        files: { 'javascriptsource/shop/a.js': 'mx.data.action({ params: { actionname: "Shop.Lonely" } })' },
      },
    },
  },
  'constant-condition': {
    breaks: [['is always false', running([decide(' false '), declare('1')])]],
    spares: { 'a real condition': running([decide('$A = false'), declare('1')]) },
  },
  'empty-flow': {
    breaks: [['Shop.ACT_Run', running([])]],
    spares: {
      'a result': running([step('Microflows$EndEvent', { ReturnValue: '1' })]),
      'a callback of a Java action': {
        documents: [
          flow('Lonely', []),
          flow('ACT_Run', [
            step('JavaActionCallAction', {
              ParameterMappings: [
                object('Microflows$JavaActionParameterMapping', {
                  Value: object('Microflows$MicroflowParameterValue', { Microflow }),
                }),
              ],
            }),
          ]),
        ],
      },
      'one that says so': { documents: [flow('ACT_DoNothing', [])] },
    },
  },
  'nested-if-expression': {
    breaks: [['has an if inside', running([declare('if $A then (if $B then 1 else 2) else 3')])]],
    spares: { 'a chain': running([declare("if $A then 'then if' else if $B then '' else ''")]) },
  },
  'missing-documentation': {
    breaks: [['11 activities', long()]],
    spares: {
      documentation: long({ Documentation: 'Counts.' }),
      'an annotation': long({ aside: [object('Microflows$Annotation', { Caption: 'Counts.' })] }),
      'a small flow': long({}, 10),
    },
  },
  'missing-translation': {
    breaks: [['1 text without a translation in nl_NL', titled('en_US')]],
    spares: { 'both languages': titled('en_US', 'nl_NL'), 'no text at all': titled() },
  },
  'inline-style': { breaks: [['1 inline style, on box', styled('color: red')]], spares: { 'a class': styled('') } },
  'flow-naming': {
    breaks: [[['Shop.SaveOrder', 'Shop.Save_Order'], { documents: [flow('SaveOrder', []), flow('Save_Order', [])] }]],
    spares: {
      'prefixes of any convention': {
        documents: ['ACT_Save', 'BCo_Order', 'nf_save', 'Test_Save', 'Calc_Sum', 'Ch_Code', 'OnEnter_Search'].map(
          (name) => flow(name, []),
        ),
      },
      'an entity and an operation': { documents: [flow('Order_Save', []), flow('OrderList_Delete', [])] },
    },
  },
  'entity-naming': {
    breaks: [['Not in UpperCamelCase: order, Due_date', { entities: [entity('order', ['Due_date', 'Code'])] }]],
    spares: { 'a technical attribute': { entities: [entity('Order', ['_hash', 'DueDate'])] } },
  },
};
