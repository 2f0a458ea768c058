// The values that documents of every kind share, as phrases.

import { lastPart } from '../../../platform/text.ts';
import {
  type Argument,
  type AttributePath,
  type Call,
  type Options,
  type Parameter,
  type SortKey,
  type Template,
  type TemplateArgument,
  type Text,
  translate,
} from '../../model/values.ts';
import { after, bracketed, commas, quoted, typeName, type Wording, words } from './phrases.ts';

/** A file pasted in as Base64 would fill pages of a reply and tell nothing. */
const ENCODED_DATA = /(?<![\w+/])[A-Za-z\d+/]{500,}=*/g;

/** An expression or XPath on one line. */
export function expressionText(source: string | undefined): string {
  const flat = (source ?? '').replace(/'[^']*'|\s+/g, (match) =>
    match.startsWith("'") ? match.replace(/\r\n?|\n/g, '\\n') : ' ',
  );
  return flat.trim().replace(ENCODED_DATA, ({ length }) => `[${length} characters of encoded data]`);
}

export const variableText = (name: string | undefined): string => (name ? `$${name}` : '');

/** In quotes, in the app's default language. */
export function captionText(text: Text | undefined, { app }: Wording): string {
  return quoted(translate(text, app.language));
}

export function templateText(template: Template | undefined, { app }: Wording): string {
  const text = translate(template?.text, app.language);
  const values = template?.arguments.map(slotText) ?? [];
  const fallback = after('or else', quoted(translate(template?.fallback, app.language)));
  if (text === '{1}' && values.length === 1) return words(values.join(), fallback);
  const filled = commas(...values.map((value, index) => `{${index + 1}} = ${value}`));
  return words(quoted(text), text && after('with', bracketed(filled)), fallback);
}

function slotText({ attribute, expression, variable, format }: TemplateArgument): string {
  const value = attribute
    ? words(attributeText(attribute), after('of', variableText(variable)))
    : expressionText(expression);
  return words(value || 'empty', bracketed(optionsText(format)));
}

/** `Mod.Association/Mod.Entity/Attribute` over an association, else `Mod.Entity.Attribute`. */
export function attributeText(path: AttributePath): string {
  const slash = path.lastIndexOf('/');
  return slash < 0 ? path : path.slice(0, slash + 1) + lastPart(path.slice(slash + 1));
}

export function sortingText(keys: readonly SortKey[]): string {
  const texts = keys.map(({ attribute, descending }) =>
    words(attribute.includes('/') ? attributeText(attribute) : lastPart(attribute), descending && 'desc'),
  );
  return after('sort by', commas(...texts));
}

export function parameterText({ name, type, required, defaultValue }: Parameter, sigil: string = '$'): string {
  const declared = `${sigil}${name}${required ? '' : '?'}: ${typeName(type) || 'unknown'}`;
  return words(declared, after('=', expressionText(defaultValue)));
}

/** `Mod.Flow(Name = value, …)`. */
export function callText(call: Call, wording: Wording): string {
  return `${call.target || '(nothing)'}(${call.arguments.map((each) => argumentText(each, wording)).join(', ')})`;
}

export function argumentText(
  { parameter, expression, element, variable, allPages, template }: Argument,
  wording: Wording,
): string {
  const passed = words(allPages && 'all rows of', variableText(variable));
  const value = expressionText(expression) || element || passed || templateText(template, wording);
  return value ? `${parameter} = ${value}` : parameter;
}

/** `async, form validations: None, close page: off`. */
export function optionsText(options: Options | undefined): string {
  const phrases = Object.entries(options ?? {}).map(([name, value]) => {
    if (typeof value === 'boolean') return value ? name : `${name}: off`;
    return `${name}: ${expressionText(String(value))}`;
  });
  return commas(...phrases);
}

export function rolesText(roles: readonly string[]): string {
  return after('roles:', roles.join(', '));
}
