import { maskLiterals, maskValue } from '../../../platform/secrets/index.ts';
import { inWords } from '../../../platform/text.ts';
import type { App } from '../../model/app.ts';
import { attributePathOf, type DataType, dataTypeOf, translationOf } from '../../model/versions.ts';
import type { ModelNode } from '../../mpr/node.ts';

/** What the wording of one element needs, and what it tells of itself. */
export interface Wording {
  app: App;
  /** Whether to show the classes, styles and design properties of widgets. */
  styling?: boolean;
  /** Whether to sort what is stored in no meaningful order, so that two saves of one flow read the same. */
  canonicalOrder?: boolean;
  /** Every activity, widget and document that was worded, and whether it had no wording of its own. */
  worded: {
    sort: 'activity' | 'step' | 'widget' | 'document';
    node?: ModelNode;
    id?: string;
    generic: boolean;
    /** Of a flow's step: its line among those that the flow's wording returns, counted from 1. */
    line?: number;
  }[];
}

/** A phrase that may be left out. */
export type Optional = string | false | undefined;

export const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
export const present = (phrases: Optional[]): string[] => phrases.filter((phrase): phrase is string => Boolean(phrase));
export const words = (...phrases: Optional[]): string => present(phrases).join(' ');
export const commas = (...phrases: Optional[]): string => present(phrases).join(', ');
export const after = (lead: string, value: Optional): string => (value ? `${lead} ${value}` : '');
export const bracketed = (phrase: string): string => (phrase ? `(${phrase})` : '');
export const lastPart = (name: string): string => name.slice(name.lastIndexOf('.') + 1);
export const variable = (node: ModelNode | undefined, field: string): string =>
  node?.string(field).replace(/^(?=.)/s, '$') ?? '';
export const choice = (node: ModelNode, field: string): string => inWords(node.string(field));

/** A heading with its lines below it, or nothing if there are none. */
export function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [heading, ...indent(lines)] : [];
}

export function linesOf(text: string): string[] {
  return text
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .filter(Boolean);
}

export function comment(text: string): string[] {
  return linesOf(text).map((line) => `// ${line.trim()}`);
}

/** As a Mendix string literal, on one line. */
export function quoted(text: string): string {
  return text ? `'${text.replaceAll("'", "''").replace(/\r\n?|\n/g, '\\n')}'` : '';
}

/** A file pasted in as Base64 would fill pages of a reply and tell nothing. */
const ENCODED_DATA = /(?<![\w+/])[A-Za-z\d+/]{500,}=*/g;

/** An expression or XPath on one line. `name` is what its result is called, which tells whether it is a secret. */
export function expression(text: string | undefined, name: string = ''): string {
  const flat = (text ?? '').replace(/'(?:[^']|'')*'|\s+/g, (match) =>
    match.startsWith("'") ? match.replace(/\r\n?|\n/g, '\\n') : ' ',
  );
  return maskLiterals(name, flat.trim()).replace(
    ENCODED_DATA,
    ({ length }) => `[${length} characters of encoded data]`,
  );
}

export function setting(name: string, value: string): string {
  return quoted(maskValue(name, value));
}

export function typeName(type: DataType | undefined): string {
  return type ? words(type.isList && 'List of', type.name) : '';
}

export function declaration(node: ModelNode, sigil: string = '$'): string {
  const fallback = after('=', expression(node.string('DefaultValue'), node.name));
  const optional = node.flag('IsRequired', true) ? '' : '?';
  return words(`${sigil}${node.name}${optional}: ${typeName(dataTypeOf(node)) || 'unknown'}`, fallback);
}

/** `Mod.Association/Mod.Entity/Attribute` over an association, else `Mod.Entity.Attribute`. */
export function attributePath(holder: ModelNode): string {
  return attributePathOf(holder).replace(/\/[^/.]+\.[^/.]+\.([^/.]+)$/, '/$1');
}

export function sorting(items: ModelNode[] = []): string {
  const keys = items.map((item) => {
    const path = attributePath(item);
    const order = item.string('SortOrder') || item.string('SortDirection');
    return words(path.includes('/') ? path : lastPart(path), order === 'Descending' && 'desc');
  });
  return after('sort by', commas(...keys));
}

/** A text, or a template of any of the three sorts with the values of its `{1}`, `{2}`. */
export function template(node: ModelNode | undefined, wording: Wording, name: string = ''): string {
  if (!node) return '';
  const translated = node.child('Template') ?? node.child('Text') ?? node;
  const text = node.string('Text') || translationOf(translated, wording.app.language);
  const values = node.children('Parameters').map((parameter, index) => {
    const lead = text.slice(0, Math.max(0, text.indexOf(`{${index + 1}}`))).slice(-80);
    const slotName = lead.match(/([\w-]+)(?:"?\s*[:=]\s*"?|>)$/)?.[1] ?? name;
    return attributePath(parameter) || expression(parameter.string('Expression'), slotName) || 'empty';
  });
  if (text === '{1}' && values.length === 1) return values.join();
  const filled = commas(...values.map((value, index) => `{${index + 1}} = ${value}`));
  return words(quoted(text), text && after('with', bracketed(filled)));
}

/** What a page hands on: a parameter, a variable, or the object of another widget. */
export function pageVariable(node: ModelNode | undefined): string {
  const fields = ['Widget', 'PageParameter', 'SnippetParameter', 'LocalVariable'];
  return fields.map((field) => variable(node, field)).find(Boolean) ?? '';
}

const PARAMETER_FIELDS = ['Parameter', 'ParameterName', 'QueryParameter', 'WidgetName'];

/** `Mod.Flow(Name = value, …)`, for every sort of call. */
export function call(target: string, mappings: ModelNode[], wording: Wording): string {
  const values = mappings.map((mapping) => {
    const name = lastPart(PARAMETER_FIELDS.map((field) => mapping.string(field)).find(Boolean) ?? '');
    const holder = mapping.child('Value') ?? mapping.child('ParameterValue') ?? mapping;
    const given = [
      'Argument',
      'Expression',
      'Value',
      'Microflow',
      'Nanoflow',
      'Entity',
      'ImportMapping',
      'ExportMapping',
    ]
      .map((field) => holder.string(field))
      .find(Boolean);
    const typed = holder.child('TypedTemplate');
    const value =
      expression(given, name) ||
      pageVariable(mapping.child('Variable')) ||
      (typed
        ? words(quoted(typed.string('Text')), after('with', bracketed(typedArguments(typed))))
        : template(holder.child('Template'), wording, name));
    return value ? `${name} = ${value}` : name;
  });
  return `${target || '(nothing)'}(${values.join(', ')})`;
}

function typedArguments(typed: ModelNode): string {
  return commas(
    ...typed.children('Arguments').map((each, index) => `{${index + 1}} = ${expression(each.string('Expression'))}`),
  );
}

/** The call that an object describes, with its target in `field`. */
export function callIn(node: ModelNode | undefined, field: string, wording: Wording): string {
  return call(node?.string(field) ?? '', node?.children('ParameterMappings') ?? [], wording);
}

export function rolesOf(node: ModelNode, field: string = 'AllowedModuleRoles'): string {
  return after('roles:', node.strings(field).join(', '));
}

export type NodeWording = (node: ModelNode, wording: Wording) => string;

/** An entry of a table by a key from the model, which could be `constructor`. */
export function own<Entry>(table: Record<string, Entry>, key: string): Entry | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}
