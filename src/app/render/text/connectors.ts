// Business event services, connections to other databases, and the documents that extensions store.
import { maskValue } from '../../../platform/secrets/index.ts';
import { dataTypeOf, tableMappingsOf } from '../../model/versions.ts';
import type { ModelNode } from '../../mpr/node.ts';
import { generic } from './generic.ts';
import {
  after,
  bracketed,
  commas,
  comment,
  indent,
  lastPart,
  linesOf,
  present,
  quoted,
  section,
  typeName,
  type Wording,
  words,
} from './phrases.ts';

export function businessEventService(service: ModelNode): string[] {
  const definition = service.child('Definition');
  const messages = (definition?.children('Channels') ?? []).flatMap((channel) => channel.children('Messages'));
  const operations = service.children('OperationImplementations').map((operation) => {
    const verb = operation.string('Operation').toLowerCase();
    return words(
      `${verb} ${operation.string('MessageName')}`,
      after('as', operation.string('Entity')),
      after('->', operation.string('Microflow')),
    );
  });
  return [
    definition
      ? commas(
          `service ${quoted(definition.string('ServiceName'))}`,
          after('prefix', definition.string('EventNamePrefix')),
        )
      : 'defined by an imported contract',
    ...messages.flatMap(event),
    ...section('this app', operations),
  ];
}

function event(message: ModelNode): string[] {
  const attributes = message.children('Attributes').map((attribute) => {
    const type = attribute.child('AttributeType')?.shortType.replace('AttributeType', '');
    return `${attribute.string('AttributeName')}: ${type || 'unknown'}`;
  });
  const rights = commas(message.flag('CanPublish') && 'can publish', message.flag('CanSubscribe') && 'can subscribe');
  return [
    ...comment(message.string('Description')),
    commas(`event ${message.string('MessageName')}(${commas(...attributes)})`, rights),
  ];
}

export function databaseConnection(connection: ModelNode, wording: Wording): string[] {
  // These fields name constants. Anything else in them is a value, and may be a secret.
  const constant = (field: string): string => {
    const name = connection.string(field);
    return wording.app.find(name, 'constant') ? `@${name}` : maskValue(field, name);
  };
  return present([
    commas(
      connection.string('DatabaseType'),
      after('at', constant('ConnectionString')),
      after('user', constant('UserName')),
      after('password', constant('Password')),
    ),
    ...connection.children('AdditionalProperties').map((property) => generic(property, wording)),
    ...connection.children('Queries').flatMap(query),
  ]);
}

function query(node: ModelNode): string[] {
  const parameters = node
    .children('Parameters')
    .map((each) => `${each.string('ParameterName')}: ${typeName(dataTypeOf(each)) || 'unknown'}`);
  const tables = tableMappingsOf(node).map((table) => {
    const columns = table
      .children('Columns')
      .map((column) => `${lastPart(column.string('Attribute'))} = ${column.string('ColumnName')}`);
    return words('into', table.string('Entity'), bracketed(commas(...columns)));
  });
  return [`query ${node.name}(${commas(...parameters)})`, ...indent([...linesOf(node.string('Query')), ...tables])];
}

/** An extension, such as the agent editor, keeps its document as JSON. */
export function customDocument(node: ModelNode): string[] {
  const type = node.child('Metadata')?.string('ReadableTypeName') || node.string('CustomDocumentType');
  return present([after('type:', type), ...jsonLines(node.string('Contents'))]);
}

function jsonLines(text: string): string[] {
  const masked = (key: string, value: unknown): unknown => (typeof value === 'string' ? maskValue(key, value) : value);
  try {
    return linesOf(JSON.stringify(JSON.parse(text), masked, 1));
  } catch {
    return linesOf(text);
  }
}
