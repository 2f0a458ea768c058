import { describe, expect, test } from 'vitest';
import { AppLibrary } from '../../../src/app/library.ts';
import { hasSharedData } from '../../support/shared-data.ts';
import { idOf, object, text } from '../build-app.ts';
import { realApp } from '../support.ts';
import { appOf, attributeRef, customWidget, database, form, page, template, widget } from './kit.ts';

function linesOf(widgets, styling = false) {
  const lines = appOf([page(widgets)])
    .describe('Home', 'page', styling)
    .text.split('\n');
  return lines.slice(3).map((line) => line.slice(4));
}

const button = (Action) => widget('ActionButton', 'actionButton1', { Action });
const path = (Association: string, DestinationEntity: string) =>
  object('DomainModels$IndirectEntityRef', {
    Steps: [object('DomainModels$EntityRefStep', { Association, DestinationEntity })],
  });
const callPay = (fields) =>
  form('MicroflowAction', { MicroflowSettings: form('MicroflowSettings', { Microflow: 'Shop.Pay', ...fields }) });

test.each([
  [
    'a badge',
    widget('TabPage', 'tabPage1', { Caption: text('Open'), Badge: template('New') }),
    "tab page 'Open', badge 'New'",
  ],
  [
    'pages to close',
    button(form('ClosePageClientAction', { NumberOfPagesToClose: '3' })),
    'button, on click: close 3 pages',
  ],
  [
    'pages to close, as a number',
    button(form('ClosePageClientAction', { NumberOfPages: 2 })),
    'button, on click: close 2 pages',
  ],
  ['one page to close', button(form('ClosePageClientAction', { NumberOfPages: 1 })), 'button, on click: close page'],
  [
    'the settings of a call',
    button(callPay({ Asynchronous: true, FormValidations: 'None', ProgressBar: 'None' })),
    'button, on click: call Shop.Pay (asynchronous, form validations: None)',
  ],
  [
    'all rows of a grid as an argument',
    button(
      callPay({
        ParameterMappings: [
          form('MicroflowParameterMapping', {
            Parameter: 'Shop.Pay.Orders',
            Variable: form('PageVariable', { Widget: 'grid', UseAllPages: true }),
          }),
        ],
      }),
    ),
    'button, on click: call Shop.Pay(Orders = all rows of $grid)',
  ],
  [
    'a heading',
    widget('DynamicText', 'text1', { Content: template('Hi'), RenderMode: 'H2' }),
    "text 'Hi', heading: H2",
  ],
  [
    'a date format',
    widget('DatePicker', 'due', {
      FormattingInfo: form('FormattingInfo', { DateFormat: 'DateTime', DecimalPrecision: 2 }),
    }),
    'date picker due, date format: DateTime',
  ],
  [
    "a selector's constraints",
    widget('ReferenceSelector', 'city', {
      SelectorSource: form('SelectorXPathSource', { ConstrainedByRefs: [path('Shop.Order_Country', 'Shop.Country')] }),
    }),
    'reference selector city, options: database constrained by Shop.Order_Country/Shop.Country',
  ],
  [
    'no default',
    widget('TextBox', 'total', {
      AttributeRef: attributeRef('Shop.Order.Total'),
      MaxLengthCode: -1,
      Editable: 'Always',
    }),
    'text box total, Shop.Order.Total',
  ],
])('a widget shows %s', (_, stored, expected) => {
  expect(linesOf([stored])).toEqual([expected]);
});

test('a page with no roles says so', () => {
  expect(appOf([page([])]).describe('Home').text).toMatch(/^page Shop.Home {3}roles: none$/m);
});

test('a hidden footer and a default tab are marked', () => {
  const tabs = widget('TabControl', 'tabs', {
    TabPages: [widget('TabPage', 'first'), widget('TabPage', 'second')],
    DefaultPagePointer: idOf('second'),
  });
  expect(linesOf([widget('DataView', 'view', { ShowFooter: false, FooterWidgets: [tabs] })])).toEqual([
    'data view view',
    '  footer (hidden):',
    '    tab container tabs',
    '      tab page first',
    '      tab page second, default tab',
  ]);
});

test('classes, styles and design properties are shown on request, in the form of any version', () => {
  const option = (Key: string, Option: string) =>
    form('DesignPropertyValue', { Key, Value: form('OptionDesignPropertyValue', { Option }) });
  const DesignProperties = [
    form('DesignPropertyValue', {
      Key: 'Spacing',
      Value: form('CompoundDesignPropertyValue', { Properties: [option('margin-top', 'L')] }),
    }),
    form('DesignPropertyValue', { Key: 'Full width', Type: 'Toggle', BooleanValue: true }),
  ];
  const card = widget('DivContainer', 'container1', {
    Appearance: form('Appearance', { Class: 'card  wide', Style: 'color:\n red', DesignProperties }),
    Widgets: [widget('ActionButton', 'buy', { Class: 'big', ButtonStyle: 'Primary' })],
  });
  expect(linesOf([card])).toEqual(['button buy']);
  expect(linesOf([card], true)).toEqual([
    "container container1, class 'card wide', style 'color: red', design (Spacing: (margin-top: L), Full width)",
    "  button buy, class 'big', button style: Primary",
  ]);
});

test('the model holds no secret from a widget, and is plain data', () => {
  const app = appOf([
    page([
      customWidget('map', {
        apiKey: { declared: { Type: 'String' }, PrimitiveValue: 'Winter2026!x' },
        password: { Expression: "'Winter2026!x'" },
        data: { DataSource: database('Shop.Order', { XPathConstraint: "[Password = 'Winter2026!x']" }) },
      }),
    ]),
  ]).model;
  const content = app.contentNamed('Shop.Home', 'page');
  expect(JSON.stringify(content)).not.toContain('Winter');
  expect(JSON.stringify(content).match(/\*\*\*/g)).toHaveLength(3);
  expect(JSON.parse(JSON.stringify(content))).toEqual(content);
});

describe.skipIf(!hasSharedData)('real apps', () => {
  test.each([
    ['atlas-reference-mx11', 'WorkflowCommons.TaskInbox', 'badge WorkflowCommons.TaskCount.MyOpenTaskCount'],
    ['wallet-mx11', 'DIDComm_Survey.pgr_aries_survey_receive_response', 'close 3 pages'],
    ['wallet-mx11', 'Anonymous.pg_login', 'roles: none'],
  ])('%s: %s shows "%s"', async (app, name, phrase) => {
    expect((await new AppLibrary().open(realApp(app))).describe(name).text).toContain(phrase);
  });
});
