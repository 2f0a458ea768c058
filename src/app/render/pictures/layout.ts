// Places for graphs that have none, from dagre's layered layout.
import { type Edge, Graph, layout } from '@dagrejs/dagre';
import { addTo, groupBy } from '../../../platform/groups.ts';
import type { Point } from '../../model/values.ts';
import {
  type Box,
  boxAround,
  type Curve,
  mapped,
  middleOf,
  pointIn,
  reversed,
  type Size,
  straight,
} from './geometry.ts';

export interface Link {
  from: string;
  to: string;
  /** A heavier link is kept shorter, and is the last of a cycle to be turned around. */
  weight?: number;
  /** The room for its words. */
  label?: Size | undefined;
}

export interface Route {
  line: Curve[];
  /** The middle of the room for its words. */
  label: Point;
}

export interface Layout<Each extends Link> {
  boxes: Map<string, Box>;
  /** Without the links that lead nowhere, or back to their own node. */
  routes: Map<Each, Route>;
}

export interface Spacing {
  betweenRows: number;
  inRow: number;
  /** The part of a box's width over which its links are spread. */
  ports: number;
  /** How far a link runs straight at each end, for its arrow. At most a quarter of `betweenRows`. */
  stub: number;
}

/** From top to bottom. No route passes behind a box: it crosses a row straight down, and bends only between rows. */
export function layOut<Each extends Link>(sizes: Map<string, Size>, links: Each[], spacing: Spacing): Layout<Each> {
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ ranksep: spacing.betweenRows, nodesep: spacing.inRow, edgesep: 8 });
  // Dagre keeps nodes in plain objects, where a name such as `constructor` would go wrong.
  const keys = new Map([...sizes.keys()].map((id, index) => [id, `n${index}`]));
  const keyOf = (id: string): string => keys.get(id) ?? '';
  for (const [id, { width, height }] of sizes) graph.setNode(keyOf(id), { width, height });
  const drawn = links.filter(({ from, to }) => from !== to && keys.has(from) && keys.has(to));
  const upward = closingCycles(drawn);
  const endsOf = (link: Each): [upper: string, lower: string] =>
    upward.has(link) ? [link.to, link.from] : [link.from, link.to];
  const edgeOf = (link: Each, index: number): Edge => {
    const [upper, lower] = endsOf(link);
    return { v: keyOf(upper), w: keyOf(lower), name: `e${index}` };
  };
  for (const [index, link] of drawn.entries())
    graph.setEdge(edgeOf(link, index), { weight: link.weight ?? 1, labelpos: 'c', ...link.label });
  if (sizes.size > 0) layout(graph);
  const boxes = new Map([...sizes].map(([id, size]) => [id, boxAround(graph.node(keyOf(id)), size)]));
  const descents = drawn.map((link, index): Descent<Each> => {
    const [upper, lower] = endsOf(link).map((id) => boxes.get(id)) as [Box, Box];
    const { points, x = 0, y = 0 }: Partial<Point> & { points: Point[] } = graph.edge(edgeOf(link, index));
    return { link, upper, lower, isUpward: upward.has(link), via: points.slice(1, -1), label: { x, y } };
  });
  return { boxes, routes: routesOf(descents, [...boxes.values()], spacing) };
}

/** The links that have to point up: the lightest of each cycle, or among equals the last. Dagre's own choice ignores a start. */
function closingCycles<Each extends Link>(links: Each[]): Set<Each> {
  const [below, closing] = [new Map<string, string[]>(), new Set<Each>()];
  for (const link of links.toSorted((a, b) => (b.weight ?? 1) - (a.weight ?? 1))) {
    const reached = new Set([link.to]);
    for (const id of reached) for (const next of below.get(id) ?? []) reached.add(next);
    if (reached.has(link.from)) closing.add(link);
    if (closing.has(link)) addTo(below, link.to, link.from);
    else addTo(below, link.from, link.to);
  }
  return closing;
}

/** As `layOut`, from left to right. It takes no labels. */
export function layOutAcross<Each extends Link>(
  sizes: Map<string, Size>,
  links: Each[],
  spacing: Spacing,
): Layout<Each> {
  const turned = ({ width, height }: Size): Size => ({ width: height, height: width });
  const swapped = ({ x, y }: Point): Point => ({ x: y, y: x });
  const { boxes, routes } = layOut(new Map([...sizes].map(([id, size]) => [id, turned(size)])), links, spacing);
  return {
    boxes: new Map([...boxes].map(([id, box]) => [id, { ...swapped(box), ...turned(box) }])),
    routes: new Map(
      [...routes].map(([link, { line, label }]) => [link, { line: mapped(line, swapped), label: swapped(label) }]),
    ),
  };
}

/** A link as it runs from its upper box to its lower one. */
interface Descent<Each extends Link = Link> {
  link: Each;
  upper: Box;
  lower: Box;
  isUpward: boolean;
  /** A point in each row and in each gap that it crosses. */
  via: Point[];
  label: Point;
}

function routesOf<Each extends Link>(
  descents: Descent<Each>[],
  boxes: Box[],
  { ports, stub }: Spacing,
): Map<Each, Route> {
  const rowHeights = new Map<number, number>();
  for (const box of boxes) {
    const row = Math.round(middleOf(box).y);
    rowHeights.set(row, Math.max(box.height, rowHeights.get(row) ?? 0));
  }
  const halfRow = (y: number): number => (rowHeights.get(Math.round(y)) ?? 0) / 2;
  const [exits, entries] = [portsOf(descents, 'upper', ports), portsOf(descents, 'lower', ports)];
  return new Map(
    descents.map((descent) => {
      const { link, upper, lower, isUpward, via, label } = descent;
      const [exit, entry] = [exits.get(descent) ?? upper, entries.get(descent) ?? lower];
      const [top, bottom] = [middleOf(upper).y, middleOf(lower).y];
      const crossings = via.flatMap(({ x, y }) => {
        const half = halfRow(y) || (link.label && y === label.y ? link.label.height / 2 : 0);
        return half > 0 ? [y - half, y + half].map((edge) => ({ x, y: edge })) : [];
      });
      const line = through([
        exit,
        { x: exit.x, y: top + halfRow(top) + stub },
        ...crossings,
        { x: entry.x, y: bottom - halfRow(bottom) - stub },
        entry,
      ]);
      return [link, { line: isUpward ? reversed(line) : line, label }];
    }),
  );
}

/** Where links meet their boxes: side by side, in the order in which they go on, so that they do not cross there. */
function portsOf(descents: Descent[], end: 'upper' | 'lower', spread: number): Map<Descent, Point> {
  const next = ({ via }: Descent): number => via.at(end === 'upper' ? 0 : -1)?.x ?? 0;
  return new Map(
    [...groupBy(descents, (descent) => descent[end])].flatMap(([box, all]) =>
      all
        .sort((a, b) => next(a) - next(b))
        .map((descent, index): [Descent, Point] => {
          const across = 0.5 + ((index + 0.5) / all.length - 0.5) * spread;
          return [descent, pointIn(box, across, end === 'upper' ? 1 : 0)];
        }),
    ),
  );
}

/** Each curve leaves and arrives straight down, and so stays between the heights of its two points. */
function through(points: Point[]): Curve[] {
  return points.flatMap((to, index): Curve[] => {
    const from = points[index - 1];
    if (!from || (from.x === to.x && from.y === to.y)) return [];
    const y = (from.y + to.y) / 2;
    return [from.x === to.x ? straight(from, to) : [from, { x: from.x, y }, { x: to.x, y }, to]];
  });
}
