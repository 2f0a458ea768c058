import { lastPart } from '../../../platform/text.ts';
import type { Environment } from '../../language/schema.ts';
import { BOOLEAN, DECIMAL, INTEGER, listOf, objectOf, STRING, type Type, UNKNOWN } from '../../language/types.ts';
import type { App } from '../../model/app.ts';
import { type Flow, isActivityOf, type Step } from '../../model/flows/flow.ts';
import { graphOf } from '../../model/flows/graph.ts';
import type { Call } from '../../model/values.ts';
import { expressionsOf, type StepExpression } from '../flows/operands.ts';
import { CALLED_KINDS } from '../flows/variables.ts';
import { FlowScope } from './flow-scope.ts';
import { type CallableKind, type PlacedExpression, parametersOf } from './placed.ts';
import { schemaOf, typeFor } from './schema.ts';

/** The expressions and XPaths of a flow's steps. Those of activities that are switched off are left out. */
export function flowExpressions(app: App, flow: Flow, side: Environment['side']): PlacedExpression[] {
  const schema = schemaOf(app);
  const scope = new FlowScope(app, flow);
  return flow.steps.flatMap((step) => {
    if (step.kind === 'activity' && step.disabled) return [];
    return expressionsOf(step).map((expression): PlacedExpression => {
      const isXPath = expression.purpose === 'constraint';
      const variables = scope.variablesAt(step);
      const entity = (isXPath && expression.target) || undefined;
      const expecting = (expected: Type | undefined): Environment => ({ schema, side, variables, entity, expected });
      const [expected, ...others] = expectedTypes({ app, flow, scope, step }, expression);
      return {
        text: expression.source,
        language: isXPath ? 'xpath' : 'expression',
        environments: [expecting(expected), ...others.map(expecting)],
        partId: step.id,
        purpose: purposeOf(expression),
      };
    });
  });
}

/** What a step calls, where that has parameters. */
export function callOf(step: Step): { call: Call; kind: CallableKind } | undefined {
  if (step.kind === 'decision') return step.rule && { call: step.rule, kind: 'rule' };
  if (step.kind !== 'activity') return undefined;
  const { action } = step;
  switch (action.kind) {
    case 'call microflow':
    case 'call nanoflow':
    case 'call java':
    case 'call javascript':
      return { call: action.call, kind: CALLED_KINDS[action.kind] };
    case 'show page':
      return { call: action.call, kind: 'page' };
    default:
      return undefined;
  }
}

function purposeOf({ purpose, target }: StepExpression): string {
  if (purpose === 'argument') return `argument ${lastPart(target)}`;
  if (purpose === 'member value') return `value of ${lastPart(target)}`;
  if (purpose === 'text' || purpose === 'number' || purpose === 'other') return target || 'value';
  return purpose === 'variable value' ? 'value' : purpose;
}

interface Place {
  app: App;
  flow: Flow;
  scope: FlowScope;
  step: Step;
}

/** A list and a set of references take one object as well as a list of them. */
function expectedTypes(place: Place, expression: StepExpression): Type[] {
  const { app, scope, step } = place;
  const association = expression.purpose === 'member value' && schemaOf(app).associations.get(expression.target);
  if (association) {
    const { from, to, manyAtFrom, manyAtTo } = association;
    return [objectOf(to), objectOf(from), ...(manyAtTo ? [listOf(to)] : []), ...(manyAtFrom ? [listOf(from)] : [])];
  }
  if (!isActivityOf(step, 'change list')) return [expectedType(place, expression)];
  const { name } = scope.typeAt(step.action.variable, step);
  return [objectOf(name), listOf(name)];
}

function expectedType({ app, flow, scope, step }: Place, { purpose, target }: StepExpression): Type {
  switch (purpose) {
    case 'condition':
      return step.kind === 'loop' ? BOOLEAN : decidedType(flow, step);
    case 'item condition':
      return BOOLEAN;
    case 'return value':
      return typeFor(app, flow.returnType);
    case 'member value': {
      const attribute = app.find(target, 'attribute');
      return typeFor(app, attribute && { name: attribute.enumeration ?? attribute.type, isList: false });
    }
    case 'variable value':
      return variableType(app, scope, step, target);
    case 'argument': {
      const called = callOf(step);
      const parameters = called && parametersOf(app, called.call.target, called.kind);
      return typeFor(app, parameters?.find(({ name }) => name === lastPart(target))?.type);
    }
    case 'template argument':
    case 'text':
      return STRING;
    case 'number':
      return /^(limit|offset|pages to close)$/.test(target) ? INTEGER : DECIMAL;
    default:
      return UNKNOWN;
  }
}

function variableType(app: App, scope: FlowScope, step: Step, name: string): Type {
  const isCreated = step.kind === 'activity' && step.action.kind === 'create variable' && step.action.type;
  return isCreated ? typeFor(app, isCreated) : scope.typeAt(name, step);
}

/** A decision is on a Boolean if its edges are for true and false; otherwise it is on some enumeration. */
function decidedType(flow: Flow, step: Step): Type {
  const exits = graphOf(flow).vertices.get(step.id)?.exits ?? [];
  const cases = exits.flatMap((exit) => exit.cases);
  return cases.length > 0 && cases.every((value) => value === 'true' || value === 'false') ? BOOLEAN : UNKNOWN;
}
