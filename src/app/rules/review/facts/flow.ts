import { maskText } from '../../../../platform/secrets/index.ts';
import { brief } from '../../../../platform/text.ts';
import { isDisabled } from '../../../analysis/references/reference.ts';
import { Scope } from '../../../analysis/references/scope.ts';
import type { App } from '../../../model/app.ts';
import type { Element } from '../../../model/elements.ts';
import { objectsOf, readFlow, resultOf, type Step } from '../../../model/flow.ts';
import { loopSourceOf } from '../../../model/versions.ts';
import type { ModelNode, StringField } from '../../../mpr/node.ts';
import { wordAction } from '../../../render/text/activities.ts';
import { expression } from '../../../render/text/phrases.ts';
import type { Problem } from '../rule.ts';

/** An activity that is not disabled. */
export interface Activity {
  node: ModelNode;
  action: ModelNode;
  /** The short type of the action, such as `CommitAction`. */
  type: string;
  /** The loops around it, the innermost first. */
  loops: ModelNode[];
}

/** A place that reads a variable. */
export interface VariableUse extends StringField {
  /** Whether it takes the object or list itself, rather than only `$Variable/Member`. */
  whole: boolean;
}

const PROSE = /^(Documentation|Caption|Text)$/;
const NAMES_VARIABLE = /Variable(Names?)?$|^(ListName|SecondListOrObjectName)$/;
const DEFINES_VARIABLE = /^(Result|Output|Iterator)?VariableName$/;

export const isLoop = ({ type }: ModelNode): boolean => type === 'Microflows$LoopedActivity';
const isDecision = ({ type }: ModelNode): boolean => /\$(Exclusive|Inheritance)Split$/.test(type);

export function loopsAround(node: ModelNode): ModelNode[] {
  const loop = node.parent?.closest(isLoop);
  return loop ? [loop, ...loopsAround(loop)] : [];
}

/** What the rules ask of a microflow, nanoflow or rule. Only the list of its activities is read at once. */
export class FlowFacts {
  readonly element: Element;
  readonly objects: ModelNode[];
  readonly activities: Activity[] = [];
  readonly decisions: ModelNode[];
  readonly loops: ModelNode[];
  readonly #app: App;
  readonly #uses = new Map<string, VariableUse[]>();
  #scope: Scope | undefined;
  #errorPaths: Set<string> | undefined;
  #steps: Map<string, Step> | undefined;

  constructor(app: App, element: Element) {
    this.#app = app;
    this.element = element;
    this.objects = objectsOf(element.node);
    this.decisions = this.objects.filter(isDecision);
    this.loops = this.objects.filter(isLoop);
    for (const node of this.objects) {
      const action = node.type === 'Microflows$ActionActivity' && !node.flag('Disabled') && node.child('Action');
      if (action) this.activities.push({ node, action, type: action.shortType, loops: loopsAround(node) });
    }
  }

  /** The activities, decisions and loops. */
  get size(): number {
    return this.activities.length + this.decisions.length + this.loops.length;
  }

  /** By id, at any depth of loops. */
  get steps(): Map<string, Step> {
    const withBodies = (steps: Step[]): Step[] => steps.flatMap((step) => [step, ...withBodies(step.body)]);
    this.#steps ??= new Map(withBodies(readFlow(this.element.node).steps).map((step) => [step.node.id, step]));
    return this.#steps;
  }

  /** Whether every way to an object leads through an error handler. */
  runsOnlyOnError(node: ModelNode): boolean {
    this.#errorPaths ??= this.objects.some(catchesErrors) ? errorPathsIn([...this.steps.values()]) : new Set();
    return [node, ...loopsAround(node)].some(({ id }) => this.#errorPaths?.has(id));
  }

  ofType(type: string): Activity[] {
    return this.activities.filter((activity) => activity.type === type);
  }

  /** The entities or the type that a variable holds; none if that is not known. */
  typesOf(variable: string): string[] {
    this.#scope ??= new Scope(this.#app, this.element.node);
    return this.#scope.typesOf(variable, this.element.node);
  }

  /** The activities that bring a variable about. Separate branches can each have one. */
  sourcesOf(variable: string): Activity[] {
    return this.activities.filter(({ action }) => resultOf(action) === variable);
  }

  /** The name of the list that a variable iterates over, if it is an iterator. */
  listBehind(variable: string): string | undefined {
    return this.loops.map(loopSourceOf).find(({ iterator }) => iterator === variable)?.list;
  }

  /** Uses in disabled activities count, so that switching one off brings no finding about. */
  usesOf(variable: string): VariableUse[] {
    const known = this.#uses.get(variable);
    if (known || !variable) return known ?? [];
    const uses = this.element.node.search(variable).flatMap((found): VariableUse[] => {
      const { node, field, text } = found;
      if (PROSE.test(field)) return [];
      if (NAMES_VARIABLE.test(field)) {
        const defines = DEFINES_VARIABLE.test(field) && node.shortType !== 'BodyVariable';
        return text === variable && !defines ? [{ ...found, whole: true }] : [];
      }
      const mentions = [...text.matchAll(/\$([\p{L}\d_]+)(\s*\/)?/gu)].filter(([, name]) => name === variable);
      return mentions.length > 0 ? [{ ...found, whole: mentions.some(([, , path]) => !path) }] : [];
    });
    this.#uses.set(variable, uses);
    return uses;
  }

  /** The expressions that contain a text, but for those of disabled activities. */
  expressionsWith(text: string): StringField[] {
    return this.element.node
      .search(text)
      .filter((found) => /Expression$|Value$|^Argument$/.test(found.field) && !isDisabled(found));
  }

  /** A problem with an activity, decision or event, or with anything inside one. `says` follows its name. */
  problem(inside: ModelNode, says: string): Problem {
    const at = inside.closest(({ parent }) => parent?.shortType === 'MicroflowObjectCollection') ?? inside;
    const location = this.label(at);
    return { at, location, message: `\`${location}\` ${says}` };
  }

  /** The start of an object's text form: enough to find it by, without the values that edits change. */
  label(node: ModelNode): string {
    const action = node.child('Action');
    if (action) {
      const text = maskText(wordAction(action, { app: this.#app, worded: [] }).text);
      return brief(text.split(/ ?\(|,| (?:where|with|sort by|limit) |(?<=^set \S+) =/)[0] ?? '', 100);
    }
    if (isLoop(node)) {
      const { list, iterator } = loopSourceOf(node);
      return list ? `for $${iterator} in $${list}` : 'while';
    }
    if (!isDecision(node)) return 'return';
    return brief(maskText(`decision ${expression(node.string('Caption') || conditionOf(node))}`), 100);
  }
}

export const conditionOf = (decision: ModelNode): string =>
  decision.child('SplitCondition')?.string('Expression') ?? '';

/** The steps that can run from these on, error handlers included, without going past those that `stops` picks. */
export function reachedFrom(starts: Step[], stops: (step: Step) => boolean = (): boolean => false): Set<Step> {
  const reached = new Set(starts);
  for (const step of reached) {
    if (stops(step)) continue;
    for (const { to } of step.exits) reached.add(to);
    if (step.onError) reached.add(step.onError);
  }
  return reached;
}

/** Whether an error in an activity or loop is dealt with there, rather than passed on. */
export function catchesErrors(node: ModelNode): boolean {
  return /^(Custom|Continue)/.test((node.child('Action') ?? node).string('ErrorHandlingType'));
}

/** The ids of the steps that only an error handler leads to. */
function errorPathsIn(steps: Step[]): Set<string> {
  const afterError = reachedFrom(steps.flatMap(({ onError }) => onError ?? []));
  const usual = new Set(steps.filter((step) => !afterError.has(step)));
  for (const { exits } of usual) for (const { to } of exits) usual.add(to);
  return new Set(steps.filter((step) => !usual.has(step)).map(({ node }) => node.id));
}
