// The generic form, for objects of a type that has no decoder.
import type { Unknown, UnknownValue } from '../../model/values.ts';
import { commas, indent, type Wording, words } from './phrases.ts';
import { captionText, expressionText } from './values.ts';

const LONGEST_VALUE = 2000;

/** On one line: the type, and every field that is set. */
export function unknownText(object: Unknown, wording: Wording): string {
  return `${object.type}(${fieldsText(object, wording)})`;
}

export function fieldsText({ fields }: Unknown, wording: Wording): string {
  return commas(...Object.entries(fields).map(([field, value]) => fieldText(field, value, wording)));
}

/** As an indented outline, with each object of a list on a line of its own. */
export function unknownOutline({ fields }: Unknown, wording: Wording): string[] {
  return Object.entries(fields).flatMap(([field, value]) => {
    if (!hasList(value)) return fieldText(field, value, wording);
    const lines = [value]
      .flat()
      .filter(isUnknown)
      .flatMap((object) => {
        if (!hasList(object)) return unknownText(object, wording);
        const { Name = '', ...others } = object.fields;
        return [words(object.type, String(Name)), ...indent(unknownOutline({ ...object, fields: others }, wording))];
      });
    return [`${field}:`, ...indent(lines)];
  });
}

function isUnknown(value: UnknownValue): value is Unknown {
  return typeof value === 'object' && !Array.isArray(value) && value.kind === 'unknown';
}

function hasList(value: UnknownValue): boolean {
  if (Array.isArray(value)) return value.some(isUnknown);
  return isUnknown(value) && Object.values(value.fields).some(hasList);
}

function fieldText(field: string, value: UnknownValue, wording: Wording): string {
  return value === true ? field : `${field}: ${valueText(value, wording)}`;
}

function valueText(value: UnknownValue, wording: Wording): string {
  if (typeof value !== 'object') {
    const text = expressionText(String(value));
    return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}… (${text.length} characters in all)` : text;
  }
  if (Array.isArray(value)) return `[${commas(...value.map((item) => valueText(item, wording)))}]`;
  if (value.kind === 'text') return captionText(value.text, wording);
  const fields = fieldsText(value, wording);
  return `${value.type}${fields && `(${fields})`}`;
}
