import type { ModelNode } from '../mpr/node.ts';
import type { Unit } from '../mpr/unit.ts';
import { type Association, type Attribute, type Entity, type Module, partOf } from './elements.ts';

export function readDomainModel(
  module: Module,
  unit: Unit,
  root: ModelNode,
): Pick<Module, 'entities' | 'associations'> {
  const entities = root.children('Entities').map((node): Entity => {
    const generalization = node.child('MaybeGeneralization')?.string('Generalization') || undefined;
    const entity: Entity = Object.assign(partOf({ module, unit }, 'entity', node, module.name), {
      generalization,
      attributes: [],
    });
    entity.attributes = node.children('Attributes').map((attribute) => readAttribute(entity, attribute));
    return entity;
  });
  const names = new Map(entities.map(({ node, qualifiedName }) => [node.id, qualifiedName]));
  const associations = [...root.children('Associations'), ...root.children('CrossAssociations')].map(
    (node): Association =>
      Object.assign(partOf({ module, unit }, 'association', node, module.name), {
        from: names.get(node.pointer('ParentPointer')) ?? '',
        to: names.get(node.pointer('ChildPointer')) ?? node.string('Child'),
        type: node.string('Type') || 'Reference',
        ownership: node.string('Owner') || 'Default',
      }),
  );
  return { entities, associations };
}

function readAttribute(entity: Entity, node: ModelNode): Attribute {
  const type = node.child('NewType');
  return Object.assign(partOf(entity, 'attribute', node, entity.qualifiedName), {
    owner: entity,
    type: type?.shortType.replace('AttributeType', '') ?? 'Unknown',
    enumeration: type?.string('Enumeration') || undefined,
  });
}

export function attributeTypeOf({ type, enumeration }: Attribute): string {
  return enumeration ? `${type}(${enumeration})` : type;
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

  /** Null when the top of the chain is not in the model. */
  isPersistable(name: string): boolean | null {
    const top = this.lineage(name).at(-1);
    if (!top || top.generalization) return null;
    return top.node.child('MaybeGeneralization')?.flag('Persistable', true) ?? true;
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
