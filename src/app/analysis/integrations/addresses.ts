import { parse } from '../../language/syntax/parse.ts';
import type { Node } from '../../language/syntax/tree.ts';
import type { App } from '../../model/app.ts';
import { type Flow, isActivityOf } from '../../model/flows/flow.ts';
import { type Template, translate } from '../../model/values.ts';

/** These give back what they are given, as far as a reader of an address cares. */
const TRANSPARENT = /^(toString|trim|urlEncode)$/;
/** Bounds the work on variables that are built from each other, which could double at each step. */
const MOST_LOOKUPS = 50;
const LONGEST_PLACEHOLDER = 60;

/**
 * Works out an address as far as the model tells it. What is known only at run time stays in braces, as in
 * `https://example.com/orders/{$Order/Number}`.
 */
export class AddressResolver {
  /** The qualified names of the constants that were looked up. */
  readonly constants = new Set<string>();
  readonly #app: App;
  #lookups = 0;

  constructor(app: App) {
    this.#app = app;
  }

  /** Its default value or, if it has none, the first that a configuration gives. */
  constant(name: string): string {
    this.constants.add(name);
    const configured = this.#app.settings?.configurations.flatMap(({ constants }) => constants) ?? [];
    const value =
      this.#app.contentNamed(name, 'constant')?.defaultValue ||
      configured.find((each) => each.name === name && each.value)?.value;
    return value || `{@${name}}`;
  }

  template({ text, arguments: values }: Template, flow?: Flow): string {
    return translate(text, '').replace(/\{\{|\{(\d+)\}/g, (slot, position?: string) => {
      if (!position) return '{';
      const value = values[Number(position) - 1];
      return value ? this.expression(value.expression, flow) : slot;
    });
  }

  expression(source: string, flow?: Flow): string {
    const { tree, faults } = parse(source, 'expression');
    return faults.length > 0 ? placeholder(source) : this.#value(tree, source, flow);
  }

  #value(node: Node, source: string, flow: Flow | undefined): string {
    if (node.kind === 'string' || node.kind === 'number' || node.kind === 'boolean') return node.value;
    if (node.kind === 'constant') return this.constant(node.value);
    const parts = joinedParts(node);
    if (parts) return parts.map((part) => this.#value(part, source, flow)).join('');
    const variable = node.kind === 'path' && node.steps.length === 0 ? node.variable?.text : undefined;
    const known = variable && flow && this.#variable(variable, flow);
    return known || placeholder(source.slice(node.start, node.end));
  }

  /** Known if one activity sets it, and any other only appends to it. */
  #variable(name: string, flow: Flow): string | undefined {
    if (++this.#lookups > MOST_LOOKUPS) return undefined;
    const activities = flow.steps.filter((step) => step.kind === 'activity').filter(({ disabled }) => !disabled);
    const [definition, ...others] = activities.filter(({ result }) => result === name);
    if (!definition || others.length > 0) return undefined;
    const changes = activities
      .filter((step) => isActivityOf(step, 'change variable'))
      .filter(({ action }) => action.variable === name);
    if (!changes.every(({ action }) => appendsTo(name, action.value))) return undefined;
    const rest = changes.length > 0 ? '{…}' : '';
    const { action } = definition;
    if (action.kind === 'create variable') {
      return action.type?.name === 'String' ? this.expression(action.value, flow) + rest : undefined;
    }
    const returned = action.kind === 'call microflow' ? this.#returnedBy(action.call.target) : undefined;
    return returned && returned + rest;
  }

  /** What a microflow such as `GetBaseUrl` returns, if it takes nothing and has one end. */
  #returnedBy(microflow: string): string | undefined {
    const flow = this.#app.contentNamed(microflow, 'microflow');
    const [end, ...others] = flow?.steps.filter((step) => step.kind === 'end') ?? [];
    return end && others.length === 0 && flow?.parameters.length === 0 ? this.expression(end.value, flow) : undefined;
  }
}

/** The parts whose texts, one after the other, are the text of a node. */
function joinedParts(node: Node): Node[] | undefined {
  if (node.kind === 'group') return node.items;
  if (node.kind === 'call' && TRANSPARENT.test(node.name.text)) return node.arguments;
  if (node.kind !== 'operation' || node.rest.some(({ operator }) => operator.text !== '+')) return undefined;
  const operands = [node.first, ...node.rest.map(({ operand }) => operand)];
  // `$Page + 1` is a sum, unless a text comes before it.
  return operands.slice(0, 2).some(({ kind }) => kind === 'number') && node.first.kind !== 'string'
    ? undefined
    : operands;
}

function appendsTo(variable: string, source: string): boolean {
  const { tree } = parse(source, 'expression');
  const first = tree.kind === 'operation' ? tree.first : undefined;
  return first?.kind === 'path' && first.variable?.text === variable && first.steps.length === 0;
}

function placeholder(source: string): string {
  const text = source.trim().replace(/\s+/g, ' ');
  return text && `{${text.length > LONGEST_PLACEHOLDER ? '…' : text}}`;
}
