import { expect, test } from 'vitest';
import { PageContext } from '../../../src/app/analysis/pages/context.ts';
import { expressionsOf } from '../../../src/app/analysis/pages/expressions.ts';
import { impliedByPage } from '../../../src/app/analysis/pages/implied.ts';
import { entity, microflow, object, objectType } from '../build-app.ts';
import { appOf, customWidget, database, form, page, widget, widgetId } from './kit.ts';

const listener = (name: string, ListenTarget: string, Widgets: unknown[]) =>
  widget('DataView', name, { DataSource: form('ListenTargetSource', { ListenTarget }), Widgets });
const deleteButton = (name: string, fields = {}) =>
  widget('ActionButton', name, { Action: form('DeleteClientAction', fields) });
const linked = { DataSourceProperty: 'items' };

const gallery = customWidget('gallery', {
  items: { DataSource: database('Shop.Line', { XPathConstraint: '[Quantity > 0]' }) },
  content: { declared: linked, Widgets: [deleteButton('deleteLine')] },
  rowClass: { declared: linked, Expression: '$currentObject/Colour' },
  header: {
    Widgets: [deleteButton('deleteSelected', { SourceVariable: form('PageVariable', { Widget: 'gallery' }) })],
  },
});
const order = widget('DataView', 'order', {
  DataSource: form('MicroflowSource', { MicroflowSettings: form('MicroflowSettings', { Microflow: 'Shop.DS_Order' }) }),
  Widgets: [
    gallery,
    widget('Label', 'paid', {
      ConditionalVisibilitySettings: form('ConditionalVisibilitySettings', {
        Attribute: 'Shop.Order.Status',
        Conditions: ['Paid', '(empty)'].map((AttributeValue) => object('Enumerations$Condition', { AttributeValue })),
      }),
    }),
  ],
});
const products = widget('ListView', 'products', {
  DataSource: database('Shop.Product'),
  Templates: [form('ListViewTemplate', { Entity: 'Shop.Book', Widgets: [widget('Label', 'book')] })],
});

const app = appOf(
  [
    page(
      [
        widget('Label', 'outside'),
        order,
        products,
        listener('details', 'products', [widget('Label', 'selected')]),
        listener('echo', 'echo', [widget('Label', 'lost')]),
        customWidget('timer', {}, { WidgetPluginWidget: false }),
      ],
      { Parameters: [form('PageParameter', { Name: 'Customer', ParameterType: objectType('Shop.Customer') })] },
    ),
    microflow('DS_Order', [], ['start end'], { MicroflowReturnType: objectType('Shop.Order') }),
    object('Enumerations$Enumeration', {
      Name: 'Status',
      Values: [object('Enumerations$EnumerationValue', { Name: 'Paid' })],
    }),
  ],
  { Entities: [entity('Order', ['Status:Shop.Status'])] },
).model;
const context = new PageContext(app, app.contentNamed('Shop.Home', 'page'));
const widgetNamed = (name: string) => context.widgetAt(widgetId(name)).widget;

test.each([
  ['currentObject', 'outside', ['Shop.Customer']],
  ['currentObject', 'paid', ['Shop.Order']],
  ['currentObject', 'deleteLine', ['Shop.Line']],
  ['currentObject', 'deleteSelected', ['Shop.Order']],
  ['currentObject', 'gallery', ['Shop.Line', 'Shop.Order']],
  ['currentObject', 'book', ['Shop.Book']],
  ['currentObject', 'selected', ['Shop.Product']],
  ['currentObject', 'lost', []],
  ['Customer', 'book', ['Shop.Customer']],
  ['order', 'book', ['Shop.Order']],
  ['nothing', 'book', []],
])('$%s, seen from %s, is %j', (variable, name, types) => {
  expect(context.typesOf(variable, widgetId(name))).toEqual(types);
});

test('each expression of a widget has its purpose and its own current object', () => {
  const found = expressionsOf(widgetNamed('gallery')).map(({ language, text, purpose, entity, viewpoint }) => [
    language,
    text,
    purpose,
    entity,
    context.typesOf('currentObject', widgetId('gallery'), viewpoint),
  ]);
  expect(found).toEqual([
    ['xpath', '[Quantity > 0]', 'data source', 'Shop.Line', ['Shop.Order']],
    ['expression', '$currentObject/Colour', 'rowClass', undefined, ['Shop.Line']],
  ]);
});

test('delete buttons and conditions refer to elements that they do not name', () => {
  expect(impliedByPage(app, context)).toEqual([
    { partId: widgetId('deleteLine'), name: 'Shop.Line', kind: 'entity', how: 'deletes' },
    { partId: widgetId('deleteSelected'), name: 'Shop.Line', kind: 'entity', how: 'deletes' },
    { partId: widgetId('paid'), name: 'Shop.Status.Paid', kind: 'enumeration value', how: 'reads' },
  ]);
});

test('a Dojo widget is told from a pluggable one', () => {
  expect(widgetNamed('gallery')).toMatchObject({
    kind: 'pluggable widget',
    custom: { widgetId: 'com.example.Gallery', pluggable: true },
  });
  expect(widgetNamed('timer')).toMatchObject({ kind: 'dojo widget', custom: { pluggable: false } });
});
