import { maskText } from '../../platform/secrets/index.ts';
import type { Unknown, UnknownValue } from '../model/values.ts';
import { type FieldValue, ModelNode } from '../mpr/node.ts';
import { Decoder } from './decoder.ts';
import { decodeTemplate, firstString } from './values.ts';

/** Geometry, styling, editor state and embedded files. */
const NOISE =
  /^(Appearance|Class|Style|Size|RelativeMiddlePoint|Location|TabIndex|Canvas\w+|ExportLevel|Excluded|Documentation|ErrorHandlingType|Image(Data|String|Base64)\w*|\w+Model|\w+Connection)$/;
const NAMING_FIELDS = ['Name', 'Key', 'ParameterName', 'ParameterPath', 'Parameter'];

/** Any object in the generic form: every field that is set, but for the `skipped` ones. */
export function decodeUnknown(node: ModelNode, decoder: Decoder, skipped: readonly string[] = []): Unknown {
  const fields: Unknown['fields'] = {};
  for (const [field, stored] of node.fields()) {
    if (NOISE.test(field) || skipped.includes(field)) continue;
    // In a pair of a name and a value, it is the name that tells a secret.
    const name = (/(Value|Argument|Expression)$/.test(field) && firstString(node, NAMING_FIELDS)) || field;
    const value =
      typeof stored === 'string' ? maskedString(node, field, name, decoder) : decodeValue(stored, name, decoder);
    if (value) fields[field] = value;
  }
  return { kind: 'unknown', type: node.shortType, fields };
}

/** A string of unknown meaning may be a name, an expression or a plain value. */
function maskedString(node: ModelNode, field: string, name: string, decoder: Decoder): string {
  const stored = node.string(field);
  if (/^[A-Z]\w*\.[A-Za-z_]\w*$/.test(stored) && !/Password$/.test(field)) return decoder.prose(node, field);
  const inSlot = field === 'Expression' && stored.includes("'") ? maskedSlot(node) : undefined;
  if (inSlot) return decoder.expression(node, field, name, inSlot);
  return /^[$@']/.test(stored) ? decoder.expression(node, field, name) : decoder.value(node, field, name);
}

/** The expression of a template's slot, masked as it is in a template that has a decoder. */
function maskedSlot({ parent, id }: ModelNode): string | undefined {
  if (!parent?.shortType.endsWith('Template')) return undefined;
  const index = parent.children('Parameters').findIndex((slot) => slot.id === id);
  return decodeTemplate(parent, new Decoder()).arguments[index]?.expression;
}

function decodeValue(stored: FieldValue, name: string, decoder: Decoder): UnknownValue | undefined {
  if (Array.isArray(stored)) {
    const items = stored.map((item) => decodeValue(item, name, decoder)).filter((item) => item !== undefined);
    return items.length > 0 ? items : undefined;
  }
  if (stored instanceof Date) return stored.toJSON() ?? undefined;
  if (typeof stored === 'string') return maskText(stored);
  if (!(stored instanceof ModelNode)) return stored;
  if (stored.type === 'Texts$Text') {
    const text = decoder.text(stored);
    return Object.keys(text).length > 0 ? { kind: 'text', text } : undefined;
  }
  if (/^No(Action|Event|Expression)$/.test(stored.shortType)) return undefined;
  const wrapsValue = stored.string('Value') && /^(Shared)?Value(Template)?$/.test(stored.shortType);
  return wrapsValue ? maskedString(stored, 'Value', name, decoder) : decodeUnknown(stored, decoder);
}
