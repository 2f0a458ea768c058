import { countOf, lastPart } from '../../../../platform/text.ts';
import type {
  JsonElement,
  Mapping,
  MappingElement,
  MappingHandler,
  MessageDefinitions,
  MessageElement,
  XmlSchema,
} from '../../../model/services/mappings.ts';
import { after, commas, comment, indent, present, typeName, words } from '../phrases.ts';
import { optionsText } from '../values.ts';

export function mappingLines({ schema, operation, parameter, options, elements }: Mapping): string[] {
  return present([
    after('schema:', words(schema, operation)),
    after('parameter:', typeName(parameter)),
    optionsText(options),
    ...elements.flatMap(mappingElementLines),
  ]);
}

/** An element's name in the message, and what it is in the model. */
function correspondence({ name, attribute, entity, association }: MappingElement | MessageElement): string {
  return words(name || '(root)', after('=', lastPart(attribute) || entity), after('over', association));
}

export function mappingElementLines(element: MappingElement): string[] {
  const line = commas(
    correspondence(element),
    element.isKey && 'key',
    after('converted by', element.converter),
    element.handler && `by ${handlerText(element.handler)}`,
    obtainText(element),
  );
  return [...comment(element.documentation), line, ...indent(element.children.flatMap(mappingElementLines))];
}

function handlerText({ microflow, arguments: values }: MappingHandler): string {
  const texts = values.map(({ parameter, source }) => words(parameter, after('=', source)));
  return `${microflow || '(nothing)'}(${commas(...texts)})`;
}

/** An import creates its objects unless this says otherwise. */
function obtainText({ obtain, ifNotFound, callerMayOverride }: MappingElement): string {
  if (obtain === 'parameter') return 'the parameter';
  if (obtain !== 'find' && obtain !== 'custom') return '';
  const otherwise = words('else', ifNotFound, callerMayOverride && 'unless the caller says otherwise');
  return commas(obtain === 'find' && 'found by key', otherwise);
}

export function jsonElementLines({ name, type, children }: JsonElement): string[] {
  return [name === `(${type})` ? name : `${name}: ${type}`, ...indent(children.flatMap(jsonElementLines))];
}

export function xmlSchemaLines({ file, entries }: XmlSchema): string[] {
  const lines = entries.map(({ location, namespace, characters }) =>
    words(location, namespace, `(${countOf(characters, 'character')})`),
  );
  return present([after('file:', file), ...lines]);
}

export function messageDefinitionsLines({ definitions }: MessageDefinitions): string[] {
  return definitions.flatMap(({ name, documentation, root }) => [
    ...comment(documentation),
    name,
    ...indent(messageElementLines(root)),
  ]);
}

export function messageElementLines(element: MessageElement | undefined): string[] {
  if (!element) return [];
  return [
    ...comment(element.documentation),
    commas(correspondence(element), optionsText(element.options)),
    ...indent(element.children.flatMap(messageElementLines)),
  ];
}
