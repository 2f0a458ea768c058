import { editDistance } from '../../platform/nearest.ts';
import { fitsAnywhere, isNumber, isWhole, type Type } from './types.ts';

export interface SchemaEntity {
  generalization: string | undefined;
  /** Its own, with `createdDate` and `changedDate` if it stores them. */
  attributes: ReadonlyMap<string, Type>;
  /** `System.owner` and `System.changedBy`, if it stores them. */
  userAssociations: string[];
  /** False for one that lives only in memory. */
  isQueryable: boolean;
}

export interface SchemaAssociation {
  name: string;
  from: string;
  to: string;
  /** Whether one object at the other end can have many at this end. */
  manyAtFrom: boolean;
  manyAtTo: boolean;
}

/** What the checkers need to know of an app. Names are qualified. */
export interface Schema {
  /** Such as `10.24.8`; empty stands for the newest. */
  version: string;
  entities: ReadonlyMap<string, SchemaEntity>;
  associations: ReadonlyMap<string, SchemaAssociation>;
  enumerations: ReadonlyMap<string, readonly string[]>;
  constants: ReadonlyMap<string, Type>;
  /** Absent if they are not known. */
  userRoles: readonly string[] | undefined;
  /** Whether the schema would hold this name, and all its members, if the app had it. */
  covers(name: string): boolean;
}

export const NO_APP: Schema = {
  version: '',
  entities: new Map(),
  associations: new Map(),
  enumerations: new Map(),
  constants: new Map(),
  userRoles: undefined,
  covers: (): boolean => false,
};

/** The variables at one place. */
export interface Variables {
  get(name: string): Type | undefined;
  names(): string[];
  /** Whether a name that is not among them is an error. */
  complete: boolean;
}

export function variablesOf(types: ReadonlyMap<string, Type>, complete: boolean): Variables {
  return {
    get: (name: string): Type | undefined => types.get(name),
    names: (): string[] => [...types.keys()],
    complete,
  };
}

/** Where a text stands. */
export interface Environment {
  schema: Schema;
  variables: Variables;
  /** Nanoflows and pages run in the client. Absent if it is not known. */
  side?: 'server' | 'client';
  /** The entity that an XPath constrains. */
  entity?: string;
  /** The type that the place needs. */
  expected?: Type;
}

/** Several where the model leaves open what a variable holds. */
export type Environments = [Environment, ...Environment[]];

export function isAtLeast(version: string, wanted: string): boolean {
  const parts = version.split('.').map((part) => Number.parseInt(part, 10));
  const differences = wanted.split('.').map((part, index) => (parts[index] ?? -1) - Number(part));
  return version === '' || (differences.find((difference) => difference !== 0) ?? 0) >= 0;
}

/** An entity, then its generalizations. */
export function lineageOf({ entities }: Schema, entity: string): string[] {
  const lineage: string[] = [];
  let name: string | undefined = entity;
  while (name && !lineage.includes(name)) {
    lineage.push(name);
    name = entities.get(name)?.generalization;
  }
  return lineage;
}

/** Whether an entity is, or for all that is known may be, the other or a specialization of it. */
export function mayExtend(schema: Schema, entity: string, general: string): boolean {
  const lineage = lineageOf(schema, entity);
  return lineage.includes(general) || !schema.entities.has(general) || !schema.entities.has(lineage.at(-1) ?? '');
}

export function areRelated(schema: Schema, a: string, b: string): boolean {
  return mayExtend(schema, a, b) || mayExtend(schema, b, a);
}

export function isAssignable(schema: Schema, value: Type, target: Type): boolean {
  if (fitsAnywhere(value) || fitsAnywhere(target)) return true;
  if (isNumber(target)) return target.kind === 'Decimal' ? isNumber(value) : isWhole(value);
  if (value.kind !== target.kind) return false;
  if (value.kind === 'object' || value.kind === 'list') return mayExtend(schema, value.name, target.name ?? '');
  return value.name === target.name;
}

export function findAttribute(schema: Schema, entity: string, name: string): { owner: string; type: Type } | undefined {
  for (const owner of lineageOf(schema, entity)) {
    const type = schema.entities.get(owner)?.attributes.get(name);
    if (type) return { owner, type };
  }
  return undefined;
}

export function attributeNames(schema: Schema, entity: string): string[] {
  return lineageOf(schema, entity).flatMap((owner) => [...(schema.entities.get(owner)?.attributes.keys() ?? [])]);
}

/** Whether a member that the schema does not show is sure not to exist. */
export function coversMembers(schema: Schema, entity: string): boolean {
  return lineageOf(schema, entity).every((name) => schema.entities.has(name) && schema.covers(name));
}

/**
 * Whether a name is one keystroke from a known one. That is an error even where the schema may lack names. A different
 * number or a plural does not count, since real names differ so.
 */
export function isSlip(name: string, known: Iterable<string>): boolean {
  const stem = (text: string): string => text.replace(/\d+|(?<!s)s$/g, '');
  for (const other of known) if (editDistance(name, other, 1) === 1 && stem(name) !== stem(other)) return true;
  return false;
}
