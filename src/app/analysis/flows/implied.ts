import type { App } from '../../model/app.ts';
import type { Action } from '../../model/flows/actions.ts';
import type { Activity, Decision, Flow } from '../../model/flows/flow.ts';
import { typesOfExpression } from '../references/expressions.ts';
import type { ImpliedReference } from '../references/reference.ts';
import { FlowVariables } from './variables.ts';

/** What a flow does to entities through its variables, and the enumeration values that its decisions go by. */
export function impliedReferences(
  app: App,
  flow: Flow,
  variables: FlowVariables = new FlowVariables(app, flow),
): ImpliedReference[] {
  const references: ImpliedReference[] = [];
  const decisions = new Map<string, Decision>();
  for (const step of flow.steps) {
    if (step.kind === 'decision') decisions.set(step.id, step);
    if (step.kind !== 'activity') continue;
    for (const how of verbsOf(step.action)) {
      for (const name of subjectsOf(step, variables)) references.push({ partId: step.id, name, kind: 'entity', how });
    }
  }
  for (const { id, from, cases } of flow.edges) {
    const decision = decisions.get(from.id);
    const values = cases.filter((value) => !/^(true|false|\(empty\))$/.test(value));
    if (!decision || values.length === 0) continue;
    for (const enumeration of enumerationsOf(decision, app, variables)) {
      for (const value of values) {
        references.push({ partId: id, name: `${enumeration}.${value}`, kind: 'enumeration value', how: 'reads' });
      }
    }
  }
  return references;
}

const VERBS: Partial<Record<Action['kind'], string>> = {
  change: 'changes',
  delete: 'deletes',
  rollback: 'rolls back',
  'send external object': 'commits',
  'delete external object': 'deletes',
  'retrieve by association': 'retrieves',
  'query database': 'retrieves',
};

function verbsOf(action: Action): string[] {
  const verb = VERBS[action.kind];
  const commits = 'commit' in action && action.commit !== 'no';
  return [...(verb ? [verb] : []), ...(commits ? ['commits'] : [])];
}

function subjectsOf(activity: Activity, variables: FlowVariables): string[] {
  const { id, action } = activity;
  if ('variable' in action && action.kind !== 'retrieve by association') return variables.namesAt(action.variable, id);
  return [...new Set(variables.typesMadeBy(activity).map(({ name }) => name))];
}

function enumerationsOf({ id, expression, rule }: Decision, app: App, variables: FlowVariables): string[] {
  if (rule) {
    const type = app.contentNamed(rule.target, 'rule')?.returnType;
    return type ? [type.name] : [];
  }
  const types = typesOfExpression(app, expression, (variable) => variables.namesAt(variable, id));
  return types.flatMap(({ kind, name }) => (kind === 'enumeration' ? name : []));
}
