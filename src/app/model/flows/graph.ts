import { groupBy } from '../../../platform/groups.ts';
import type { Edge, Flow, Loop, Step } from './flow.ts';

/** A step that runs, with where it leads. Annotations have none, nor has a merge unless it leads nowhere. */
export interface Vertex {
  step: Step;
  /** Past any merges. Cases that lead to the same step share an exit. */
  exits: { cases: string[]; to: Vertex }[];
  onError: Vertex | undefined;
  annotations: string[];
  /** What is directly inside a loop. */
  body: Vertex[];
}

export interface FlowGraph {
  /** By the id of its step, at any depth of loops. */
  vertices: ReadonlyMap<string, Vertex>;
  /** Those outside any loop, in stored order. */
  outermost: Vertex[];
  /** Those that are tied to no step. */
  annotations: string[];
}

const graphs = new WeakMap<Flow, FlowGraph>();

export function graphOf(flow: Flow): FlowGraph {
  const graph = graphs.get(flow) ?? buildGraph(flow);
  graphs.set(flow, graph);
  return graph;
}

function buildGraph({ steps, edges }: Flow): FlowGraph {
  const vertices = new Map<string, Vertex>();
  const outermost: Vertex[] = [];
  const outgoing = groupBy(
    edges.filter(({ kind }) => kind === 'sequence'),
    ({ from }) => from.id,
  );
  for (const step of steps) {
    if (step.kind === 'annotation' || (step.kind === 'merge' && outgoing.has(step.id))) continue;
    vertices.set(step.id, { step, exits: [], onError: undefined, annotations: [], body: [] });
  }
  for (const vertex of vertices.values()) (vertices.get(vertex.step.loopId)?.body ?? outermost).push(vertex);
  connect(vertices, outgoing);
  return { vertices, outermost, annotations: annotate(vertices, steps, edges) };
}

function connect(vertices: Map<string, Vertex>, outgoing: Map<string, Edge[]>): void {
  const pastMerges = (first: string): Vertex | undefined => {
    const passed = new Set([first]);
    for (const id of passed) {
      if (vertices.has(id)) return vertices.get(id);
      passed.add(outgoing.get(id)?.[0]?.to.id ?? id);
    }
    return undefined;
  };
  for (const [id, from] of vertices) {
    for (const edge of outgoing.get(id) ?? []) {
      const to = pastMerges(edge.to.id);
      if (!to) continue;
      const shared = from.exits.find((exit) => exit.to === to);
      if (edge.isErrorHandler) from.onError = to;
      else if (shared) shared.cases.push(...edge.cases);
      else from.exits.push({ cases: [...edge.cases], to });
    }
  }
}

/** Gives each step its annotations, and returns those that are left. */
function annotate(vertices: Map<string, Vertex>, steps: Step[], edges: Edge[]): string[] {
  const notes = new Map(steps.filter(({ kind }) => kind === 'annotation').map(({ id, caption }) => [id, caption]));
  const loose = new Map(notes);
  for (const { from, to } of edges) {
    const [noteId, stepId] = notes.has(from.id) ? [from.id, to.id] : [to.id, from.id];
    const [note, vertex] = [notes.get(noteId), vertices.get(stepId)];
    if (note === undefined || !vertex || vertex.step.kind === 'merge') continue;
    vertex.annotations.push(note);
    loose.delete(noteId);
  }
  return [...loose.values()];
}

export function successorsOf({ exits, onError }: Vertex): Vertex[] {
  return [...exits.map(({ to }) => to), ...(onError ? [onError] : [])];
}

/** These steps and all that can run after them, error handlers included. Loops are not entered or left. */
export function reachedFrom(starts: Vertex[]): Set<Vertex> {
  const reached = new Set(starts);
  for (const vertex of reached) for (const next of successorsOf(vertex)) reached.add(next);
  return reached;
}

/** The loops around a step, the innermost first. */
export function loopsAround(flow: Flow, step: Step): Loop[] {
  const loop = step.loopId ? graphOf(flow).vertices.get(step.loopId)?.step : undefined;
  return loop?.kind === 'loop' ? [loop, ...loopsAround(flow, loop)] : [];
}
