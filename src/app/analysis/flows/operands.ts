// What a step reads: its expressions and XPaths, and the variables that it names outright.
import type { Action } from '../../model/flows/actions.ts';
import type { Step } from '../../model/flows/flow.ts';
import type { Body, HttpRequest, KeyedValue, Response } from '../../model/flows/integration.ts';
import type { Argument, Call, Range, Template, Unknown, UnknownValue } from '../../model/values.ts';

/** What an expression is for, and what `target` then holds. */
export type Purpose =
  /** Of a decision, which may also be an enumeration, or of a `while` loop. */
  | 'condition'
  | 'return value'
  /** The only one that is an XPath. The entity. */
  | 'constraint'
  /** To be stored in, or compared with, a member. Its qualified name. */
  | 'member value'
  /** To be stored in a variable, or added to or removed from a list. The variable. */
  | 'variable value'
  /** Worked out for each `$currentObject` of a list. The list's variable. */
  | 'item condition'
  | 'item value'
  /** What is called, a dot and the parameter. */
  | 'argument'
  /** A `{1}` of a text. */
  | 'template argument'
  /** These two have the setting's name, such as `limit` or a header's. */
  | 'text'
  | 'number'
  /** Of any type, or of one that is not known. */
  | 'other';

export interface StepExpression {
  source: string;
  purpose: Purpose;
  target: string;
}

export interface Operands {
  /** None is blank. */
  expressions: StepExpression[];
  /** Without `$`. Those inside expressions are not among them. */
  variables: string[];
}

const operandsByStep = new WeakMap<Step, Operands>();

export function operandsOf(step: Step): Operands {
  const operands = operandsByStep.get(step) ?? findOperands(step);
  operandsByStep.set(step, operands);
  return operands;
}

function findOperands(step: Step): Operands {
  const operands = new OperandList();
  if (step.kind === 'activity') operands.addAction(step.action, step.result);
  else if (step.kind === 'end') operands.add(step.value, 'return value');
  else if (step.kind === 'type decision') operands.addVariable(step.variable);
  else if (step.kind === 'decision') {
    operands.add(step.expression, 'condition');
    if (step.rule) operands.addCall(step.rule);
  } else if (step.kind === 'loop') {
    operands.add(step.condition, 'condition');
    operands.addVariable(step.list);
  }
  return { expressions: operands.expressions, variables: operands.variables };
}

export const expressionsOf = (step: Step): StepExpression[] => operandsOf(step).expressions;

class OperandList {
  readonly expressions: StepExpression[] = [];
  readonly variables: string[] = [];

  add(source: string | undefined, purpose: Purpose, target: string = ''): void {
    if (source?.trim()) this.expressions.push({ source, purpose, target });
  }

  addVariable(name: string): void {
    if (name) this.variables.push(name);
  }

  addCall({ target, arguments: given }: Call): void {
    this.#addArguments(target, given);
  }

  /** Fields of one name mean the same in all actions. The rest go by the action's kind. */
  addAction(action: Action, result: string): void {
    if ('variable' in action) this.addVariable(action.variable);
    if ('call' in action) this.addCall(action.call);
    if ('range' in action) this.#addRange(action.range);
    if ('message' in action) this.#addTemplate(action.message);
    if ('pagesToClose' in action) this.add(action.pagesToClose, 'number', 'pages to close');
    if ('http' in action) this.#addHttp(action.http);
    if ('body' in action) this.#addBody(action.body);
    if ('response' in action) this.#addResponse(action.response);
    switch (action.kind) {
      case 'retrieve':
        this.add(action.xpath, 'constraint', action.entity);
        break;
      case 'create':
      case 'change':
        for (const each of action.changes) this.add(each.value, 'member value', each.attribute || each.association);
        break;
      case 'create variable':
        this.add(action.value, 'variable value', result);
        break;
      case 'change variable':
      case 'change list':
        this.add(action.value, 'variable value', action.variable);
        break;
      case 'list operation': {
        const member = action.attribute || action.association;
        this.add(action.expression, member ? 'member value' : 'item condition', member || action.variable);
        this.addVariable(action.otherVariable);
        break;
      }
      case 'aggregate':
        this.add(
          action.expression,
          /^(all|any)$/.test(action.operation) ? 'item condition' : 'item value',
          action.variable,
        );
        this.add(action.initialValue, 'variable value', result);
        break;
      case 'show page':
        this.#addTemplate(action.title);
        break;
      case 'synchronize':
        this.variables.push(...action.variables);
        break;
      case 'workflow':
        this.#addTemplate(action.reason);
        break;
      case 'log':
        this.add(action.logNode, 'text', 'log node');
        break;
      case 'raise counter':
      case 'increment counter':
      case 'set gauge':
        this.add(action.value, 'number', 'value');
        this.#addKeyed(action.tags, 'text');
        break;
      case 'generate document':
        this.addVariable(action.languageVariable);
        this.#addKeyed(action.margins, 'number');
        break;
      case 'call web service':
        this.#addBody(action.header);
        break;
      case 'send REST request':
        this.#addArguments(action.call.target, action.query);
        this.add(action.baseUrl, 'text', 'base URL');
        break;
      case 'call external action':
        this.#addKeyed(action.additionalAttributes, 'other');
        break;
      case 'query database':
        this.add(action.sql, 'text', 'SQL');
        for (const { parameter, expression } of action.connection) this.add(expression, 'text', parameter);
        break;
      case 'send email':
        this.#addUnknown(action.settings);
        break;
      case 'unknown':
        this.#addUnknown(action);
    }
  }

  #addArguments(callee: string, given: Argument[]): void {
    for (const { parameter, expression, template } of given) {
      this.add(expression, 'argument', `${callee}.${parameter}`);
      if (template) this.#addTemplate(template);
    }
  }

  #addTemplate(template: Template): void {
    for (const { expression } of template.arguments) this.add(expression, 'template argument');
  }

  #addKeyed(pairs: KeyedValue[], purpose: Purpose): void {
    for (const { key, value } of pairs) this.add(value, purpose, key);
  }

  #addRange({ limit, offset }: Range): void {
    this.add(limit, 'number', 'limit');
    this.add(offset, 'number', 'offset');
  }

  #addHttp({ url, headers, login, timeout, proxy, clientCertificate }: HttpRequest): void {
    this.#addTemplate(url);
    this.#addKeyed(headers, 'text');
    this.add(login?.user, 'text', 'user');
    this.add(login?.password, 'text', 'password');
    this.add(timeout, 'number', 'timeout');
    this.add(clientCertificate, 'text', 'client certificate');
    if (Array.isArray(proxy)) this.#addKeyed(proxy, 'other');
  }

  #addBody(body: Body | undefined): void {
    if (body?.kind === 'template') this.#addTemplate(body.template);
    else if (body?.kind === 'mapping') this.addVariable(body.variable);
    else if (body?.kind === 'binary') this.add(body.value, 'other', 'body');
    else if (body?.kind === 'unknown') this.#addUnknown(body);
    else if (body) {
      this.#addKeyed(body.parts, 'other');
      for (const part of body.parts) {
        if ('headers' in part) this.#addKeyed(part.headers, 'text');
        else this.addVariable(part.variable);
      }
    }
  }

  #addResponse({ mapping }: Response): void {
    if (!mapping) return;
    this.addVariable(mapping.variable);
    this.#addRange(mapping.range);
  }

  /** In the generic form, only the name of a field or a `$` can tell that a variable is meant. */
  #addUnknown({ fields }: Unknown): void {
    const visit = (field: string, value: UnknownValue): void => {
      if (Array.isArray(value)) for (const item of value) visit(field, item);
      else if (typeof value === 'object' && value.kind === 'unknown') this.#addUnknown(value);
      else if (typeof value !== 'string') return;
      else if (/\$\w/.test(value)) this.add(value, 'other', field);
      else if (NAMES_VARIABLE.test(field) && !NAMES_RESULT.test(field)) this.addVariable(value);
    };
    for (const [field, value] of Object.entries(fields)) visit(field, value);
  }
}

const NAMES_VARIABLE = /Variable|Attachment|List\w{0,40}Name$/;
const NAMES_RESULT = /^(Result|Output)?VariableName$/;
