import type { Association, Attribute, Entity } from './domain.ts';
import type { Module } from './module.ts';

/** Anything in an app that has a name: a module, a document, an entity or its member, a role. */
export interface Element<Kind extends string = string> {
  /** In lower-case words: `microflow`, `java action`, `enumeration value`. */
  kind: Kind;
  /** Outlives a rename or a move. */
  id: string;
  name: string;
  qualifiedName: string;
  /** Absent for what belongs to the whole app, such as navigation and user roles. */
  module: Module | undefined;
  /** The folders from the module down. */
  folder: string[];
  documentation: string;
  /** Whether a secret was masked in its documentation. */
  documentationMasked: boolean;
  excluded: boolean;
  markedAsUsed: boolean;
  /** Whether its export level offers it to the apps that import its module. */
  isApi: boolean;
  /** Whether it is a flow or action that Studio Pro offers as an activity of its own. */
  inToolbox: boolean;
  /** Whether it is a page or microflow that a browser can open by a URL. */
  hasUrl: boolean;
  /** The unit that stores it. */
  unitId: string;
  /** The entity of an attribute, the enumeration of a value. */
  owner?: Element;
}

interface DomainElements {
  entity: Entity;
  attribute: Attribute;
  association: Association;
}

/** The elements of a domain model have their contents with them, while a document's are decoded when asked for. */
export type ElementOf<Kind extends string> = Element<Kind> &
  (Kind extends keyof DomainElements ? DomainElements[Kind] : unknown);

/** Something that could not be read, and that any answer may therefore lack. */
export interface UnreadPart {
  what: string;
  why: string;
}

/** Where Studio Pro puts the code of a Java or JavaScript action. */
export function sourcePathOf({ kind, name, module }: Element): string | undefined {
  const folder = `${module?.name.toLowerCase()}/actions`;
  if (kind === 'java action') return `javasource/${folder}/${name}.java`;
  return kind === 'javascript action' ? `javascriptsource/${folder}/${name}.js` : undefined;
}

export function isKind<Kind extends string>(element: Element, ...kinds: Kind[]): element is ElementOf<Kind> {
  return kinds.some((kind) => kind === element.kind);
}
