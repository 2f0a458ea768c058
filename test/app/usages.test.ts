// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the source of scripts
import { serialize } from 'bson';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { AppLibrary } from '../../src/app/library.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { hasSharedData } from '../support/shared-data.ts';
import {
  action,
  callOf,
  entity,
  idOf,
  microflow,
  object,
  objectType,
  parameter,
  shop,
  split,
  text,
  writeApp,
} from './build-app.ts';
import { realApp } from './support.ts';

const domain = {
  Entities: [
    entity('Order', ['Total', 'Status:Shop.Status', 'Name'], {
      Events: [object('DomainModels$EntityEvent', { Type: 'Delete', Microflow: 'Shop.Target' })],
    }),
    entity('Client', ['Name']),
    entity('Rush', [], {
      MaybeGeneralization: object('DomainModels$Generalization', { Generalization: 'Shop.Order' }),
    }),
  ],
  Associations: [
    object('DomainModels$Association', {
      Name: 'Order_Client',
      ParentPointer: idOf('Order'),
      ChildPointer: idOf('Client'),
    }),
  ],
};
const basics = [
  microflow('Target', [], [], { MicroflowReturnType: objectType('Shop.Rush') }),
  object('Enumerations$Enumeration', {
    Name: 'Status',
    Values: ['Open', 'Paid'].map((Name) => object('Enumerations$EnumerationValue', { Name })),
  }),
  object('Constants$Constant', { Name: 'Limit' }),
  object('JavaActions$JavaAction', { Name: 'Run' }),
];

function appWith(documents, files = {}) {
  const folder = tempFolder(files);
  writeApp(folder, shop([...basics, ...documents], domain));
  return { folder, app: new AppLibrary().open(folder) };
}

const usesOf = (document) =>
  appWith([document])
    .app.usages('Shop.Subject')
    .uses.map(({ how, name }) => `${how} ${name.slice(5)}`);
const flow = (nodes, edges = []) => microflow('Subject', [parameter('Order', 'Shop.Order'), ...nodes], edges);
const retrieve = (XpathConstraint: string) =>
  flow([
    action('a', 'RetrieveAction', {
      RetrieveSource: object('Microflows$DatabaseRetrieveSource', { Entity: 'Shop.Order', XpathConstraint }),
    }),
  ]);
const call = action('a', 'MicroflowCallAction', {
  ResultVariableName: 'Made',
  MicroflowCall: object('Microflows$MicroflowCall', { Microflow: 'Shop.Target' }),
});
const visibleIf = object('Forms$Label', {
  Name: 'label1',
  ConditionalVisibilitySettings: object('Forms$ConditionalVisibilitySettings', {
    Expression: "$currentObject/Name != ''",
  }),
});

test.each([
  [
    'an address or a password',
    object('Future$Service', { Name: 'Subject', ServiceUrl: '@Shop.Limit', ProxyPassword: 'Shop.Limit' }),
    ['reads Limit'],
  ],
  [
    'an expression',
    flow([split('a', '$Order/Shop.Order_Client/Shop.Client/Name = @Shop.Limit')]),
    ['reads Client', 'reads Client.Name', 'reads Limit', 'uses Order', 'reads Order_Client'],
  ],
  [
    "a call's result",
    flow([call, split('b', '$Made/Total div 2')]),
    ['uses Order', 'reads Order.Total', 'calls Target'],
  ],
  ['a member before a parenthesis', flow([split('a', '$Order/Total + (1)')]), ['uses Order', 'reads Order.Total']],
  ['a variable in the wrong case', flow([split('a', '$order/Total')]), ['uses Order', 'reads Order.Total']],
  ['an unknown variable', flow([split('a', '$Mystery/Total')]), ['uses Order', 'may read Order.Total']],
  [
    'a case',
    flow([split('a', '$Order/Status')], ['a end Paid']),
    ['uses Order', 'reads Order.Status', 'reads Status.Paid'],
  ],
  [
    'a deleted variable',
    flow([action('a', 'DeleteAction', { DeleteVariableName: 'Order' })]),
    ['deletes Order', 'uses Order'],
  ],
  [
    'XPath',
    retrieve("[Shop.Order_Client/Shop.Client[contains(Name, 'Paid')]][Status = 'Open']"),
    [
      'reads Client',
      'reads Client.Name',
      'retrieves Order',
      'uses Order',
      'reads Order.Status',
      'reads Order_Client',
      'reads Status.Open',
    ],
  ],
  [
    'OQL',
    object('DataSets$DataSet', {
      Name: 'Subject',
      Source: object('DataSets$OqlDataSetSource', {
        Query:
          'SELECT c.Name AS Total FROM Shop."Order" o JOIN o/Shop.Order_Client/Shop.Client AS c WHERE Status = \'Paid\'',
      }),
    }),
    [
      'retrieves Client',
      'reads Client.Name',
      'retrieves Order',
      'reads Order.Status',
      'reads Order_Client',
      'reads Status.Paid',
    ],
  ],
  [
    "a widget's context",
    object('Forms$Snippet', {
      Name: 'Subject',
      Widgets: [
        object('Forms$DataView', {
          DataSource: object('Forms$DataViewSource', { EntityPath: 'Shop.Client' }),
          Widgets: [visibleIf],
        }),
      ],
    }),
    ['shows Client', 'reads Client.Name'],
  ],
  [
    'a field of an unknown type',
    object('Future$Thing', { Name: 'Subject', Hooks: [object('Future$Hook', { Runs: 'Shop.Target' })] }),
    ['calls Target'],
  ],
  [
    'a query that an expression puts together',
    flow([
      action('a', 'CreateVariableAction', {
        InitialValue: "'SELECT o.Total ' + 'FROM Shop.Order o WHERE o.Status = ''Paid'' LIMIT ' + $Most",
      }),
    ]),
    ['retrieves Order', 'uses Order', 'reads Order.Status', 'reads Order.Total', 'reads Status.Paid'],
  ],
  [
    'a name that is stored for code to run',
    flow([action('a', 'ChangeAction', { Items: [object('Microflows$ChangeActionItem', { Value: "'Shop.Target'" })] })]),
    ['uses Order', 'names Target'],
  ],
  [
    'no caption, annotation or literal',
    flow([
      object('Microflows$Annotation', { Caption: 'Shop.Target' }),
      split('a', "'Shop.Target @Shop.Limit'"),
      action('b', 'ShowMessageAction', { Template: text('Shop.Target') }, { Caption: 'Shop.Target' }),
    ]),
    ['uses Order'],
  ],
])('references are found in %s', (_, document, uses) => expect(usesOf(document)).toEqual(uses));

test('the usages of a module are those that cross its border', () => {
  const { folder } = appWith([], {
    'javasource/shop/Own.java': 'call("Shop.Target");',
    'javasource/tools/Other.java': 'call("Shop.Target");',
  });
  const caller = microflow('Caller', [callOf('a', 'Shop.Target')]);
  const [, module, , document] = shop([caller]);
  const bytes = serialize(object('Projects$ModuleImpl', { Name: 'Bank' }));
  const bank = [
    { ...module, id: 'Bank', bytes },
    { ...document, id: 'caller', container: 'Bank' },
  ];
  writeApp(folder, [...shop([...basics, caller], domain), ...bank]);
  const app = new AppLibrary().open(folder);
  expect(app.usages('Shop').usages.map(({ from }) => from)).toEqual(['Bank.Caller', 'javasource/tools/Other.java']);
  expect(app.usages('Shop').uses).toEqual([]);
  expect(app.usages('Bank').uses).toEqual([{ name: 'Shop.Target', kind: 'microflow', how: 'calls' }]);
});

test('depth follows an event handler to what fires it, up to the entry points', () => {
  const { app } = appWith([
    microflow('Purge', [parameter('Order', 'Shop.Rush'), action('a', 'DeleteAction', { DeleteVariableName: 'Order' })]),
    microflow('Look', [parameter('Order', 'Shop.Order')]),
    microflow('Off', [callOf('a', 'Shop.Target', { Disabled: true })]),
    microflow('AboveOff', [callOf('a', 'Shop.Off')]),
    object('ScheduledEvents$ScheduledEvent', { Name: 'Nightly', Microflow: 'Shop.Purge' }),
  ]);
  expect(app.usages('Target', undefined, 9).usages).toMatchObject([
    { from: 'Shop.Off', depth: 1, disabled: true },
    { from: 'Shop.Order', depth: 1, how: 'calls', places: ['event handler'] },
    { from: 'Shop.Purge', depth: 2, how: 'deletes' },
    { from: 'Shop.Nightly', depth: 3, entryPoint: true },
  ]);
});

describe('sources', () => {
  const [java, script] = ['javasource/shop/Helper.java', 'javascriptsource/shop/actions/Go.js'];
  test.each([
    ['Target', 'calls', java, 'Core.microflowCall("Shop.Target").execute(c);'],
    ['Target', 'calls', java, 'import shop.proxies.microflows.Microflows;\nMicroflows.target(c);'],
    ['Target', 'calls', java, 'shop.proxies.microflows.Microflows.targetBuilder().execute(c);'],
    ['Target', 'calls', java, 'import static shop.proxies.microflows.Microflows.*;\ntarget(c);'],
    ['Limit', 'reads', java, 'import shop.proxies.constants.Constants;\nConstants.getLimit();'],
    ['Order.Total', 'changes', java, 'import shop.proxies.Rush;\nrush.setTotal(1);'],
    ['Status.Paid', 'reads', java, 'import shop.proxies.*;\nreturn Status.Paid;'],
    ['Order.Total', 'reads', java, 'Core.createXPathQuery("//Shop.Order[Total > 1]");'],
    ['Order', 'creates', script, 'mx.data.create({ entity: "Shop.Order" });'],
    ['Order.Total', 'reads', script, 'load("Shop.Order").get("Total");'],
    ['Order', 'uses', script, 's.replace(/\\/*`"/, ""); load("Shop.Order");'],
    ['Order', 'uses', script, 'log(`a ${load("Shop.Order")}`);'],
    ['Order.Total', 'reads', script, "find(`//Shop.Order[Code = '${f(`a`)}'][Total > 1]`);"],
    ['Target', undefined, java, '// Core.microflowCall("Shop.Target")\nlog("ran Shop.Target");'],
    ['Target', undefined, 'javasource/shop/proxies/microflows/Microflows.java', 'Core.microflowCall("Shop.Target");'],
  ])('%s: %s in %s: %s', (name, how, path, code) => {
    const { usages } = appWith([], { [path]: code }).app.usages(`Shop.${name}`);
    expect(usages.filter(({ from }) => from === path).map((usage) => usage.how)).toEqual(how ? [how] : []);
  });

  test("an edit is seen, and depth goes on from an action's source to its callers", () => {
    const { app, folder } = appWith([
      microflow('Caller', [action('a', 'JavaActionCallAction', { JavaAction: 'Shop.Run' })]),
    ]);
    expect(app.usages('Limit').usages).toEqual([]);
    writeFiles(folder, {
      'javasource/shop/actions/Run.java': '\r\nCore.getConfiguration().getConstantValue("Shop.Limit");',
    });
    expect(app.usages('Limit', undefined, 2).usages).toMatchObject([
      { places: ['line 2'] },
      { from: 'Shop.Caller', depth: 2 },
    ]);
  });
});

test('no mix of tokens hides the constant that follows it', () => {
  const tokens = fc.constantFrom(
    '[',
    ']',
    '/',
    '(',
    '$Order',
    '$',
    'Shop.Order',
    'Shop.Order_Client',
    'Total',
    "'x'",
    '@',
    '.',
    '[%',
    '\n',
  );
  fc.assert(
    fc.property(fc.array(tokens), (mix) => usesOf(retrieve(`${mix.join('')} @Shop.Limit`)).includes('reads Limit')),
    { numRuns: 50 },
  );
});

describe.skipIf(!hasSharedData)('callers that other tools miss', () => {
  test.each([
    ['paradym-mx10', 'PRS_Webhook_Event_v1', { kind: 'published rest service', how: 'calls', entryPoint: true }],
    ['unit-testing-mx9', 'UnitTesting.Startup', { from: 'Settings', how: 'calls', entryPoint: true }],
    ['unit-testing-mx9', 'Administration.ChangeMyPassword', { kind: 'page', how: 'calls' }],
    ['unit-testing-mx9', 'Administration.MyAccount', { from: 'Administration.ManageMyAccount', how: 'shows' }],
    ['push-notifications-mx7', 'Administration.Administrator', { from: 'Security', places: ['Administrator'] }],
  ])('%s: %s', (app, name, usage) => {
    expect(new AppLibrary().open(realApp(app)).usages(name).usages).toContainEqual(expect.objectContaining(usage));
  });
});
