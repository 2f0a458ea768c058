import { describe, expect, test } from 'vitest';
import { impliedReferences } from '../../src/app/analysis/flows/implied.ts';
import { operandsOf } from '../../src/app/analysis/flows/operands.ts';
import { FlowVariables } from '../../src/app/analysis/flows/variables.ts';
import { AppLibrary } from '../../src/app/library.ts';
import { describe as describeElement } from '../../src/app/render/text/describe.ts';
import { tempFolder } from '../support/folders.ts';
import {
  action,
  callOf,
  collection,
  entity,
  idOf,
  microflow,
  object,
  parameter,
  shop,
  split,
  writeApp,
} from './build-app.ts';

const id = (name: string) => idOf(name).toString('hex');
const part = (type: string, fields = {}) => object(`Microflows$${type}`, fields);

function subject(nodes: unknown[], edges: string[] = [], fields = {}) {
  const domain = {
    Entities: [entity('Order', ['Total']), entity('Line', ['Count'])],
    Associations: [
      object('DomainModels$Association', {
        Name: 'Line_Order',
        ParentPointer: idOf('Line'),
        ChildPointer: idOf('Order'),
      }),
    ],
  };
  const units = shop([microflow('Subject', nodes, edges, fields)], domain);
  const app = new AppLibrary().open(writeApp(tempFolder(), units)).model;
  const element = app.find('Shop.Subject', 'microflow');
  const flow = app.contentOf(element);
  const { text, stepLines } = describeElement(app, element);
  return { app, flow, stepLines, lines: text.split('\n'), variables: new FlowVariables(app, flow) };
}

const create = (name: string, Entity: string) => action(name, 'CreateChangeAction', { Entity, VariableName: 'Thing' });
const commit = (name: string) => action(name, 'CommitAction', { CommitVariableName: 'Thing' });

test('a flow keeps what a picture of it needs, as plain data', () => {
  const edge = part('SequenceFlow', {
    OriginPointer: idOf('start'),
    DestinationPointer: idOf('call'),
    OriginConnectionIndex: 1,
    DestinationConnectionIndex: 3,
    Line: part('BezierCurve', { OriginControlVector: '15;0', DestinationControlVector: '-30;5' }),
  });
  const drawn = { RelativeMiddlePoint: '-20;200', Size: '120;60', BackgroundColor: 'LightBlue' };
  const nodes = [callOf('call', 'Shop.Other', drawn), part('ExclusiveMerge'), part('Annotation', { Caption: 'Why' })];
  const { flow } = subject(nodes, [], { Flows: [edge] });
  expect(flow.steps.slice(2)).toMatchObject([
    { id: id('call'), position: { x: -20, y: 200 }, size: { width: 120, height: 60 }, color: 'light blue' },
    { kind: 'merge' },
    { kind: 'annotation', caption: 'Why' },
  ]);
  expect(flow.edges).toMatchObject([
    {
      from: { id: id('start'), side: 'right', control: { x: 15, y: 0 } },
      to: { id: id('call'), side: 'left', control: { x: -30, y: 5 } },
    },
  ]);
  expect(JSON.parse(JSON.stringify(flow))).toEqual(flow);
});

test("a step's line counts the marks and the documentation above it", () => {
  const nodes = [split('ask', '$Ready'), callOf('call', 'Shop.Other', { Documentation: 'Slow' })];
  const fields = { Documentation: 'One\nTwo', MarkAsUsed: true, ApplyEntityAccess: true };
  const { lines, stepLines } = subject(nodes, ['start ask', 'ask call true', 'ask end false', 'call end'], fields);
  const lineOf = (name: string) => lines[stepLines.get(id(name)) - 1].trim();
  expect([lineOf('ask'), lineOf('call')]).toEqual(['if $Ready', 'call Shop.Other()']);
});

describe('variables', () => {
  test('each branch has its own type for a name that both define', () => {
    const nodes = [split('ask', 'true'), create('a', 'Shop.Order'), commit('b'), create('c', 'Shop.Line'), commit('d')];
    const { app, flow, variables } = subject(nodes, ['start ask', 'ask a true', 'a b', 'ask c false', 'c d']);
    expect(variables.namesAt('Thing')).toEqual(['Shop.Order', 'Shop.Line']);
    expect(impliedReferences(app, flow)).toEqual([
      { partId: id('b'), name: 'Shop.Order', kind: 'entity', how: 'commits' },
      { partId: id('d'), name: 'Shop.Line', kind: 'entity', how: 'commits' },
    ]);
  });

  test('an association gives a list or an object by its direction, and a loop or a filter one item', () => {
    const over = (name: string, StartVariableName: string) =>
      action(name, 'RetrieveAction', {
        ResultVariableName: name,
        RetrieveSource: part('AssociationRetrieveSource', { StartVariableName, AssociationId: 'Shop.Line_Order' }),
      });
    const { variables } = subject([
      parameter('Order', 'Shop.Order'),
      over('Lines', 'Order'),
      part('LoopedActivity', {
        LoopSource: part('IterableList', { ListVariableName: 'Lines', VariableName: 'Line' }),
        ObjectCollection: collection([over('Owner', 'Line')]),
      }),
      action('filter', 'ListOperationsAction', { NewOperation: part('FilterByExpression', { ListName: 'Lines' }) }),
    ]);
    expect(['Lines', 'Line', 'Owner', 'currentObject'].map((name) => variables.typesAt(name, id('filter')))).toEqual([
      [{ name: 'Shop.Line', isList: true }],
      [{ name: 'Shop.Line', isList: false }],
      [{ name: 'Shop.Order', isList: false }],
      [{ name: 'Shop.Line', isList: false }],
    ]);
    expect(variables.typesAt('currentObject', id('Lines'))).toEqual([]);
  });

  test('one that is defined by itself has no type', () => {
    const fields = { ResultVariableName: 'List', NewOperation: part('Tail', { ListName: 'List' }) };
    expect(subject([action('a', 'ListOperationsAction', fields)]).variables.typesAt('List', id('a'))).toEqual([]);
  });
});

test("a step's operands say what each expression is for", () => {
  const RetrieveSource = part('DatabaseRetrieveSource', {
    Entity: 'Shop.Order',
    XpathConstraint: '[Total > $Least]',
    Range: part('CustomRange', { LimitExpression: '$Size', OffsetExpression: ' ' }),
  });
  const Items = [part('ChangeActionItem', { Attribute: 'Shop.Order.Total', Value: '1 +\n2' })];
  const { flow } = subject([
    action('a', 'RetrieveAction', { RetrieveSource }),
    action('b', 'ChangeAction', { ChangeVariableName: 'Order', Items }),
    action('c', 'FutureAction', { SourceVariable: 'Order', OutputVariableName: 'New', Amount: '$Size' }),
  ]);
  expect(flow.steps.slice(2).map(operandsOf)).toEqual([
    {
      variables: [],
      expressions: [
        { source: '$Size', purpose: 'number', target: 'limit' },
        { source: '[Total > $Least]', purpose: 'constraint', target: 'Shop.Order' },
      ],
    },
    { variables: ['Order'], expressions: [{ source: '1 +\n2', purpose: 'member value', target: 'Shop.Order.Total' }] },
    { variables: ['Order'], expressions: [{ source: '$Size', purpose: 'other', target: 'Amount' }] },
  ]);
});

const ProxyConfiguration = part('ProxyConfiguration', {
  HostExpression: '@Shop.Host',
  PortExpression: '8080',
  UsernameExpression: '$User',
  PasswordExpression: "'Winter2026!x'",
  UseConfigurationExpression: '$Remote',
});
const rest = { HttpConfiguration: part('HttpConfiguration', { HttpMethod: 'Get' }), TimeOut: 5, ProxyConfiguration };
const Retry = object('Queues$QueueFixedRetry', { Retries: 3, Interval: 10, IntervalType: 'Minutes' });

test.each([
  [
    'RestCallAction',
    { ...rest, RequestProxyType: 'Override' },
    "call REST GET, timeout 5 s, proxy (host = @Shop.Host, port = 8080, user = $User, password = '***', when = $Remote)",
  ],
  ['RestCallAction', { ...rest, RequestProxyType: 'DefaultProxy' }, 'call REST GET, timeout 5 s'],
  [
    'ImportXmlAction',
    {
      XmlDocumentVariableName: 'Json',
      ResultHandling: part('ResultHandling', {
        ImportMappingCall: part('ImportMappingCall', { ReturnValueMapping: 'Shop.Map', ObjectHandlingBackup: 'Error' }),
      }),
    },
    'import $Json with Shop.Map (if not found: error)',
  ],
  [
    'JavaActionCallAction',
    { JavaAction: 'Shop.Send', QueueSettings: object('Queues$QueueSettings', { Queue: 'Shop.Mail', Retry }) },
    'call java Shop.Send() in queue Shop.Mail, retry 3 times after 10 minutes',
  ],
  ['CloseFormAction', { NumberOfPages: 3 }, 'close page (pages: 3)'],
])('%s is worded in full', (type, fields, wanted) => {
  expect(subject([action('a', type, fields)], ['start a', 'a end']).lines.slice(1)).toEqual([`  ${wanted}`]);
});
