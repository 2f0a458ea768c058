import { countOf, lastPart } from '../../../platform/text.ts';
import { isAtLeast } from '../schema.ts';
import { onlyOne } from '../spelling.ts';
import { isReserved, oqlName } from '../syntax/oql-words.ts';
import {
  type Cast,
  type Column,
  type Node,
  nodesOf,
  type Path,
  type Query,
  type Select,
  type Source,
  type Statement,
  spanOf,
  ungrouped,
  type Word,
} from '../syntax/tree.ts';
import { BOOLEAN, INTEGER, isNumber, STRING, type Type, UNKNOWN } from '../types.ts';
import type { Typed } from './checker.ts';
import { queriedEntity } from './members.ts';
import { variableType } from './names.ts';
import { castType } from './oql-casts.ts';
import { checkGrouping } from './oql-grouping.ts';
import { QueryScope, type ResultColumn, resolvePath, type Table } from './oql-scope.ts';
import { routesTo, routeText } from './path-repairs.ts';
import { QueryChecker } from './query-checker.ts';

const STATEMENTS_SINCE: Record<string, string> = { delete: '11.1', update: '11.3', insert: '11.6' };

export class OqlChecker extends QueryChecker {
  readonly language = 'oql';
  #scope = new QueryScope();
  /** By the start of a CAST: the enumeration that it turns into a text. */
  readonly #castEnumerations = new Map<number, string>();

  override typeOf(node: Node): Type {
    if (node.kind === 'cast') return this.#cast(node);
    if (node.kind === 'string' && node.value === '[%CurrentObject%]')
      this.#reportSince10(node, '[%CurrentObject%] is not supported in OQL.');
    if (node.kind === 'statement') return this.#statement(node);
    if (node.kind === 'unary' && node.operator.text === 'exists') {
      this.columnsOf(node.operand);
      return BOOLEAN;
    }
    if (node.kind !== 'query') return super.typeOf(node);
    const columns = this.columnsOf(node);
    if (columns && columns.length > 1)
      return this.findings.report(node, 'A subquery that stands for a value selects one column.');
    return columns?.[0]?.type ?? UNKNOWN;
  }

  /** Checks a query. Its columns are not known if it selects `*`. */
  columnsOf(node: Node): ResultColumn[] | undefined {
    const inner = ungrouped(node);
    if (inner.kind === 'query') return this.#query(inner);
    if (inner.kind === 'select') {
      const scope = new QueryScope(this.#scope);
      const columns = this.#select(inner, scope);
      checkGrouping(this, scope, inner, []);
      return columns;
    }
    this.typeOf(inner);
    return undefined;
  }

  override fits(node: Node, type: Type, wanted: Type): boolean {
    // The database turns a text or a number into a date, and 0 and 1 into a Boolean.
    if (wanted.kind === 'DateTime' && (isNumber(type) || (type.kind === 'String' && node.kind !== 'string')))
      return true;
    return (wanted.kind === 'Boolean' && /^[01]$/.test(this.source(node))) || super.fits(node, type, wanted);
  }

  /** A date is not compared with a number that the database holds. */
  protected override areComparable(a: Typed, b: Typed): boolean {
    const isStoredNumber = ({ node, type }: Typed): boolean =>
      isNumber(type) && nodesOf(node).some((each) => each.kind === 'path' && !each.variable);
    const sides = [a, b];
    return (
      !(sides.some(({ type }) => type.kind === 'DateTime') && sides.some(isStoredNumber)) && super.areComparable(a, b)
    );
  }

  /** For a limit that the guides of older versions do not state. */
  #reportSince10(node: Node, message: string): void {
    if (isAtLeast(this.schema.version, '10.0')) this.findings.report(node, message);
    else this.findings.notes.add(`${message} The documentation says so since Mendix 10.`);
  }

  #checkPattern(pattern: Node): void {
    const message = 'The pattern of LIKE is a text in quotes or a parameter';
    const isPlain = pattern.kind === 'path' ? pattern.variable : pattern.kind !== 'operation';
    if (pattern.kind === 'call' || pattern.kind === 'cast') this.#reportSince10(pattern, `${message}, not a function.`);
    else if (!isPlain) this.findings.notes.add(`${message}, says the documentation.`);
  }

  #checkDistinct(named: Column[], what: string): void {
    const seen = new Set<string>();
    for (const alias of named.flatMap((each) => each.alias ?? [])) {
      if (seen.has(alias.text)) this.findings.report(alias, `Two ${what} have the alias ${alias.text}.`);
      seen.add(alias.text);
    }
  }

  protected path(path: Path): Type {
    if (path.variable) return variableType(this, path.variable);
    for (const step of path.steps) this.#recordReserved(step);
    return resolvePath(this, this.#scope, path);
  }

  #recordReserved(name: Word): void {
    const word = this.source(name).split('.').find(isReserved);
    if (word) this.findings.notes.add(`${word} is a reserved word: the documentation writes it as "${word}".`);
  }

  protected override binary(left: Typed, operator: Word, operand: Node): Type {
    const equals = { ...operator, text: '=' };
    if (/^(not )?in$/.test(operator.text)) {
      for (const item of operand.kind === 'group' ? operand.items : [operand])
        this.compare(left, equals, this.typed(item));
    } else if (operator.text.endsWith('like')) {
      for (const side of [left, this.typed(operand)]) this.require(side, STRING, 'Each side of LIKE');
      this.#checkPattern(ungrouped(operand));
    } else if (operator.text.startsWith('is')) this.typeOf(operand);
    else return super.binary(left, operator, operand);
    return BOOLEAN;
  }

  protected override arithmetic(left: Typed, operator: Word, right: Typed): Type {
    if (left.type.kind !== 'DateTime') return super.arithmetic(left, operator, right);
    return this.findings.cannotKnow(
      'What arithmetic on a date does is up to the database. DATEDIFF and DATEADD are safe.',
    );
  }

  /** A key is a use of its value even where the enumeration was cast to a text first. */
  protected override compare(left: Typed, operator: Word, right: Typed): Type {
    const enumeration = this.#castEnumerations.get(left.node.start) ?? '';
    const { node } = right;
    if (node.kind === 'string' && this.schema.enumerations.get(enumeration)?.includes(node.value)) {
      this.findings.use(node, 'enumeration value', `${enumeration}.${node.value}`);
    }
    return super.compare(left, operator, right);
  }

  #cast(cast: Cast): Type {
    const given = this.typeOf(cast.value);
    if (given.kind === 'enumeration') this.#castEnumerations.set(cast.start, given.name);
    return castType(this, cast, given);
  }

  #query({ first, unions, orderBy, limit, offset }: Query): ResultColumn[] | undefined {
    const outer = this.#scope;
    const scope = new QueryScope(outer);
    const columns = first.kind === 'select' ? this.#select(first, scope) : this.columnsOf(first);
    for (const { operand } of unions) {
      const others = this.columnsOf(operand);
      if (!columns || !others || others.length === columns.length) continue;
      const message = `Each part of a UNION selects as many columns as the first: ${columns.length}, not ${others.length}.`;
      this.findings.report(operand, message);
    }
    const aliases = first.kind === 'select' ? first.columns.flatMap(({ alias }) => alias ?? []) : [];
    scope.results = columns ?? aliases.map(({ text }) => ({ name: text, type: UNKNOWN }));
    this.#scope = scope;
    const keys = orderBy.map(({ value }) => value);
    for (const key of keys) this.typeOf(key);
    if (first.kind === 'select') checkGrouping(this, scope, first, unions.length > 0 ? [] : keys);
    this.#scope = outer;
    for (const count of [limit, offset]) if (count) this.require(this.typed(count), INTEGER, 'A number of rows');
    return columns;
  }

  #select(select: Select, scope: QueryScope): ResultColumn[] | undefined {
    const outer = this.#scope;
    this.#scope = scope;
    for (const source of select.sources) this.#addSource(scope, source);
    const columns = select.columns.map((column) => ({ name: this.#nameOf(column), type: this.typeOf(column.value) }));
    if (select.where) this.condition(select.where, 'What follows WHERE');
    scope.results = columns.filter((_, index) => select.columns[index]?.alias);
    for (const key of select.groupBy) this.typeOf(key);
    if (select.having) this.condition(select.having, 'What follows HAVING');
    this.#checkDistinct(select.sources, 'tables');
    this.#checkDistinct(select.columns, 'columns');
    this.#scope = outer;
    return columns.some(({ name }) => name === '*') ? undefined : columns;
  }

  #nameOf({ value, alias }: Column): string {
    if (alias) this.#recordReserved(alias);
    if (alias?.text.includes(' ') && isAtLeast(this.schema.version, '11.0')) {
      this.findings.report(alias, 'An alias cannot have spaces.', () => [alias.text.replace(/[^\p{L}\d_]/gu, '')]);
    }
    return alias?.text ?? (value.kind === 'path' ? lastPart(value.steps.at(-1)?.text ?? '') : '');
  }

  #addSource(scope: QueryScope, { value, alias, join, on }: Source): void {
    const table: Table = { names: alias ? [alias.text] : [] };
    const [first, second] = value.kind === 'path' ? value.steps : [];
    if (value.kind !== 'path' || !first) table.columns = this.columnsOf(value);
    else {
      const last = value.steps.at(-1) ?? first;
      this.#recordReserved(last);
      const endsInAssociation = this.schema.associations.has(last.text);
      table.entity = (second || endsInAssociation ? this.path(value) : queriedEntity(this, first)).name;
      if (endsInAssociation && table.entity) {
        const repairs = (): string[] => [`${this.source(last)}/${oqlName(table.entity ?? '')}`];
        this.findings.report(last, `After ${last.text} comes the entity that it leads to, ${table.entity}.`, repairs);
      }
      table.names.push(last.text, lastPart(last.text));
    }
    scope.add(table);
    if (on) this.condition(on, 'What follows ON');
    else if (join && !second && !this.schema.associations.has(first?.text ?? '')) {
      const message = 'A JOIN needs ON, or a path over an association from an earlier entity.';
      this.findings.report(value, message, () => {
        const paths = scope.tables.filter((from) => from !== table).flatMap((from) => this.#pathsBetween(from, table));
        const shortest = Math.min(...paths.map((path) => path.split('/').length));
        return onlyOne(paths.filter((path) => path.split('/').length === shortest));
      });
    }
  }

  #pathsBetween({ entity, names: [name = ''] }: Table, target: Table): string[] {
    const routes = entity ? routesTo(this.schema, entity, (each) => each === target.entity) : [];
    return routes.map((route) => `${name}/${routeText(route)}`.split('/').map(oqlName).join('/'));
  }

  #statement({ verb, target, assignments, where, query }: Statement): Type {
    const since = STATEMENTS_SINCE[verb.text] ?? '0';
    if (!isAtLeast(this.schema.version, since)) {
      this.findings.report(
        verb,
        `${verb.text.toUpperCase()} needs Mendix ${since} or later, and the app has ${this.schema.version}.`,
      );
    }
    const columns = query && this.columnsOf(query);
    if (query && columns && columns.length !== assignments.length) {
      this.findings.report(
        query,
        `The query must select ${countOf(assignments.length, 'column')}, one for each member.`,
      );
    }
    this.#addSource(this.#scope, target);
    for (const { member, value } of assignments) {
      const typed = this.typed(member);
      if (value) this.compare(typed, { ...spanOf(member), text: '=' }, this.typed(value));
    }
    if (where) this.condition(where, 'What follows WHERE');
    return INTEGER;
  }
}
