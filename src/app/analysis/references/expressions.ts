import type { App } from '../../model/app.ts';
import type { Element } from '../../model/elements.ts';

/** Takes the names found in one text. `certain` is false for an attribute of an object whose entity is not known. */
export interface Finder {
  app: App;
  typesOf(variable: string): string[];
  attributesNamed(name: string): readonly Element[];
  found(element: Element, certain: boolean): void;
  /** Takes a qualified name that no element has. */
  missing?(name: string): void;
  /** Takes a qualified name that is a whole string literal. */
  quoted?(name: string): void;
}

const TOKEN = /'[^']*(?:''[^']*)*'|\[%\w+%\]|[$@]?[A-Za-z_]\w*(?:\.\w+)*|[[\]/(]/g;
const XPATH_WORDS = /^(and|or|not|div|mod|empty|null|true|false|id)$/i;

/**
 * Finds the names in an expression, a path or, given the entities that it `constrains`, an XPath. Returns the
 * enumerations that its last attribute or variable can hold.
 */
export function scanExpression(text: string, finder: Finder, constrains?: string[]): string[] {
  const { app } = finder;
  const tokens = text.match(TOKEN) ?? [];
  const contexts = constrains ? [constrains] : [];
  /** The entities that the path has reached, if it is a path. */
  let reached: string[] | undefined;
  let enumerations: string[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] ?? '';
    if (token === '/' || token === '(') continue;
    const from = tokens[index - 1] === '/' ? reached : contexts.at(-1);
    if (token === '[') {
      if (constrains) contexts.push(/^\w/.test(tokens[index - 1] ?? '') && reached ? reached : (contexts.at(-1) ?? []));
    } else if (token === ']') {
      reached = contexts.length > 1 ? contexts.pop() : undefined;
      enumerations = [];
    } else if (token.startsWith("'") || token.startsWith('[%')) {
      scanLiteral(token, constrains ? enumerations : [], finder);
    } else if (token.startsWith('$')) {
      // Working out a type is the costly part, and a variable's matters only if it starts a path or stands alone.
      const matters = tokens[index + 1] === '/' || tokens.length === 1;
      reached = enumerations = matters ? finder.typesOf(token.slice(1)) : [];
    } else if (token.includes('.')) {
      reached = scanName(token, from ?? [], finder);
    } else if (from && tokens[index + 1] !== '(' && !(tokens[index - 1] !== '/' && XPATH_WORDS.test(token))) {
      const attributes = from.flatMap((entity) => app.domain.attribute(entity, token) ?? []);
      for (const attribute of attributes) finder.found(attribute, true);
      if (from.length === 0) for (const attribute of finder.attributesNamed(token)) finder.found(attribute, false);
      enumerations = attributes.flatMap(({ enumeration }) => enumeration ?? []);
      reached = undefined;
    } else {
      reached = undefined;
    }
  }
  return enumerations;
}

/** Text in quotes names nothing, but for a role's token, and in XPath a value of the attribute that it is compared with. */
function scanLiteral(token: string, enumerations: string[], { app, found, quoted }: Finder): void {
  if (/^'\w+\.\w+'$/.test(token)) quoted?.(token.slice(1, -1));
  const role = token.includes('[%') && app.find(token.match(/^'?\[%UserRole_(\w+)%\]'?$/)?.[1] ?? '', 'user role');
  if (role) found(role, true);
  for (const enumeration of enumerations) {
    const value = app.find(`${enumeration}.${token.slice(1, -1)}`, 'enumeration value');
    if (value) found(value, true);
  }
}

const NAMEABLE = new Set(['entity', 'association', 'attribute', 'enumeration', 'enumeration value']);

/** Returns the entities that a path has reached after this name. */
function scanName(token: string, from: string[], { app, found, missing }: Finder): string[] {
  const element = token.startsWith('@')
    ? app.find(token.slice(1), 'constant')
    : app.named(token).find(({ kind }) => NAMEABLE.has(kind));
  if (element) found(element, true);
  else missing?.(token.replace('@', ''));
  if (element?.kind === 'entity') return [token];
  return /^System\.(owner|changedBy)$/.test(token) ? ['System.User'] : app.domain.across(token, from);
}

const OQL_START = /^\s*(select|from|(\w+ ){0,2}join|update|delete|insert)\b/i;
const OQL_ENTITY = /\b(from|join|update|into)\s+"?\w+"?\./i;

/** Finds the names in a text that code hands on, if it is an XPath or OQL query. */
export function scanQuery(text: string, finder: Finder): void {
  if (/^\s*(\/\/\w+\.|\[)/.test(text)) scanExpression(text, finder, []);
  else if (OQL_START.test(text) && OQL_ENTITY.test(text)) scanOql(text, finder);
}

/** The texts in quotes of an expression. */
export function literalsOf(expression: string): string[] {
  return (expression.match(/'[^']*(?:''[^']*)*'/g) ?? []).map((literal) => literal.slice(1, -1).replaceAll("''", "'"));
}

const OQL_NOISE = /'(?:[^']|'')*'|--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)/g;

/** Finds the names in an OQL query. An attribute follows an alias, an entity or nothing. */
export function scanOql(query: string, finder: Finder): void {
  const { app, found } = finder;
  const code = query.replace(OQL_NOISE, (noise) => (/^'\w+'$/.test(noise) ? noise : ' ')).replaceAll('"', '');
  const tokens = code.match(/'\w+'|[$@]?\w+(?:[./]\w+)*|[,()]/g) ?? [];
  const aliases = new Map<string, string[]>();
  for (const [index, token] of tokens.entries()) {
    const entity = token.split('/').at(-1) ?? '';
    if (!app.domain.entities.has(entity)) continue;
    const alias = /^as$/i.test(tokens[index + 1] ?? '') ? tokens[index + 2] : tokens[index + 1];
    for (const name of [alias ?? '', entity.replace(/^.*\./, ''), '']) {
      aliases.set(name.toLowerCase(), [...(aliases.get(name.toLowerCase()) ?? []), entity]);
    }
  }
  const typesOf = (alias: string): string[] => aliases.get(alias.toLowerCase()) ?? [];
  let enumerations: string[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.startsWith("'")) scanLiteral(token, enumerations, finder);
    else if (/^[\w@]/.test(token) && !/^as$/i.test(tokens[index - 1] ?? '') && tokens[index + 1] !== '(') {
      const [start = '', attribute] = token.match(/^(\w+)\.(\w+)$/)?.slice(1) ?? [token];
      const aliased = attribute !== undefined && typesOf(start).length > 0 && app.named(token).length === 0;
      // Rewritten as the path that an expression would have.
      const path = aliased
        ? `$${start}/${attribute}`
        : token.replace(/^(\w+)\//, '$$$1/').replace(/(\/\w+\.\w+)\.(\w+)$/, '$1/$2');
      const all = typesOf('');
      const held = scanExpression(path, { ...finder, typesOf, found }, all.length > 0 ? all : undefined);
      if (held.length > 0 || /[./]/.test(token)) enumerations = held;
    }
  }
}
