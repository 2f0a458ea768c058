import type { Reference } from '../../../analysis/references/reference.ts';
import { type Activity, type ActivityOf, isActivityOf } from '../../../model/flows/flow.ts';
import { isFlow } from '../../../model/kinds.ts';
import type { Inspection } from '../inspection.ts';
import type { FlowFacts, VariableUse } from './flow.ts';

/**
 * Whether nothing can commit the object or list in a variable: the flow does not, and lets no one else have it. It may
 * be handed on as an argument, a result or a member of another object, and then its fate is not known.
 */
export function isDropped(variable: string, flow: FlowFacts, seen: Set<string> = new Set()): boolean {
  if (seen.has(variable)) return true;
  seen.add(variable);
  const list = flow.listBehind(variable);
  return (
    (list === undefined || isOwnList(list, flow, seen)) && flow.usesOf(variable).every((use) => keeps(use, flow, seen))
  );
}

/** A list that was passed in is the caller's too. */
function isOwnList(list: string, flow: FlowFacts, seen: Set<string>): boolean {
  const sources = flow.sourcesOf(list);
  const isNew = (source: Activity): boolean =>
    isActivityOf(source, 'create list', 'retrieve', 'retrieve by association');
  return sources.length > 0 && sources.every(isNew) && isDropped(list, flow, seen);
}

function keeps({ step, expression, whole }: VariableUse, flow: FlowFacts, seen: Set<string>): boolean {
  if (!whole || (step.kind === 'decision' && !step.rule)) return true;
  if (step.kind === 'loop') return !expression && isDropped(step.iterator, flow, seen);
  if (step.kind !== 'activity') return false;
  const { action } = step;
  if (action.kind === 'change list') return !expression || isOwnList(action.variable, flow, seen);
  if (action.kind === 'change') return !expression && action.commit === 'no' && !action.refresh;
  return action.kind === 'aggregate';
}

/** Whether these activities link their object to another, from which something in the app can get back to it. */
export function isLinked(activities: ActivityOf<'create' | 'change'>[], inspection: Inspection): boolean {
  const { app, graph } = inspection;
  // An XPath sees stored objects only, so it does not lead to one that was never committed.
  const follows = ({ from, how, xpath }: Reference): boolean =>
    from.kind !== 'entity' && !(isFlow(from.kind) && (how === 'changes' || xpath));
  return activities
    .flatMap(({ action }) => action.changes)
    .flatMap(({ association }) => app.domain.associations.get(association) ?? [])
    .some((association) => !inspection.knowsUsersOf(association) || graph.to(association).some(follows));
}
