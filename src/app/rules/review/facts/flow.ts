import { addTo } from '../../../../platform/groups.ts';
import { brief } from '../../../../platform/text.ts';
import { operandsOf, type StepExpression } from '../../../analysis/flows/operands.ts';
import { FlowVariables } from '../../../analysis/flows/variables.ts';
import { pathsIn, treeOf } from '../../../language/reading.ts';
import type { App } from '../../../model/app.ts';
import type { Element } from '../../../model/elements.ts';
import type { Action } from '../../../model/flows/actions.ts';
import type { FlowKind } from '../../../model/flows/contents.ts';
import {
  type Activity,
  type ActivityOf,
  type Decision,
  type Flow,
  isActivityOf,
  type Loop,
  type Step,
  type TypeDecision,
} from '../../../model/flows/flow.ts';
import { graphOf, loopsAround, reachedFrom, type Vertex } from '../../../model/flows/graph.ts';
import { activityText } from '../../../render/text/flows/activities.ts';
import { expressionText } from '../../../render/text/values.ts';
import type { Problem } from '../../rule.ts';

/** A place that reads a variable. */
export interface VariableUse {
  step: Step;
  /** Unset where the step names the variable outright, as a commit or a loop does. */
  expression?: StepExpression;
  /** Whether it takes the object or list itself, rather than only `$Variable/Member`. */
  whole: boolean;
}

/** What the rules ask of a microflow, nanoflow or rule. */
export class FlowFacts {
  readonly element: Element;
  readonly content: Flow;
  /** Without the disabled ones. */
  readonly activities: Activity[];
  readonly decisions: (Decision | TypeDecision)[];
  readonly loops: Loop[];
  readonly #app: App;
  #uses: Map<string, VariableUse[]> | undefined;
  #expressions: (StepExpression & { step: Step })[] | undefined;
  #variables: FlowVariables | undefined;
  #errorPaths: Set<Step> | undefined;

  constructor(app: App, element: Element<FlowKind>) {
    this.#app = app;
    this.element = element;
    this.content = app.contentOf(element);
    const { steps } = this.content;
    this.activities = steps.filter((step) => step.kind === 'activity').filter(({ disabled }) => !disabled);
    this.decisions = steps.filter((step) => step.kind === 'decision' || step.kind === 'type decision');
    this.loops = steps.filter((step) => step.kind === 'loop');
  }

  /** The activities, decisions and loops. */
  get size(): number {
    return this.activities.length + this.decisions.length + this.loops.length;
  }

  /** Without XPaths, and without those of disabled activities. */
  get expressions(): (StepExpression & { step: Step })[] {
    this.#expressions ??= this.content.steps
      .filter((step) => step.kind !== 'activity' || !step.disabled)
      .flatMap((step) =>
        operandsOf(step).expressions.map(({ source, purpose, target }) => ({ source, purpose, target, step })),
      )
      .filter(({ purpose }) => purpose !== 'constraint');
    return this.#expressions;
  }

  vertexOf({ id }: Pick<Step, 'id'>): Vertex | undefined {
    return graphOf(this.content).vertices.get(id);
  }

  /** The innermost first. */
  loopsAround(step: Step): Loop[] {
    return loopsAround(this.content, step);
  }

  /** Whether every way to a step leads through an error handler. */
  runsOnlyOnError(step: Step): boolean {
    const errorPaths = this.#errorPaths ?? errorPathsIn(this.content);
    this.#errorPaths = errorPaths;
    return [step, ...this.loopsAround(step)].some((each) => errorPaths.has(each));
  }

  ofKind<Kind extends Action['kind']>(...kinds: Kind[]): ActivityOf<Kind>[] {
    return this.activities.filter((activity) => isActivityOf(activity, ...kinds));
  }

  /** The entities or the type that a variable holds at a step; none if that is not known. */
  typesAt(variable: string, step: Step): string[] {
    this.#variables ??= new FlowVariables(this.#app, this.content);
    return this.#variables.namesAt(variable, step.id);
  }

  /** The activities that bring a variable about. Separate branches can each have one. */
  sourcesOf(variable: string): Activity[] {
    return this.activities.filter(({ result }) => result === variable);
  }

  /** The name of the list that a variable iterates over, if it is an iterator. */
  listBehind(variable: string): string | undefined {
    return this.loops.find(({ iterator }) => iterator === variable)?.list;
  }

  /** Uses in disabled activities count, so that switching one off brings no finding about. */
  usesOf(variable: string): VariableUse[] {
    this.#uses ??= usesIn(this.content);
    return this.#uses.get(variable) ?? [];
  }

  /** A problem with a step. `says` follows its name. */
  problem(at: Pick<Step, 'id'>, says: string): Problem {
    const step = this.vertexOf(at)?.step;
    if (!step) return { message: `It ${says}` };
    const location = this.label(step);
    const documentation = [step, ...this.loopsAround(step)].map((each) => each.documentation).join('\n');
    return { location, partId: step.id, documentation, message: `\`${location}\` ${says}` };
  }

  /** The start of a step's text: enough to find it by, without the values that edits change. Baselines hold it. */
  label(step: Step): string {
    switch (step.kind) {
      case 'activity': {
        const text = activityText(step, { app: this.#app, worded: [] });
        return brief(text.split(/ ?\(|,| (?:where|with|sort by|limit) | (?<=^set \S+ )=/)[0] ?? '', 100);
      }
      case 'loop':
        return step.list ? `for $${step.iterator} in $${step.list}` : 'while';
      case 'decision':
        return brief(`decision ${expressionText(step.caption || step.expression)}`, 100);
      case 'type decision':
        return brief(`decision ${expressionText(step.caption)}`, 100);
      default:
        return 'return';
    }
  }
}

function usesIn({ steps }: Flow): Map<string, VariableUse[]> {
  const uses = new Map<string, VariableUse[]>();
  for (const step of steps) {
    const { variables, expressions } = operandsOf(step);
    for (const variable of variables) addTo(uses, variable, { step, whole: true });
    for (const expression of expressions) {
      const takenWhole = new Map<string, boolean>();
      for (const { variable, steps: members } of pathsIn(
        treeOf(expression.source, expression.purpose === 'constraint' ? 'xpath' : 'expression'),
      )) {
        if (variable) takenWhole.set(variable.text, takenWhole.get(variable.text) || members.length === 0);
      }
      for (const [name, whole] of takenWhole) addTo(uses, name, { step, expression, whole });
    }
  }
  return uses;
}

/** The steps that only an error handler leads to. */
function errorPathsIn(flow: Flow): Set<Step> {
  const vertices = [...graphOf(flow).vertices.values()];
  const afterError = reachedFrom(vertices.flatMap(({ onError }) => onError ?? []));
  const usual = new Set(vertices.filter((vertex) => !afterError.has(vertex)));
  for (const { exits } of usual) for (const { to } of exits) usual.add(to);
  return new Set(vertices.filter((vertex) => !usual.has(vertex)).map(({ step }) => step));
}
