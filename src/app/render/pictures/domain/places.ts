// Where the entities, annotations and lines of a domain model go.
import { groupBy } from '../../../../platform/groups.ts';
import type { Point } from '../../../model/values.ts';
import {
  type Box,
  boundsOf,
  type Curve,
  direction,
  grown,
  middleOf,
  overlaps,
  plus,
  pointIn,
  type Size,
  samplesOf,
  straight,
} from '../geometry.ts';
import { type Link, layOut } from '../layout.ts';

export interface Item extends Size {
  id: string;
  /** As stored. */
  position: Point | undefined;
  /** Whether lines are drawn over it. */
  isBackdrop?: boolean;
}

export interface Relation extends Link {
  /** Where its line meets each end, in percent of that box. */
  connections?: { from: Point | undefined; to: Point | undefined };
}

export interface Places {
  boxes: Map<string, Box>;
  /** `label` is set where the layout has kept room for one. */
  lines: Map<Relation, { line: Curve[]; label?: Point }>;
}

/** Our boxes are wider than Studio Pro's, to show each attribute's type, so the canvas is stretched with them. */
export const STRETCH = { x: 1.4, y: 1.2 };
const GAP = 14;

/** At the stored positions, with a box that covers another moved down. If that is the rule, all is laid out anew. */
export function placesOf(items: Item[], relations: Relation[]): Places {
  const stored = items.flatMap(({ id, position, width, height }) =>
    position ? { id, x: position.x * STRETCH.x, y: position.y * STRETCH.y, width, height } : [],
  );
  const covering = stored.filter((box, index) =>
    stored.slice(0, index).some((other) => overlaps(grown(box, -GAP), other)),
  );
  const isUsable = items.length - stored.length + covering.length <= items.length / 3;
  const { boxes, lines } = isUsable
    ? { boxes: storedBoxes(items, stored), lines: new Map() }
    : computedPlaces(items, relations);
  const solid = items.flatMap(({ id, isBackdrop }) => (!isBackdrop && boxes.get(id)) || []);
  const rest = relations.filter((relation) => !lines.has(relation));
  for (const siblings of groupBy(rest, ({ from, to }) => [from, to].sort().join()).values()) {
    for (const [index, relation] of siblings.entries()) {
      const [from, to] = [boxes.get(relation.from), boxes.get(relation.to)];
      if (!from || !to) continue;
      const others = siblings.slice(0, index).flatMap((each) => lines.get(each)?.line ?? []);
      const obstacles = solid.filter((box) => box !== from && box !== to);
      const line =
        from === to ? selfLine(from, index) : clearLine(directLine(relation, from, to, others), from, to, obstacles);
      lines.set(relation, { line: [line] });
    }
  }
  return { boxes, lines };
}

function storedBoxes(items: Item[], stored: (Box & { id: string })[]): Map<string, Box> {
  const boxes = new Map<string, Box>();
  for (const { id, ...box } of stored.toSorted((a, b) => a.y - b.y || a.x - b.x)) {
    for (const above of [...boxes.values()].sort((a, b) => a.y - b.y)) {
      if (overlaps(box, above)) box.y = above.y + above.height + GAP;
    }
    boxes.set(id, box);
  }
  return withRest(boxes, items);
}

function computedPlaces(items: Item[], relations: Relation[]): Places {
  const joined = new Set(relations.flatMap(({ from, to }) => [from, to]));
  const circled = new Set(relations.filter(({ from, to }) => from === to).map(({ from }) => from));
  const sizes = new Map(items.filter(({ id }) => joined.has(id)).map((item) => [item.id, item]));
  const { boxes, routes } = layOut(sizes, relations, {
    betweenRows: 120,
    inRow: circled.size > 0 ? 170 : 40,
    ports: 0.8,
    stub: 24,
  });
  return { boxes: withRest(boxes, items), lines: routes };
}

/** Adds the items that have no box yet, in rows below the others. */
function withRest(boxes: Map<string, Box>, items: Item[]): Map<string, Box> {
  const rest = items.filter(({ id }) => !boxes.has(id));
  const used = boundsOf([...boxes.values()]);
  const right = used.x + Math.max(used.width, 250 * Math.ceil(Math.sqrt(rest.length)));
  let [x, y, bottom] = [Infinity, 0, used.y + used.height];
  for (const { id, width, height } of rest) {
    if (x + width > right) [x, y] = [used.x, bottom + 40];
    boxes.set(id, { x, y, width, height });
    [x, bottom] = [x + width + 40, Math.max(bottom, y + height)];
  }
  return boxes;
}

/** Around the top right corner, each one further out than the last. */
function selfLine(box: Box, index: number): Curve {
  const [corner, inset, reach] = [pointIn(box, 1, 0), 16 + 18 * index, 70 + 45 * index];
  const start = plus(corner, { x: 0, y: Math.min(inset, box.height) });
  const end = plus(corner, { x: -Math.min(inset + 8, box.width), y: 0 });
  return [start, plus(start, { x: reach * 1.4, y: 0 }), plus(end, { x: 0, y: -reach }), end];
}

/** Between the stored points, unless that cuts through its own boxes or lies on another line, as what tools store does. */
function directLine({ connections }: Relation, from: Box, to: Box, others: Curve[]): Curve {
  const isFree = ([start, , , end]: Curve): boolean =>
    others.every(([a, , , b]) => Math.hypot(a.x + b.x - start.x - end.x, a.y + b.y - start.y - end.y) > 8);
  if (connections?.from && connections.to) {
    const at = (box: Box, { x, y }: Point): Point => pointIn(box, x / 100, y / 100);
    const line = straight(at(from, connections.from), at(to, connections.to));
    const cuts = samplesOf(line, 24).some(
      (point) => overlaps(point, grown(from, -2)) || overlaps(point, grown(to, -2)),
    );
    if (!cuts && isFree(line)) return line;
  }
  const heading = direction(middleOf(from), middleOf(to));
  const aside = Math.ceil(others.length / 2) * (others.length % 2 ? 20 : -20);
  const shifted = (box: Box): Point => plus(middleOf(box), { x: -heading.y, y: heading.x }, aside);
  return straight(borderOf(from, shifted(from), heading), borderOf(to, shifted(to), { x: -heading.x, y: -heading.y }));
}

/** How far to the side of a straight line a bow is tried. */
const BOWS = [50, 100, 160, 230, 320].flatMap((distance) => [distance, -distance]);

/** A line behind another box would seem to end there, so it bows around it if there is room. */
function clearLine(line: Curve, from: Box, to: Box, obstacles: Box[]): Curve {
  const isClear = (curve: Curve): boolean => {
    const reach = boundsOf(curve);
    const near = obstacles.filter((box) => overlaps(reach, box));
    return near.length === 0 || !samplesOf(curve, 64).some((point) => near.some((box) => overlaps(point, box)));
  };
  if (isClear(line)) return line;
  const [a, b] = [middleOf(from), middleOf(to)];
  const [heading, span] = [direction(a, b), plus(b, a, -1)];
  const bows = BOWS.map((distance): Curve => {
    const control = (part: number): Point => plus(plus(a, span, part), { x: -heading.y, y: heading.x }, distance);
    const [first, second] = [control(0.25), control(0.75)];
    return [borderOf(from, a, direction(a, first)), first, second, borderOf(to, b, direction(b, second))];
  });
  return bows.find((bow) => !overlaps(bow[1], from) && !overlaps(bow[2], to) && isClear(bow)) ?? line;
}

/** Where a ray from a point inside a box leaves it. */
function borderOf(box: Box, inside: Point, heading: Point): Point {
  const exit = pointIn(box, Number(heading.x > 0), Number(heading.y > 0));
  const distances = (['x', 'y'] as const).map((axis) =>
    heading[axis] ? (exit[axis] - inside[axis]) / heading[axis] : Infinity,
  );
  const distance = Math.min(...distances);
  return plus(inside, heading, Number.isFinite(distance) ? distance : 0);
}
