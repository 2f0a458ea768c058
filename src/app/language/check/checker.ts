import { areRelated, type Environment, isAssignable, lineageOf, type Schema } from '../schema.ts';
import { COMPARISONS } from '../syntax/operators.ts';
import {
  type Call,
  type Conditional,
  childrenOf,
  type Language,
  type Literal,
  type Node,
  type Operation,
  type Path,
  type Span,
  spanOf,
  ungrouped,
  type Word,
} from '../syntax/tree.ts';
import {
  aType,
  BOOLEAN,
  DECIMAL,
  EMPTY,
  fitsAnywhere,
  INTEGER,
  isNumber,
  STRING,
  type Type,
  UNKNOWN,
  widest,
} from '../types.ts';
import { callType } from './calls.ts';
import { Findings } from './findings.ts';
import type { PathContext } from './members.ts';
import { constantType } from './names.ts';
import { tokenType } from './system-tokens.ts';

/** A part of a text with its type. In `a + b + c`, the left side of the second plus is no node of its own. */
export interface Typed {
  node: Node;
  type: Type;
}

const isLiteral = ({ kind }: Node): boolean => kind === 'number' || kind === 'string';

const ORDERED = new Set(['String', 'Integer', 'Long', 'Decimal', 'DateTime', 'empty', 'unknown']);

const LARGEST_LONG = 2n ** 63n - 1n;

/** The type rules that the three languages share. */
export abstract class Checker implements PathContext {
  abstract readonly language: Language;
  readonly text: string;
  readonly environment: Environment;
  readonly schema: Schema;
  readonly findings = new Findings();

  constructor(text: string, environment: Environment) {
    this.text = text;
    this.environment = environment;
    this.schema = environment.schema;
  }

  protected abstract path(path: Path): Type;

  /** Texts that would turn a value into one of the wanted type. */
  abstract conversions(node: Node, type: Type, wanted: Type): string[];

  /** What the language has for a call of a function that it lacks, beyond the table of equivalents. */
  rewrites(_call: Call): string[] {
    return [];
  }

  fits(_node: Node, type: Type, wanted: Type): boolean {
    return isAssignable(this.schema, type, wanted);
  }

  typeOf(node: Node): Type {
    switch (node.kind) {
      case 'string':
        return STRING;
      case 'number':
        return /^\d+$/.test(node.value) ? this.#wholeNumber(node) : DECIMAL;
      case 'boolean':
        return BOOLEAN;
      case 'empty':
        return EMPTY;
      case 'token':
        return tokenType(this, node.value, node);
      case 'constant':
        return constantType(this, node);
      case 'path':
        return this.path(node);
      case 'call':
        return callType(this, node);
      case 'unary':
        if (node.operator.text === '-') return this.#number(this.typed(node.operand), node.operator);
        return this.condition(node.operand, 'What not negates');
      case 'operation':
        return this.#operation(node);
      case 'conditional':
        return this.#conditional(node);
      default: {
        const [only, second] = childrenOf(node).map((child) => this.typeOf(child));
        if (node.kind !== 'group') return UNKNOWN;
        return only && !second ? only : this.findings.report(node, 'Parentheses hold exactly one value here.');
      }
    }
  }

  #wholeNumber(node: Literal): Type {
    const largest = this.text[node.start - 1] === '-' ? LARGEST_LONG + 1n : LARGEST_LONG;
    if (node.value.length < 19 || BigInt(node.value) <= largest) return INTEGER;
    return this.findings.report(node, `A whole number is at most ${LARGEST_LONG}. A Decimal has a point.`);
  }

  typed(node: Node): Typed {
    return { node, type: this.typeOf(node) };
  }

  source({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  /** The source of a node, safe to use as an operand. */
  enclosed(node: Node): string {
    return node.kind === 'operation' || node.kind === 'conditional' ? `(${this.source(node)})` : this.source(node);
  }

  /** Reports a value that is not of the wanted type. `subject` opens the sentence. */
  require({ node, type }: Typed, wanted: Type, subject: string, canConvert: boolean = true): void {
    if (this.fits(node, type, wanted)) return;
    const message = `${subject} must be ${aType(wanted)}, but this is ${aType(type)}.`;
    this.findings.report(node, message, () => (canConvert ? this.conversions(node, type, wanted) : []));
  }

  condition(node: Node, subject: string): Type {
    this.#requireCondition(this.typed(node), subject);
    return BOOLEAN;
  }

  /** The 1 of `$Count = 2 or 1` does not mean true. */
  #requireCondition(typed: Typed, subject: string): void {
    this.require(typed, BOOLEAN, subject, !isLiteral(ungrouped(typed.node)));
  }

  #operation({ first, rest }: Operation): Type {
    let left = this.typed(first);
    for (const { operator, operand } of rest) {
      const type = this.binary(left, operator, operand);
      left = { node: { kind: 'operation', first, rest: [], ...spanOf(first, operand) }, type };
    }
    return left.type;
  }

  protected binary(left: Typed, operator: Word, operand: Node): Type {
    const right = this.typed(operand);
    if (COMPARISONS.includes(operator.text)) return this.compare(left, operator, right);
    if (operator.text === 'and' || operator.text === 'or') {
      for (const side of [left, right]) this.#requireCondition(side, `Each side of ${operator.text}`);
      return BOOLEAN;
    }
    return operator.text === '?' ? UNKNOWN : this.arithmetic(left, operator, right);
  }

  protected arithmetic(left: Typed, operator: Word, right: Typed): Type {
    const sides = [left, right];
    if (operator.text === '+' && sides.some(({ type }) => type.kind === 'String')) {
      for (const side of sides) if (!isNumber(side.type)) this.require(side, STRING, 'What is joined to a text');
      return STRING;
    }
    if (operator.text === '+' && sides.some(({ type }) => type.kind === 'unknown')) return UNKNOWN;
    const type = widest(sides.map((side) => this.#number(side, operator)));
    return this.language === 'expression' && (operator.text === 'div' || operator.text === ':') ? DECIMAL : type;
  }

  #number({ node, type }: Typed, operator: Word): Type {
    // OQL calculates with NULL, and gives NULL.
    const isEmpty = ungrouped(node).kind === 'empty' && this.language !== 'oql';
    if (isNumber(type) || (fitsAnywhere(type) && !isEmpty)) return type;
    const message = `${operator.text} needs a number, but this is ${aType(type)}.`;
    return this.findings.report(node, message, () => this.conversions(node, type, DECIMAL));
  }

  protected compare(left: Typed, operator: Word, right: Typed): Type {
    // A literal is likelier to be wrong than what it is compared with.
    const [given, blamed] = 'value' in left.node && !('value' in right.node) ? [right, left] : [left, right];
    if (!this.areComparable(given, blamed)) {
      const message = `This is ${aType(blamed.type)}, and cannot be compared with ${aType(given.type)}.`;
      // As a text, a number sorts differently, and a date has no sure form.
      const isLossy = given.type.kind === 'String' && (/[<>]/.test(operator.text) || blamed.type.kind === 'DateTime');
      this.findings.report(blamed.node, message, () =>
        isLossy ? [] : this.conversions(blamed.node, blamed.type, given.type),
      );
    } else if (this.language === 'expression' && /[<>]/.test(operator.text) && !ORDERED.has(given.type.kind)) {
      this.findings.report(operator, `${operator.text} orders numbers, texts and dates, but not ${aType(given.type)}.`);
    }
    return BOOLEAN;
  }

  protected areComparable(a: Typed, b: Typed): boolean {
    if (a.type.kind === 'object' && b.type.kind === 'object') return areRelated(this.schema, a.type.name, b.type.name);
    return this.fits(b.node, b.type, a.type) || this.fits(a.node, a.type, b.type);
  }

  #conditional({ subject, branches, otherwise }: Conditional): Type {
    const compared = subject && this.typed(subject);
    for (const { condition } of branches) {
      if (compared) this.compare(compared, { ...spanOf(condition), text: '=' }, this.typed(condition));
      else this.condition(condition, 'A condition');
    }
    const results = [...branches.map(({ result }) => result), ...(otherwise ? [otherwise] : [])];
    const types = results.map((result) => this.typeOf(result));
    return this.commonType(results, types, 'All branches');
  }

  /** The one type of values that stand for each other. `subject` opens the sentence about one that differs. */
  commonType(nodes: Node[], types: Type[], subject: string): Type {
    let common: Typed | undefined;
    for (const [index, node] of nodes.entries()) {
      const type = types[index] ?? UNKNOWN;
      if (fitsAnywhere(type)) continue;
      const first: Type = common?.type ?? type;
      const merged: Type | undefined = common ? this.#merge(common, { node, type }) : type;
      if (merged) common = { node: common?.node ?? node, type: merged };
      else {
        const message = `${subject} must have one type. The first is ${aType(first)}, but this is ${aType(type)}.`;
        this.findings.report(node, message, () => this.conversions(node, type, first));
      }
    }
    const isOpen =
      types.some(({ kind }) => kind === 'unknown') && (!common || isNumber(common.type) || common.type.name);
    return isOpen ? UNKNOWN : (common?.type ?? EMPTY);
  }

  #merge(a: Typed, b: Typed): Type | undefined {
    if (isNumber(a.type) && isNumber(b.type)) return widest([a.type, b.type]);
    if ((a.type.kind === 'object' || a.type.kind === 'list') && b.type.kind === a.type.kind) {
      const lineage = lineageOf(this.schema, b.type.name);
      const name = lineageOf(this.schema, a.type.name).find((each) => lineage.includes(each));
      if (name) return { kind: a.type.kind, name };
    }
    if (this.fits(b.node, b.type, a.type)) return a.type;
    return this.fits(a.node, a.type, b.type) ? b.type : undefined;
  }
}
