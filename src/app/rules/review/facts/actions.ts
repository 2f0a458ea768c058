import type { App } from '../../../model/app.ts';
import type { Element } from '../../../model/elements.ts';
import { resultOf } from '../../../model/flow.ts';
import type { ModelNode } from '../../../mpr/node.ts';
import type { Activity, FlowFacts, VariableUse } from './flow.ts';

const EXTERNAL_CALLS = new Set([
  'RestCallAction',
  'RestOperationCallAction',
  'CallWebServiceAction',
  'AppServiceCallAction',
  'CallExternalAction',
  'ExecuteDatabaseQueryAction',
]);

export const isExternalCall = ({ type }: Activity): boolean => EXTERNAL_CALLS.has(type);

export function commits({ type, action }: Activity): boolean {
  const changes = type === 'ChangeAction' || type === 'CreateChangeAction';
  return type === 'CommitAction' || (changes && action.string('Commit').startsWith('Yes'));
}

/** The variable that an activity creates, changes, commits or deletes. */
export function subjectOf({ action }: Activity): string {
  const fields = ['CommitVariableName', 'ChangeVariableName', 'DeleteVariableName'];
  return fields.map((field) => action.string(field)).find(Boolean) ?? resultOf(action);
}

/** Whether an activity is known to work on non-persistable objects, which cost the database nothing. */
export function staysInMemory(activity: Activity, flow: FlowFacts, { domain }: App): boolean {
  const entities = flow.typesOf(subjectOf(activity));
  return entities.length > 0 && entities.every((entity) => domain.isPersistable(entity) === false);
}

export function databaseSourceOf({ type, action }: Activity): ModelNode | undefined {
  const source = type === 'RetrieveAction' ? action.child('RetrieveSource') : undefined;
  return source?.shortType === 'DatabaseRetrieveSource' ? source : undefined;
}

export interface Retrieve {
  activity: Activity;
  source: ModelNode;
  entity: string;
  variable: string;
  range: 'all' | 'first' | 'custom';
}

export function databaseRetrieves(flow: FlowFacts): Retrieve[] {
  return flow.activities.flatMap((activity) => {
    const source = databaseSourceOf(activity);
    if (!source) return [];
    const limits = source.child('Range');
    const bounded = limits?.string('LimitExpression').trim() ? 'custom' : 'all';
    const range = limits?.flag('SingleObject') ? 'first' : bounded;
    return { activity, source, entity: source.string('Entity'), variable: resultOf(activity.action), range };
  });
}

/** The retrieves of a whole list from the database, each with what is then done with that list. */
export function loadedLists(flow: FlowFacts): (Retrieve & { uses: VariableUse[] })[] {
  return databaseRetrieves(flow)
    .filter(({ range }) => range === 'all')
    .map((retrieve) => ({ ...retrieve, uses: flow.usesOf(retrieve.variable) }))
    .filter(({ uses }) => uses.length > 0);
}

export interface Call {
  /** The activity, or the decision that calls a rule. */
  node: ModelNode;
  callee: Element;
}

/** The calls that a flow waits for. One that goes to a task queue runs later, in a transaction of its own. */
export function callsOf(flow: FlowFacts, app: App): Call[] {
  const call = (node: ModelNode, holder: ModelNode | undefined, field: string, kind: string): Call[] => {
    const callee = holder && app.find(holder.string(field), kind);
    const queued = holder?.child('QueueSettings') || holder?.string('Queue');
    return callee && !callee.excluded && !queued ? [{ node, callee }] : [];
  };
  return [
    ...flow
      .ofType('MicroflowCallAction')
      .flatMap(({ node, action }) => call(node, action.child('MicroflowCall'), 'Microflow', 'microflow')),
    ...flow
      .ofType('NanoflowCallAction')
      .flatMap(({ node, action }) => call(node, action.child('NanoflowCall'), 'Nanoflow', 'nanoflow')),
    ...flow.decisions.flatMap((node) =>
      call(node, node.child('SplitCondition')?.child('RuleCall'), 'Microflow', 'rule'),
    ),
  ];
}
