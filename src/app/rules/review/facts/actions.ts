import { CALLED_KINDS } from '../../../analysis/flows/variables.ts';
import type { App } from '../../../model/app.ts';
import type { Element } from '../../../model/elements.ts';
import type { Action } from '../../../model/flows/actions.ts';
import type { FlowKind } from '../../../model/flows/contents.ts';
import type { Activity, ActivityOf, Step } from '../../../model/flows/flow.ts';
import type { FlowFacts, VariableUse } from './flow.ts';

const EXTERNAL_CALLS = new Set<Action['kind']>([
  'call REST',
  'send REST request',
  'call web service',
  'call app service',
  'call external action',
  'query database',
]);

export const isExternalCall = ({ action }: Activity): boolean => EXTERNAL_CALLS.has(action.kind);

export const commits = ({ action }: Activity): boolean => 'commit' in action && action.commit !== 'no';

/** The variable that an activity creates, changes, commits or deletes. */
export function subjectOf({ action, result }: Activity): string {
  return 'variable' in action ? action.variable : result;
}

/** Whether an activity is known to work on non-persistable objects, which cost the database nothing. */
export function staysInMemory(activity: Activity, flow: FlowFacts, { domain }: App): boolean {
  const entities =
    activity.action.kind === 'create' ? [activity.action.entity] : flow.typesAt(subjectOf(activity), activity);
  return entities.length > 0 && entities.every((entity) => domain.isPersistable(entity) === false);
}

/** The retrieves of a whole list from the database, each with what is then done with that list. */
export function loadedLists(flow: FlowFacts): { activity: ActivityOf<'retrieve'>; uses: VariableUse[] }[] {
  return flow
    .ofKind('retrieve')
    .filter(({ action: { range } }) => !range.first && range.limit.trim() === '')
    .map((activity) => ({ activity, uses: flow.usesOf(activity.result) }))
    .filter(({ uses }) => uses.length > 0);
}

export interface FlowCall {
  /** The activity, or the decision that calls a rule. */
  step: Step;
  callee: Element<FlowKind>;
}

/** The calls that a flow waits for. One that goes to a task queue runs later, in a transaction of its own. */
export function callsOf(flow: FlowFacts, app: App): FlowCall[] {
  const call = (step: Step, target: string, kind: FlowKind): FlowCall[] => {
    const callee = app.find(target, kind);
    return callee && !callee.excluded ? [{ step, callee }] : [];
  };
  return [
    ...flow
      .ofKind('call microflow', 'call nanoflow')
      .filter(({ action }) => !action.queue)
      .flatMap((step) => call(step, step.action.call.target, CALLED_KINDS[step.action.kind])),
    ...flow.decisions.flatMap((step) =>
      step.kind === 'decision' && step.rule ? call(step, step.rule.target, 'rule') : [],
    ),
  ];
}
