import { addTo } from '../../../../platform/groups.ts';
import { compareText } from '../../../../platform/text.ts';
import type { Element } from '../../../model/elements.ts';
import type { Inspection } from '../inspection.ts';
import type { FlowFacts } from './flow.ts';
import { hashOfStep } from './step-hash.ts';

export interface Twin {
  original: Element;
  percent: number;
}

interface Shape {
  element: Element;
  /** A hash of each. */
  steps: Set<number>;
}

/** The most earlier flows that one step leads to. It keeps the search linear when thousands of flows share a step. */
const MOST_CANDIDATES = 32;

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

/** Logging is alike everywhere, and says nothing. */
function stepsOf({ element, activities, decisions, loops }: FlowFacts): Set<number> {
  const parts = [
    ...activities.map(({ action }) => action).filter(({ kind }) => kind !== 'log'),
    ...decisions.flatMap((step) => (step.kind === 'decision' ? [[step.kind, step.rule ?? step.expression]] : [])),
    ...loops.map(({ kind, condition }) => [kind, condition]),
  ];
  const steps = new Set<number>();
  for (const part of parts) {
    // The kind is part of it, since a nanoflow cannot stand in for a microflow.
    let step = hashOfStep(part, element.kind.charCodeAt(0));
    while (steps.has(step)) step++;
    steps.add(step);
  }
  return steps;
}

function findTwins(shapes: Shape[], minPercent: number): Map<Element, Twin> {
  const twins = new Map<Element, Twin>();
  const originals = new Map<number, Shape[]>();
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
