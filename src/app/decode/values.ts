// The values that documents of every kind share, in each form that a version of Mendix has stored them in.
import { inWords, lastPart } from '../../platform/text.ts';
import {
  type Argument,
  type AttributePath,
  type Call,
  type DataType,
  type EntityPath,
  type Options,
  type Parameter,
  type Point,
  type SortKey,
  type Template,
  type TemplateArgument,
  translate,
} from '../model/values.ts';
import type { ModelNode } from '../mpr/node.ts';
import type { Decoder } from './decoder.ts';
import { maskSlots } from './filled-template.ts';
import { type Labelled, nameAmong } from './pairs.ts';

/** The first of these fields that holds a string. */
export function firstFilled(node: ModelNode | undefined, fields: readonly string[]): string | undefined {
  return fields.find((field) => node?.string(field));
}

/** The string in the first of these fields that holds one. For names and choices only, since it masks nothing. */
export function firstString(node: ModelNode | undefined, fields: readonly string[]): string {
  return node?.string(firstFilled(node, fields) ?? '') ?? '';
}

/** An entry of a table by a stored key, which could be `constructor`. */
export function entryOf<Entry>(table: Record<string, Entry>, key: string): Entry | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

const TYPE_OBJECTS = [
  'MicroflowReturnType',
  'JavaReturnType',
  'VariableType',
  'VariableDataType',
  'ParameterType',
  'Type',
  'DataType',
];
const TYPE_STRINGS = ['ReturnType', 'VariableDataType', 'Type', 'DataType'];

/** The type of a parameter, variable or constant, or what a flow or action returns. Undefined for nothing. */
export function dataTypeOf(holder: ModelNode): DataType | undefined {
  for (const field of TYPE_OBJECTS) {
    const type = holder.child(field);
    if (type) return decodeType(type);
  }
  const text = firstString(holder, TYPE_STRINGS);
  if (!text || text === 'Void') return undefined;
  return { name: text.replace(/[[\]#]/g, ''), isList: text.startsWith('[') };
}

export function decodeType(type: ModelNode): DataType | undefined {
  const { shortType } = type;
  if (shortType === 'VoidType' || shortType === 'UnknownType') return undefined;
  const inner = type.child('Type') ?? type.child('Parameter');
  const name =
    (inner && decodeType(inner)?.name) ||
    type.string('Entity') ||
    type.string('Enumeration') ||
    typeParameterOf(type) ||
    shortType.replace(/((Java(Script)?Action)?Parameter)?Type$/, '');
  return { name, isList: shortType === 'ListType' || inner?.shortType === 'ListType' };
}

function typeParameterOf(type: ModelNode): string | undefined {
  const id = type.pointer('TypeParameterPointer');
  if (!id) return undefined;
  const declared = type.closest((node) => !node.parent)?.children('TypeParameters');
  const name = `<${declared?.find((parameter) => parameter.id === id)?.name ?? 'any'}>`;
  return type.shortType === 'EntityTypeParameterType' ? `entity ${name}` : name;
}

export function entityPathOf(holder: ModelNode | undefined): EntityPath {
  const reference = holder?.child('EntityRef');
  if (!reference) return holder?.string('EntityPath') ?? '';
  const steps = reference.children('Steps');
  const path = steps.flatMap((step) => [step.string('Association'), step.string('DestinationEntity')]);
  return path.join('/') || reference.string('Entity');
}

export function attributePathOf(holder: ModelNode | undefined): AttributePath {
  const reference = holder?.child('AttributeRef');
  if (!reference) return holder?.string('AttributePath') ?? '';
  return [entityPathOf(reference), reference.string('Attribute')].filter(Boolean).join('/');
}

/** What a page hands on: a parameter, a variable, or the object of another widget. */
export function pageVariableOf(node: ModelNode | undefined): string {
  const name = firstString(node, ['Widget', 'PageParameter', 'SnippetParameter', 'LocalVariable']);
  const part = name && node?.string('SubKey');
  return part ? `${name}.${part}` : name;
}

export function decodeSorting(items: ModelNode[] = []): SortKey[] {
  return items.map((item) => ({
    attribute: attributePathOf(item),
    descending: firstString(item, ['SortOrder', 'SortDirection']) === 'Descending',
  }));
}

export function decodeParameter(node: ModelNode, decoder: Decoder): Parameter {
  return {
    name: node.name,
    type: dataTypeOf(node),
    required: node.flag('IsRequired', true),
    defaultValue: decoder.expression(node, 'DefaultValue', node.name),
    documentation: decoder.prose(node, 'Documentation') || decoder.prose(node, 'Description'),
  };
}

const FORMAT_DEFAULTS = { DateFormat: 'Date', DecimalPrecision: 2, EnumFormat: 'Text', GroupDigits: false };

/** How a holder shows dates, numbers and enumeration values. */
export function formatOf(holder: ModelNode, decoder: Decoder): Options {
  const format = holder.child('FormattingInfo');
  const isCustom = format?.string('DateFormat') === 'Custom';
  return decoder.options(format, isCustom ? { ...FORMAT_DEFAULTS, CustomDateFormat: '' } : FORMAT_DEFAULTS);
}

/** A text, or a template of any of the stored sorts. `name` is what its result is called. */
export function decodeTemplate(node: ModelNode | undefined, decoder: Decoder, name: string = ''): Template {
  if (!node) return { text: {}, arguments: [] };
  const plain = name ? decoder.value(node, 'Text', name) : decoder.prose(node, 'Text');
  const text = plain ? { '': plain } : decoder.text(node.child('Template') ?? node.child('Text') ?? node, name);
  const holders = [...node.children('Parameters'), ...node.children('Arguments')];
  const slots = maskSlots(
    Object.values(text),
    holders.map((holder) => holder.string('Expression')),
  );
  const decodeSlot = (holder: ModelNode, index: number): TemplateArgument => ({
    expression: decoder.expression(holder, 'Expression', slotName(translate(text, ''), index) ?? name, slots[index]),
    attribute: attributePathOf(holder),
    variable: pageVariableOf(holder.child('SourceVariable')),
    format: formatOf(holder, decoder),
  });
  const fallback = holders.length > 0 ? node.child('Fallback') : undefined;
  return { text, arguments: holders.map(decodeSlot), ...(fallback && { fallback: decoder.text(fallback) }) };
}

const LONGEST_SLOT_NAME = 80;

/** The name before a slot, as in `"password": "{1}"`, which tells whether its value is a secret. */
function slotName(text: string, index: number): string | undefined {
  const lead = text.slice(0, Math.max(0, text.indexOf(`{${index + 1}}`))).slice(-LONGEST_SLOT_NAME);
  return lead.match(/(?<![\w-])([\w-]{1,80})(?:["']?\s{0,3}[:=]\s{0,3}["']?|>)$/)?.[1];
}

/** A call of any sort, with its target's name in `field`. */
export function decodeCall(node: ModelNode | undefined, field: string, decoder: Decoder): Call {
  const mappings = node?.children('ParameterMappings') ?? [];
  const target = node?.string(field) ?? '';
  return { target, arguments: mappings.map((each) => decodeArgument(each, decoder, mappings, target)) };
}

const ENCODES_BASE64 = /base64_?encode|(?:encode|to)_?base64/i;
/** `user:password` is encoded for basic authentication, and the detector knows that form from addresses. */
const AS_LOGIN = ['https://{1}@host'];

function storedArgument(mapping: ModelNode): Labelled & { holder: ModelNode; field: string } {
  const label = lastPart(firstString(mapping, ['Parameter', 'ParameterName', 'QueryParameter', 'WidgetName']));
  const holder = mapping.child('Value') ?? mapping.child('ParameterValue') ?? mapping;
  const field = firstFilled(holder, ['Argument', 'Expression', 'Value']) ?? '';
  return { label, expression: holder.string(field), holder, field };
}

/** The other arguments and the target of its call can tell that an argument is a secret. */
export function decodeArgument(
  mapping: ModelNode,
  decoder: Decoder,
  others: ModelNode[] = [],
  target: string = '',
): Argument {
  const stored = storedArgument(mapping);
  const { label: parameter, holder, field } = stored;
  const name = nameAmong(stored, () => others.map(storedArgument));
  const [asLogin] = ENCODES_BASE64.test(lastPart(target)) ? maskSlots(AS_LOGIN, [stored.expression]) : [];
  const expression = decoder.expression(holder, field, name, asLogin);
  if (expression.trim()) return { parameter, expression };
  const element = firstString(holder, [
    'Microflow',
    'Nanoflow',
    'Entity',
    'ImportMapping',
    'ExportMapping',
    'CustomDocument',
  ]);
  if (element) return { parameter, element };
  // In older apps the mapping names the widget itself.
  const passed = mapping.child('Variable') ?? mapping;
  const variable = pageVariableOf(passed);
  if (variable) return { parameter, variable, allPages: passed.flag('UseAllPages') };
  const template = holder.child('TypedTemplate') ?? holder.child('Template');
  return template ? { parameter, template: decodeTemplate(template, decoder, name) } : { parameter };
}

/** A position or size, stored as `x;y`. */
export function pointOf(node: ModelNode, field: string): Point | undefined {
  const text = node.string(field);
  const middle = text.indexOf(';');
  const x = Number.parseFloat(text);
  const y = middle < 0 ? Number.NaN : Number.parseFloat(text.slice(middle + 1));
  return Number.isFinite(x) && Number.isFinite(y) ? { x, y } : undefined;
}

/** One of a field's fixed values, in lower-case words. */
export const choiceOf = (node: ModelNode | undefined, field: string): string => inWords(node?.string(field) ?? '');
