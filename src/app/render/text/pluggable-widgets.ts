import { attributePathOf, entityPathOf } from '../../model/versions.ts';
import type { ModelNode } from '../../mpr/node.ts';
import { wordClientAction, wordDataSource } from './page-actions.ts';
import {
  attributePath,
  commas,
  expression,
  indent,
  quoted,
  section,
  setting,
  template,
  type Wording,
  words,
} from './phrases.ts';

type WordWidgets = (widgets: ModelNode[]) => string[];

export interface Properties {
  phrases: string[];
  /** Lists of objects, and widgets inside. */
  nested: string[];
}

/** The properties that differ from their defaults. Their keys and defaults are in the schema that the widget embeds. */
export function pluggableProperties(widget: ModelNode, wording: Wording, wordWidgets: WordWidgets): Properties {
  const read = (object: ModelNode | undefined, type: ModelNode | undefined): Properties => {
    const schema = new Map(type?.children('PropertyTypes').map((property) => [property.id, property]));
    const properties: Properties = { phrases: [], nested: [] };
    for (const property of object?.children('Properties') ?? []) {
      const value = property.child('Value');
      if (!value) continue;
      const declared = schema.get(property.pointer('TypePointer'));
      const key = declared?.string('PropertyKey') || 'property';
      const valueType = declared?.child('ValueType');
      const text = wordValue(key, value, valueType, wording);
      if (text) properties.phrases.push(`${key}: ${text}`);
      const objects = value.children('Objects').flatMap((item) => {
        const { phrases, nested } = read(item, valueType?.child('ObjectType'));
        return [words('-', commas(...phrases)), ...indent(nested)];
      });
      properties.nested.push(...section(`${key}:`, [...objects, ...wordWidgets(value.children('Widgets'))]));
    }
    return properties;
  };
  return read(widget.child('Object'), widget.child('Type')?.child('ObjectType'));
}

function wordValue(key: string, value: ModelNode, type: ModelNode | undefined, wording: Wording): string {
  const fallback = type?.string('DefaultValue') ?? '';
  const changed = (field: string): string => (value.string(field) === fallback ? '' : value.string(field));
  const primitive = changed('PrimitiveValue');
  const isText = !type || type.string('Type') === 'String';
  const text = template(value.child('TextTemplate') ?? value.child('TranslatableValue'), wording, key);
  const isStockText = text && type?.children('Translations').some((each) => quoted(each.string('Text')) === text);
  return words(
    attributePathOf(value) ? attributePath(value) : entityPathOf(value),
    wordDataSource(value.child('DataSource'), wording),
    wordClientAction(value.child('Action'), wording),
    ...['Microflow', 'Nanoflow', 'Form', 'Image'].map((field) => value.string(field)),
    expression(changed('Expression'), key),
    expression(value.string('XPathConstraint')),
    !isStockText && (text.startsWith("'") ? expression(text, key) : text),
    isText ? setting(key, primitive) : primitive,
    value.string('Selection') !== 'None' && value.string('Selection'),
  );
}
