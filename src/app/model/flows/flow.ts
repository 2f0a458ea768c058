import type { Call, DataType, Options, Parameter, Point, Text } from '../values.ts';
import type { Action } from './actions.ts';
import type { ToolboxEntry } from './code-action.ts';

/** A microflow, nanoflow or rule, as it is drawn. `graphOf` and `structure` give the order in which it runs. */
export interface Flow {
  parameters: FlowParameter[];
  returnType: DataType | undefined;
  /** The name that Studio Pro proposes to a caller for the result. */
  returnName: string;
  /** At any depth of loops. */
  steps: Step[];
  edges: Edge[];
  allowedRoles: string[];
  appliesEntityAccess: boolean;
  /** Set if only one call may run at a time: what a second caller gets. */
  concurrencyError: { microflow: string; message: Text } | undefined;
  url: string;
  /** The bare names of the parameters that the URL's query fills. */
  urlSearchParameters: string[];
  toolbox: ToolboxEntry | undefined;
  workflowToolbox: ToolboxEntry | undefined;
  options: Options;
}

export interface Shape {
  id: string;
  /** Of its middle. Inside a loop it counts from the loop's top left corner. */
  position: Point;
  size: { width: number; height: number };
}

export interface FlowParameter extends Parameter, Shape {}

export interface StepBase extends Shape {
  /** The id of the loop directly around it; empty if there is none. */
  loopId: string;
  /** As a developer wrote it; empty where Studio Pro makes one up. Of an annotation, its whole text. */
  caption: string;
  documentation: string;
  errorHandling: ErrorHandling;
}

/** `abort` passes the error on, after a rollback on the server. The two `custom` ones follow an error edge. */
export type ErrorHandling = 'abort' | 'custom with rollback' | 'custom without rollback' | 'continue';

export interface Activity<Does extends Action = Action> extends StepBase {
  kind: 'activity';
  action: Does;
  /** The variable that it brings about; empty if there is none. */
  result: string;
  disabled: boolean;
  /** Such as `light blue`; empty for the default. */
  color: string;
}

export interface Decision extends StepBase {
  kind: 'decision';
  /** Empty if a rule decides. */
  expression: string;
  rule: Call | undefined;
}

export interface TypeDecision extends StepBase {
  kind: 'type decision';
  variable: string;
}

/** Either over a list, or while a condition holds. */
export interface Loop extends StepBase {
  kind: 'loop';
  list: string;
  iterator: string;
  condition: string;
}

export interface End extends StepBase {
  kind: 'end';
  value: string;
}

export interface PlainStep extends StepBase {
  kind: 'start' | 'raise error' | 'break' | 'continue' | 'merge' | 'annotation';
}

export type Step = Activity | Decision | TypeDecision | Loop | End | PlainStep;

export type Side = 'top' | 'right' | 'bottom' | 'left';

export interface EdgeEnd {
  /** The id of a step or, for an annotation's edge, also of a parameter. */
  id: string;
  side: Side;
  /** From this end to its control point of the Bézier curve. */
  control: Point;
}

export interface Edge {
  id: string;
  kind: 'sequence' | 'annotation';
  from: EdgeEnd;
  to: EdgeEnd;
  /** The values or entities for which it is taken, `(empty)` among them; none if it is always taken. */
  cases: string[];
  isErrorHandler: boolean;
}

export type ActivityOf<Kind extends Action['kind']> = Activity<Action & { kind: Kind }>;

export function isActivityOf<Kind extends Action['kind']>(step: Step, ...kinds: Kind[]): step is ActivityOf<Kind> {
  return step.kind === 'activity' && kinds.some((kind) => kind === step.action.kind);
}

/** Whether a path stops at a step. */
export function endsPath({ kind }: Step): boolean {
  return kind === 'end' || kind === 'raise error' || kind === 'break' || kind === 'continue';
}

/** Whether an error in a step is dealt with there, rather than passed on. */
export function catchesErrors({ errorHandling }: Step): boolean {
  return errorHandling !== 'abort';
}
