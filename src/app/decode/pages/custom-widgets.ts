import type { CustomWidget, Widget, WidgetProperty } from '../../model/pages/widgets.ts';
import type { Template } from '../../model/values.ts';
import { type FieldValue, ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { type Labelled, nameAmong } from '../pairs.ts';
import { attributePathOf, decodeTemplate, entityPathOf, firstString, pageVariableOf } from '../values.ts';
import { decodeAction } from './actions.ts';
import { iconOf } from './appearance.ts';
import { decodeSource } from './sources.ts';

type DecodeWidget = (node: ModelNode, decoder: Decoder) => Widget;

/** What the schema says of one property. */
interface Declaration {
  key: string;
  type: ModelNode | undefined;
  /** Of the items of a list. */
  items?: Schema;
}

/**
 * The keys and defaults of a widget's properties. Each widget embeds its own copy, with ids of its own, and the copies
 * are a third of a model, so only the declarations of properties that hold something are read.
 */
class Schema {
  readonly #nodes: Map<string, ModelNode>;
  readonly #declarations = new Map<string, Declaration>();

  constructor(owner: ModelNode | undefined) {
    const nodes = owner?.child('ObjectType')?.children('PropertyTypes') ?? [];
    this.#nodes = new Map(nodes.map((node) => [node.id, node]));
  }

  declarationOf(property: ModelNode): Declaration {
    const id = property.pointer('TypePointer');
    let declaration = this.#declarations.get(id);
    if (!declaration) {
      const node = this.#nodes.get(id);
      declaration = { key: node?.string('PropertyKey') || 'property', type: node?.child('ValueType') };
      this.#declarations.set(id, declaration);
    }
    return declaration;
  }
}

export function decodeCustomWidget(widget: ModelNode, decoder: Decoder, decodeWidget: DecodeWidget): CustomWidget {
  const type = widget.child('Type');
  return {
    widgetId: type?.string('WidgetId') ?? '',
    name: type?.string('WidgetName') ?? '',
    pluggable: type?.flag('WidgetPluginWidget') ?? false,
    properties: new PropertyDecoder(decoder, decodeWidget).decodeAll(widget.child('Object'), new Schema(type)),
  };
}

class PropertyDecoder {
  readonly #decoder: Decoder;
  readonly #decodeWidget: DecodeWidget;

  constructor(decoder: Decoder, decodeWidget: DecodeWidget) {
    this.#decoder = decoder;
    this.#decodeWidget = decodeWidget;
  }

  decodeAll(object: ModelNode | undefined, schema: Schema): WidgetProperty[] {
    const properties: WidgetProperty[] = [];
    const nodes = object?.children('Properties') ?? [];
    const neighbours = (): Labelled[] => nodes.map((node) => storedProperty(node, schema));
    for (const node of nodes) {
      const value = node.child('Value');
      const filled = value?.fields().filter(isFilled) ?? [];
      if (!value || filled.length === 0) continue;
      const declaration = schema.declarationOf(node);
      const property: WidgetProperty = { key: declaration.key };
      const name = nameAmong({ label: declaration.key, expression: '' }, neighbours);
      for (const [field] of filled) Object.assign(property, this.#decodeField(value, field, declaration, name));
      if (Object.keys(property).length === 1) continue;
      const link = firstString(declaration.type, ['DataSourceProperty', 'EntityProperty']);
      if (link) property.linkedKey = link.slice(link.lastIndexOf('/') + 1);
      properties.push(property);
    }
    return properties;
  }

  /** Undefined for a field that holds its default. */
  #decodeField(
    value: ModelNode,
    field: string,
    declaration: Declaration,
    name: string,
  ): Partial<WidgetProperty> | undefined {
    const decoder = this.#decoder;
    const { type } = declaration;
    const isDefault = (): boolean => value.string(field) === type?.string('DefaultValue');
    switch (field) {
      case 'PrimitiveValue':
        if (isDefault()) return undefined;
        if (type && type.string('Type') !== 'String') return { literal: value.string(field) };
        return { text: decoder.value(value, field, name) };
      case 'Selection':
        return { literal: value.string(field) };
      case 'Expression':
        return isDefault() ? undefined : { expression: decoder.expression(value, field, name) };
      case 'XPathConstraint':
        return { xpath: decoder.expression(value, field) };
      case 'TextTemplate':
      case 'TranslatableValue': {
        const template = decodeTemplate(value.child(field), decoder, name);
        return isStockText(template, type) ? undefined : { template };
      }
      case 'AttributeRef':
      case 'AttributePath':
        return { attribute: attributePathOf(value) };
      case 'EntityRef':
      case 'EntityPath':
        return { entity: entityPathOf(value) };
      case 'SourceVariable':
        return { variable: pageVariableOf(value.child(field)) };
      case 'DataSource':
        return { source: decodeSource(value.child(field), decoder) };
      case 'Action':
        return { action: decodeAction(value.child(field), decoder) };
      case 'Microflow':
      case 'Nanoflow':
      case 'Form':
      case 'Image':
        return { element: value.string(field) };
      case 'Icon':
        return { icon: iconOf(value) };
      case 'Objects': {
        declaration.items ??= new Schema(type);
        const schema = declaration.items;
        return { objects: value.children(field).map((item) => this.decodeAll(item, schema)) };
      }
      case 'Widgets':
        return { widgets: value.children(field).map((widget) => this.#decodeWidget(widget, decoder)) };
      default:
        return undefined;
    }
  }
}

/** A value has a field for every sort of property, of which all but one or two are empty. */
function isFilled([field, value]: [string, FieldValue]): boolean {
  if (value instanceof ModelNode) return value.shortType !== 'NoAction';
  if (Array.isArray(value)) return value.length > 0;
  return value !== '' && !(field === 'Selection' && value === 'None');
}

/** Whether a text is empty, or is in every language one that the widget comes with. */
function isStockText({ text, arguments: slots }: Template, type: ModelNode | undefined): boolean {
  const translations = Object.values(text);
  if (translations.length === 0) return true;
  if (slots.length > 0) return false;
  const stock = type?.children('Translations').map((each) => each.string('Text')) ?? [];
  return translations.every((translation) => stock.includes(translation));
}

function storedProperty(node: ModelNode, schema: Schema): Labelled {
  const value = node.child('Value');
  const [translation] = value?.child('TextTemplate')?.child('Template')?.children('Items') ?? [];
  const text = value?.string('PrimitiveValue') || translation?.string('Text');
  return {
    label: schema.declarationOf(node).key,
    expression: text ? `'${text}'` : (value?.string('Expression') ?? ''),
  };
}
