import { groupBy } from '../../../../platform/groups.ts';
import type { App } from '../../../model/app.ts';
import type { Element } from '../../../model/elements.ts';
import type { Activity, Step } from '../../../model/flows/flow.ts';
import { reachedFrom } from '../../../model/flows/graph.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';
import { callsOf, commits, type FlowCall, isExternalCall, staysInMemory } from './actions.ts';
import type { FlowFacts } from './flow.ts';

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
  incurredBy: (activity, flow, app) => activity.action.kind === 'delete' && !staysInMemory(activity, flow, app),
};
export const RETRIEVE: Cost = {
  does: 'queries the database',
  incurredBy: ({ action }) => action.kind === 'retrieve',
};
export const EXTERNAL_CALL: Cost = { does: 'calls another system', incurredBy: isExternalCall };

/**
 * The list for each item of which a step can run. A `while` loop has none: it is how batches, paging and
 * retries are modelled. Nor has a loop that is always left after the step.
 */
export function repeatedOver(step: Step, flow: FlowFacts): string | undefined {
  const vertex = step.loopId ? flow.vertexOf(step) : undefined;
  if (!vertex) return undefined;
  const ends = [...reachedFrom([vertex])].filter(({ exits }) => exits.length === 0).map((end) => end.step.kind);
  const leaves = ends.length > 0 && ends.every((kind) => kind === 'break' || kind === 'raise error');
  return flow
    .loopsAround(step)
    .slice(Number(leaves))
    .find(({ list }) => list)?.list;
}

/** The check for activities with a cost that stand in a loop themselves. */
export function inLoop(cost: Cost): ReviewRule['check'] {
  return (element: Element, inspection: Inspection): Problem[] => {
    const flow = inspection.flow(element);
    return flow.activities.flatMap((activity) => {
      const costly = activity.loopId !== '' && cost.incurredBy(activity, flow, inspection.app);
      const list = costly && repeatedOver(activity, flow);
      return list ? flow.problem(activity, `${cost.does} inside the loop over $${list}.`) : [];
    });
  };
}

/** The calls of every flow, by what they call. */
export function callers(inspection: Inspection): Map<Element, (FlowCall & { caller: Element })[]> {
  const calls = inspection.fromFlows((flow) =>
    callsOf(flow, inspection.app).map((call) => ({ ...call, caller: flow.element })),
  );
  return groupBy(calls, ({ callee }) => callee);
}

/** The flows that some loop leads to, directly or not, with their calls. Few are, and only their costs are looked for. */
function belowLoops(inspection: Inspection): Map<Element, FlowCall[]> {
  const { app } = inspection;
  const inLoops = inspection.fromFlows((flow) =>
    flow.loops.length > 0 ? callsOf(flow, app).filter(({ step }) => step.loopId) : [],
  );
  const reached = new Set<Element>(inLoops.map(({ callee }) => callee));
  const below = new Map<Element, FlowCall[]>();
  for (const flow of reached) {
    const calls = inspection.guarded(flow, () => callsOf(inspection.flow(flow), app));
    below.set(flow, calls);
    for (const { callee } of calls) reached.add(callee);
  }
  return below;
}

/** A flow's way to a cost: an activity of its own, or the flow that it calls next. */
type Way = { activity: Activity; next?: never } | { next: Element; activity?: never };

/** The check for calls in a loop that lead to a cost, by the shortest path. Handling an error is no such cost. */
export function calledInLoop(cost: Cost): ReviewRule['check'] {
  // Going up from the costly flows visits each call once, however many loops lead down to it.
  const findWays = (inspection: Inspection): Map<Element, Way> => {
    const below = inspection.once(belowLoops);
    const flows = inspection.app.elements.filter((element) => below.has(element));
    const ownWay = (element: Element): [Element, Way][] => {
      const flow = inspection.flow(element);
      const activity = flow.activities.find(
        (each) => cost.incurredBy(each, flow, inspection.app) && !flow.runsOnlyOnError(each),
      );
      return activity ? [[element, { activity }]] : [];
    };
    const ways = new Map(flows.flatMap((element) => inspection.guarded(element, () => ownWay(element))));
    const calls = flows.flatMap((caller) => below.get(caller)?.map((call) => ({ ...call, caller })) ?? []);
    const callsTo = groupBy(calls, ({ callee }): Element => callee);
    for (const next of ways.keys()) {
      for (const { caller, step } of callsTo.get(next) ?? [])
        if (!ways.has(caller) && !inspection.flow(caller).runsOnlyOnError(step)) ways.set(caller, { next });
    }
    return ways;
  };
  return (element: Element, inspection: Inspection): Problem[] => {
    const flow = inspection.flow(element);
    if (flow.loops.length === 0) return [];
    return callsOf(flow, inspection.app).flatMap(({ step, callee }) => {
      const ways = inspection.once(findWays);
      const list = ways.has(callee) && !flow.runsOnlyOnError(step) && repeatedOver(step, flow);
      if (!list) return [];
      const callPath = [element.qualifiedName, callee.qualifiedName];
      let last: Element = callee;
      for (let next = ways.get(last)?.next; next; next = ways.get(last)?.next) {
        callPath.push(next.qualifiedName);
        last = next;
      }
      const harm = ways.get(last)?.activity;
      const where = `${callPath.join(' → ')}: \`${harm && inspection.flow(last).label(harm)}\``;
      return { ...flow.problem(step, `${cost.does} inside the loop over $${list} (${where}).`), callPath };
    });
  };
}
