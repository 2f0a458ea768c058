// The elements that an expression, a stored path, an XPath or an OQL query names.

import { lastPart } from '../../../platform/text.ts';
import { type Checked, check } from '../../language/check.ts';
import type { Variables } from '../../language/schema.ts';
import { tokenize } from '../../language/syntax/lexer.ts';
import type { Language } from '../../language/syntax/tree.ts';
import { objectOf, type Type } from '../../language/types.ts';
import type { App } from '../../model/app.ts';
import type { Element } from '../../model/elements.ts';
import { schemaOf, typeFor } from '../expressions/schema.ts';

export interface Surroundings {
  /** The entities or enumerations that a variable may hold; none if that is not known. */
  typesOf(variable: string): string[];
  /** The entities that an XPath may constrain. */
  subjects: string[];
}

export interface Names {
  elements: Set<Element>;
  /** The bare names of members of objects whose entity is not known. */
  looseMembers: Set<string>;
  /** Qualified names that no element has. */
  missing: string[];
}

const NOTHING_AROUND: Surroundings = { typesOf: (): string[] => [], subjects: [] };
const NAMEABLE = new Set(['entity', 'association', 'attribute', 'enumeration', 'enumeration value']);

/**
 * Qualified names are taken from the tokens, since a stored path or a piece of a query has no valid tree. The checker
 * adds what only types can tell: the entity of an attribute, and the enumeration of a key in quotes.
 */
export function namesIn(app: App, text: string, language: Language, around: Surroundings = NOTHING_AROUND): Names {
  const names: Names = { elements: new Set(), looseMembers: new Set(), missing: [] };
  const tokens = tokenize(text.replaceAll('"', language === 'oql' ? '' : ' '), language === 'oql' ? 'oql' : 'xpath');
  for (const { kind, text: written } of tokens) {
    if ((kind !== 'name' && kind !== 'constant') || !written.includes('.')) continue;
    const name = kind === 'constant' ? written.slice(1) : written;
    const element =
      kind === 'constant' ? app.find(name, 'constant') : app.named(name).find((each) => NAMEABLE.has(each.kind));
    if (element) names.elements.add(element);
    else if (language !== 'oql') names.missing.push(name);
  }
  const needsTypes = tokens.some(
    ({ kind }, index) => kind === 'token' || (kind === 'variable' && tokens[index + 1]?.text === '/'),
  );
  if (language === 'expression' && !needsTypes) return names;

  const results = checkForEachType(app, text, language, around);
  for (const { uses } of results) {
    for (const { name, kind } of uses) {
      const element = app.find(name, kind);
      if (element) names.elements.add(element);
    }
  }
  for (const name of new Set(results[0]?.looseMembers)) {
    if (results.every(({ looseMembers }) => looseMembers.includes(name))) names.looseMembers.add(name);
  }
  if (language === 'oql' && results.some(({ faults }) => faults.length > 0)) {
    addAttributesByWord(
      app,
      names.elements,
      tokens.filter(({ kind }) => kind === 'name').map((token) => lastPart(token.text)),
    );
  }
  return names;
}

/** The type of an expression, in each reading of its variables. */
export function typesOfExpression(app: App, text: string, typesOf: Surroundings['typesOf']): Type[] {
  return checkForEachType(app, text, 'expression', { typesOf, subjects: [] }).map(({ type }) => type);
}

/** Checks once with the first type of each variable, and again as long as one has another. */
function checkForEachType(app: App, text: string, language: Language, { typesOf, subjects }: Surroundings): Checked[] {
  const results: Checked[] = [];
  let readings = Math.max(1, subjects.length);
  for (let reading = 0; reading < readings; reading++) {
    const get = (variable: string): Type | undefined => {
      const candidates = typesOf(variable);
      readings = Math.max(readings, candidates.length);
      const name = candidates[reading] ?? candidates[0];
      if (!name) return undefined;
      // The members of an entity that is missing are none of those that the app has.
      const type = typeFor(app, { name, isList: false });
      return type.kind === 'unknown' ? objectOf(name) : type;
    };
    const variables: Variables = { get, names: (): string[] => [], complete: false };
    results.push(check(text, language, { schema: schemaOf(app), variables, entity: subjects[reading] ?? subjects[0] }));
  }
  return results;
}

/** In a query with pieces missing, a word counts as an attribute of any entity that the query names. */
function addAttributesByWord(app: App, elements: Set<Element>, words: string[]): void {
  const entities = [...elements].filter(({ kind }) => kind === 'entity');
  for (const word of new Set(words)) {
    for (const { qualifiedName } of entities) {
      const attribute = app.domain.attribute(qualifiedName, word);
      if (attribute) elements.add(attribute);
    }
  }
}

const XPATH_START = /^\s*(\/\/\w+\.|\[)/;
const OQL_START = /^\s*(select|from|(\w+ ){0,2}join|update|delete|insert)\b/i;
const OQL_ENTITY = /\b(from|join|update|into)\s+"?\w+"?\./i;

/** The elements in a text that code hands on, if it looks like an XPath or an OQL query, or the start of one. */
export function elementsInQuery(app: App, text: string): Iterable<Element> {
  if (XPATH_START.test(text)) return namesIn(app, text, 'xpath').elements;
  return OQL_START.test(text) && OQL_ENTITY.test(text) ? namesIn(app, text, 'oql').elements : [];
}
