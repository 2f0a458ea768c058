import type { ModelNode } from '../mpr/node.ts';
import type { Unit } from '../mpr/unit.ts';

/** Anything in an app that has a name: a module, a document, an entity or its member, a role. */
export interface Element<Kind extends string = string> {
  /** In lower-case words: `microflow`, `java action`, `enumeration value`. */
  kind: Kind;
  name: string;
  qualifiedName: string;
  /** Absent for what belongs to the whole app, such as navigation and user roles. */
  module: Module | undefined;
  /** The folders from the module down. */
  folder: string[];
  excluded: boolean;
  node: ModelNode;
  unit: Unit;
  /** The entity of an attribute, the enumeration of a value. */
  owner?: Element;
}

export interface Module {
  name: string;
  fromMarketplace: boolean;
  version: string;
  /** True for System, which no app stores. */
  builtIn: boolean;
  documents: Element[];
  entities: Entity[];
  associations: Association[];
  roles: Element[];
  settings?: ModelNode;
}

export interface Entity extends Element {
  generalization: string | undefined;
  /** Its own, without the inherited ones. */
  attributes: Attribute[];
}

export interface Attribute extends Element {
  /** `String`, `Integer`, `Enumeration` and so on. */
  type: string;
  enumeration: string | undefined;
}

export interface Association extends Element {
  /** The entity that holds the reference. */
  from: string;
  to: string;
  type: string;
  ownership: string;
}

/** Something that could not be read, and that any answer may therefore lack. */
export interface Gap {
  what: string;
  why: string;
}

/**
 * An element inside another's unit. Its name follows `prefix`. Add to it with `Object.assign`: a spread gives each copy
 * a shape of its own, which makes the engine compile all code that reads elements again and again.
 */
export function partOf(
  whole: Pick<Element, 'module' | 'unit'>,
  kind: string,
  node: ModelNode,
  prefix: string,
): Element {
  const { name } = node;
  const qualifiedName = prefix ? `${prefix}.${name}` : name;
  return { kind, name, qualifiedName, module: whole.module, folder: [], excluded: false, node, unit: whole.unit };
}

/** Where Studio Pro puts the code of a Java or JavaScript action. */
export function sourcePathOf({ kind, name, module }: Element): string | undefined {
  const folder = `${module?.name.toLowerCase()}/actions`;
  if (kind === 'java action') return `javasource/${folder}/${name}.java`;
  return kind === 'javascript action' ? `javascriptsource/${folder}/${name}.js` : undefined;
}

export function isKind<Kind extends string>(element: Element, ...kinds: Kind[]): element is Element<Kind> {
  return kinds.some((kind) => kind === element.kind);
}

export function addTo<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

export function groupBy<Key, Value>(values: Iterable<Value>, keyOf: (value: Value) => Key): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const value of values) addTo(groups, keyOf(value), value);
  return groups;
}

/** By code point, so that the order is the same on every machine. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
