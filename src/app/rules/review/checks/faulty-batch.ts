import { treeOf, variableOf } from '../../../language/reading.ts';
import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import type { ActivityOf, Step } from '../../../model/flows/flow.ts';
import { reachedFrom, successorsOf } from '../../../model/flows/graph.ts';
import type { Problem } from '../../rule.ts';
import type { FlowFacts } from '../facts/flow.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const faultyBatch: ReviewRule = {
  id: 'faulty-batch',
  category: 'correctness',
  severity: 'warning',
  title: 'A batch has the wrong limit or offset',
  why: 'Objects are skipped or handled twice. A limit of 0 retrieves all of them.',
  fix: 'Give the limit a fixed size, and raise the offset by it after each batch. Keep the offset at 0 if the batch is deleted.',
  practice: 'batch-large-data-sets',
  page: 'refguide/retrieve',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    return flow.ofKind('retrieve').flatMap((retrieve) => {
      const fault = faultOf(retrieve, flow);
      return fault ? flow.problem(retrieve, fault) : [];
    });
  },
};

function faultOf(retrieve: ActivityOf<'retrieve'>, flow: FlowFacts): string | undefined {
  const { range, xpath } = retrieve.action;
  const offset = variableOf(treeOf(range.offset));
  if (!offset) return undefined;
  if (variableOf(treeOf(range.limit)) === offset) return `has $${offset} as both its limit and its offset.`;
  if (!isRepeated(retrieve, flow)) return undefined;
  const advances = flow.ofKind('change variable').some(({ action }) => action.variable === offset);
  const deletes = flow.ofKind('delete').some(({ action }) => action.variable === retrieve.result);
  if (advances) return deletes ? `moves $${offset} on although the batch is deleted, and so skips objects.` : undefined;
  // With a constraint, the work may take each batch out of the selection. The offset may also be made anew each round.
  const stays = !xpath.trim() && !deletes && !flow.sourcesOf(offset).some((source) => isRepeated(source, flow));
  const mayDelete = flow.ofKind('delete', 'call microflow', 'call java').length > 0;
  return stays && !mayDelete ? `gets the same batch each time, since nothing changes $${offset}.` : undefined;
}

/** Whether a step is in a `while` loop, or on a path that a merge leads back to it. */
function isRepeated(step: Step, flow: FlowFacts): boolean {
  const vertex = flow.vertexOf(step);
  if (flow.loopsAround(step).some(({ list }) => !list)) return true;
  return vertex !== undefined && reachedFrom(successorsOf(vertex)).has(vertex);
}
