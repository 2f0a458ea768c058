import { BSON } from '../mpr/cursor.ts';
import type { ModelNode } from '../mpr/node.ts';
import { addTo } from './elements.ts';
import { casesOf } from './versions.ts';

/** An activity, decision, loop, merge or event. */
export interface Step {
  node: ModelNode;
  /** The stored type without its namespace: `ActionActivity`, `ExclusiveSplit`, `LoopedActivity`, `EndEvent`. */
  type: string;
  /** Where it leads, past any merges. Cases that lead to the same step share an exit. */
  exits: { cases: string[]; to: Step }[];
  onError: Step | undefined;
  annotations: string[];
  /** The steps inside a loop. */
  body: Step[];
}

/** A microflow, nanoflow or rule as a graph. */
export interface Flow {
  parameters: ModelNode[];
  /** The steps outside any loop, in stored order. */
  steps: Step[];
  /** Those that are tied to no step. */
  annotations: string[];
}

/** Every object of a flow, at any depth of loops. */
export function objectsOf(holder: ModelNode): ModelNode[] {
  const objects = directObjectsOf(holder);
  return objects.concat(...objects.filter(({ type }) => type === 'Microflows$LoopedActivity').map(objectsOf));
}

function directObjectsOf(holder: ModelNode): ModelNode[] {
  return holder.child('ObjectCollection')?.children('Objects') ?? [];
}

export function readFlow(document: ModelNode): Flow {
  const byId = new Map<string, Step>();
  const parameters: ModelNode[] = [];
  const notes = new Map<string, string>();
  const collect = (holder: ModelNode): Step[] =>
    directObjectsOf(holder).flatMap((node) => {
      const type = node.shortType;
      if (type === 'MicroflowParameter') parameters.push(node);
      else if (type === 'Annotation') notes.set(node.id, node.string('Caption'));
      else {
        const step: Step = { node, type, exits: [], onError: undefined, annotations: [], body: collect(node) };
        byId.set(node.id, step);
        return [step];
      }
      return [];
    });
  const steps = collect(document);

  const outgoing = new Map<Step, { edge: ModelNode; to: Step }[]>();
  const loose = new Map(notes);
  for (const edge of document.children('Flows')) {
    const ends = [edge.pointer('OriginPointer'), edge.pointer('DestinationPointer')];
    const [from, to] = ends.map((id) => byId.get(id));
    const annotated = from ?? to;
    const note = ends.find((id) => notes.has(id));
    if (note === undefined && from && to) addTo(outgoing, from, { edge, to });
    else if (note !== undefined && annotated && annotated.type !== 'ExclusiveMerge') {
      annotated.annotations.push(notes.get(note) ?? '');
      loose.delete(note);
    }
  }
  connect(outgoing);
  return { parameters, steps, annotations: [...loose.values()] };
}

function connect(outgoing: Map<Step, { edge: ModelNode; to: Step }[]>): void {
  const pastMerges = (start: Step): Step => {
    const seen = new Set<Step>();
    let step = start;
    while (step.type === 'ExclusiveMerge' && !seen.has(step)) {
      seen.add(step);
      step = outgoing.get(step)?.[0]?.to ?? step;
    }
    return step;
  };
  for (const [from, edges] of outgoing) {
    for (const { edge, to: next } of edges) {
      const to = pastMerges(next);
      const shared = from.exits.find((exit) => exit.to === to);
      if (edge.flag('IsErrorHandler')) from.onError = to;
      else if (shared) shared.cases.push(...casesOf(edge));
      else from.exits.push({ cases: casesOf(edge), to });
    }
  }
}

export const RESULT_FIELDS = ['ResultVariableName', 'OutputVariableName', 'VariableName'];

const RESULT_HOLDERS = ['OutputMethod', 'ResultHandling', 'NewResultHandling', 'OutputVariable'];

/** The name of the variable that an action brings about; empty if there is none. */
export function resultOf(action: ModelNode): string {
  let name = '';
  // One pass, since this is asked of every action in the app.
  for (const cursor = action.cursor(); cursor.next(); ) {
    const field = cursor.key();
    if (cursor.kind === BSON.string && RESULT_FIELDS.includes(field)) name ||= cursor.string();
    else if (cursor.kind === BSON.document && RESULT_HOLDERS.includes(field)) name ||= resultOf(action.nodeAt(cursor));
    else if ((field === 'UseReturnVariable' || field === 'Bind') && cursor.scalar() === false) return '';
  }
  return name;
}
