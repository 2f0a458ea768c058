// Where the steps of a flow are on its canvas.
import { groupBy } from '../../../../platform/groups.ts';
import type { Edge, EdgeEnd, Flow, Shape, Side, Step } from '../../../model/flows/flow.ts';
import type { Point } from '../../../model/values.ts';
import { type Box, boundsOf, boxAround, type Curve, mapped, plus, pointIn, type Size } from '../geometry.ts';
import { layOutAcross } from '../layout.ts';
import { inReadingOrder } from './order.ts';

export interface Places {
  /** By the id of a step or parameter. */
  boxes: Map<string, Box>;
  /** Without the edges that lack an end. */
  lines: Map<Edge, Curve[]>;
}

type Placed = Shape & { kind: Step['kind'] | 'parameter'; loopId: string };

/** As stored, unless a tool wrote the flow and left its steps on top of each other. */
export function placesOf(flow: Flow): Places {
  const parameters = flow.parameters.map((each): Placed => ({ ...each, kind: 'parameter', loopId: '' }));
  const all = [...parameters, ...flow.steps];
  const spots = new Set(all.map(({ loopId, position }) => `${loopId} ${position.x} ${position.y}`));
  if (spots.size > all.length * 0.75) return storedPlaces(all, flow.edges);
  // In this order, it is the way back that closes a cycle.
  const ranks = new Map(inReadingOrder(flow).map(({ id }, rank) => [id, rank]));
  const edges = flow.edges.toSorted((a, b) => (ranks.get(a.from.id) ?? 0) - (ranks.get(b.from.id) ?? 0));
  return computedPlaces(
    groupBy(all, ({ loopId }) => loopId),
    edges,
    '',
  );
}

const USUAL_SIZES: Partial<Record<Placed['kind'], Size>> = {
  activity: { width: 120, height: 60 },
  decision: { width: 90, height: 60 },
  'type decision': { width: 90, height: 60 },
  loop: { width: 200, height: 100 },
  annotation: { width: 200, height: 60 },
  parameter: { width: 30, height: 30 },
};

function sizeOf({ kind, size }: Placed): Size {
  return size.width > 0 && size.height > 0 ? size : (USUAL_SIZES[kind] ?? { width: 20, height: 20 });
}

function storedPlaces(all: Placed[], edges: Edge[]): Places {
  const boxes = new Map<string, Box>();
  // A loop comes before what is in it.
  for (const each of all) {
    const origin = boxes.get(each.loopId) ?? { x: 0, y: 0 };
    boxes.set(each.id, boxAround(plus(origin, each.position), sizeOf(each)));
  }
  const lines = new Map<Edge, Curve[]>();
  for (const edge of edges) {
    const [from, to] = [boxes.get(edge.from.id), boxes.get(edge.to.id)];
    if (!from || !to) continue;
    const [start, end] = [portOf(from, edge.from), portOf(to, edge.to)];
    lines.set(edge, [[start, plus(start, edge.from.control), plus(end, edge.to.control), end]]);
  }
  return { boxes, lines };
}

const SIDES: Record<Side, [across: number, down: number]> = {
  top: [0.5, 0],
  right: [1, 0.5],
  bottom: [0.5, 1],
  left: [0, 0.5],
};

const portOf = (box: Box, { side }: EdgeEnd): Point => pointIn(box, ...SIDES[side]);

const LOOP_PADDING = 40;

/** Of what is directly in one loop, or in none. A loop is laid out first, to know its size. */
function computedPlaces(byLoop: Map<string, Placed[]>, edges: Edge[], loopId: string): Places {
  const bodies = new Map<string, Places & { bounds: Box }>();
  const sizes = new Map<string, Size>();
  for (const each of byLoop.get(loopId) ?? []) {
    let { width, height } = sizeOf(each);
    if (each.id !== loopId && byLoop.has(each.id)) {
      const body = computedPlaces(byLoop, edges, each.id);
      const bounds = boundsOf([...body.boxes.values(), ...[...body.lines.values()].flat(2)]);
      bodies.set(each.id, { ...body, bounds });
      [width, height] = [bounds.width + 2 * LOOP_PADDING, bounds.height + 2 * LOOP_PADDING];
    }
    sizes.set(each.id, { width, height });
  }
  const links = edges.map((edge) => ({ edge, from: edge.from.id, to: edge.to.id }));
  const layout = layOutAcross(sizes, links, { betweenRows: 70, inRow: 60, ports: 0, stub: 8 });
  const places: Places = { boxes: new Map(), lines: new Map() };
  for (const [{ edge }, { line }] of layout.routes) places.lines.set(edge, line);
  for (const [id, box] of layout.boxes) {
    places.boxes.set(id, box);
    const body = bodies.get(id);
    if (!body) continue;
    const shift = { x: box.x + LOOP_PADDING - body.bounds.x, y: box.y + LOOP_PADDING - body.bounds.y };
    for (const [inner, each] of body.boxes) places.boxes.set(inner, { ...each, ...plus(each, shift) });
    for (const [edge, line] of body.lines)
      places.lines.set(
        edge,
        mapped(line, (point) => plus(point, shift)),
      );
  }
  // What the layout leaves out joins a step to itself, or an annotation to a step in another loop.
  for (const edge of edges) {
    const [from, to] = [places.boxes.get(edge.from.id), places.boxes.get(edge.to.id)];
    if (!from || !to || places.lines.has(edge)) continue;
    const [start, end] = [pointIn(from, 1, 0.5), pointIn(to, 0.5, 0)];
    places.lines.set(edge, [[start, plus(start, { x: 40, y: 0 }), plus(end, { x: 0, y: -40 }), end]]);
  }
  return places;
}
