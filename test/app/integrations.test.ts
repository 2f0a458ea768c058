import { expect, test } from 'vitest';
import { AppLibrary } from '../../src/app/library.ts';
import { tempFolder } from '../support/folders.ts';
import { action, entity, idOf, microflow, object, objectType, parameter, shop, split, writeApp } from './build-app.ts';

const external = entity('Partner', [], {
  Attributes: [
    object('DomainModels$Attribute', {
      Name: 'Title',
      NewType: object('DomainModels$StringAttributeType'),
      Value: object('Rest$ODataMappedValue', { RemoteName: 'name', RemoteType: 'Shop.Order', Updatable: true }),
    }),
  ],
  Source: object('Rest$ODataRemoteEntitySource', {
    SourceDocument: 'Shop.Crm',
    EntitySet: 'Partners',
    Deletable: true,
    Key: object('Rest$ODataKey', { Parts: [object('Rest$ODataKeyPart', { EntityKeyPartName: 'Title' })] }),
  }),
});

function appWith(...documents) {
  const folder = tempFolder({});
  const basics = [microflow('Handle', []), object('Constants$Constant', { Name: 'Login' })];
  writeApp(
    folder,
    shop([...basics, ...documents], { Entities: [entity('Order', ['Total']), entity('Quote', ['Total']), external] }),
  );
  const app = new AppLibrary().open(folder);
  return {
    app,
    lines: (name: string) => app.describe(name).text.split('\n'),
    users: (name: string, depth = 1) =>
      app.usages(name, undefined, depth).usages.map((use) => `${use.from} ${use.how}`),
  };
}

const only = (type: string, fields) => microflow('Subject', [action('a', type, fields)], ['start a', 'a end']);

test('a published OData service shows who serves each resource, in the newer form and the older', () => {
  const member = (type: string) =>
    object(type, { ExposedName: 'sum', Attribute: 'Shop.Order.Total', IsPartOfKey: true });
  const { app, lines } = appWith(
    object('ODataPublish$PublishedODataService2', {
      Name: 'Api',
      Path: 'odata/shop',
      AuthenticationTypes: [],
      EntityTypes: [
        object('ODataPublish$EntityType', {
          id: 'type',
          Entity: 'Shop.Order',
          ChildMembers: [member('ODataPublish$PublishedAttribute')],
        }),
      ],
      EntitySets: [
        object('ODataPublish$EntitySet', {
          ExposedName: 'Orders',
          EntityTypePointer: idOf('type'),
          InsertMode: object('ODataPublish$CallMicroflowToChange', { Microflow: 'Shop.Handle' }),
          UpdateMode: object('ODataPublish$ChangeSource'),
          DeleteMode: object('ODataPublish$ChangeNotSupported'),
        }),
      ],
    }),
    object('Rest$PublishedODataService', {
      Name: 'Old',
      Resources: [
        object('Rest$PublishedRestResource', {
          ExposedName: 'Orders',
          DataEntity: object('WebServices$DataEntityImpl', {
            Entity: 'Shop.Order',
            ChildMembers: [member('WebServices$DataAttributeImpl')],
          }),
        }),
      ],
    }),
  );
  expect(lines('Api')).toEqual([
    'published odata service Shop.Api',
    '  service, at /odata/shop',
    '  authentication: none',
    '  resource Orders = Shop.Order, read, insert by Shop.Handle, update',
    '    sum = Total, key',
  ]);
  expect(lines('Old').slice(-2)).toEqual(['  resource Orders = Shop.Order, read', '    sum = Total, key']);
  expect(app.usages('Shop.Handle').usages).toMatchObject([{ from: 'Shop.Api', places: ['Orders'], entryPoint: true }]);
});

test('a consumed OData service leads to its external entities, and its contract names nothing', () => {
  const { lines, users } = appWith(
    object('Rest$ConsumedODataService', {
      Name: 'Crm',
      Metadata: '<EntitySet EntityType="Shop.Order"/>',
      HeaderListMicroflow: 'Shop.Handle',
      ProxyPassword: 'Shop.Login',
      TimeoutExpression: '60',
      HttpConfiguration: object('Microflows$HttpConfiguration', {
        CustomLocation: '@Shop.Login',
        UseHttpAuthentication: true,
        HttpAuthenticationUserName: "'me'",
        HttpAuthenticationPassword: "'swordfish'",
      }),
    }),
    microflow('Subject', [
      parameter('Partner', 'Shop.Partner'),
      action('a', 'DeleteExternalObject', { DeleteVariableName: 'Partner' }),
    ]),
  );
  expect(lines('Crm').slice(2)).toEqual([
    '  at @Shop.Login',
    "  basic authentication ('me', '***'), timeout 60 s, proxy (password = @Shop.Login)",
    '  header list by Shop.Handle',
    '  external entities',
    '    Shop.Partner = Partners',
  ]);
  expect(lines('Partner')).toEqual([
    'entity Shop.Partner   external',
    '  attributes',
    '    Title: String, remote name: name, updatable',
    '  source: Partners of Shop.Crm, key (Title), deletable',
  ]);
  expect(users('Order')).toEqual([]);
  expect(users('Crm', 2)).toEqual(['Shop.Partner uses', 'Shop.Subject deletes', 'Shop.Subject uses']);
});

test('a business event service is an entry point that calls its handlers', () => {
  const Attributes = [
    object('BusinessEvents$MessageAttribute', {
      AttributeName: 'Total',
      AttributeType: object('DomainModels$LongAttributeType'),
    }),
  ];
  const Messages = [object('BusinessEvents$Message', { MessageName: 'Paid', CanSubscribe: true, Attributes })];
  const { app, lines, users } = appWith(
    object('BusinessEvents$BusinessEventService', {
      Name: 'Events',
      Definition: object('BusinessEvents$BusinessEventDefinition', {
        ServiceName: 'Orders',
        Channels: [object('BusinessEvents$Channel', { Messages })],
      }),
      OperationImplementations: [
        object('BusinessEvents$ServiceOperation', {
          MessageName: 'Paid',
          Operation: 'subscribe',
          Entity: 'Shop.Order',
          Microflow: 'Shop.Handle',
        }),
      ],
    }),
  );
  expect(lines('Events').slice(2)).toEqual([
    '  event Paid(Total: Long), can subscribe',
    '  this app',
    '    subscribe Paid as Shop.Order -> Shop.Handle',
  ]);
  expect(users('Handle')).toEqual(['Shop.Events calls']);
  expect(app.overview().entryPoints).toMatchObject([{ name: 'Shop.Events' }]);
});

test('a query on another database is called by its activity, gives its result a type, and is no OQL', () => {
  const query = object('DatabaseConnector$ExecuteDatabaseQueryAction', {
    Query: 'Shop.Legacy.Sums',
    OutputVariableName: 'Rows',
    ParameterMappings: [object('DatabaseConnector$QueryParameterMapping', { ParameterName: 'year', Value: '2020' })],
  });
  const { lines, users } = appWith(
    object('DatabaseConnector$DatabaseConnection', {
      Name: 'Legacy',
      Password: 'Shop.Login',
      Queries: [
        object('DatabaseConnector$DatabaseQuery', {
          Name: 'Sums',
          Query: 'SELECT s.Total FROM Shop.Quote s',
          TableMappings: [object('DatabaseConnector$TableMapping', { Entity: 'Shop.Order' })],
        }),
      ],
    }),
    microflow(
      'Subject',
      [object('Microflows$ActionActivity', { id: 'a', Action: query }), split('b', '$Rows/Total')],
      ['start a', 'a end'],
    ),
  );
  expect(lines('Legacy').slice(1)).toEqual([
    '  password @Shop.Login',
    '  query Sums()',
    '    SELECT s.Total FROM Shop.Quote s',
    '    into Shop.Order',
  ]);
  expect(lines('Subject')).toContain('  $Rows = query database Shop.Legacy.Sums(year = 2020)');
  expect(users('Legacy')).toEqual(['Shop.Subject calls']);
  expect(lines('Shop.Legacy.Sums')).toEqual(lines('Legacy'));
  expect(users('Order.Total')).toEqual(['Shop.Subject reads']);
  expect(users('Quote')).toEqual([]);
});

test("an external action's result has its type", () => {
  const fields = { ConsumedODataService: 'Shop.Crm', Name: 'Best', VariableName: 'Best' };
  const call = action('a', 'CallExternalAction', { ...fields, VariableDataType: objectType('Shop.Order') });
  const { lines, users } = appWith(microflow('Subject', [call, split('b', '$Best/Total')], ['start a', 'a end']));
  expect(lines('Subject')).toContain('  $Best = call external action Shop.Crm.Best(), response as Shop.Order');
  expect(users('Quote.Total')).toEqual([]);
});

test("a microflow that only an agent's document names is in use", () => {
  const Contents = JSON.stringify({
    prompt: 'Never say "Shop.Order"',
    apiKey: 'swordfish',
    tools: [{ document: { qualifiedName: 'Shop.Handle' } }],
  });
  const { lines, users } = appWith(object('CustomBlobDocuments$CustomBlobDocument', { Name: 'Agent', Contents }));
  expect(users('Handle')).toEqual(['Shop.Agent calls']);
  expect(users('Order')).toEqual([]);
  expect(lines('Agent').join()).toContain('"apiKey": "***"');
});

const soapLogin = { ParameterPath: 'urn:shop:authentication|password', Argument: "'swordfish'", IsChecked: true };
const created = (InitialValue: string) => only('CreateVariableAction', { VariableName: 'Text', InitialValue });

test.each([
  [
    "a web service's password",
    only('CallWebServiceAction', {
      RequestHeaderHandling: object('Microflows$SimpleRequestHandling', {
        ParameterMappings: [object('Microflows$WebServiceOperationSimpleParameterMapping', soapLogin)],
      }),
    }),
    "header (password = '***')",
  ],
  [
    "an unknown activity's password",
    only('Future', { Values: [object('Future$Value', soapLogin)] }),
    "Argument: '***'",
  ],
  [
    "a form's secret",
    only('RestCallAction', {
      RequestHandling: object('Microflows$FormDataRequestHandling', {
        Parts: [object('Microflows$FormDataPart', { Key: 'client_secret', Value: "'swordfish'" })],
      }),
    }),
    "body form (client_secret = '***')",
  ],
  ['a pasted file', created(`'${'QUJD'.repeat(500)}'`), "'[2000 characters of encoded data]'"],
])('%s is hidden', (_, document, wanted) => expect(appWith(document).lines('Subject').join()).toContain(wanted));

test.each([
  [
    only('RetrieveAction', {
      RetrieveSource: object('Microflows$DatabaseRetrieveSource', {
        XpathConstraint: "[Shop.Token_User='[%CurrentUser%]'][IsKey='Yes']",
      }),
    }),
    "[Shop.Token_User='[%CurrentUser%]'][IsKey='Yes']",
  ],
  [object('Constants$Constant', { Name: 'TokenLifetimeInSeconds', Type: 'Integer', DefaultValue: '300' }), '= 300'],
])('what is only about a secret is shown', (document, wanted) => {
  expect(appWith(document).lines(document.Name).join()).toContain(wanted);
});
