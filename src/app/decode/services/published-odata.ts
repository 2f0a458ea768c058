import type { Exposed, ODataAction, ODataResource, PublishedODataService } from '../../model/services/published.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { dataTypeOf, decodeType } from '../values.ts';
import { authenticationOf, decodeExposedMember } from './published.ts';
import { documentationOf, joinPath } from './shared.ts';

export function decodePublishedOData(service: ModelNode, decoder: Decoder): PublishedODataService {
  return {
    serviceName: decoder.prose(service, 'ServiceName'),
    version: decoder.prose(service, 'Version'),
    path: joinPath(decoder.prose(service, 'Path')),
    documentation: documentationOf(service, decoder),
    authentication: authenticationOf(service),
    roles: service.strings('AllowedModuleRoles'),
    odataVersion: service.string('ODataVersion'),
    namespace: decoder.prose(service, 'Namespace'),
    supportsGraphQl: service.flag('SupportsGraphQL'),
    options: decoder.options(service, {
      PublishAssociations: true,
      ReplaceIllegalChars: false,
      UseGeneralization: false,
      IncludeMetadataByDefault: true,
    }),
    resources: resourcesOf(service, decoder),
    actions: service.children('Microflows').map((each) => action(each, decoder)),
    enumerations: service.children('Enumerations').map((enumeration) => ({
      ...exposed(enumeration, 'Enumeration', decoder),
      values: enumeration.children('Values').map((value) => exposed(value, 'EnumerationValue', decoder)),
    })),
  };
}

function exposed(node: ModelNode, field: string, decoder: Decoder): Exposed {
  return {
    exposedName: node.string('ExposedName'),
    element: node.string(field),
    documentation: documentationOf(node, decoder),
    options: decoder.options(node, { AlternativeExposedName: '', CanBeEmpty: false }),
  };
}

/** Before Mendix 10.4 one resource stands for an entity type and the set that serves it. */
function resourcesOf(service: ModelNode, decoder: Decoder): ODataResource[] {
  const sets = service.children('EntitySets');
  const older = service.children('Resources').map((each) => resource(each, each.child('DataEntity') ?? each, decoder));
  const newer = service.children('EntityTypes').flatMap((type) => {
    const serving = sets.filter((set) => set.pointer('EntityTypePointer') === type.id);
    return serving.length > 0 ? serving.map((set) => resource(set, type, decoder)) : resource(undefined, type, decoder);
  });
  return [...older, ...newer];
}

function resource(set: ModelNode | undefined, type: ModelNode, decoder: Decoder): ODataResource {
  const typeName = type.string('ExposedName') || type.string('ElementName');
  const exposedName = set?.string('ExposedName') || typeName;
  return {
    exposedName,
    element: type.string('Entity'),
    documentation: documentationOf(set?.has('Summary') ? set : type, decoder),
    options: {
      ...(typeName && typeName !== exposedName && { 'type name': typeName }),
      ...decoder.options(set, { AlternativeExposedName: '', Path: '' }),
      ...decoder.options(set?.child('QueryOptions'), { Countable: true, TopSupported: true, SkipSupported: true }),
    },
    isSet: set !== undefined,
    capabilities: set ? capabilitiesOf(set) : [],
    pageSize: set?.flag('UsePaging') ? set.number('PageSize') : undefined,
    members: type.children('ChildMembers').map((each) => decodeExposedMember(each, decoder)),
  };
}

/** Each way to use a resource, with the field of its mode and the flag and microflow that older versions have instead. */
const CAPABILITIES = [
  ['read', 'ReadMode', 'Readable', 'QueryMicroflow'],
  ['insert', 'InsertMode', 'Insertable', 'InsertMicroflow'],
  ['update', 'UpdateMode', 'Updatable', 'UpdateMicroflow'],
  ['delete', 'DeleteMode', 'Deletable', 'DeleteMicroflow'],
] as const;

function capabilitiesOf(set: ModelNode): ODataResource['capabilities'] {
  const capabilities: ODataResource['capabilities'] = [];
  for (const [verb, modeField, flag, microflowField] of CAPABILITIES) {
    const mode = set.child(modeField);
    const allowed = mode ? !mode.shortType.endsWith('NotSupported') : set.flag(flag, verb === 'read');
    if (allowed) capabilities.push({ verb, microflow: mode?.string('Microflow') || set.string(microflowField) });
  }
  const counter = set.string('CountMicroflow');
  return counter ? [...capabilities, { verb: 'count', microflow: counter }] : capabilities;
}

function action(node: ModelNode, decoder: Decoder): ODataAction {
  const returns = node.child('ReturnType');
  return {
    ...exposed(node, 'Microflow', decoder),
    parameters: node
      .children('Parameters')
      .map((each) => ({ ...exposed(each, 'MicroflowParameter', decoder), type: dataTypeOf(each) })),
    returns: returns && decodeType(returns),
  };
}
