import type { Reference } from '../../../analysis/references/reference.ts';
import { loopSourceOf } from '../../../model/versions.ts';
import type { Inspection } from '../inspection.ts';
import type { Activity, FlowFacts, VariableUse } from './flow.ts';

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
  const isNew = ({ type }: Activity): boolean => type === 'CreateListAction' || type === 'RetrieveAction';
  return sources.length > 0 && sources.every(isNew) && isDropped(list, flow, seen);
}

function keeps({ node, field, whole }: VariableUse, flow: FlowFacts, seen: Set<string>): boolean {
  if (!whole || node.shortType === 'ExpressionSplitCondition' || node.shortType === 'AggregateAction') return true;
  if (field === 'ListVariableName' && node.parent) {
    return isDropped(loopSourceOf(node.shortType === 'LoopedActivity' ? node : node.parent).iterator, flow, seen);
  }
  if (node.shortType === 'ChangeListAction') {
    return field === 'ChangeVariableName' || isOwnList(node.string('ChangeVariableName'), flow, seen);
  }
  const isChange = node.shortType === 'ChangeAction';
  return isChange && !node.string('Commit').startsWith('Yes') && !node.flag('RefreshInClient');
}

/** Whether these activities link their object to another, from which something in the app can get back to it. */
export function isLinked(changes: Activity[], { app, graph }: Inspection): boolean {
  // An XPath sees stored objects only, so it does not lead to one that was never committed.
  const follows = ({ node, from }: Reference): boolean =>
    from.kind !== 'entity' && node.shortType !== 'ChangeActionItem' && node.shortType !== 'DatabaseRetrieveSource';
  return changes
    .flatMap(({ action }) => action.children('Items'))
    .flatMap((item) => app.domain.associations.get(item.string('Association')) ?? [])
    .some((association) => graph.to(association).some(follows));
}

export function changesOf(variable: string, flow: FlowFacts): Activity[] {
  return flow.ofType('ChangeAction').filter(({ action }) => action.string('ChangeVariableName') === variable);
}
