import { maskValue } from '../../../platform/secrets/index.ts';
import { countOf } from '../../../platform/text.ts';
import { dataTypeOf } from '../../model/versions.ts';
import type { ModelNode } from '../../mpr/node.ts';
import { generic, genericFields } from './generic.ts';
import {
  after,
  bracketed,
  callIn,
  choice,
  commas,
  comment,
  declaration,
  indent,
  lastPart,
  linesOf,
  present,
  quoted,
  rolesOf,
  section,
  typeName,
  type Wording,
  words,
} from './phrases.ts';

export function authentication(service: ModelNode): string {
  const methods = service.strings('AuthenticationTypes').join(', ') || 'none';
  return words('authentication:', methods, after('by', service.string('AuthenticationMicroflow')));
}

export function publishedRestService(service: ModelNode, wording: Wording): string[] {
  const cors = service.child('CorsConfiguration');
  const operations = service.children('Resources').flatMap((resource) =>
    resource.children('Operations').flatMap((operation) => {
      const path = present([service.string('Path'), resource.name, operation.string('Path')]).join('/');
      const parameters = operation
        .children('Parameters')
        .map((each) => `${declaration(each, '')} in ${choice(each, 'ParameterType')}`);
      return [
        ...[operation.string('Summary'), operation.string('Documentation')].flatMap(comment),
        commas(
          `${operation.string('HttpMethod').toUpperCase()} /${path.replace(/\/+/g, '/').replace(/^\//, '')} -> ${operation.string('Microflow')}${bracketed(commas(...parameters))}`,
          after('import with', operation.string('ImportMapping')),
          after('export with', operation.string('ExportMapping')),
          operation.flag('Deprecated') && 'deprecated',
        ),
      ];
    }),
  );
  return present([
    words('service', quoted(service.string('ServiceName')), after('version', service.string('Version'))),
    authentication(service),
    rolesOf(service, 'AllowedRoles'),
    cors && `CORS: ${genericFields(cors, wording)}`,
    ...operations,
  ]);
}

export function consumedRestService(service: ModelNode, wording: Wording): string[] {
  const value = (node: ModelNode | undefined, field: string): string => node?.child(field)?.string('Value') ?? '';
  const mapping = (node: ModelNode | undefined): string[] => {
    const root = node?.child('RootMappingElement');
    return root ? mappingElement(root, wording) : [];
  };
  const scheme = service.child('AuthenticationScheme');
  const operations = service.children('Operations').flatMap((operation) => {
    const method = operation.child('Method');
    const body = method?.child('Body');
    const parameters = commas(...operation.children('Parameters').map((each) => declaration(each, '')));
    return [
      `${operation.name}(${parameters}): ${method?.string('HttpMethod').toUpperCase()} ${value(operation, 'Path')}`,
      ...indent([
        ...present([after('query:', commas(...operation.children('QueryParameters').map(({ name }) => name)))]),
        ...operation
          .children('Headers')
          .map((header) => `header ${header.name}: ${maskValue(header.name, value(header, 'Value'))}`),
        ...section('body:', [...linesOf(body?.string('Value') || value(body, 'ValueTemplate')), ...mapping(body)]),
        ...section('response:', mapping(operation.child('ResponseHandling'))),
        ...present([operation.number('Timeout') > 0 && `timeout ${operation.number('Timeout')} s`]),
      ]),
    ];
  });
  return [
    `base URL: ${value(service, 'BaseUrl')}`,
    `authentication: ${scheme ? generic(scheme, wording) : 'none'}`,
    ...operations,
  ];
}

export function publishedWebService(service: ModelNode): string[] {
  return service.children('VersionedWebServices').flatMap((version) => [
    commas(
      `version ${version.number('VersionNumber')}`,
      after('namespace', version.string('TargetNamespace')),
      words('authentication:', choice(version, 'HeaderAuthentication'), after('by', version.string('HeaderMicroflow'))),
    ),
    ...indent(
      version.children('Operations').flatMap((operation) => {
        const parameters = operation.children('Parameters');
        const names = parameters.map((each) => lastPart(each.string('MicroflowParameter')));
        const exposed = [...parameters, operation].flatMap((each) => exposedMembers(each.child('DataEntity')));
        return [`${operation.name} -> ${operation.string('Microflow')}(${names.join(', ')})`, ...indent(exposed)];
      }),
    ),
  ]);
}

function exposedMembers(member: ModelNode | undefined): string[] {
  const name =
    member && (member.string('Association') || member.string('Entity') || lastPart(member.string('Attribute')));
  return member && name ? [name, ...indent(member.children('ChildMembers').flatMap(exposedMembers))] : [];
}

export function consumedWebService(service: ModelNode): string[] {
  const description = service.contents().find(({ shortType }) => shortType === 'WsdlDescriptionImpl');
  const ports = (description?.children('Services') ?? []).flatMap((port) => [
    words('service', port.name, after('at', port.string('LocationConstant') || port.string('Location'))),
    ...indent(port.children('Operations').map(({ name }) => name)),
  ]);
  return present([after('WSDL:', service.string('WsdlUrl')), ...ports]);
}

export function consumedAppService(service: ModelNode): string[] {
  const actions = service.children('Actions').map((action) => {
    const parameters = commas(...action.children('Parameters').map((each) => declaration(each, '')));
    return words(`${action.name}(${parameters})`, after('returns', typeName(dataTypeOf(action))));
  });
  return present([after('location:', service.string('LocationConstant')), ...actions]);
}

export function mapping(node: ModelNode, wording: Wording): string[] {
  const schema = ['JsonStructure', 'XmlSchema', 'MessageDefinition', 'MessageDefinition2', 'WsdlFile'].map((field) =>
    node.string(field),
  );
  return present([
    after('schema:', words(...schema, node.string('OperationName'))),
    after('parameter:', typeName(dataTypeOf(node))),
    ...node.children('Elements').flatMap((element) => mappingElement(element, wording)),
  ]);
}

/** One element of a mapping or message definition: its outside name, and what it is in the model. */
export function mappingElement(element: ModelNode, wording: Wording): string[] {
  const path = element.string('JsonPath') || element.string('XmlPath');
  const outside = path.split('|').at(-1) || element.string('ExposedName') || '(root)';
  const handler = element.child('CustomHandlerCall') ?? element.child('MappingMicroflowCall');
  const entity = element.string('Entity');
  const backup = choice(element, 'ObjectHandlingBackup');
  const finds = element.type.startsWith('Import') && element.string('ObjectHandling') === 'Find';
  const line = commas(
    words(
      outside,
      after('=', lastPart(element.string('Attribute')) || entity),
      after('over', element.string('Association')),
    ),
    element.flag('IsKey') && 'key',
    after('converted by', element.string('Converter')),
    handler && `by ${callIn(handler, 'Microflow', wording)}`,
    entity && finds && `found by key, else ${backup}`,
  );
  return [line, ...indent(element.children('Children').flatMap((child) => mappingElement(child, wording)))];
}

/** The shape only: the sample that it was made from is often a real response, with real data. */
export function jsonElement(element: ModelNode): string[] {
  const name = element.string('Path').split('|').at(-1) || element.string('ExposedName');
  const type =
    element.string('ElementType') === 'Value' ? element.string('PrimitiveType') : element.string('ElementType');
  return [
    name === `(${type})` ? name : `${name}: ${type}`,
    ...indent(element.children('Children').flatMap(jsonElement)),
  ];
}

export function xmlSchema(schema: ModelNode): string[] {
  const entries = schema.contents().map((entry) => {
    const size = countOf(entry.string('Contents').length, 'character');
    return words(entry.string('Location'), entry.string('TargetNamespace'), `(${size})`);
  });
  return present([after('file:', schema.string('FilePath')), ...entries]);
}
