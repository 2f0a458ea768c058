import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { AppLibrary } from '../../src/app/library.ts';
import { parseUnit } from '../../src/app/mpr/unit.ts';
import { OpenApp } from '../../src/app/open-app.ts';
import { hasSharedData, sharedData } from '../support/shared-data.ts';
import { action, callOf, collection, idOf, microflow, object, parameter, shop, split } from './build-app.ts';
import { realApp } from './support.ts';

function textOf(document) {
  const units = shop([document]).map(({ id, container, containment, bytes }) => ({
    id,
    containerId: container,
    containment,
    ...parseUnit(bytes),
  }));
  const app = new OpenApp({ name: 'App', mendixVersion: '11.0.0', format: 'v1', units, protectedModules: [] });
  return app.describe(app.model.modules[0].documents[0].qualifiedName).text;
}

test('a flow with a loop, a jump back, an error handler, an annotation and a disabled activity', () => {
  const Items = [
    object('Microflows$ChangeActionItem', { Attribute: 'Shop.Line.Position', Value: '$Each/Position\n  - 1' }),
  ];
  const nodes = [
    parameter('Line', 'Shop.Line'),
    object('Microflows$Annotation', { id: 'note', Caption: 'Close the gap' }),
    action('get', 'RetrieveAction', {
      ResultVariableName: 'Later',
      ErrorHandlingType: 'Rollback',
      RetrieveSource: object('Microflows$DatabaseRetrieveSource', {
        Entity: 'Shop.Line',
        XpathConstraint: '[Position > $Line/Position]',
      }),
    }),
    object('Microflows$LoopedActivity', {
      id: 'loop',
      LoopSource: object('Microflows$IterableList', { ListVariableName: 'Later', VariableName: 'Each' }),
      ObjectCollection: collection([
        action('change', 'ChangeAction', { ChangeVariableName: 'Each', Items, Commit: 'Yes', RefreshInClient: true }),
      ]),
    }),
    object('Microflows$ExclusiveMerge', { id: 'merge' }),
    action('delete', 'DeleteAction', { DeleteVariableName: 'Line', ErrorHandlingType: 'Custom' }),
    split('again', '$Retry'),
    object('Microflows$ErrorEvent', { id: 'raise' }),
    action('new', 'TeleportAction', { Target: 'Mars', Fast: true }, { Disabled: true }),
  ];
  const edges = [
    'start get',
    'get loop',
    'note loop',
    'loop merge',
    'merge delete',
    'delete again error',
    'again merge true',
    'again raise false',
    'delete new',
    'new end',
  ];
  expect(
    textOf(microflow('Remove', nodes, edges, { AllowedModuleRoles: ['Shop.Admin'] })),
  ).toBe(`microflow Shop.Remove($Line: Shop.Line)   roles: Shop.Admin
  $Later = retrieve Shop.Line where [Position > $Line/Position]
  // Close the gap
  for $Each in $Later
    change $Each (Position = $Each/Position - 1), commit, refresh
  L1:
  delete $Line
    on error (with rollback):
      if $Retry
        goto L1
      raise error
  [disabled] TeleportAction(Target: Mars, Fast)`);
});

/** Runs pseudocode, and gives the calls and decisions that it passes. */
function run(text: string, decide: (step: number) => boolean, most: number) {
  const lines = text.split('\n').map((line) => ({ depth: line.search(/\S/), code: line.trim() }));
  const pastBlock = (at: number) => {
    const next = lines.findIndex(({ depth }, index) => index > at && depth <= lines[at].depth);
    return next < 0 ? lines.length : next;
  };
  const trace: string[] = [];
  for (let at = 1; at < lines.length && trace.length < most; ) {
    const { code, depth } = lines[at];
    const step = code.match(/N\d+/)?.[0];
    if (step) trace.push(step);
    if (code === 'return' || code === 'never reached:') break;
    if (code.startsWith('goto')) at = lines.findIndex((line) => line.code === `${code.slice(5)}:`);
    else if (code === 'else') at = pastBlock(at);
    else if (code.startsWith('if') && decide(trace.length) === code.startsWith('if not')) {
      at = pastBlock(at);
      if (lines[at]?.code === 'else' && lines[at].depth === depth) at++;
    } else at++;
  }
  return trace;
}

test('the text of any graph runs as the graph does, and holds each step once', () => {
  const graphs = fc.array(fc.tuple(fc.nat(12), fc.nat(12), fc.boolean()), { minLength: 1, maxLength: 10 });
  fc.assert(
    fc.property(graphs, fc.array(fc.boolean(), { minLength: 31, maxLength: 31 }), (graph, choices) => {
      const target = (index: number) => (index < graph.length ? `N${index}` : 'end');
      const steps = graph.map(([yes, no, decides]) => ({
        yes,
        no: decides && target(yes) !== target(no) ? no : undefined,
      }));
      const nodes = steps.map(({ no }, index) =>
        no === undefined ? callOf(`N${index}`, `N${index}`) : split(`N${index}`, `N${index}`),
      );
      const edges = steps.flatMap(({ yes, no }, index) =>
        no === undefined
          ? [`N${index} ${target(yes)}`]
          : [`N${index} ${target(yes)} true`, `N${index} ${target(no)} false`],
      );
      const text = textOf(microflow('Any', nodes, ['start N0', ...edges]));
      const trace: string[] = [];
      for (
        let at = 0;
        at < steps.length && trace.length < 30;
        at = choices[trace.length] ? steps[at].yes : (steps[at].no ?? steps[at].yes)
      )
        trace.push(`N${at}`);
      expect(text.match(/N\d+/g).sort()).toEqual(steps.map((_, index) => `N${index}`));
      expect(
        run(text, (step) => choices[step], 30),
        text,
      ).toEqual(trace);
    }),
    { numRuns: 1000 },
  );
});

describe('secrets', () => {
  const constant = (Name: string, DefaultValue: string) =>
    object('Constants$Constant', { Name, DefaultValue, DataType: 'String' });
  const doing = (type: string, fields) => microflow('Flow', [action('a', type, fields)], ['start a', 'a end']);
  const rest = (fields) =>
    doing('RestCallAction', { HttpConfiguration: object('Microflows$HttpConfiguration', fields) });
  const body = (Text: string, ...values: string[]) => {
    const Template = object('Microflows$StringTemplate', {
      Text,
      Parameters: values.map((Expression) => object('Microflows$TemplateParameter', { Expression })),
    });
    return doing('RestCallAction', { RequestHandling: object('Microflows$CustomRequestHandling', { Template }) });
  };
  test.each([
    ['a constant by its name', constant('SMTP_Password', 'hunter')],
    ['a constant by its look', constant('Partner', 'a1b2c3d4hunter5e6f7')],
    ['a URL with a login', constant('Database', 'postgres://me:hunter@db/app')],
    ['a query string', constant('Endpoint', 'https://example.com/?api_key=hunter&x=1')],
    [
      'a header',
      rest({ HttpHeaderEntries: [object('Microflows$HttpHeaderEntry', { Key: 'X-Api-Key', Value: "'hunter'" })] }),
    ],
    ['basic authentication', rest({ UseHttpAuthentication: true, HttpAuthenticationPassword: "'hunter'" })],
    ['a JSON body', body('{"client_secret": "hunter"}')],
    ["a template's slot", body('{"password": "{1}"}', "'hunter'")],
    ['a variable', doing('CreateVariableAction', { VariableName: 'AccessToken', InitialValue: "'hunter'" })],
    ['a comparison', microflow('Flow', [split('a', "$User/Password = 'hunter'")])],
    [
      'an unknown type',
      object('Future$Connection', {
        Name: 'Link',
        ClientSecret: 'hunter',
        Headers: [object('Future$Header', { Key: 'Authorization', Value: 'hunter' })],
      }),
    ],
  ])('are masked in %s', (_, document) => {
    expect(textOf(document)).toContain('***');
    expect(textOf(document)).not.toContain('hunter');
  });

  test.each([
    ['TokenEndpoint', 'https://example.com/token'],
    ['LogNode', 'Shop'],
    ['KeyboardLayout', 'qwerty'],
  ])('%s is no secret', (name, value) => {
    expect(textOf(constant(name, value))).toBe(`constant Shop.${name}: String = '${value}'`);
  });
});

test('a pluggable widget shows its nested microflow source, and no default', () => {
  const property = (key: string, DefaultValue = '') =>
    object('CustomWidgets$WidgetPropertyType', {
      id: key,
      PropertyKey: key,
      ValueType: object('CustomWidgets$WidgetValueType', { DefaultValue }),
    });
  const value = (key: string, fields) =>
    object('CustomWidgets$WidgetProperty', {
      TypePointer: idOf(key),
      Value: object('CustomWidgets$WidgetValue', fields),
    });
  const DataSource = object('Forms$MicroflowSource', {
    MicroflowSettings: object('Forms$MicroflowSettings', { Microflow: 'Shop.DS_Orders' }),
  });
  const grid = object('CustomWidgets$CustomWidget', {
    Name: 'orders',
    Type: object('CustomWidgets$CustomWidgetType', {
      WidgetName: 'Data grid 2',
      ObjectType: object('CustomWidgets$WidgetObjectType', {
        PropertyTypes: [property('datasource'), property('pageSize', '20')],
      }),
    }),
    Object: object('CustomWidgets$WidgetObject', {
      Properties: [value('datasource', { DataSource }), value('pageSize', { PrimitiveValue: '20' })],
    }),
  });
  const Widgets = [
    object('Forms$DivContainer', {
      Name: 'container1',
      Widgets: [grid, object('Forms$Hologram', { Name: 'new', Depth: 3 })],
    }),
  ];
  expect(textOf(object('Forms$Snippet', { Name: 'Orders', Widgets }))).toBe(
    'snippet Shop.Orders\n  Data grid 2 orders, datasource: microflow Shop.DS_Orders\n  hologram new, depth: 3',
  );
});

describe.skipIf(!hasSharedData)('real elements', () => {
  test('a workflow shows its tasks, paths and jumps', () => {
    const text = textOf(readFileSync(sharedData('apps', 'workflow-units', 'WorkflowBaseline.Workflow.bson')));
    for (const phrase of [
      'multi-user task',
      'in parallel',
      'path 2',
      'outcome true',
      'goto ',
      'call workflow',
      'on timer at addDays(',
      'decided by consensus, else Outcome',
    ])
      expect(text).toContain(phrase);
  });

  test.each(['push-notifications-mx7', 'unit-testing-mx9', 'admin-essentials-mx10'])(
    '%s keeps its cases and types, and no password',
    (name) => {
      const app = new AppLibrary().open(realApp(name));
      const flow = app.describe('Administration.ChangeMyPassword').text;
      expect(flow).toContain('($AccountPasswordData: Administration.AccountPasswordData)');
      expect(flow).toMatch(/\n {2,}if .*NewPassword/);
      expect(flow).not.toMatch(/on error|switch/);
      expect(app.describe('Administration.Account').text).toMatch(/from System.User:\n +Name: String/);
      expect(app.describe('Security').text).toMatch(/, password (\*\*\*|not set)\n/);
    },
  );
});
