import { entity, object } from '../../build-app.ts';
import { page, template, widget } from '../../pages/kit.ts';
import { call, create, type Fields, flow, rest, step } from '../../review/kit.ts';
import { type Cases, custom, java, type Spec, showing } from '../kit.ts';

const having = (type: string, fields: Fields = {}): Spec => ({
  documents: [object(type, { Name: 'Thing', ...fields })],
});
const running = (node, fields: Fields = {}): Spec => ({ documents: [flow('ACT_Run', [node], fields)] });
const callsJava = (JavaAction: string) => running(step('JavaActionCallAction', { JavaAction }));
const typed = (type: string): Spec => ({
  entities: [
    entity('Order', [], {
      Attributes: [
        object('DomainModels$Attribute', { Name: 'Total', NewType: object(`DomainModels$${type}AttributeType`) }),
      ],
    }),
  ],
});
const unique = (EnforceDataStorageUniqueness: boolean): Spec => ({
  runtime: { EnforceDataStorageUniqueness },
  entities: [
    entity('Order', ['Code'], {
      ValidationRules: [
        object('DomainModels$ValidationRule', {
          Attribute: 'Shop.Order.Code',
          RuleInfo: object('DomainModels$UniqueRuleInfo'),
        }),
      ],
    }),
  ],
});
const specializing = (Generalization: string): Spec => ({
  entities: [entity('Order', [], { MaybeGeneralization: object('DomainModels$Generalization', { Generalization }) })],
});
const toUser = (Owner: string): Spec => {
  const order = entity('Order', []);
  const fields = { Name: 'Order_User', ParentPointer: order.$ID, Child: 'System.User', Owner };
  return { entities: [order], associations: [object('DomainModels$CrossAssociation', fields)] };
};
const profile = (Kind: string): Spec => ({ profiles: [object('Navigation$NavigationProfile', { Name: Kind, Kind })] });
const withValue = (Name: string) =>
  having('Enumerations$Enumeration', { Values: [object('Enumerations$EnumerationValue', { Name })] });
const placeholder = (value: string) => showing(widget('TextBox', 'box', { PlaceholderTemplate: template(value) }));
const follows = (version: string, AssociationId: string): Spec => ({
  version,
  ...running(
    step('RetrieveAction', {
      ResultVariableName: 'Found',
      RetrieveSource: object('Microflows$AssociationRetrieveSource', { StartVariableName: 'Task', AssociationId }),
    }),
  ),
});
const responds = (Attribute: string) =>
  running(
    create('Response', {
      Entity: 'System.HttpResponse',
      Items: [object('Microflows$ChangeActionItem', { Attribute, Value: "'No stock'" })],
    }),
  );
const exposing = (ExposedName: string) =>
  having('Rest$PublishedODataService', {
    Resources: [
      object('Rest$PublishedRestResource', {
        ExposedName: 'Orders',
        DataEntity: object('WebServices$DataEntityImpl', {
          Entity: 'Shop.Order',
          ExposedName: 'Order',
          ChildMembers: [object('WebServices$DataAttributeImpl', { Attribute: 'Shop.Order.Code', ExposedName })],
        }),
      }),
    ],
  });
const sending = (ObsoleteEnableUrlEncoding: boolean): Spec => ({
  version: '10.24.0',
  integration: { ObsoleteEnableUrlEncoding },
  ...running(
    step('RestOperationCallAction', {
      Operation: 'Shop.Api.Get',
      ParameterMappings: [
        object('Microflows$RestOperationParameterMapping', { Parameter: 'Shop.Api.Get.id', Value: '$Id' }),
      ],
    }),
  ),
});
const exporting = (schema: Fields): Spec => ({
  documents: [
    object('MessageDefinitions$MessageDefinitionCollection', { Name: 'Messages' }),
    object('JsonStructures$JsonStructure', { Name: 'Json' }),
    object('ExportMappings$ExportMapping', { Name: 'Out', ...schema }),
    object('Rest$PublishedRestService', {
      Name: 'Api',
      Resources: [
        object('Rest$PublishedRestServiceResource', {
          Name: 'orders',
          Operations: [object('Rest$PublishedRestServiceOperation', { HttpMethod: 'Get', ExportMapping: 'Shop.Out' })],
        }),
      ],
    }),
  ],
});
const captioned = (length: number) =>
  having('Workflows$Workflow', {
    Flow: object('Workflows$Flow', {
      Activities: [
        object('Workflows$SingleUserTaskActivity', {
          Name: 'approve',
          Caption: 'Do it.'.padEnd(length, ' Now.'),
        }),
      ],
    }),
  });
const handler = object('Workflows$MicroflowBasedEvent', { Microflow: 'Shop.ACT_Run' });
const start = new Date('2020-01-01');

export const model: Cases = {
  'float-type': [typed('Float'), typed('Decimal')],
  'system-generalization': [specializing('System.Session'), specializing('System.Image')],
  'system-association-owner': [toUser('Both'), toUser('Default')],
  'unique-in-database': [unique(false), unique(true)],
  'hybrid-profile': [profile('HybridPhone'), profile('Phone')],
  'legacy-java-generation': [
    having('JavaActions$JavaAction', { UseLegacyCodeGeneration: true }),
    having('JavaActions$JavaAction'),
  ],
  'current-object-name': [running(create('currentObject')), running(create('currentOrder'))],
  'changed-to-same-value': [callsJava('CommunityCommons.memberHasChanged'), callsJava('CommunityCommons.objectIsNew')],
  'legacy-scheduled-event': [
    having('ScheduledEvents$ScheduledEvent', { StartDateTime: start }),
    having('ScheduledEvents$ScheduledEvent', { StartDateTime: start, Schedule: object('ScheduledEvents$DaySchedule') }),
  ],
  'report-widgets': [
    showing(object('Reports$BasicReport', { Name: 'report' })),
    { documents: [page([object('Reports$BasicReport')], { Excluded: true })] },
  ],
  'document-template': [having('DocumentTemplates$DocumentTemplate'), having('Forms$PageTemplate')],
  'show-home-page': [
    running(call('System.ShowHomePage')),
    running(call('System.ShowHomePage'), { ApplyEntityAccess: true }),
  ],
  'enumeration-value-com': [withValue('com'), withValue('commerce')],
  'action-file-case': [{ ...java(''), files: { 'javasource/shop/actions/run.java': 'class Run {}' } }, java('')],
  'brace-in-placeholder': [placeholder('{Name}'), placeholder('{{Name} or {1}')],
  'previous-activity': [
    follows('11.6.0', 'System.WorkflowActivityRecord_PreviousActivity'),
    follows('11.6.0', 'System.WorkflowActivityRecord_Actor'),
  ],
  'button-as-close-action': [{ documents: [page([], { PopupCloseAction: 'cancel' })] }, showing()],

  'app-service': [having('AppServices$ConsumedAppService'), having('WebServices$ImportedServiceImpl')],
  'reason-phrase': [responds('System.HttpResponse.ReasonPhrase'), responds('System.HttpMessage.Content')],
  'odata-3': [
    having('Rest$PublishedODataService', { ODataVersion: 'OData3' }),
    having('Rest$PublishedODataService', { ODataVersion: 'OData4' }),
  ],
  'odata-exposed-name': [exposing('Order'), exposing('OrderCode')],
  'rest-parameter-encoding': [sending(true), sending(false)],
  'rest-default-json': [
    exporting({ MessageDefinition: 'Shop.Messages.Order' }),
    exporting({ JsonStructure: 'Shop.Json' }),
  ],
  'client-certificate-not-sent': [custom('ClientCertificates', 'shop.pfx'), running(rest())],
  'task-assignee': [
    follows('9.24.0', 'System.WorkflowUserTask_Assignee'),
    follows('9.24.0', 'System.WorkflowUserTask_TargetUsers'),
  ],
  'workflow-commons': [
    { modules: { WorkflowCommons: { version: '2.10.0' } } },
    { modules: { WorkflowCommons: { version: '3.0.0' } } },
  ],
  'state-change-handler': [
    { workflows: { UsertaskOnStateChangeEvent: handler } },
    having('Workflows$Workflow', {
      OnWorkflowEvent: [
        object('Workflows$WorkflowEventHandler', { EventTypes: ['WorkflowCompleted'], MicroflowEventHandler: handler }),
      ],
    }),
  ],
  'long-workflow-caption': [captioned(201), captioned(200)],
};
