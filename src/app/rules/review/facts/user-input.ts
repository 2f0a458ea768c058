// Whether text in a flow can come from a user: through variables, parameters and attributes.
import { type Element } from '../../../model/elements.ts';
import type { Step } from '../../../model/flows/flow.ts';
import type { Inspection } from '../inspection.ts';
import { membersOf } from './access.ts';
import type { FlowFacts } from './flow.ts';

export interface UserInput {
  /** As written, such as `$Search/Name`. */
  source: string;
  /** Whether it is joined to other text on its way. */
  isJoined: boolean;
}

const LITERAL = /'[^']*'/g;
const PATH = /\$[\p{L}\d_][\p{L}\d_./]*/gu;
/** A function that escapes text or makes something else of it. */
const CLEANED = /\b(replaceAll|urlEncode|parseInteger|parseDecimal|parseDateTime(UTC)?) ?\(/;

/** Traces the text of one expression back. Each variable is visited once. */
export class InputTracer {
  readonly #inspection: Inspection;
  readonly #visited = new Set<string>();

  constructor(inspection: Inspection) {
    this.#inspection = inspection;
  }

  inputsOf(expression: string, flow: FlowFacts, step: Step): UserInput[] {
    const code = expression.replace(LITERAL, "''");
    if (CLEANED.test(code)) return [];
    const value = withoutConditions(code);
    const inputs = [...value.matchAll(PATH)].flatMap(([path]) => this.#fromPath(path, flow, step));
    return value.includes('+') ? inputs.map((input) => ({ ...input, isJoined: true })) : inputs;
  }

  #fromPath(path: string, flow: FlowFacts, step: Step): UserInput[] {
    const [variable = '', ...rest] = path.slice(1).split('/');
    const member = rest.at(-1);
    if (!member) return this.#fromVariable(variable, flow);
    const owners = rest.length > 1 ? [rest.at(-2) ?? ''] : flow.typesAt(variable, step);
    const typed = this.#inspection.once(typedAttributes);
    const isTyped = owners.some((owner) => {
      const attribute = this.#inspection.app.domain.attribute(owner, member);
      return attribute?.type === 'String' && typed.has(attribute.qualifiedName);
    });
    return isTyped ? [{ source: path, isJoined: false }] : [];
  }

  #fromVariable(variable: string, flow: FlowFacts): UserInput[] {
    const key = `${flow.element.qualifiedName} ${variable}`;
    if (this.#visited.has(key)) return [];
    this.#visited.add(key);
    const parameter = flow.content.parameters.find(({ name }) => name === variable);
    if (parameter) return parameter.type?.name === 'String' ? this.#fromCallers(variable, flow) : [];
    return flow.ofKind('create variable', 'change variable').flatMap((step) => {
      const { action, result } = step;
      const isSet = (action.kind === 'change variable' ? action.variable : result) === variable;
      const isText = flow.typesAt(variable, step).every((type) => type === 'String');
      return isSet && isText ? this.inputsOf(action.value, flow, step) : [];
    });
  }

  #fromCallers(parameter: string, flow: FlowFacts): UserInput[] {
    const users = this.#inspection.graph.to(flow.element).filter(({ from }) => !from.excluded);
    const isPublished = users.some(({ from }) => from.kind.startsWith('published '));
    if (isPublished || flow.content.allowedRoles.length > 0) return [{ source: `$${parameter}`, isJoined: false }];
    const callers = new Set<Element>(users.map(({ from }) => from).filter(({ kind }) => kind === 'microflow'));
    return [...callers].flatMap((element) => {
      const caller = this.#inspection.flow(element);
      return caller
        .ofKind('call microflow')
        .filter(({ action }) => action.call.target === flow.element.qualifiedName)
        .flatMap((step) => {
          const given = step.action.call.arguments.find((argument) => argument.parameter === parameter);
          return this.inputsOf(given?.expression ?? '', caller, step);
        });
    });
  }
}

/** The condition of an `if` only chooses among values, and is no part of one. */
function withoutConditions(code: string): string {
  const parts = code.split(/\b(if|then|else)\b/);
  return parts.filter((_, index) => parts[index - 1] !== 'if').join(' ');
}

/** The attributes that some role may write. */
function typedAttributes({ app }: Inspection): Set<string> {
  const rules = [...app.domain.entities.values()].flatMap(({ accessRules }) => accessRules);
  return new Set(rules.flatMap((rule) => membersOf(rule, 'write')));
}
