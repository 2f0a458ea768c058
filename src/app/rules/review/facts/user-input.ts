// Whether text in a flow can come from a user: through variables, parameters and attributes.
import { isAdministrator } from '../../../analysis/access/roles.ts';
import { parse } from '../../../language/syntax/parse.ts';
import { type Node, operandsOf, type Path } from '../../../language/syntax/tree.ts';
import type { Element } from '../../../model/elements.ts';
import type { Step } from '../../../model/flows/flow.ts';
import type { Inspection } from '../inspection.ts';
import { isProduction, membersOf, rolesHolding } from './access.ts';
import type { FlowFacts } from './flow.ts';

export interface UserInput {
  /** As written, such as `$Search/Name`. */
  source: string;
  /** Whether it is joined to other text on its way. */
  isJoined: boolean;
}

/** The functions whose result still holds the text that they were given, unescaped. */
const PASSING = /^(trim|toLowerCase|toUpperCase|substring|toString|urlDecode)$/;

/** Traces the text of one expression back. Each variable is visited once. */
export class InputTracer {
  readonly #inspection: Inspection;
  readonly #visited = new Set<string>();

  constructor(inspection: Inspection) {
    this.#inspection = inspection;
  }

  inputsOf(expression: string, flow: FlowFacts, step: Step): UserInput[] {
    return this.#fromNode(parse(expression, 'expression').tree, flow, step);
  }

  #fromNode(node: Node, flow: FlowFacts, step: Step): UserInput[] {
    const from = (nodes: (Node | undefined)[]): UserInput[] =>
      nodes.flatMap((each) => (each ? this.#fromNode(each, flow, step) : []));
    switch (node.kind) {
      case 'path':
        return this.#fromPath(node, flow, step);
      case 'group':
        return from(node.items);
      case 'conditional':
        return from([...node.branches.map(({ result }) => result), node.otherwise]);
      case 'call':
        return PASSING.test(node.name.text) ? from(node.arguments.slice(0, 1)) : [];
      case 'operation':
        return from(operandsOf(node)).map((input) => ({ ...input, isJoined: true }));
      default:
        return [];
    }
  }

  #fromPath({ variable, steps }: Path, flow: FlowFacts, step: Step): UserInput[] {
    if (!variable) return [];
    const names = steps.map(({ text }) => text);
    const [member, lastEntity] = names.toReversed();
    if (!member) return this.#fromVariable(variable.text, flow);
    const typed = this.#inspection.once(typedAttributes);
    const isTyped = (lastEntity ? [lastEntity] : flow.typesAt(variable.text, step)).some((owner) => {
      const attribute = this.#inspection.app.domain.attribute(owner, member);
      return attribute?.type === 'String' && typed.has(attribute.qualifiedName);
    });
    return isTyped ? [{ source: [`$${variable.text}`, ...names].join('/'), isJoined: false }] : [];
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
    if (isPublished || includesUsers(flow.content.allowedRoles, this.#inspection))
      return [{ source: `$${parameter}`, isJoined: false }];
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

/** The attributes that users may write. */
function typedAttributes(inspection: Inspection): Set<string> {
  const rules = [...inspection.app.domain.entities.values()].flatMap(({ accessRules }) => accessRules);
  return new Set(
    rules.filter(({ roles }) => includesUsers(roles, inspection)).flatMap((rule) => membersOf(rule, 'write')),
  );
}

/** Whether anyone but an administrator has one of these module roles. Below Production level anyone may. */
function includesUsers(moduleRoles: string[], inspection: Inspection): boolean {
  const { security } = inspection.app;
  if (!security || !isProduction(inspection)) return moduleRoles.length > 0;
  return rolesHolding(moduleRoles, inspection).some((role) => !isAdministrator(role, security));
}
