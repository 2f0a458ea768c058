// Published REST and web services, and what every published service has.

import { lastPart } from '../../../platform/text.ts';
import type {
  Authentication,
  ExposedMember,
  PublishedRestOperation,
  PublishedRestService,
  PublishedWebService,
  RestParameter,
  WebServiceOperation,
  WebServiceVersion,
} from '../../model/services/published.ts';
import type { Options } from '../../model/values.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { choiceOf, dataTypeOf, decodeType, firstString } from '../values.ts';
import { documentationOf, joinPath } from './shared.ts';

export function authenticationOf(service: ModelNode): Authentication {
  // Mendix 7.12 and older have one method, and the first versions of a service have no setting but always ask.
  const methods = service.has('AuthenticationTypes')
    ? service.strings('AuthenticationTypes')
    : [service.string('AuthenticationType') || 'Basic'];
  return {
    methods: methods.filter((method) => method !== 'None'),
    microflow: service.string('AuthenticationMicroflow'),
  };
}

export function decodePublishedRest(service: ModelNode, decoder: Decoder): PublishedRestService {
  const path = joinPath(decoder.prose(service, 'Path'));
  const cors = service.child('CorsConfiguration');
  return {
    serviceName: decoder.prose(service, 'ServiceName'),
    version: decoder.prose(service, 'Version'),
    path,
    documentation: decoder.prose(service, 'PublicDocumentation'),
    authentication: authenticationOf(service),
    roles: service.strings('AllowedRoles'),
    cors: cors && corsOptions(cors),
    parameters: service.children('Parameters').map((each) => restParameter(each, decoder)),
    resources: service.children('Resources').map((resource) => ({
      name: resource.name,
      documentation: decoder.prose(resource, 'Documentation'),
      operations: resource.children('Operations').map((each) => restOperation(each, [path, resource.name], decoder)),
    })),
  };
}

function corsOptions(cors: ModelNode): Options {
  const maxAge = cors.string('MaxAge');
  return {
    'allowed origins': cors.string('AllowedOrigins') || 'all',
    credentials: cors.flag('AllowAuthentication'),
    ...(maxAge && { 'max age': maxAge }),
  };
}

function restOperation(operation: ModelNode, parents: string[], decoder: Decoder): PublishedRestOperation {
  return {
    method: operation.string('HttpMethod').toUpperCase(),
    path: joinPath(...parents, decoder.prose(operation, 'Path')) || '/',
    documentation: documentationOf(operation, decoder, ['Summary', 'Documentation']),
    microflow: operation.string('Microflow'),
    parameters: operation.children('Parameters').map((each) => restParameter(each, decoder)),
    importMapping: operation.string('ImportMapping'),
    exportMapping: operation.string('ExportMapping'),
    deprecated: operation.flag('Deprecated'),
    options: decoder.options(operation, { Commit: 'No', ObjectHandlingBackup: 'Create' }),
  };
}

function restParameter(parameter: ModelNode, decoder: Decoder): RestParameter {
  return {
    name: parameter.name,
    type: dataTypeOf(parameter),
    place: choiceOf(parameter, 'ParameterType'),
    passedAs: lastPart(parameter.string('MicroflowParameter')),
    documentation: decoder.prose(parameter, 'Description'),
  };
}

export function decodePublishedWebService(service: ModelNode, decoder: Decoder): PublishedWebService {
  return { versions: service.children('VersionedWebServices').map((each) => webServiceVersion(each, decoder)) };
}

function webServiceVersion(version: ModelNode, decoder: Decoder): WebServiceVersion {
  const method = version.string('HeaderAuthentication');
  return {
    number: version.number('VersionNumber'),
    namespace: decoder.prose(version, 'TargetNamespace'),
    documentation: documentationOf(version, decoder, ['Description', 'Documentation']),
    authentication: { methods: method === 'None' ? [] : [method], microflow: version.string('HeaderMicroflow') },
    headerMapping: version.string('ImportMapping'),
    options: decoder.options(version, {
      Validate: false,
      OptimizedXml: true,
      ObjectHandlingBackup: 'Create',
      AppServiceState: 'Consumable',
    }),
    operations: version.children('Operations').map((each) => webServiceOperation(each, decoder)),
  };
}

function webServiceOperation(operation: ModelNode, decoder: Decoder): WebServiceOperation {
  const returns = operation.child('OperationReturnType');
  return {
    exposedName: operation.name,
    element: operation.string('Microflow'),
    documentation: documentationOf(operation, decoder, ['Description', 'Documentation']),
    options: decoder.options(operation, {
      ReturnElementName: 'Result',
      ReturnTypeIsOptional: false,
      ReturnTypeIsNillable: false,
    }),
    parameters: operation.children('Parameters').map((parameter) => ({
      exposedName: parameter.string('ElementName'),
      element: parameter.string('MicroflowParameter'),
      documentation: '',
      options: decoder.options(parameter, { IsOptional: false, IsNillable: false, ObjectElementName: '' }),
      type: dataTypeOf(parameter),
      object: exposedObject(parameter, decoder),
    })),
    returns: returns ? decodeType(returns) : dataTypeOf(operation),
    result: exposedObject(operation, decoder),
  };
}

function exposedObject(holder: ModelNode, decoder: Decoder): ExposedMember | undefined {
  const object = holder.child('DataEntity');
  return object?.string('Entity') ? decodeExposedMember(object, decoder) : undefined;
}

const MEMBER_DEFAULTS = {
  IsOptional: false,
  IsNillable: false,
  ObjectElementName: '',
  ExposedAssociationName: '',
  EnumerationAsString: false,
  StringAsGuid: false,
};

export function decodeExposedMember(member: ModelNode, decoder: Decoder): ExposedMember {
  const isKey = member.flag('IsPartOfKey') || member.flag('IsKey');
  const kind = memberKind(member.shortType);
  // Only a key is expected never to be empty.
  const defaults = { ...MEMBER_DEFAULTS, CanBeEmpty: !isKey };
  return {
    kind,
    exposedName: firstString(member, ['ExposedName', 'ElementName']),
    element: kind === 'id' ? '' : firstString(member, ['Association', 'Attribute', 'Entity']),
    entity: member.string('Entity'),
    documentation: documentationOf(member, decoder),
    isKey,
    filterable: member.flag('Filterable', true),
    sortable: member.flag('Sortable', true),
    options: decoder.options(member, defaults),
    members: member.children('ChildMembers').map((each) => decodeExposedMember(each, decoder)),
  };
}

function memberKind(shortType: string): ExposedMember['kind'] {
  if (shortType.includes('Id')) return 'id';
  if (shortType.includes('Association')) return 'association';
  return shortType.includes('Attribute') ? 'attribute' : 'entity';
}
