import { lastPart } from '../../../platform/text.ts';
import type {
  JsonElement,
  Mapping,
  MappingElement,
  MappingHandler,
  MessageDefinitions,
  MessageElement,
  XmlSchema,
} from '../../model/services/mappings.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { choiceOf, dataTypeOf, firstFilled, firstString } from '../values.ts';

const SCHEMA_FIELDS = ['JsonStructure', 'XmlSchema', 'MessageDefinition', 'MessageDefinition2', 'WsdlFile'];
const MAPPING_DEFAULTS = {
  XsdRootElementName: '',
  ServiceName: '',
  PublicName: '',
  ParameterName: '',
  IsHeaderParameter: false,
  NullValueOption: 'LeaveOutElement',
  UseSubtransactionsForMicroflows: false,
};

export function decodeMapping(mapping: ModelNode, decoder: Decoder): Mapping {
  const sheet = firstString(mapping.child('MappingSourceReference'), ['ExcelSheet', 'CsvSheet']);
  // Before Mendix 7.16 the parameter is the name of an entity.
  const entity = mapping.string('Parameter');
  return {
    schema: firstString(mapping, SCHEMA_FIELDS) || sheet,
    operation: mapping.string('OperationName'),
    parameter: entity ? { name: entity, isList: false } : dataTypeOf(mapping),
    options: decoder.options(mapping, MAPPING_DEFAULTS),
    elements: mapping.children('Elements').map((each) => decodeMappingElement(each, decoder)),
  };
}

/** `id`, of the path `(Object)|order|id` in the first of these fields. A sample message may have had a secret for a key. */
function lastStep(node: ModelNode, fields: string[], decoder: Decoder): string {
  const path = decoder.prose(node, firstFilled(node, fields) ?? '');
  return path.slice(path.lastIndexOf('|') + 1);
}

export function decodeMappingElement(element: ModelNode, decoder: Decoder): MappingElement {
  const entity = element.string('Entity');
  const handler = element.child('CustomHandlerCall');
  const importing = entity && element.type.startsWith('Import') ? element : undefined;
  return {
    name: lastStep(element, ['JsonPath', 'XmlPath', 'Path'], decoder) || element.string('ExposedName'),
    entity,
    association: element.string('Association'),
    attribute: element.string('Attribute'),
    isKey: element.flag('IsKey'),
    converter: element.string('Converter'),
    handler: handler && decodeHandler(handler, decoder),
    obtain: choiceOf(importing, 'ObjectHandling'),
    ifNotFound: choiceOf(importing, 'ObjectHandlingBackup'),
    callerMayOverride: importing?.flag('ObjectHandlingBackupAllowOverride') ?? false,
    documentation: decoder.prose(element, 'Documentation'),
    children: element.children('Children').map((each) => decodeMappingElement(each, decoder)),
  };
}

function decodeHandler(call: ModelNode, decoder: Decoder): MappingHandler {
  return {
    microflow: call.string('Microflow'),
    arguments: call.children('ParameterMappings').map((each) => {
      const value = lastStep(each, ['JsonValueElementPath', 'XmlValueElementPath', 'ValueElementPath'], decoder);
      const level = each.number('LevelOfParent');
      const parent = level > 1 ? `(parent ${level})` : '(parent)';
      return { parameter: lastPart(each.string('Parameter')), source: level > 0 ? parent : value };
    }),
  };
}

export function decodeJsonElement(element: ModelNode, decoder: Decoder): JsonElement {
  const sort = element.string('ElementType');
  return {
    name: lastStep(element, ['Path'], decoder) || element.string('ExposedName'),
    type: sort === 'Value' ? element.string('PrimitiveType') : sort,
    children: element.children('Children').map((each) => decodeJsonElement(each, decoder)),
  };
}

export function decodeXmlSchema(schema: ModelNode, decoder: Decoder): XmlSchema {
  return {
    file: decoder.prose(schema, 'FilePath'),
    entries: schema.contents().map((entry) => ({
      location: decoder.prose(entry, 'Location'),
      namespace: decoder.prose(entry, 'TargetNamespace'),
      characters: entry.string('Contents').length,
    })),
  };
}

export function decodeMessageDefinitions(collection: ModelNode, decoder: Decoder): MessageDefinitions {
  const definitions = collection.children('MessageDefinitions').map((definition) => ({
    name: definition.name,
    documentation: decoder.prose(definition, 'Documentation'),
    root: messageRootOf(definition, decoder),
  }));
  return { definitions };
}

export function messageRootOf(definition: ModelNode, decoder: Decoder): MessageElement | undefined {
  const root = definition.child('ExposedEntity');
  return root && messageElement(root, decoder);
}

function messageElement(element: ModelNode, decoder: Decoder): MessageElement {
  const name = element.string('ExposedName');
  const entity = element.string('Entity');
  const itemName = element.string('ExposedItemName');
  const example = decoder.value(element, 'Example', name);
  return {
    name,
    entity,
    association: element.string('Association'),
    attribute: element.string('Attribute'),
    documentation: decoder.prose(element, 'Documentation'),
    options: {
      ...(itemName && ![name, lastPart(entity)].includes(itemName) && { 'item name': itemName }),
      ...decoder.options(element, { MinOccurs: 0, Nillable: true }),
      ...(example && { example }),
    },
    children: element.children('Children').map((each) => messageElement(each, decoder)),
  };
}
