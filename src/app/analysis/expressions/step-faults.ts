import { isBuiltIn } from '../../language/check/names.ts';
import type { App } from '../../model/app.ts';
import type { Flow, Step } from '../../model/flows/flow.ts';
import type { Argument } from '../../model/values.ts';
import { operandsOf } from '../flows/operands.ts';
import { callOf } from './flow-expressions.ts';
import { FlowScope } from './flow-scope.ts';
import { parametersOf } from './placed.ts';

/** A call whose arguments are not those of what it calls. */
export interface ArgumentFault {
  step: Step;
  target: string;
  parameter: string;
  fault: 'missing' | 'unknown';
}

const isGiven = ({ expression, element, variable, template }: Argument): boolean =>
  Boolean(expression || element || variable || template);

export function argumentFaults(app: App, flow: Flow): ArgumentFault[] {
  return flow.steps.flatMap((step) => {
    const called = step.kind === 'activity' && step.disabled ? undefined : callOf(step);
    const parameters = called && parametersOf(app, called.call.target, called.kind);
    if (!called || !parameters) return [];
    const { target, arguments: given } = called.call;
    // Before pages had named parameters, the activity passed one object.
    if (step.kind === 'activity' && step.action.kind === 'show page' && step.action.variable) return [];
    const missing = parameters.filter(
      ({ name, required }) => required && !given.some((each) => each.parameter === name && isGiven(each)),
    );
    const unknown = given.filter(({ parameter }) => parameter && !parameters.some(({ name }) => name === parameter));
    return [
      ...missing.map(({ name }): ArgumentFault => ({ step, target, parameter: name, fault: 'missing' })),
      ...unknown.map(({ parameter }): ArgumentFault => ({ step, target, parameter, fault: 'unknown' })),
    ];
  });
}

/** The end events that give no value, in a flow that returns one. */
export function endsWithoutValue({ returnType, steps }: Flow): Step[] {
  return returnType ? steps.filter((step) => step.kind === 'end' && step.value.trim() === '') : [];
}

/** The variables that steps name outright, as a commit or a loop does, and that do not exist there. */
export function missingVariables(app: App, flow: Flow): { step: Step; variable: string }[] {
  const scope = new FlowScope(app, flow);
  return flow.steps.flatMap((step) => {
    const variables = scope.variablesAt(step);
    if (!variables.complete || (step.kind === 'activity' && step.disabled)) return [];
    const missing = operandsOf(step).variables.filter((name) => !variables.get(name) && !isBuiltIn(name));
    return missing.map((variable) => ({ step, variable }));
  });
}
