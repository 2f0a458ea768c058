import { FlowVariables } from '../../analysis/flows/variables.ts';
import type { App } from '../../model/app.ts';
import type { Element } from '../../model/elements.ts';
import type { FlowKind } from '../../model/flows/contents.ts';
import type { Edge, Flow } from '../../model/flows/flow.ts';
import { markup } from '../markup.ts';
import { caseCaption } from './flows/captions.ts';
import { inReadingOrder } from './flows/order.ts';
import { placesOf } from './flows/places.ts';
import { type Canvas, drawParameter, drawStep } from './flows/shapes.ts';
import { type Box, boundsOf, type Curve, freeSpotOn, middleOf, pointAlong, samplesOf } from './geometry.ts';
import { icon } from './icons.ts';
import {
  arrowhead,
  badge,
  type Change,
  type Changes,
  circle,
  connection,
  type Drawing,
  framed,
  NO_CHANGES,
  type Picture,
  stroke,
  tag,
  tagSize,
  together,
} from './picture.ts';
import { wrap } from './text.ts';

/** A microflow, nanoflow or rule as its developer laid it out. Throws `CorruptUnit` if it is damaged. */
export function flowPicture(app: App, element: Element<FlowKind>): Picture {
  return framed(`${element.kind} ${element.qualifiedName}`, drawFlow(app, app.contentOf(element)));
}

export function drawFlow(app: App, flow: Flow, changes: Changes = NO_CHANGES): Drawing {
  const { boxes, lines } = placesOf(flow);
  const boxOf = (id: string): Box => boxes.get(id) ?? boundsOf([]);
  const steps = inReadingOrder(flow);
  const [notes, others] = [
    steps.filter(({ kind }) => kind === 'annotation'),
    steps.filter(({ kind }) => kind !== 'annotation'),
  ];
  const solid = [...flow.parameters, ...others.filter(({ kind }) => kind !== 'loop')].map(({ id }) => boxOf(id));
  const canvas: Canvas = {
    app,
    variables: new FlowVariables(app, flow),
    changes,
    roomBelow: (box: Box): number => roomBelow(box, solid),
  };
  const shapes = [
    ...flow.parameters.map((parameter) => drawParameter(parameter, boxOf(parameter.id), canvas)),
    ...others.map((step) => drawStep(step, boxOf(step.id), canvas)),
  ];
  const taken = [...solid];
  const edgesOf = (kind: Edge['kind']): Drawing[] =>
    [...lines].flatMap(([edge, line]) => (edge.kind === kind ? drawEdge(edge, line, changes.get(edge.id)) : []));
  // Developers put annotations behind steps, as frames.
  return together([
    ...edgesOf('annotation'),
    ...notes.map((note) => drawStep(note, boxOf(note.id), canvas)),
    ...edgesOf('sequence'),
    ...shapes,
    ...[...lines].flatMap(([edge, line]) => drawMarks(edge, line, taken)),
  ]);
}

function roomBelow(box: Box, others: Box[]): number {
  const [{ x }, bottom] = [middleOf(box), box.y + box.height];
  let room = Math.max(170, box.width + 30);
  for (const other of others) {
    if (other === box || other.y > bottom + 26 || other.y + other.height < bottom - 26) continue;
    const distance = Math.abs(middleOf(other).x - x);
    if (distance > 30) room = Math.min(room, Math.max(box.width, distance - 6));
  }
  return Math.max(room, 60);
}

function drawEdge({ id, kind, cases, isErrorHandler }: Edge, line: Curve[], change: Change | undefined): Drawing {
  const className = kind === 'annotation' ? 'note' : isErrorHandler ? 'on-error' : '';
  const content = [
    stroke(line),
    kind === 'sequence' && arrowhead(line),
    badge(pointAlong(line, cases.length > 0 ? 0.8 : 0.5), change),
  ];
  return {
    content: connection(id, className, content, change),
    bounds: boundsOf(line.flatMap((curve) => samplesOf(curve, 4))),
  };
}

/** An edge's case, on a free spot of its line that is then added to `taken`, or the sign of an error handler. */
function drawMarks(edge: Edge, line: Curve[], taken: Box[]): Drawing[] {
  if (edge.isErrorHandler) {
    const start = pointAlong(line, 0);
    return [
      {
        content: markup`<g class="red">${circle(start, 7, 'hollow')}${icon('bolt', start, 0.7)}</g>`,
        bounds: boundsOf([start]),
      },
    ];
  }
  if (edge.cases.length === 0) return [];
  const words = wrap(caseCaption(edge), 130, 3);
  const box = freeSpotOn(line, tagSize(words), taken);
  taken.push(box);
  return [tag(middleOf(box), words)];
}
