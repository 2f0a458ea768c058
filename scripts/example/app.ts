import { serialize } from 'bson';
import { object, objectType, type UnitSpec, writeApp } from '../../test/app/build-app.ts';
import { appSecurity, domainModel, moduleSecurity, orderStatus } from './domain.ts';
import { flows } from './flows.ts';
import { navigation, pages } from './pages.ts';

type Fields = Record<string, unknown>;

const constant = (Name: string, DefaultValue: string) =>
  object('Constants$Constant', { Name, DefaultValue, Type: object('DataTypes$StringType') });

function otherDocuments() {
  const operation = object('Rest$PublishedRestServiceOperation', { HttpMethod: 'Get', Microflow: 'Shop.GET_Orders' });
  return [
    orderStatus(),
    constant('CarrierUrl', 'https://carrier.example.com/v2'),
    constant('CarrierApiKey', 'q7Rk2mVx9LpT4wZc8NbH3sJd'),
    object('JavaActions$JavaAction', {
      Name: 'MakeLabel',
      Parameters: [
        object('JavaActions$JavaActionParameter', { Name: 'Order', ParameterType: objectType('Shop.Order') }),
      ],
      JavaReturnType: object('CodeActions$StringType'),
    }),
    object('Rest$PublishedRestService', {
      Name: 'OrdersApi',
      ServiceName: 'Orders',
      Version: '1.0.0',
      Path: 'rest/shop/v1',
      AuthenticationTypes: [],
      Resources: [object('Rest$PublishedRestServiceResource', { Name: 'orders', Operations: [operation] })],
    }),
    object('ScheduledEvents$ScheduledEvent', {
      Name: 'PurgeOrders',
      Microflow: 'Shop.SCE_Orders_Purge',
      Enabled: true,
      Schedule: object('ScheduledEvents$DaySchedule', { HourOfDay: 3, MinuteOfHour: 0 }),
    }),
  ];
}

function settings() {
  const Languages = ['en_US', 'nl_NL'].map((Code) => object('Texts$Language', { Code }));
  return object('Settings$ProjectSettings', {
    Settings: [
      object('Forms$WebUIProjectSettingsPart', { UseOptimizedClient: 'No' }),
      object('Settings$LanguageSettings', { DefaultLanguageCode: 'en_US', Languages }),
      object('Settings$ModelSettings', { JavaVersion: 'Java11', HashAlgorithm: 'BCrypt' }),
    ],
  });
}

/** Writes the example app as Shop.mpr in a folder. The earlier version lacks two of its faults, for `diff` to find. */
export function writeExample(folder: string, isEarlier: boolean): string {
  const unit = (id: string, container: string, containment: string, content: Fields): UnitSpec => ({
    id,
    container,
    containment,
    bytes: serialize(content),
  });
  const inFolder = (Name: string, documents: Fields[]) => [
    unit(`folder ${Name}`, 'Shop', 'Folders', object('Projects$Folder', { Name })),
    ...documents.map((document) => unit(`document ${document.Name}`, `folder ${Name}`, 'Documents', document)),
  ];
  const units = [
    unit('root', 'root', '', object('Projects$Project')),
    unit('navigation', 'root', 'ProjectDocuments', navigation()),
    unit('security', 'root', 'ProjectDocuments', appSecurity()),
    unit('settings', 'root', 'ProjectDocuments', settings()),
    unit('Shop', 'root', 'Modules', object('Projects$ModuleImpl', { Name: 'Shop' })),
    unit('domain', 'Shop', 'DomainModel', domainModel(isEarlier)),
    unit('roles', 'Shop', 'ModuleSecurity', moduleSecurity()),
    ...inFolder('Logic', flows(isEarlier)),
    ...inFolder('Pages', pages()),
    ...inFolder('Resources', otherDocuments()),
  ];
  return writeApp(folder, units, { name: 'Shop.mpr', version: '10.12.0' });
}
