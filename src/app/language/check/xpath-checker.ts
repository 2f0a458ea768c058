import { lastPart } from '../../../platform/text.ts';
import { isAtLeast } from '../schema.ts';
import { quoted } from '../syntax/lexer.ts';
import { type Call, type Node, nodesOf, type Operation, type Path, type Word } from '../syntax/tree.ts';
import { BOOLEAN, listOf, objectOf, type Type, UNKNOWN } from '../types.ts';
import type { Typed } from './checker.ts';
import { equivalentsOf } from './foreign-functions.ts';
import { AGGREGATES } from './functions.ts';
import { followSteps, queriedEntity } from './members.ts';
import { enumerationValueType, variableType } from './names.ts';
import { isReference, QueryChecker } from './query-checker.ts';

const SHIFT = /^(add|subtract)(Second|Minute|Hour|Day|Week|Month|Year)s(UTC)?$/;

const NO_AGGREGATE = 'A constraint cannot aggregate. To test that an object exists, give the path to it alone.';

export class XPathChecker extends QueryChecker {
  readonly language = 'xpath';
  /** The entity whose members a path starts from. */
  #entity = this.environment.entity;
  /** A whole query is Java's, which may do more than a constraint in Studio Pro. */
  #isWholeQuery = false;

  override typeOf(node: Node): Type {
    if (node.kind === 'constraints') {
      for (const item of node.items) this.constrain(item, this.#entity);
      return BOOLEAN;
    }
    if (node.kind === 'operation' && this.#countsToTest(node)) return BOOLEAN;
    const [argument] = node.kind === 'call' && AGGREGATES.has(node.name.text.toUpperCase()) ? node.arguments : [];
    if (argument && !(argument.kind === 'path' && argument.absolute)) {
      this.typeOf(argument);
      return this.findings.report(node, NO_AGGREGATE);
    }
    return super.typeOf(node);
  }

  /** Reports `count(path) > 0` and `count(path) = 0`, which a test for existence can replace. */
  #countsToTest(node: Operation): boolean {
    const { first } = node;
    const [path] = first.kind === 'call' && first.name.text === 'count' ? first.arguments : [];
    const comparison = this.source({ start: first.end, end: node.end }).replaceAll(' ', '');
    if (path?.kind !== 'path' || path.absolute || !['>0', '>=1', '!=0', '=0'].includes(comparison)) return false;
    const { name } = this.typeOf(path);
    const test = name && path.steps.at(-1)?.text !== name ? `${this.source(path)}/${name}` : this.source(path);
    this.findings.report(node, NO_AGGREGATE, () => [comparison === '=0' ? `not(${test})` : test]);
    return true;
  }

  constrain(condition: Node, entity: string | undefined): void {
    const outer = this.#entity;
    this.#entity = entity;
    this.condition(condition, 'A constraint');
    this.#entity = outer;
  }

  /** A path to an object is a test that the object exists. */
  override fits(node: Node, type: Type, wanted: Type): boolean {
    const isTest = wanted.kind === 'Boolean' && isReference(type);
    return isTest || super.fits(node, type, wanted);
  }

  protected path({ variable, absolute, steps }: Path): Type {
    const [first, ...rest] = steps;
    if (variable) return followSteps(this, variableType(this, variable, steps.length > 0), steps);
    if (!first) return UNKNOWN;
    if (absolute) {
      this.#isWholeQuery = true;
      const entity = queriedEntity(this, first);
      for (const condition of first.predicates) this.constrain(condition, entity.name);
      return rest.length > 0 ? followSteps(this, entity, rest) : listOf(entity.name);
    }
    const isValue = rest.length === 0 && first.text.split('.').length === 3;
    const qualifier = first.text.slice(0, -lastPart(first.text).length - 1);
    if (isValue && !this.schema.entities.has(qualifier) && !this.schema.associations.has(qualifier)) {
      return enumerationValueType(this, first);
    }
    if (!this.#entity) this.findings.cannotKnow('The entity is not known, so its members were not checked.');
    return followSteps(this, objectOf(this.#entity), steps);
  }

  /** Objects have no order, though their ids have. */
  protected override compare(left: Typed, operator: Word, right: Typed): Type {
    const isAssociation = ({ node, type }: Typed): boolean =>
      isReference(type) && node.kind === 'path' && !node.variable && Boolean(node.steps.at(-1)?.text.includes('.'));
    if (!/[<>]/.test(operator.text) || ![left, right].some(isAssociation)) return super.compare(left, operator, right);
    const message = `An association is compared with = or !=, not with ${operator.text}.`;
    if (this.#isWholeQuery) this.findings.notes.add(message);
    else this.findings.report(operator, message);
    return BOOLEAN;
  }

  protected override arithmetic(left: Typed, operator: Word, right: Typed): Type {
    const isStored = (node: Node): boolean => node.kind === 'path' && !node.variable;
    const onStored = [left, right].some(
      ({ node }) => isStored(node) || (node.kind === 'group' && nodesOf(node).some(isStored)),
    );
    if (onStored && !this.#isWholeQuery && isAtLeast(this.schema.version, '9.0')) {
      return this.findings.report(
        operator,
        'Since Mendix 9 a constraint cannot calculate with attributes. Calculate on the other side, or in a variable.',
      );
    }
    return super.arithmetic(left, operator, right);
  }

  /** `addDays([%CurrentDateTime%], -7)` is arithmetic on tokens. */
  override rewrites({ name, arguments: [date, amount] }: Call): string[] {
    const [, verb, unit] = name.text.match(SHIFT) ?? [];
    if (!unit || !date || !amount) return [];
    const isClock = date.kind === 'call' && date.arguments.length === 0;
    const [moment = ''] = isClock ? equivalentsOf('xpath', date.name.text, []).calls : [this.source(date)];
    const token = moment.replaceAll("'", '');
    const count = Number(this.source(amount)) * (verb === 'add' ? 1 : -1);
    if (!token.startsWith('[%') || Number.isNaN(count)) return [];
    return [quoted(`${token} ${count < 0 ? '-' : '+'} ${Math.abs(count)} * [%${unit}Length%]`)];
  }

  override conversions(node: Node, type: Type, wanted: Type): string[] {
    if (wanted.kind === 'Boolean' && node.kind === 'path') return [`${this.source(node)} != empty`];
    return super.conversions(node, type, wanted);
  }
}
