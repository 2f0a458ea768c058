import type { Element } from './elements.ts';
import type { Module } from './module.ts';
import type { MaskedValue, Options, Point, Text, Unknown } from './values.ts';

export interface Entity extends Element<'entity'> {
  generalization: string | undefined;
  /** Holds only at the top of a chain: ask `Domain.isPersistable`. */
  persistable: boolean;
  /** Those of `createdDate`, `changedDate`, `owner` and `changedBy` that it stores itself. */
  systemMembers: string[];
  /** Its own, without the inherited ones. */
  attributes: Attribute[];
  validationRules: ValidationRule[];
  indexes: Index[];
  eventHandlers: EventHandler[];
  accessRules: AccessRule[];
  /** Set for an entity that has no table of its own. */
  source: ViewSource | ExternalSource | Unknown | undefined;
  position: Point | undefined;
  options: Options;
  masked: MaskedValue[];
}

export interface Attribute extends Element<'attribute'> {
  owner: Entity;
  /** `String`, `Integer`, `Enumeration` and so on. */
  type: string;
  enumeration: string | undefined;
  /** Of a string; 0 for unlimited. */
  length: number | undefined;
  localized: boolean;
  defaultValue: string;
  /** The microflow of a calculated attribute. */
  calculatedBy: string;
  options: Options;
}

export interface Association extends Element<'association'> {
  /** The entity that holds the reference. */
  from: string;
  to: string;
  /** `Reference` or `ReferenceSet`. */
  type: string;
  /** `Default` or `Both`. */
  ownership: string;
  /** What deleting an object at each end does to the objects at the other. */
  onDelete: { from: DeleteBehavior; to: DeleteBehavior };
  /** Where its line meets each entity, in percent of the entity's width and height. */
  connections: { from: Point | undefined; to: Point | undefined };
  options: Options;
}

export interface DeleteBehavior {
  kind: 'keep' | 'cascade' | 'prevent';
  /** What a user is told when the deletion is prevented. */
  message: Text;
}

export interface ValidationRule {
  id: string;
  attribute: string;
  /** In words: `required`, `unique`, `range`, `regex`, `max length`, `equals to`. */
  kind: string;
  options: Options;
  message: Text;
}

export interface Index {
  id: string;
  /** By bare name: an attribute, an association or a system member. */
  columns: { name: string; descending: boolean }[];
  options: Options;
}

export interface EventHandler {
  id: string;
  moment: 'before' | 'after';
  event: 'create' | 'commit' | 'delete' | 'roll back';
  microflow: string;
  passesObject: boolean;
  raisesErrorOnFalse: boolean;
}

export type MemberRights = 'none' | 'read' | 'write';

export interface AccessRule {
  id: string;
  /** Qualified names of module roles. */
  roles: string[];
  create: boolean;
  delete: boolean;
  /** By the qualified name of an attribute or association. The right to write includes reading. */
  members: { name: string; rights: MemberRights }[];
  /** What a member gets when it is added to the entity. */
  newMembers: MemberRights;
  xpath: string;
  documentation: string;
}

export interface ViewSource {
  kind: 'view';
  /** The `view source` document that has the query, unless `oql` has. */
  document: string;
  oql: string;
}

export interface ExternalSource {
  kind: 'external';
  /** The consumed OData service. */
  service: string;
  remoteName: string;
  key: string[];
  options: Options;
}

export function attributeTypeOf({ type, enumeration }: Attribute): string {
  return enumeration ? `${type}(${enumeration})` : type;
}

/** How many objects may be at the end that holds the reference, and how many at the other. */
export function multiplicitiesOf({ type, ownership }: Pick<Association, 'type' | 'ownership'>): ['1' | '*', '1' | '*'] {
  if (type === 'ReferenceSet') return ['*', '*'];
  return [ownership === 'Both' ? '1' : '*', '1'];
}

/** The entities and associations of all modules, and what follows from inheritance. */
export class Domain {
  readonly entities: ReadonlyMap<string, Entity>;
  readonly associations: ReadonlyMap<string, Association>;

  constructor(modules: Module[]) {
    this.entities = new Map(
      modules.flatMap(({ entities }) => entities.map((entity) => [entity.qualifiedName, entity])),
    );
    this.associations = new Map(
      modules.flatMap(({ associations }) => associations.map((each) => [each.qualifiedName, each])),
    );
  }

  /** The entity, then its generalizations as far as they are known. */
  lineage(name: string): Entity[] {
    const chain: Entity[] = [];
    let entity = this.entities.get(name);
    while (entity && !chain.includes(entity)) {
      chain.push(entity);
      entity = this.entities.get(entity.generalization ?? '');
    }
    return chain;
  }

  /** The entities that inherit from this one, at any depth. */
  specializationsOf(name: string): Entity[] {
    const inherits = ({ generalization = '' }: Entity): boolean =>
      this.lineage(generalization).some(({ qualifiedName }) => qualifiedName === name);
    return [...this.entities.values()].filter(inherits);
  }

  /** Null when the top of the chain is not in the model. */
  isPersistable(name: string): boolean | null {
    const top = this.lineage(name).at(-1);
    if (!top || top.generalization) return null;
    return top.persistable;
  }

  /** An attribute of the entity, its own or inherited. */
  attribute(entity: string, name: string): Attribute | undefined {
    for (const { attributes } of this.lineage(entity)) {
      const found = attributes.find((attribute) => attribute.name === name);
      if (found) return found;
    }
    return undefined;
  }

  /** Where an association leads from one of these entities; both ends if that cannot be told. */
  across(association: string, starts: string[]): string[] {
    const ends = this.associations.get(association);
    if (!ends) return [];
    const near = starts.flatMap((start) => this.lineage(start).map(({ qualifiedName }) => qualifiedName));
    if (near.includes(ends.from)) return [ends.to];
    return near.includes(ends.to) ? [ends.from] : [ends.to, ends.from];
  }
}
