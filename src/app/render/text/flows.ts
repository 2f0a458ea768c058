import type { Element } from '../../model/elements.ts';
import { readFlow, type Step } from '../../model/flow.ts';
import { type Statement, type StepStatement, structure } from '../../model/flow-structure.ts';
import { dataTypeOf, loopSourceOf } from '../../model/versions.ts';
import type { ModelNode } from '../../mpr/node.ts';
import { wordAction } from './activities.ts';
import { generic } from './generic.ts';
import {
  after,
  callIn,
  commas,
  comment,
  declaration,
  expression,
  indent,
  own,
  present,
  rolesOf,
  section,
  typeName,
  variable,
  type Wording,
  words,
} from './phrases.ts';

export function wordFlow({ kind, qualifiedName, node, module }: Element, wording: Wording): string[] {
  const flow = readFlow(node);
  const parameters = flow.parameters.map((parameter) => declaration(parameter)).join(', ');
  const returns = typeName(dataTypeOf(node));
  const heading = present([`${kind} ${qualifiedName}(${parameters})${returns && `: ${returns}`}`, rolesOf(node)]);
  const options = commas(
    node.flag('ApplyEntityAccess') && 'applies entity access',
    !node.flag('AllowConcurrentExecution', true) &&
      words('no concurrent execution', after('else calls', node.string('ConcurrencyErrorMicroflow'))),
    after('url', node.string('Url')),
    module?.builtIn && 'built in',
  );
  const parameterNotes = flow.parameters.map((each) => after(`$${each.name}:`, each.string('Documentation')));
  const statements = structure(flow.steps);
  return [
    heading.join('   '),
    ...indent([
      ...present([options && `[${options}]`]),
      ...[...parameterNotes, ...flow.annotations].flatMap(comment),
      ...new FlowWriter(statements, qualifiedName, wording).block(statements, true),
    ]),
  ];
}

const EVENTS: Record<string, string> = {
  EndEvent: 'return',
  ErrorEvent: 'raise error',
  BreakEvent: 'break',
  ContinueEvent: 'continue',
};

class FlowWriter {
  readonly #labels = new Map<Step, string>();
  readonly #name: string;
  readonly #wording: Wording;

  constructor(statements: Statement[], name: string, wording: Wording) {
    this.#name = name;
    this.#wording = wording;
    const all = statements.flatMap(withNested);
    const targets = new Set(all.flatMap((statement) => (statement.kind === 'goto' ? statement.to : [])));
    for (const statement of all) {
      if (statement.kind === 'step' && targets.has(statement.step) && !isExit(statement.step)) {
        this.#labels.set(statement.step, `L${this.#labels.size + 1}`);
      }
    }
  }

  /** At the end of a flow, a `return` without a value says nothing. */
  block(statements: Statement[], endsFlow: boolean = false): string[] {
    const lines = statements.flatMap((statement) => this.#statement(statement));
    return endsFlow && lines.at(-1) === 'return' && !/^(L\d+:|\/\/)/.test(lines.at(-2) ?? '')
      ? lines.slice(0, -1)
      : lines;
  }

  #statement(statement: Statement): string[] {
    if (statement.kind === 'stop') return ['continue'];
    if (statement.kind === 'unreachable') return section('never reached:', this.block(statement.body));
    if (statement.kind === 'goto') {
      return [
        isExit(statement.to) ? this.#event(statement.to) : `goto ${this.#labels.get(statement.to) ?? '(nowhere)'}`,
      ];
    }
    const { step } = statement;
    const label = this.#labels.get(step);
    const notes = [...step.annotations, step.node.string('Documentation')].flatMap(comment);
    return [...present([label && `${label}:`]), ...notes, ...this.#step(statement)];
  }

  #step(statement: StepStatement): string[] {
    const { node, type } = statement.step;
    const handler = this.#handler(statement);
    if (type === 'ExclusiveSplit' || type === 'InheritanceSplit') return this.#decision(statement, handler);
    if (type === 'LoopedActivity') {
      const { list, iterator, condition } = loopSourceOf(node);
      const heading = condition ? `while ${expression(condition)}` : `for $${iterator} in $${list}`;
      const body = this.block(statement.body);
      return [heading, ...indent(body.at(-1) === 'continue' ? body.slice(0, -1) : body), ...handler];
    }
    if (type === 'StartEvent' || type === 'ExclusiveMerge') return [];
    if (own(EVENTS, type)) return [this.#event(statement.step)];
    return [this.#activity(node), ...indent(handler), ...this.#cases(statement.branches)];
  }

  #event({ type, node }: Step): string {
    return words(own(EVENTS, type), expression(node.string('ReturnValue'), this.#name));
  }

  #activity(node: ModelNode): string {
    const action = node.child('Action');
    const worded = action ? wordAction(action, this.#wording) : { text: generic(node, this.#wording), generic: true };
    this.#wording.worded.push({ sort: 'activity', node, generic: worded.generic });
    const caption = !node.flag('AutoGenerateCaption', true) && captionOf(node);
    return words(node.flag('Disabled') && '[disabled]', worded.text, caption);
  }

  #handler({ step: { node }, handler }: StepStatement): string[] {
    const handling = (node.child('Action') ?? node).string('ErrorHandlingType');
    if (!handler) return handling === 'Continue' ? ['on error: ignore and go on'] : [];
    const rollback = { Custom: ' (with rollback)', CustomWithoutRollBack: ' (without rollback)' }[handling] ?? '';
    const resumes = !this.#leaves(handler);
    const lines = [...this.block(handler), ...present([resumes && 'go on'])];
    return lines.length === 1 ? [`on error${rollback}: ${lines.join()}`] : section(`on error${rollback}:`, lines);
  }

  #decision({ step: { node, type }, branches }: StepStatement, handler: string[]): string[] {
    const condition = node.child('SplitCondition');
    const rule = condition?.child('RuleCall');
    const subject = rule
      ? `rule ${callIn(rule, 'Microflow', this.#wording)}`
      : expression(condition?.string('Expression'));
    const caption = expression(node.string('Caption')) === subject ? '' : captionOf(node);
    const [yes, no] = ['true', 'false'].map((value) => branches.find(({ cases }) => cases.join() === value)?.body);
    if (type === 'InheritanceSplit' || !yes || !no || branches.length > 2 || handler.length > 0) {
      const switched = type === 'InheritanceSplit' ? `type of ${variable(node, 'SplitVariableName')}` : subject;
      return [words('switch', switched, caption), ...indent(handler), ...this.#cases(branches)];
    }
    const [whenTrue, whenFalse] = [this.block(yes), this.block(no)];
    const plain = [words('if', subject, caption), ...indent(whenTrue)];
    const negated = [words(`if not(${subject})`, caption), ...indent(whenFalse)];
    if (whenFalse.length === 0) return plain;
    if (whenTrue.length === 0) return negated;
    // A branch that leaves is a guard, and the other needs no indenting: long chains of checks stay flat.
    const [trueLeaves, falseLeaves] = [this.#leaves(yes), this.#leaves(no)];
    if (falseLeaves && (!trueLeaves || whenFalse.length < whenTrue.length)) return [...negated, ...whenTrue];
    return trueLeaves ? [...plain, ...whenFalse] : [...plain, 'else', ...indent(whenFalse)];
  }

  #cases(branches: StepStatement['branches']): string[] {
    return indent(
      branches.flatMap(({ cases, body }) => {
        const lines = this.block(body);
        return [words('case', cases.join(', '), lines.length === 0 && '(do nothing)'), ...indent(lines)];
      }),
    );
  }

  /** Whether no path through a block runs on past its end. */
  #leaves(statements: Statement[]): boolean {
    const last = statements.at(-1);
    if (last?.kind !== 'step') return last !== undefined;
    if (last.branches.length > 0) return last.branches.every(({ body }) => this.#leaves(body));
    return own(EVENTS, last.step.type) !== undefined;
  }
}

/** A jump to one of these is written as the event itself. */
function isExit({ type }: Step): boolean {
  return own(EVENTS, type) !== undefined;
}

function captionOf(node: ModelNode): string {
  return after('  //', node.string('Caption').replace(/\s+/g, ' ').trim());
}

function withNested(statement: Statement): Statement[] {
  if (statement.kind === 'goto' || statement.kind === 'stop') return [statement];
  const more =
    statement.kind === 'step' ? [...(statement.handler ?? []), ...statement.branches.flatMap(({ body }) => body)] : [];
  return [statement, ...[...statement.body, ...more].flatMap(withNested)];
}
