// The tables, columns, constraints and indexes that Mendix makes of a domain model, traced back to it.

import { addTo, groupBy } from '../../platform/groups.ts';
import type { Association, Domain, Entity } from '../model/domain.ts';
import { type Element, isKind } from '../model/elements.ts';

export interface DatabaseName {
  /** As the log has it. */
  name: string;
  kind: 'table' | 'column' | 'unique constraint' | 'foreign key' | 'primary key' | 'index';
  elements: Element[];
}

type Meaning = Omit<DatabaseName, 'name'>;

const KIND_BY_PREFIX: Record<string, Meaning['kind']> = { uniq: 'unique constraint', frn: 'foreign key', idx: 'index' };
/** Oracle allows 30 characters, PostgreSQL 63 and MySQL 64. No shorter name has been shortened. */
const SHORTEST_SHORTENED = 28;
const MOST_NAMES = 200;

// Bounded: each repeat has a limit.
const NAME_WITH_COLUMN = /(?<![\w$])([a-z]\w{0,130}\$[\w$]{1,260})(?:["`\]]?\.["`[]?(\w{1,130})(?![\w$]))?/gi;
// Bounded: each repeat has a limit.
const COLUMNS = /\bKey \(([\w", ]{1,300})\)|\bcolumn:? '?(\w{1,130})|["`[](\w{1,130})["`\]]/gi;

const tableOf = (qualifiedName: string): string => qualifiedName.toLowerCase().replace('.', '$');

const partsOf = (name: string): string[] => name.split(/[$_]/);
const initialsOf = ([first = '', second = '']: string[]): string => first.charAt(0) + second.charAt(0);

export class DatabaseNames {
  readonly #domain: Domain;
  readonly #meanings = new Map<string, Meaning[]>();
  readonly #byInitials: Map<string, { name: string; parts: string[] }[]>;

  constructor(domain: Domain) {
    this.#domain = domain;
    for (const entity of domain.entities.values()) this.#addEntity(entity);
    for (const association of domain.associations.values()) this.#addAssociation(association);
    const names = [...this.#meanings.keys()].map((name) => ({ name, parts: partsOf(name) }));
    this.#byInitials = groupBy(names, ({ parts }) => initialsOf(parts));
  }

  /** The names in the messages of one error. A column counts only beside its table. */
  findIn(messages: string): DatabaseName[] {
    const mentions = new Map([...messages.matchAll(NAME_WITH_COLUMN)].map((match) => [match[0], match]));
    const found = [...mentions.values()].slice(0, MOST_NAMES).flatMap(([, name = '', column]) => {
      const meanings = this.#meaningsOf(name.toLowerCase()).map((meaning) => ({ name, ...meaning }));
      return column ? [...meanings, ...this.#columnsOf(meanings, [column])] : meanings;
    });
    const loose = [...messages.replace(NAME_WITH_COLUMN, '').matchAll(COLUMNS)].flatMap(
      ([, key, named, quoted]) => (key ?? named ?? quoted)?.match(/\w+/g) ?? [],
    );
    const all = [...found, ...this.#columnsOf(found, [...new Set(loose)].slice(0, MOST_NAMES))];
    const keyOf = ({ name, elements }: DatabaseName): string => [name, ...elements.map(({ id }) => id)].join();
    return [...new Map(all.map((each) => [keyOf(each), each])).values()];
  }

  #addEntity(entity: Entity): void {
    const table = tableOf(entity.qualifiedName);
    this.#add(table, 'table', entity);
    this.#add(`${table}_pkey`, 'primary key', entity);
    for (const attribute of entity.attributes)
      this.#add(`uniq_${table}_${attribute.name.toLowerCase()}`, 'unique constraint', entity, attribute);
    for (const { columns } of entity.indexes) {
      const parts = columns.map(({ name, descending }) => `${name.toLowerCase()}_${descending ? 'desc' : 'asc'}`);
      const attributes = entity.attributes.filter(({ name }) => columns.some((column) => column.name === name));
      this.#add(`idx_${table}_${parts.join('_')}`, 'index', entity, ...attributes);
    }
  }

  #addAssociation(association: Association): void {
    const [table = '', from, to] = [association.qualifiedName, association.from, association.to].map(tableOf);
    this.#add(table, 'table', association);
    this.#add(`${table}_pkey`, 'primary key', association);
    this.#add(`idx_${table}_${to}_${from}`, 'index', association);
    for (const end of new Set([association.from, association.to])) {
      const entity = this.#domain.entities.get(end);
      const column = `${tableOf(end)}id`;
      if (entity && !this.#meanings.has(column)) this.#add(column, 'column', entity);
      this.#add(`uniq_${table}_${column}`, 'unique constraint', association);
      this.#add(`frn_${table}_${column}`, 'foreign key', association);
    }
  }

  #add(name: string, kind: Meaning['kind'], ...elements: Element[]): void {
    addTo(this.#meanings, name, { kind, elements });
  }

  #meaningsOf(name: string): Meaning[] {
    // Both ends of an association to its own entity are numbered, as is a name that was taken.
    const unnumbered = name.replace(/\d{1,2}$/, '');
    const exact = this.#meanings.get(name) ?? this.#meanings.get(unnumbered);
    if (exact) return exact;
    const shortened = name.length >= SHORTEST_SHORTENED ? this.#shortenedTo(unnumbered) : [];
    return shortened.length > 0 ? shortened : this.#byTable(name);
  }

  /** A long name is cut off at its end, or each of its parts is. */
  #shortenedTo(name: string): Meaning[] {
    const parts = partsOf(name);
    const longer = (this.#byInitials.get(initialsOf(parts)) ?? []).filter((full) => full.name.length > name.length);
    const abbreviated = longer.filter((full) => parts.every((part, at) => full.parts[at]?.startsWith(part)));
    const cutOff = abbreviated.filter((full) => full.name.startsWith(name));
    const meanings = (cutOff.length > 0 ? cutOff : abbreviated).flatMap((full) => this.#meanings.get(full.name) ?? []);
    const tables = meanings.filter(({ kind }) => kind === 'table');
    return tables.length > 0 ? tables : meanings;
  }

  /** Any other constraint or index starts with its table, as `frn_shop$order_system$owner` does. */
  #byTable(name: string): Meaning[] {
    const [prefix = '', ...rest] = name.split('_');
    const kind = Object.hasOwn(KIND_BY_PREFIX, prefix) ? KIND_BY_PREFIX[prefix] : undefined;
    const parts = kind ? rest : name.split('_');
    if (!kind && !/_(f?key|idx)$/.test(name)) return [];
    for (let length = parts.length; length > 0; length--) {
      const table = this.#meanings.get(parts.slice(0, length).join('_'))?.find((each) => each.kind === 'table');
      if (!table) continue;
      const columns = this.#columnsOf([table], parts.slice(length)).flatMap(({ elements }) => elements);
      const bySuffix = name.endsWith('_fkey') ? 'foreign key' : 'index';
      return [{ kind: kind ?? bySuffix, elements: [...table.elements, ...columns] }];
    }
    return [];
  }

  #columnsOf(tables: Meaning[], names: string[]): DatabaseName[] {
    const entities = new Set(tables.flatMap(({ elements }) => elements).filter((each) => isKind(each, 'entity')));
    const attributes = [...entities].flatMap((entity) => entity.attributes);
    return names.flatMap((name) => {
      const column = name.toLowerCase();
      const fits = (attribute: string): boolean =>
        attribute === column || (column.length >= SHORTEST_SHORTENED && attribute.startsWith(column));
      const elements = attributes.filter((attribute) => fits(attribute.name.toLowerCase()));
      return elements.length > 0 ? [{ name, kind: 'column' as const, elements }] : [];
    });
  }
}
