import { maskValue } from '../../../platform/secrets/index.ts';
import { translationOf } from '../../model/versions.ts';
import { type FieldValue, ModelNode } from '../../mpr/node.ts';
import { commas, expression, indent, quoted, type Wording, words } from './phrases.ts';

/** Geometry, styling, editor state and embedded files. */
const NOISE =
  /^(Appearance|Class|Style|Size|RelativeMiddlePoint|Location|TabIndex|Canvas\w+|ExportLevel|Excluded|Documentation|ErrorHandlingType|Image(Data|String|Base64)\w*|\w+Model|\w+Connection)$/;
const LONGEST_VALUE = 2000;

/** Any object on one line: its type, and every field that is set. */
export function generic(node: ModelNode, wording: Wording): string {
  return `${node.shortType}(${genericFields(node, wording)})`;
}

export function genericFields(node: ModelNode, wording: Wording, skipped: readonly string[] = []): string {
  return commas(...fieldsOf(node, skipped).map(([field, value]) => phrase(node, field, value, wording)));
}

/** Any object as an indented outline, each object in a list on a line of its own. */
export function outline(node: ModelNode, wording: Wording, skipped: readonly string[] = []): string[] {
  const fields = fieldsOf(node, skipped);
  return fields.flatMap(([field, value]) => {
    const objects = [value].flat().filter((item) => item instanceof ModelNode);
    if (!objects.some(hasLists) && !(Array.isArray(value) && objects.length > 0)) {
      return phrase(node, field, value, wording) || [];
    }
    const lines = objects.flatMap((object) =>
      hasLists(object)
        ? [words(object.shortType, object.name), ...indent(outline(object, wording, ['Name']))]
        : [generic(object, wording)],
    );
    return [`${field}:`, ...indent(lines)];
  });
}

function hasLists(node: ModelNode): boolean {
  if (node.type === 'Texts$Text') return false;
  return node
    .fields()
    .some(([, value]) =>
      value instanceof ModelNode ? hasLists(value) : Array.isArray(value) && value[0] instanceof ModelNode,
    );
}

function fieldsOf(node: ModelNode, skipped: readonly string[]): [string, FieldValue][] {
  return node.fields().filter(([field]) => !NOISE.test(field) && !skipped.includes(field));
}

function phrase(node: ModelNode, field: string, value: FieldValue, wording: Wording): string {
  if (typeof value === 'boolean') return value ? field : '';
  // In a pair of a name and a value, it is the name that tells a secret.
  const name = (/(Value|Argument|Expression)$/.test(field) && nameOf(node)) || field;
  const text = shown(value, name, wording);
  return text && `${field}: ${text}`;
}

function nameOf(pair: ModelNode): string | undefined {
  return ['Name', 'Key', 'ParameterName', 'ParameterPath', 'Parameter']
    .map((field) => pair.string(field))
    .find(Boolean);
}

function shown(value: FieldValue, name: string, wording: Wording): string {
  if (typeof value === 'string') {
    if (wording.app.find(value, 'constant')) return value;
    const text = /^[$@]/.test(value) ? expression(value, name) : expression(maskValue(name, value));
    return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}… (${text.length} characters in all)` : text;
  }
  if (Array.isArray(value)) {
    const items = commas(...value.map((item) => shown(item, name, wording)));
    return items && `[${items}]`;
  }
  if (value instanceof Date) return value.toJSON() ?? '';
  if (!(value instanceof ModelNode)) return value ? String(value) : '';
  if (value.type === 'Texts$Text') return quoted(translationOf(value, wording.app.language));
  if (/^No(Action|Event|Expression)$/.test(value.shortType)) return '';
  const fields = genericFields(value, wording);
  return value.string('Value') && /^(Shared)?Value(Template)?$/.test(value.shortType)
    ? shown(value.string('Value'), name, wording)
    : `${value.shortType}${fields && `(${fields})`}`;
}
