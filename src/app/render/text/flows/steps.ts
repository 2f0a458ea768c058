// The steps of a flow as nested blocks of lines.
import { type Activity, type Decision, endsPath, type Step, type TypeDecision } from '../../../model/flows/flow.ts';
import type { Vertex } from '../../../model/flows/graph.ts';
import type { Statement, StepStatement } from '../../../model/flows/structure.ts';
import { after, comment, type Wording, words } from '../phrases.ts';
import { callText, expressionText, variableText } from '../values.ts';
import { activityText } from './activities.ts';

export interface Line {
  text: string;
  /** The step that this line stands for. Comments, labels and jumps have none. */
  step?: Step;
}

export function stepLines(statements: Statement[], wording: Wording): Line[] {
  const lines = new StepWriter(statements, wording).block(statements);
  // At the end of a flow, a `return` without a value says nothing, unless a label or a comment belongs to it.
  const endsIdly = lines.at(-1)?.text === 'return' && !/^(L\d+:|\/\/)/.test(lines.at(-2)?.text ?? '');
  return endsIdly ? lines.slice(0, -1) : lines;
}

const indent = (lines: Line[]): Line[] => lines.map(({ text, step }) => ({ text: `  ${text}`, step }));

const HANDLER_HEADINGS: Record<Step['errorHandling'], string> = {
  abort: 'on error:',
  continue: 'on error (not used, since errors are ignored):',
  'custom with rollback': 'on error (with rollback):',
  'custom without rollback': 'on error (without rollback):',
};

class StepWriter {
  readonly #labels = new Map<Vertex, string>();
  readonly #wording: Wording;

  constructor(statements: Statement[], wording: Wording) {
    this.#wording = wording;
    const all = statements.flatMap(withNested);
    const targets = new Set(all.flatMap((statement) => (statement.kind === 'goto' ? statement.to : [])));
    for (const statement of all) {
      if (statement.kind === 'step' && targets.has(statement.vertex) && !endsPath(statement.vertex.step)) {
        this.#labels.set(statement.vertex, `L${this.#labels.size + 1}`);
      }
    }
  }

  block(statements: Statement[]): Line[] {
    return statements.flatMap((statement) => this.#statement(statement));
  }

  #statement(statement: Statement): Line[] {
    if (statement.kind === 'stop') return [{ text: 'continue' }];
    if (statement.kind === 'unreachable') {
      const lines = this.block(statement.body);
      return lines.length > 0 ? [{ text: 'never reached:' }, ...indent(lines)] : [];
    }
    if (statement.kind === 'goto') {
      const { to } = statement;
      // A jump to the end of a path is written as that end itself.
      return [{ text: endsPath(to.step) ? endText(to.step) : `goto ${this.#labels.get(to) ?? '(nowhere)'}` }];
    }
    const { vertex } = statement;
    const label = this.#labels.get(vertex);
    const notes = [...vertex.annotations, vertex.step.documentation].flatMap(comment);
    const above = label ? [`${label}:`, ...notes] : notes;
    return [...above.map((text) => ({ text })), ...this.#step(statement)];
  }

  #step(statement: StepStatement): Line[] {
    const { step } = statement.vertex;
    const handler = this.#handler(statement);
    switch (step.kind) {
      case 'activity':
        return [this.#activity(step), ...indent(handler), ...this.#cases(statement.branches)];
      case 'decision':
      case 'type decision':
        return this.#decision(step, statement.branches, handler);
      case 'loop': {
        const { list, iterator, condition } = step;
        const text = condition ? `while ${expressionText(condition)}` : `for $${iterator} in $${list}`;
        const body = this.block(statement.body);
        const said = body.at(-1)?.text === 'continue' ? body.slice(0, -1) : body;
        return [{ text: words(text, captionOf(step, expressionText(condition))), step }, ...indent(said), ...handler];
      }
      default:
        return endsPath(step) ? [{ text: endText(step), step }] : [];
    }
  }

  #activity(step: Activity): Line {
    return { text: words(step.disabled && '[disabled]', activityText(step, this.#wording), captionOf(step)), step };
  }

  #handler({ vertex: { step }, handler }: StepStatement): Line[] {
    const heading = HANDLER_HEADINGS[step.errorHandling];
    if (!handler) {
      if (step.errorHandling === 'abort') return [];
      return [{ text: step.errorHandling === 'continue' ? 'on error: ignore and go on' : `${heading} (no handler)` }];
    }
    const lines = leaves(handler) ? this.block(handler) : [...this.block(handler), { text: 'go on' }];
    const [only] = lines;
    if (only && lines.length === 1) return [{ text: `${heading} ${only.text}`, step: only.step }];
    return [{ text: heading }, ...indent(lines)];
  }

  #decision(step: Decision | TypeDecision, branches: StepStatement['branches'], handler: Line[]): Line[] {
    const subject = this.#subjectOf(step);
    const heading = (text: string): Line => ({ text: words(text, captionOf(step, subject)), step });
    const [yes, no] = ['true', 'false'].map((value) => branches.find(({ cases }) => cases.join() === value)?.body);
    if (step.kind === 'type decision' || !yes || !no || branches.length > 2 || handler.length > 0) {
      return [heading(words('switch', subject)), ...indent(handler), ...this.#cases(branches)];
    }
    const [whenTrue, whenFalse] = [this.block(yes), this.block(no)];
    const plain = [heading(words('if', subject)), ...indent(whenTrue)];
    const negated = [heading(`if not(${subject})`), ...indent(whenFalse)];
    if (whenFalse.length === 0) return plain;
    if (whenTrue.length === 0) return negated;
    // A branch that leaves is a guard, and the other needs no indenting: long chains of checks stay flat.
    const [trueLeaves, falseLeaves] = [leaves(yes), leaves(no)];
    if (falseLeaves && (!trueLeaves || whenFalse.length < whenTrue.length)) return [...negated, ...whenTrue];
    return trueLeaves ? [...plain, ...whenFalse] : [...plain, { text: 'else' }, ...indent(whenFalse)];
  }

  #subjectOf(step: Decision | TypeDecision): string {
    if (step.kind === 'type decision') return `type of ${variableText(step.variable)}`;
    return step.rule ? `rule ${callText(step.rule, this.#wording)}` : expressionText(step.expression);
  }

  #cases(branches: StepStatement['branches']): Line[] {
    return indent(
      branches.flatMap(({ cases, body }) => {
        const lines = this.block(body);
        return [{ text: words('case', cases.join(', '), lines.length === 0 && '(do nothing)') }, ...indent(lines)];
      }),
    );
  }
}

/** Whether no path through a block runs on past its end. */
function leaves(statements: Statement[]): boolean {
  const last = statements.at(-1);
  if (last?.kind !== 'step') return last !== undefined;
  if (last.branches.length > 0) return last.branches.every(({ body }) => leaves(body));
  return endsPath(last.vertex.step);
}

function endText(step: Step): string {
  return step.kind === 'end' ? words('return', expressionText(step.value)) : step.kind;
}

/** Nothing for a caption that only repeats the step's condition. */
function captionOf({ caption }: Step, condition: string = ''): string {
  return expressionText(caption) === condition ? '' : after('  //', caption.replace(/\s+/g, ' ').trim());
}

function withNested(statement: Statement): Statement[] {
  if (statement.kind === 'goto' || statement.kind === 'stop') return [statement];
  const more =
    statement.kind === 'step' ? [...(statement.handler ?? []), ...statement.branches.flatMap(({ body }) => body)] : [];
  return [statement, ...[...statement.body, ...more].flatMap(withNested)];
}
