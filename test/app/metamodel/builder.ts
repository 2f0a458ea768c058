// Builds objects from the metamodel, for the types and settings that no sample app has.
import { idOf } from '../build-app.ts';
import { concreteTypes, existsIn, lineage, type Property, propertiesOf } from './metamodel.ts';
import type { Specimen, Stored } from './specimens.ts';
import { storedField, storedType } from './stored-names.ts';

/** The types that are units, with the name of their place in an app. */
const ROOTS = {
  Projects$Document: 'Documents',
  Projects$ProjectDocument: 'ProjectDocuments',
  DomainModels$DomainModel: 'DomainModel',
  Security$ModuleSecurity: 'ModuleSecurity',
  Projects$ModuleSettings: 'ModuleSettings',
  Projects$Module: 'Modules',
};

/** A property that can hold a type. */
interface Place {
  owner: string;
  property: Property;
}

/** What the fields hold that are not under test. Many a setting only counts when another is on, off, or empty. */
export interface Filling {
  strings: boolean;
  /** Fills the names of other elements even where strings are empty. */
  names?: boolean;
  /** Undefined leaves each flag as it is in a new object. */
  flags?: boolean;
  /** Whether each choice has another value than in a new object. */
  otherChoices?: boolean;
}

const PLACES_PER_TYPE = 4;
const THREE_PART_NAMES = /Attribute|Parameter|EnumerationValue|Image|Query|MessageDefinition$/;

let made = 0;

/** The objects of one version of Mendix. Parts that `skips` names are left empty. */
export class Builder {
  readonly #version: number;
  readonly #skips: (type: string, field: string) => boolean;
  readonly #containments = new Map<string, string>();
  readonly #places = new Map<string, Place[]>();
  readonly #fields = new Map<string, [string, Property][]>();

  constructor(version: number, skips: (type: string, field: string) => boolean) {
    this.#version = version;
    this.#skips = skips;
    for (const [base, containment] of Object.entries(ROOTS)) {
      for (const type of this.typesFor(base)) this.#containments.set(type, containment);
    }
    // Breadth first, so that a type's first place is the one nearest to a root.
    const reached = new Set(this.#containments.keys());
    for (const owner of reached) {
      for (const [, property] of this.#fieldsOf(owner).filter(([, { kind }]) => kind === 'part')) {
        for (const type of this.typesFor(property.target)) {
          this.#addPlace(type, { owner, property });
          reached.add(type);
        }
      }
    }
  }

  /** Whether an object of this type can be anywhere but in a skipped part. */
  reaches(type: string) {
    return this.#containments.has(type) || this.#places.has(type);
  }

  typesFor(base: string): string[] {
    const types = concreteTypes(base).filter((type) => existsIn(this.#version, type));
    return types.map(({ name }) => name);
  }

  /** An object of this type in each of its first few places. */
  *specimens(type: string, filling: Filling): Generator<Specimen> {
    for (const place of this.#places.get(type) ?? [undefined]) {
      const pointers: Pointer[] = [];
      const object = this.object(type, filling, 2, pointers);
      let [root, rootType] = [object, type];
      for (let step = place; step; step = this.#places.get(step.owner)?.[0]) {
        const owner = this.object(step.owner, filling, 1, pointers);
        owner[storedField(step.owner, step.property)] = step.property.isList ? [3, root] : root;
        [root, rootType] = [owner, step.owner];
      }
      for (const pointer of pointers) pointer.object[pointer.field] = findPart(root, pointer.types)?.$ID ?? null;
      yield { containment: this.#containments.get(rootType) ?? '', root, object };
    }
  }

  /** With parts down to `depth` levels. Its pointers are added to `pointers`, to be set once the unit is whole. */
  object(type: string, filling: Filling, depth: number, pointers: Pointer[] = []): Stored {
    const object: Stored = { $ID: idOf(`built ${made++}`), $Type: storedType(type) };
    for (const [field, property] of this.#fieldsOf(type)) {
      if (property.kind === 'pointer') {
        pointers.push({ object, field, types: this.typesFor(property.target).map(storedType) });
        continue;
      }
      const value =
        property.kind === 'part' ? this.#part(property, filling, depth, pointers) : scalar(property, filling);
      object[field] = property.isList ? [3, ...(value ? [value] : [])] : value;
    }
    return object;
  }

  #part({ target, initial }: Property, filling: Filling, depth: number, pointers: Pointer[]) {
    const types = this.typesFor(target);
    const type = types.find((each) => each === initial) ?? types[0];
    // A text is of no use without its translations, however deep it is.
    const isText = /^Texts\$|Template$/.test(target);
    return type && (depth > 0 || isText) ? this.object(type, filling, depth - 1, pointers) : null;
  }

  #fieldsOf(type: string): [string, Property][] {
    let fields = this.#fields.get(type);
    if (!fields) {
      fields = propertiesOf(type)
        .filter((property) => existsIn(this.#version, property))
        .map((property): [string, Property] => [storedField(type, property), property])
        .filter(([field, { kind }]) => kind !== 'part' || !this.#skips(storedType(type), field));
      this.#fields.set(type, fields);
    }
    return fields;
  }

  #addPlace(type: string, place: Place) {
    const places = this.#places.get(type) ?? [];
    const isNew = places.every(({ property }) => property !== place.property);
    if (isNew && places.length < PLACES_PER_TYPE) this.#places.set(type, [...places, place]);
  }
}

interface Pointer {
  object: Stored;
  field: string;
  types: string[];
}

function findPart(value: Stored, types: string[]): Stored | undefined {
  if (types.includes(value.$Type)) return value;
  for (const inner of Object.values(value)) {
    const found = (inner?.$Type || Array.isArray(inner)) && findPart(inner, types);
    if (found) return found;
  }
  return undefined;
}

function scalar(property: Property, { strings, names, flags, otherChoices }: Filling) {
  const { kind, name, initial, choices } = property;
  if (kind === 'boolean') return flags ?? initial;
  if (kind === 'choice') return (otherChoices && choices.find((each) => each !== initial)) || (initial ?? choices[0]);
  if (kind !== 'string' && kind !== 'name') return initial ?? null;
  const isFilled = strings || name === 'Name' || (names && kind === 'name');
  return initial || (isFilled ? sampleString(property, 'Some') : '');
}

/** A value that fits a string or a name, and that starts its last part with `word`. */
export function sampleString({ kind, name, target }: Pick<Property, 'kind' | 'name' | 'target'>, word: string) {
  if (kind !== 'name') return `${word}${name}`;
  const isMember = lineage(target).some((type) => THREE_PART_NAMES.test(type.name));
  return `Shop.${isMember ? 'Thing.' : ''}${word}${name}`;
}
