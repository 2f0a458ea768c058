import { describe, expect, test } from 'vitest';
import { callsOutOf, endpointsOf } from '../../src/app/analysis/integrations.ts';
import { AppLibrary } from '../../src/app/library.ts';
import { appText } from '../../src/operations/app/overview-text.ts';
import { tempFolder } from '../support/folders.ts';
import { hasSharedData } from '../support/shared-data.ts';
import { action, entity, idOf, microflow, object, shop, writeApp } from './build-app.ts';
import { realApp } from './support.ts';

const constant = (Name: string, DefaultValue: string) => object('Constants$Constant', { Name, DefaultValue });
const value = (Value: string) => object('Rest$ValueTemplate', { Value });
const stringType = () => object('DataTypes$StringType');
const create = (VariableName: string, InitialValue: string) =>
  action(VariableName, 'CreateVariableAction', { VariableName, InitialValue, VariableType: stringType() });
const change = (ChangeVariableName: string, Value: string) =>
  action('change', 'ChangeVariableAction', { ChangeVariableName, Value });

function restCall(Text: string, expressions: string[] = [], activity = {}) {
  const Parameters = expressions.map((Expression) => object('Microflows$TemplateParameter', { Expression }));
  const CustomLocationTemplate = object('Microflows$StringTemplate', { Text, Parameters });
  const HttpConfiguration = object('Microflows$HttpConfiguration', { HttpMethod: 'Get', CustomLocationTemplate });
  return action('call', 'RestCallAction', { HttpConfiguration }, activity);
}

async function appWith(documents, domain = {}) {
  const folder = tempFolder({});
  const constants = [constant('Base', 'https://api.example.com'), constant('Unset', '')];
  writeApp(folder, shop([...constants, ...documents], domain));
  return await new AppLibrary().open(folder);
}

const callsIn = async (steps, documents = [], domain = {}) =>
  (await appWith([microflow('Subject', steps), ...documents], domain)).overview().callsOut;

test.each([
  ['a constant', [restCall('{1}/orders', ['@Shop.Base'])], 'https://api.example.com/orders'],
  ['a constant without a value', [restCall('{1}/orders', ['@Shop.Unset'])], '{@Shop.Unset}/orders'],
  [
    'a concatenation',
    [restCall('{1}', ["@Shop.Base + '/orders/' + urlEncode($Order/Number)"])],
    'https://api.example.com/orders/{$Order/Number}',
  ],
  ['a sum', [restCall('/page/{1}', ['$Page + 1'])], '/page/{$Page + 1}'],
  [
    'variables',
    [create('Root', "@Shop.Base + '/v2'"), create('Url', "$Root + '/orders'"), restCall('{1}', ['$Url'])],
    'https://api.example.com/v2/orders',
  ],
  [
    'a variable that is appended to',
    [create('Url', '@Shop.Base'), change('Url', "$Url + '?all'"), restCall('{1}', ['$Url'])],
    'https://api.example.com{…}',
  ],
  ['a variable that is replaced', [create('Url', "'a'"), change('Url', "'b'"), restCall('{1}', ['$Url'])], '{$Url}'],
  ['a choice', [restCall('{1}', ["if $Live then 'a' else 'b'"])], "{if $Live then 'a' else 'b'}"],
  [
    'a login that is only one when joined',
    [restCall('https://me:{1}@example.com', ["'Winter2026x'"])],
    'https://me:***@example.com',
  ],
])('an address from %s', async (_, steps, url) => {
  expect(await callsIn(steps)).toMatchObject([{ flow: 'Shop.Subject', kind: 'rest', method: 'GET', url }]);
});

test('a variable that is made from itself ends in a placeholder', async () => {
  const [call] = await callsIn([create('Url', '$Url + $Url'), restCall('{1}', ['$Url'])]);
  expect(call.url).toMatch(/^(\{\$Url\})+$/);
});

test('a disabled activity calls nothing', async () => {
  expect(await callsIn([restCall('https://example.com', [], { Disabled: true })])).toEqual([]);
});

test('an operation of a consumed REST service has its path and arguments filled in', async () => {
  const operation = object('Rest$RestOperation', {
    Name: 'Cancel',
    Path: value('/orders/{id}'),
    Method: object('Rest$RestOperationMethodWithoutBody', { HttpMethod: 'Delete' }),
  });
  const service = object('Rest$ConsumedRestService', {
    Name: 'Api',
    BaseUrl: value('{@Shop.Base}/'),
    Operations: [operation],
  });
  const argument = object('Microflows$RestOperationParameterMapping', {
    Parameter: 'Shop.Api.Cancel.id',
    Value: '$Id',
  });
  const call = action('a', 'RestOperationCallAction', { Operation: 'Shop.Api.Cancel', ParameterMappings: [argument] });
  expect(await callsIn([call], [service])).toMatchObject([
    { method: 'DELETE', url: 'https://api.example.com/orders/{$Id}', service: 'Shop.Api', constants: ['Shop.Base'] },
  ]);
});

test('a retrieve of an external entity is a call to its service', async () => {
  const Source = object('Rest$ODataRemoteEntitySource', { SourceDocument: 'Shop.Crm', EntitySet: 'Partners' });
  const HttpConfiguration = object('Microflows$HttpConfiguration', { CustomLocation: '@Shop.Base' });
  const retrieve = (name: string) =>
    action(name, 'RetrieveAction', { RetrieveSource: object('Microflows$DatabaseRetrieveSource', { Entity: name }) });
  const calls = await callsIn(
    [retrieve('Shop.Partner'), retrieve('Shop.Order')],
    [object('Rest$ConsumedODataService', { Name: 'Crm', HttpConfiguration })],
    { Entities: [entity('Partner', [], { Source }), entity('Order', [])] },
  );
  expect(calls).toMatchObject([{ kind: 'odata', method: 'GET', url: 'https://api.example.com/Partners' }]);
});

test('an OData service has an endpoint for each thing that callers may do', async () => {
  const { model } = await appWith([
    object('ODataPublish$PublishedODataService2', {
      Name: 'Api',
      Path: 'odata/v1/',
      AuthenticationTypes: ['Basic'],
      AllowedModuleRoles: ['Shop.Partner'],
      EntityTypes: [object('ODataPublish$EntityType', { id: 'type', Entity: 'Shop.Order' })],
      EntitySets: [
        object('ODataPublish$EntitySet', {
          ExposedName: 'Orders',
          EntityTypePointer: idOf('type'),
          UpdateMode: object('ODataPublish$CallMicroflowToChange', { Microflow: 'Shop.Update' }),
        }),
      ],
    }),
  ]);
  expect(model.elements.flatMap((element) => endpointsOf(model, element))).toMatchObject([
    { method: 'GET', path: '/odata/v1/Orders', entity: 'Shop.Order', authentication: 'Basic', roles: ['Shop.Partner'] },
    { method: 'PATCH', path: '/odata/v1/Orders({key})', microflow: 'Shop.Update' },
  ]);
});

test('the overview names what the app calls, and the constants to set', async () => {
  const app = await appWith([
    constant('ApiPassword', 'Winter2026!x'),
    constant('Mailer', 'http://localhost:8025'),
    constant('PageSize', '20'),
    microflow('Subject', [restCall('{1}/orders', ['@Shop.Base'])]),
  ]);
  expect(appText(app.overview())).toContain(
    [
      '## Calls to other systems (1)',
      '- rest https://api.example.com: 1 call in Shop.Subject',
      '',
      '## Constants to set for an environment (4)',
      '- secrets: Shop.ApiPassword',
      '- without a default: Shop.Unset',
      "- pointing at a developer's machine: Shop.Mailer",
      '- addresses that the app calls: Shop.Base',
    ].join('\n'),
  );
});

describe.skipIf(!hasSharedData)('real apps', () => {
  test('a webhook is an endpoint', async () => {
    const { model } = await new AppLibrary().open(realApp('paradym-mx10'));
    expect(model.elements.flatMap((element) => endpointsOf(model, element))).toContainEqual(
      expect.objectContaining({
        method: 'POST',
        path: '/rest/paradym/event',
        microflow: 'Connector_Paradym.PRS_Webhook_Event_v1',
      }),
    );
  });

  test('every call to a consumed REST service has a method and a whole address', async () => {
    const { model } = await new AppLibrary().open(realApp('restlab-mx11'));
    const calls = model.elements.flatMap((element) => callsOutOf(model, element)).filter(({ service }) => service);
    expect(calls.length).toBeGreaterThan(0);
    for (const { method, url } of calls) expect(`${method} ${url}`).toMatch(/^[A-Z]+ https?:\/\//);
  });
});
