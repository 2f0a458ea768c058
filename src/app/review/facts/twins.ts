import { addTo, compareText, type Element } from '../../model/elements.ts';
import { BSON } from '../../mpr/cursor.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Inspection } from '../inspection.ts';
import type { FlowFacts } from './flow.ts';

export interface Twin {
  original: Element;
  percent: number;
}

interface Shape {
  element: Element;
  steps: Set<string>;
}

/** The most earlier flows that one step leads to. It keeps the search linear when thousands of flows share a step. */
const MOST_CANDIDATES = 32;
const INCIDENTAL = /Variable(Name)?$|^(ListName|SecondListOrObjectName|ErrorHandlingType|Documentation)$/;

/** Gives, for each of the team's flows that nearly repeats one before it by name, that earlier flow. */
export function twinFinder(inspection: Inspection): (minSize: number, minPercent: number) => Map<Element, Twin> {
  let twins: Map<Element, Twin> | undefined;
  return (minSize: number, minPercent: number): Map<Element, Twin> => {
    twins ??= findTwins(shapesOf(inspection, minSize), minPercent);
    return twins;
  };
}

function shapesOf(inspection: Inspection, minSize: number): Shape[] {
  const shapes = inspection.fromFlows((flow) => {
    const { element, size } = flow;
    return element.module && inspection.owns(element.module) && size >= minSize
      ? [{ element, steps: stepsOf(flow) }]
      : [];
  });
  return shapes
    .filter(({ steps }) => steps.size >= minSize)
    .sort((a, b) => compareText(a.element.qualifiedName, b.element.qualifiedName));
}

/** What each step does, whatever its variables are called. Logging is alike everywhere, and says nothing. */
function stepsOf({ element, activities, decisions }: FlowFacts): Set<string> {
  const nodes = [
    ...activities.flatMap(({ type, action }) => (type === 'LogMessageAction' ? [] : action)),
    ...decisions.flatMap((decision) => decision.child('SplitCondition') ?? []),
  ];
  const steps = new Set<string>();
  for (const node of nodes) {
    // A nanoflow cannot stand in for a microflow.
    let step = element.kind + contentOf(node).replace(/\$\w+|\s+/g, '');
    while (steps.has(step)) step += '+';
    steps.add(step);
  }
  return steps;
}

function contentOf(node: ModelNode): string {
  let content = node.shortType;
  for (const cursor = node.cursor(); cursor.next(); ) {
    if (cursor.kind === BSON.string && !INCIDENTAL.test(cursor.key())) content += `|${cursor.string()}`;
  }
  for (const inner of node.contents()) if (inner.type !== 'Texts$Text') content += `|${contentOf(inner)}`;
  return content;
}

function findTwins(shapes: Shape[], minPercent: number): Map<Element, Twin> {
  const twins = new Map<Element, Twin>();
  const originals = new Map<string, Shape[]>();
  for (const shape of shapes) {
    const steps = [...shape.steps];
    const candidates = new Set(steps.flatMap((step) => originals.get(step)?.slice(-MOST_CANDIDATES) ?? []));
    let best: Twin | undefined;
    for (const other of candidates) {
      const shared = steps.filter((step) => other.steps.has(step)).length;
      const percent = Math.floor((100 * shared) / Math.max(steps.length, other.steps.size));
      if (percent >= minPercent && percent > (best?.percent ?? 0)) best = { original: other.element, percent };
    }
    if (best) twins.set(shape.element, best);
    else for (const step of steps) addTo(originals, step, shape);
  }
  return twins;
}
