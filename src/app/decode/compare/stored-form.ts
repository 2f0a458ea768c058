// What in a stored object is meaning, and what is only the editor's bookkeeping.
import { createHash } from 'node:crypto';
import { BSON } from '../../mpr/cursor.ts';
import { type FieldValue, ModelNode } from '../../mpr/node.ts';

/** Null stands for a field that is stored but holds nothing. */
export type Value = FieldValue | Buffer | null;

const BOOKKEEPING =
  /^(\$ID|\$Type|StableId|NewSortIndex|OriginalValue|Canvas(Width|Height)|\w+ConnectionIndex|\w*Checksum)$/;
const GEOMETRY = /^(RelativeMiddlePoint|Size|Location|\w+Connection|\w+Vector)$/;
const UNORDERED =
  /^(Flows|Annotations|Properties|DesignProperties|MemberAccesses|\w*ParameterMappings|Settings|SystemTexts|Images|Icons|ConstantValues|ValidationRules)$/;

function isBookkeeping(field: string, value: Value): boolean {
  if (typeof value === 'string' && GEOMETRY.test(field)) return /^(-?[\d.]+;-?[\d.]+)?$/.test(value);
  // Mendix 7 and 8 keep a parsed copy beside each expression.
  if (value instanceof ModelNode) return value.shortType === 'BezierCurve' || value.type.startsWith('Expressions$');
  return BOOKKEEPING.test(field);
}

export function meaningfulFields(node: ModelNode): Map<string, Value> {
  const fields = new Map<string, Value>(node.fields());
  for (const cursor = node.cursor(); cursor.next(); ) {
    if (cursor.kind === BSON.binary) fields.set(cursor.key(), cursor.bytes.subarray(cursor.start + 5, cursor.end));
    else if (cursor.kind === BSON.null) fields.set(cursor.key(), null);
  }
  for (const [field, value] of fields) if (isBookkeeping(field, value)) fields.delete(field);
  if (node.shortType === 'Annotation') fields.delete('Width');
  return fields;
}

/** The bytes of an object's fields, after its id and type. */
export function bodyOf(node: ModelNode): Buffer {
  const cursor = node.cursor();
  const start = cursor.end;
  while (cursor.next());
  return cursor.bytes.subarray(start, cursor.end);
}

export function isUnordered(holder: ModelNode, field: string): boolean {
  return UNORDERED.test(field) || /^(Text|MicroflowObjectCollection)$/.test(holder.shortType);
}

/** The same for two objects that say the same under other ids. */
export function fingerprintOf(node: ModelNode): string {
  const hash = createHash('sha1');
  const add = (value: Value): void => {
    if (Array.isArray(value)) value.forEach(add);
    else if (value instanceof ModelNode) {
      hash.update(value.type);
      for (const inner of meaningfulFields(value).values()) add(inner);
    } else if (!Buffer.isBuffer(value)) hash.update(`${value}\0`);
  };
  add(node);
  return hash.digest('base64');
}

const NAMING_FIELDS = [
  'Name',
  'ExposedName',
  'Key',
  'LanguageCode',
  'InternalKey',
  'ConstantId',
  'Attribute',
  'Association',
  'Parameter',
  'UserName',
];

/** What tells an object from its neighbours in a list, if anything does. */
export function labelOf(node: ModelNode): string {
  if (node.shortType === 'WidgetProperty') return declarationOf(node)?.string('PropertyKey') ?? '';
  for (const field of NAMING_FIELDS) if (node.string(field)) return node.string(field);
  return '';
}

/** A pluggable widget's values have no keys: those are in the schema that the widget embeds. */
function declarationOf(property: ModelNode): ModelNode | undefined {
  const holder = property.parent?.parent;
  const schema =
    holder?.shortType === 'WidgetValue' && holder.parent
      ? declarationOf(holder.parent)?.child('ValueType')
      : holder?.child('Type');
  const id = property.pointer('TypePointer');
  return schema
    ?.child('ObjectType')
    ?.children('PropertyTypes')
    .find((declared) => declared.id === id);
}
