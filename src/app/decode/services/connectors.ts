import { maskText, maskValue } from '../../../platform/secrets/index.ts';
import type {
  BusinessEvent,
  BusinessEventService,
  CustomDocument,
  DatabaseConnection,
  DatabaseQuery,
  TableMapping,
} from '../../model/services/connectors.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { dataTypeOf } from '../values.ts';
import { constantIn, decodeSetting, documentationOf } from './shared.ts';

export function decodeBusinessEvents(service: ModelNode, decoder: Decoder): BusinessEventService {
  const definition = service.child('Definition');
  return {
    definition: definition && {
      serviceName: decoder.prose(definition, 'ServiceName'),
      prefix: decoder.prose(definition, 'EventNamePrefix'),
      documentation: documentationOf(definition, decoder),
      channels: definition.children('Channels').map((channel) => ({
        documentation: decoder.prose(channel, 'Description'),
        events: channel.children('Messages').map((each) => businessEvent(each, decoder)),
      })),
    },
    operations: service.children('OperationImplementations').map((operation) => ({
      verb: operation.string('Operation').toLowerCase(),
      event: operation.string('MessageName'),
      entity: operation.string('Entity'),
      microflow: operation.string('Microflow'),
    })),
  };
}

function businessEvent(message: ModelNode, decoder: Decoder): BusinessEvent {
  return {
    name: message.string('MessageName'),
    documentation: decoder.prose(message, 'Description'),
    canPublish: message.flag('CanPublish'),
    canSubscribe: message.flag('CanSubscribe'),
    attributes: message.children('Attributes').map((attribute) => ({
      name: attribute.string('AttributeName'),
      type: attribute.child('AttributeType')?.shortType.replace('AttributeType', '') ?? '',
      values: (attribute.child('EnumerationDefinition')?.children('Items') ?? []).map((item) => item.string('Value')),
      documentation: decoder.prose(attribute, 'Description'),
    })),
  };
}

export function decodeDatabaseConnection(connection: ModelNode, decoder: Decoder): DatabaseConnection {
  return {
    databaseType: connection.string('DatabaseType'),
    connectionString: constantIn(connection, 'ConnectionString', decoder),
    user: constantIn(connection, 'UserName', decoder),
    password: constantIn(connection, 'Password', decoder),
    properties: connection.children('AdditionalProperties').map((property) => {
      const name = property.string('Key');
      return { name, value: decodeSetting(property.child('Value'), name, decoder) };
    }),
    queries: connection.children('Queries').map((each) => databaseQuery(each, decoder)),
  };
}

function databaseQuery(query: ModelNode, decoder: Decoder): DatabaseQuery {
  // Before Mendix 10.12 a query has one result.
  const only = query.child('TableMapping');
  return {
    name: query.name,
    sql: decoder.prose(query, 'Query'),
    parameters: query.children('Parameters').map((parameter) => {
      const result = parameter.child('TableMapping');
      return {
        name: parameter.string('ParameterName'),
        type: dataTypeOf(parameter),
        required: true,
        // The stored default is only the value that Studio Pro tests the query with.
        defaultValue: '',
        documentation: '',
        options: decoder.options(parameter, {
          Mode: 'Unknown',
          DatabaseParameterName: '',
          EmptyValueBecomesNull: false,
        }),
        result: result && tableMapping(result),
      };
    }),
    results: (only ? [only] : query.children('TableMappings')).map(tableMapping),
  };
}

function tableMapping(table: ModelNode): TableMapping {
  const columns = table
    .children('Columns')
    .map((column) => ({ attribute: column.string('Attribute'), column: column.string('ColumnName') }));
  return { entity: table.string('Entity'), columns };
}

export function decodeCustomDocument(document: ModelNode, decoder: Decoder): CustomDocument {
  return {
    type: document.child('Metadata')?.string('ReadableTypeName') || document.string('CustomDocumentType'),
    text: maskedJson(document.string('Contents')) ?? decoder.prose(document, 'Contents'),
  };
}

/** Indented, and with each value masked under its key. Undefined for a text that is no JSON. */
function maskedJson(text: string): string | undefined {
  const mask = (key: string, value: unknown): unknown =>
    typeof value === 'string' ? maskText(maskValue(key, value)) : value;
  try {
    return JSON.stringify(JSON.parse(text), mask, 1);
  } catch {
    return undefined;
  }
}
