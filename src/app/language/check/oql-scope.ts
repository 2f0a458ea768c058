// What the first name of an OQL path stands for.
import { lastPart } from '../../../platform/text.ts';
import { attributeNames, coversMembers, isSlip, type Schema } from '../schema.ts';
import { meantNames, onlyOne } from '../spelling.ts';
import { quoted } from '../syntax/lexer.ts';
import { isComparedAt } from '../syntax/rewrite.ts';
import type { Path, Step } from '../syntax/tree.ts';
import { objectOf, type Type, UNKNOWN } from '../types.ts';
import { equivalentsOf } from './foreign-functions.ts';
import { followSteps, type PathContext, unstoredMember } from './members.ts';
import { asKey, associationsOf, repairStep } from './path-repairs.ts';

export interface ResultColumn {
  name: string;
  type: Type;
}

/** An entity or a subquery in FROM. With neither `entity` nor `columns`, its members are not known. */
export interface Table {
  /** Its alias first, then what else it goes by. */
  names: string[];
  entity?: string;
  columns?: ResultColumn[];
}

const same = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** The tables of one SELECT, inside those of the queries around it. */
export class QueryScope {
  readonly #outer: QueryScope | undefined;
  /** The aliases of SELECT, once the clauses that may use them are reached. */
  results: ResultColumn[] = [];
  readonly #byName = new Map<string, Table>();
  /** Of the tables of one entity, only the first. */
  readonly #distinct = new Map<unknown, Table>();

  constructor(outer?: QueryScope) {
    this.#outer = outer;
  }

  add(table: Table): void {
    for (const [index, name] of table.names.entries()) {
      if (index === 0 || !this.#byName.has(name.toLowerCase())) this.#byName.set(name.toLowerCase(), table);
    }
    const key = table.entity ?? table.columns;
    if (!this.#distinct.has(key)) this.#distinct.set(key, table);
  }

  find(name: string): Table | undefined {
    return this.#byName.get(name.toLowerCase()) ?? this.#outer?.find(name);
  }

  /** Whether there is a query around this one, whose members it may use. */
  get isInner(): boolean {
    return Boolean(this.#outer && (this.#outer.#distinct.size > 0 || this.#outer.isInner));
  }

  has(table: Table): boolean {
    return this.#byName.get(table.names[0]?.toLowerCase() ?? '') === table;
  }

  get tables(): Table[] {
    return [...this.#distinct.values(), ...(this.#outer?.tables ?? [])];
  }
}

/** A dot parts an attribute from its alias or entity as a slash does. */
function split(step: Step, at: number): Step[] {
  const head = step.text.slice(0, at);
  const tail = step.text.slice(at + 1);
  const quotes = step.end - step.start - step.text.length;
  // With quotes in it, the offsets of a name no longer follow from its text.
  const middle = quotes > 0 ? step.start : step.start + at + 1;
  return [
    { ...step, text: head, end: quotes > 0 ? step.end : middle - 1 },
    { ...step, text: tail, start: middle },
  ];
}

function withoutDottedAttributes({ schema, findings }: PathContext, scope: QueryScope, steps: Step[]): Step[] {
  return steps.flatMap((step, index) => {
    const parts = step.text.split('.');
    const isQualified = schema.entities.has(step.text) || schema.associations.has(step.text) || scope.find(step.text);
    if (parts.length === 1 || isQualified) return [step];
    const [head = ''] = parts;
    const isModule =
      parts.length > 2 && (scope.find(`${head}.${parts[1]}`) || schema.entities.has(`${head}.${parts[1]}`));
    if (index === 0 && !isModule && scope.find(head) && (steps.length === 1 || parts.length > 2)) {
      const dot = { start: step.start + head.length, end: step.start + head.length + 1 };
      if (schema.associations.has(step.text.slice(head.length + 1)))
        findings.report(dot, 'An association follows a slash.', () => ['/']);
      return split(step, head.length);
    }
    return parts.length === 3 ? split(step, step.text.lastIndexOf('.')) : [step];
  });
}

export function resolvePath(context: PathContext, scope: QueryScope, path: Path): Type {
  const steps = withoutDottedAttributes(context, scope, path.steps);
  const [first, ...rest] = steps;
  if (!first || first.text === '*') return UNKNOWN;
  const result = rest.length === 0 && scope.results.find(({ name }) => same(name, first.text));
  if (result) return result.type;
  const holder = rest.length === 0 || first.text.includes('.') ? holderOf(context, scope, first) : undefined;
  const table = scope.find(first.text);
  if (table && (rest.length > 0 || !holder)) return membersOf(context, table, rest);
  if (holder) return membersOf(context, holder, steps);
  return reportUnresolved(context, scope, first, steps);
}

/** Whether a path is sure to start at a table of this very SELECT. One from a query around it is a constant here. */
export function isOwnPath(context: PathContext, scope: QueryScope, { variable, steps: [first] }: Path): boolean {
  if (variable || !first) return false;
  if (!scope.isInner) return true;
  const qualifier = first.text.slice(0, Math.max(0, first.text.lastIndexOf('.')));
  const table = scope.find(first.text) ?? scope.find(qualifier) ?? holderOf(context, scope, first);
  return table !== undefined && scope.has(table);
}

/** The first table that is known to have a member. */
function holderOf({ schema }: PathContext, scope: QueryScope, { text }: Step): Table | undefined {
  return scope.tables.find((table) => holds(schema, table, text));
}

function holds(schema: Schema, { entity, columns }: Table, member: string): boolean {
  if (!entity) return columns?.some(({ name }) => same(name, member)) ?? false;
  if (member.includes('.')) return associationsOf(schema, entity).some(({ name }) => name === member);
  return same(member, 'id') || attributeNames(schema, entity).some((name) => same(name, member));
}

function membersOf(context: PathContext, { entity, columns }: Table, steps: Step[]): Type {
  const [first, ...rest] = steps;
  if (!columns || !first || first.text === '*') return followSteps(context, objectOf(entity), steps);
  const column = columns.find(({ name }) => same(name, first.text));
  if (column) return followSteps(context, column.type, rest);
  const names = columns.map(({ name }) => name);
  return context.findings.report(first, `The subquery has no column ${first.text}.`, () =>
    meantNames(first.text, names),
  );
}

function reportUnresolved(context: PathContext, scope: QueryScope, first: Step, steps: Step[]): Type {
  const { schema, findings } = context;
  const { text } = first;
  const tables = scope.tables;
  const isOpen = ({ entity, columns }: Table): boolean => {
    if (!entity) return !columns;
    const isWrong = schema.associations.has(text) || isSlip(text, attributeNames(schema, entity));
    return !isWrong && !coversMembers(schema, entity);
  };
  const foreign = /^(current_|sysdate)/i.test(text) ? equivalentsOf('oql', text, []).calls : [];
  if (foreign.length > 0) return findings.report(first, `OQL has no ${text}.`, () => foreign);
  const startsAtAlias = steps.length > 1 ? !text.includes('.') : /^\p{Ll}[^.]*\.[^.]+$/u.test(text);
  if (tables.length === 0 || (tables.some(isOpen) && !startsAtAlias)) {
    findings.cannotKnow('Not all entities of the query are known, so their members were not checked.');
    return followSteps(context, UNKNOWN, steps);
  }
  const [own] = tables;
  if (own?.entity && unstoredMember(schema, own.entity, text)) return membersOf(context, own, steps);
  const [head = '', ...tail] = text.split('.');
  if (schema.enumerations.has(text)) {
    const value = steps.at(-1) ?? first;
    return findings.report(
      { start: first.start, end: value.end },
      'OQL gives a value of an enumeration as its key, in quotes.',
      () => [quoted(lastPart(value.text))],
    );
  }
  const what = startsAtAlias ? `alias ${head}` : `member or alias ${text}`;
  return findings.report(first, `The query has no ${what}.`, () => {
    const columns = tables.flatMap((table) => table.columns ?? []).map(({ name }) => name);
    const members = tables.flatMap(({ entity }) => (entity ? repairStep(schema, entity, first, steps[1]) : []));
    const holders = tables.filter((table) => holds(schema, table, tail.join('.') || (steps[1]?.text ?? '')));
    const aliases = (among: Table[]): string[] => among.flatMap(({ names }) => names.slice(0, 1));
    const meant = [...meantNames(head, aliases(tables)), ...aliases(onlyOne(holders)), ...aliases(onlyOne(tables))];
    const asText = first.end - first.start > text.length && steps.length === 1 ? [quoted(text)] : asKey(schema, text);
    return [
      ...(startsAtAlias ? meant.map((alias) => [alias, ...tail].join('.')) : []),
      ...(isComparedAt(context.text, first) ? asText : []),
      ...members,
      ...meantNames(text, columns),
    ];
  });
}
