import type { App } from '../../../model/app.ts';
import { type Element, groupBy } from '../../../model/elements.ts';
import { loopSourceOf } from '../../../model/versions.ts';
import type { ModelNode } from '../../../mpr/node.ts';
import type { Inspection } from '../inspection.ts';
import type { Problem, Rule } from '../rule.ts';
import { type Call, callsOf, commits, databaseSourceOf, isExternalCall, staysInMemory } from './actions.ts';
import { type Activity, type FlowFacts, loopsAround, reachedFrom } from './flow.ts';

/** Work that is costly when it is done for each item of a list. */
export interface Cost {
  /** What an activity with this cost does, as in "it commits". */
  does: string;
  incurredBy(activity: Activity, flow: FlowFacts, app: App): boolean;
}

export const COMMIT: Cost = {
  does: 'commits',
  incurredBy: (activity, flow, app) => commits(activity) && !staysInMemory(activity, flow, app),
};
export const DELETE: Cost = {
  does: 'deletes',
  incurredBy: (activity, flow, app) => activity.type === 'DeleteAction' && !staysInMemory(activity, flow, app),
};
export const RETRIEVE: Cost = {
  does: 'queries the database',
  incurredBy: (activity) => databaseSourceOf(activity) !== undefined,
};
export const EXTERNAL_CALL: Cost = { does: 'calls another system', incurredBy: isExternalCall };

/**
 * The list for each item of which an object of a flow can run. A `while` loop has none: it is how batches, paging and
 * retries are modelled. Nor has a loop that is always left after the object.
 */
export function repeatedOver(node: ModelNode, flow: FlowFacts): string | undefined {
  const loops = loopsAround(node);
  const step = loops.length > 0 ? flow.steps.get(node.id) : undefined;
  const ends = [...reachedFrom(step ? [step] : [])].filter(({ exits }) => exits.length === 0);
  const leaves = ends.length > 0 && ends.every(({ type }) => type === 'BreakEvent' || type === 'ErrorEvent');
  return loops
    .slice(Number(leaves))
    .map((loop) => loopSourceOf(loop).list)
    .find(Boolean);
}

/** The check for activities with a cost that stand in a loop themselves. */
export function inLoop(cost: Cost): Rule['check'] {
  return (element: Element, inspection: Inspection): Problem[] => {
    const flow = inspection.flow(element);
    return flow.activities.flatMap((activity) => {
      const costly = activity.loops.length > 0 && cost.incurredBy(activity, flow, inspection.app);
      const list = costly && repeatedOver(activity.node, flow);
      return list ? flow.problem(activity.node, `${cost.does} inside the loop over $${list}.`) : [];
    });
  };
}

/** The calls of every flow, by what they call. */
export function callers(inspection: Inspection): Map<Element, (Call & { caller: Element })[]> {
  const calls = inspection.fromFlows((flow) =>
    callsOf(flow, inspection.app).map((call) => ({ ...call, caller: flow.element })),
  );
  return groupBy(calls, ({ callee }) => callee);
}

/** The flows that some loop leads to, directly or not. Few are, and only their costs need to be looked for. */
function belowLoops(inspection: Inspection): Set<Element> {
  const { app } = inspection;
  const inLoops = inspection.fromFlows((flow) =>
    flow.loops.length > 0 ? callsOf(flow, app).filter(({ node }) => loopsAround(node).length > 0) : [],
  );
  const reached = new Set(inLoops.map(({ callee }) => callee));
  for (const flow of reached)
    for (const { callee } of inspection.guarded(flow, () => callsOf(inspection.flow(flow), app))) reached.add(callee);
  return reached;
}

/** A flow's way to a cost: an activity of its own, or the flow that it calls next. */
type Way = { activity: Activity; next?: never } | { next: Element; activity?: never };

/** The check for calls in a loop that lead to a cost, by the shortest path. Handling an error is no such cost. */
export function calledInLoop(cost: Cost): Rule['check'] {
  // Going up from the costly flows visits each call once, however many loops lead down to it.
  const findWays = (inspection: Inspection): Map<Element, Way> => {
    const below = inspection.once(belowLoops);
    const ways = new Map(
      inspection.fromFlows((flow): [Element, Way][] => {
        if (!below.has(flow.element)) return [];
        const activity = flow.activities.find(
          (each) => cost.incurredBy(each, flow, inspection.app) && !flow.runsOnlyOnError(each.node),
        );
        return activity ? [[flow.element, { activity }]] : [];
      }),
    );
    for (const next of ways.keys()) {
      for (const { caller, node } of inspection.once(callers).get(next) ?? [])
        if (below.has(caller) && !ways.has(caller) && !inspection.flow(caller).runsOnlyOnError(node))
          ways.set(caller, { next });
    }
    return ways;
  };
  return (element: Element, inspection: Inspection): Problem[] => {
    const flow = inspection.flow(element);
    if (flow.loops.length === 0) return [];
    return callsOf(flow, inspection.app).flatMap(({ node, callee }) => {
      const ways = inspection.once(findWays);
      const list = ways.has(callee) && !flow.runsOnlyOnError(node) && repeatedOver(node, flow);
      if (!list) return [];
      const callPath = [element.qualifiedName, callee.qualifiedName];
      let last = callee;
      for (let next = ways.get(last)?.next; next; next = ways.get(last)?.next) {
        callPath.push(next.qualifiedName);
        last = next;
      }
      const harm = ways.get(last)?.activity;
      const where = `${callPath.join(' → ')}: \`${harm && inspection.flow(last).label(harm.node)}\``;
      return { ...flow.problem(node, `${cost.does} inside the loop over $${list} (${where}).`), callPath };
    });
  };
}
