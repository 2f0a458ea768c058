// Mendix's official metamodel, read from the generated classes of the Model SDK. They are read as text, since only their
// declarations say which types a part may have.
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** Versions as numbers that sort: 9.12.1 is 9012001. A property or type exists from `since`, and no longer in `until`. */
export interface Lifetime {
  since: number;
  until: number;
}

export interface Property extends Lifetime {
  /** With a capital, as most are stored. */
  name: string;
  declaredBy: string;
  kind: 'string' | 'boolean' | 'number' | 'choice' | 'name' | 'pointer' | 'part' | 'binary';
  isList: boolean;
  /** The type of a part, or of what a name or pointer refers to. */
  target: string;
  choices: string[];
  /** The value in a new object; for a part, its type. */
  initial: unknown;
}

export interface MetaType extends Lifetime {
  /** Such as `Pages$DataView`. */
  name: string;
  base: string;
  isAbstract: boolean;
  declared: Property[];
}

const GENERATED = join(dirname(createRequire(import.meta.url).resolve('mendixmodelsdk')), 'gen');
const PRIMITIVES = { Boolean: 'boolean', Integer: 'number', Double: 'number', Blob: 'binary' };
const KINDS = { Enum: 'choice', ByNameReference: 'name', LocalByNameReference: 'name', ByIdReference: 'pointer' };

function read() {
  const spaces = readdirSync(GENERATED).flatMap((file) => file.match(/^([a-z]+)\.d\.ts$/)?.[1] ?? []);
  const sources = spaces.map((space) => ({
    space,
    code: readFileSync(join(GENERATED, `${space}.js`), 'utf8'),
    declarations: readFileSync(join(GENERATED, `${space}.d.ts`), 'utf8'),
  }));
  // Both tables go by the name in the code, such as `pages.DataView`.
  const typeNames = new Map<string, string>();
  const choices = new Map<string, string[]>();
  for (const { space, code } of sources) {
    for (const [, local, name] of code.matchAll(/^ {4}(\w+)\.structureTypeName = "(.+)"/gm)) {
      typeNames.set(`${space}.${local}`, name);
    }
    for (const [, local, value] of code.matchAll(/^ {4}(\w+)\.\w+ = new \1\("(\w+)", \{(?![^}]*deleted)/gm)) {
      choices.set(`${space}.${local}`, [...(choices.get(`${space}.${local}`) ?? []), value]);
    }
  }
  return sources.flatMap(({ space, code, declarations }) => {
    const qualify = (local = '') => (local.includes('.') ? local.replace(/^\w+_1\./, '') : `${space}.${local}`);
    const names = {
      typeOf: (local) => typeNames.get(qualify(local)) ?? '',
      choicesOf: (local) => choices.get(qualify(local)) ?? [],
    };
    const declared = classesIn(declarations);
    return [...classesIn(code)]
      .filter(([local]) => names.typeOf(local))
      .map(([local, body]) => readType(local, body, declared.get(local) ?? '', names));
  });
}

function classesIn(source: string) {
  const bodies = source.split(/^ {4}(?=(?:abstract )?class )/m).slice(1);
  return new Map(bodies.map((body) => [body.match(/class (\w+)/)?.[1] ?? '', body]));
}

function readType(local: string, code: string, declaration: string, names): MetaType {
  const name = names.typeOf(local);
  const initializer = code.match(/^ {8}_initializeDefaultProperties\(\) \{$.*?^ {8}\}/ms)?.[0] ?? '';
  const versions = code.slice(code.indexOf('.versionInfo = '));
  const properties = code.matchAll(/new internal\.(\w+?)(List)?Property\(\w+, this, "(\w+)", (.*)\);/g);
  const declared = [...properties]
    .filter(([, sort]) => sort !== 'StructuralChild')
    .map(([, sort, list, field, rest]): Property => {
      const last = rest.slice(rest.lastIndexOf(', ') + 2);
      const first = rest.slice(0, rest.lastIndexOf(', '));
      const typed = declaration.match(new RegExp(`get ${field}\\(\\): (?:internal\\.IList<)?([\\w.]+)`))?.[1];
      const assigned = initializer.match(new RegExp(`this\\.${field} = (.*)`))?.[1];
      const kind = sort === 'Part' ? 'part' : (KINDS[sort] ?? PRIMITIVES[last.split('.').at(-1) ?? ''] ?? 'string');
      return {
        name: field[0].toUpperCase() + field.slice(1),
        declaredBy: name,
        kind,
        isList: Boolean(list),
        target: kind === 'name' ? JSON.parse(last) : names.typeOf(typed),
        choices: kind === 'choice' ? names.choicesOf(last) : [],
        initial: list ? undefined : initialValue(kind, assigned?.replace(/;$/, '') ?? first, names),
        ...lifetimeIn(versions.match(new RegExp(`^ {12}${field}: \\{[^{}]*`, 'm'))?.[0]),
      };
    });
  return {
    name,
    base: names.typeOf(code.match(/extends ([\w.]+)/)?.[1]),
    isAbstract: declaration.startsWith('abstract'),
    ...lifetimeIn(versions.match(/^ {8}\w+: ".*/gm)?.join()),
    declared,
  };
}

export const LATEST = 99_000_000;

function lifetimeIn(code = ''): Lifetime {
  const versionAfter = (word: string) =>
    code
      .match(new RegExp(`${word}: "(.+?)"`))?.[1]
      .split('.')
      .reduce((sum, part) => sum * 1000 + Number(part), 0);
  return { since: versionAfter('introduced') ?? 0, until: versionAfter('deleted') ?? LATEST + 1 };
}

export const existsIn = (version: number, { since, until }: Lifetime) => since <= version && version < until;

function initialValue(kind: Property['kind'], code: string, names) {
  if (kind === 'choice') return code.split('.').at(-1);
  if (kind === 'part') return names.typeOf(code.match(/^([\w.]+)\.create\(/)?.[1]) || undefined;
  if (/^(".*"|true|false|-?[\d.]+)$/.test(code)) return JSON.parse(code);
  return { boolean: false, number: 0, string: '', name: '' }[kind];
}

export const TYPES = new Map(read().map((type) => [type.name, type]));

/** A type, then those that it extends. */
export function lineage(name: string): MetaType[] {
  const type = TYPES.get(name);
  return type ? [type, ...lineage(type.base)] : [];
}

export const propertiesOf = (name: string) => lineage(name).flatMap(({ declared }) => declared);

const subtypes = new Map<string, MetaType[]>();
for (const type of TYPES.values()) {
  if (type.isAbstract) continue;
  for (const { name } of lineage(type.name)) subtypes.set(name, [...(subtypes.get(name) ?? []), type]);
}

/** The types that an object can have where this one is asked for. */
export const concreteTypes = (name: string) => subtypes.get(name) ?? [];
