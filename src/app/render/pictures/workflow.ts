import type { App } from '../../model/app.ts';
import type { Element } from '../../model/elements.ts';
import type { Content } from '../markup.ts';
import { annotationHeight, drawAnnotation } from './annotation.ts';
import { type Box, boundsOf, middleOf, plus, pointIn, type Size } from './geometry.ts';
import { icon } from './icons.ts';
import { layOut } from './layout.ts';
import {
  arrowhead,
  circle,
  connection,
  type Drawing,
  diamond,
  framed,
  type Picture,
  rectangle,
  shape,
  stroke,
  tag,
  tagSize,
  together,
} from './picture.ts';
import { textAround, wrap } from './text.ts';
import { type WorkflowNode, workflowGraph } from './workflow-graph.ts';

const NOTE_WIDTH = 180;

/** A workflow stores no positions, so it is laid out from top to bottom. Throws `CorruptUnit` if it is damaged. */
export function workflowPicture(app: App, element: Element<'workflow'>): Picture {
  const { nodes, links } = workflowGraph(app.contentOf(element));
  const labelled = links.map((link) => {
    const lines = wrap(link.caption, 120, 2);
    return {
      ...link,
      lines,
      label: lines.length > 0 ? tagSize(lines) : undefined,
      weight: link.kind === 'path' ? 4 : 1,
    };
  });
  const sizes = new Map(nodes.map((node) => [node.id, sizeOf(node)]));
  const { boxes, routes } = layOut(sizes, labelled, { betweenRows: 52, inRow: 30, ports: 0, stub: 8 });
  const edges = [...routes].map(([{ from, to, kind, lines }, { line, label }]): Drawing => {
    const words = lines.length > 0 ? tag(label, lines) : undefined;
    const content = connection(`${from} ${to}`, kind, [
      stroke(line),
      kind !== 'note' && arrowhead(line),
      words?.content,
    ]);
    return { content, bounds: boundsOf([...line.flat(), words?.bounds ?? label]) };
  });
  const shapes = nodes.map((node) => drawNode(node, boxes.get(node.id) ?? boundsOf([])));
  return framed(`workflow ${element.qualifiedName}`, together([...edges, ...shapes]));
}

function sizeOf({ form, caption }: WorkflowNode): Size {
  if (form === 'annotation') return { width: NOTE_WIDTH, height: annotationHeight(caption, NOTE_WIDTH) };
  if (form === 'activity') return { width: 170, height: 56 };
  return form === 'decision' ? { width: 150, height: 76 } : { width: 24, height: 24 };
}

function drawNode(node: WorkflowNode, box: Box): Drawing {
  const { id, form, caption, label, target } = node;
  if (form === 'annotation') return drawAnnotation(id, caption, box);
  return { content: shape({ id, className: form, label, target, box }, figureOf(node, box)), bounds: box };
}

function figureOf(node: WorkflowNode, box: Box): Content {
  const middle = middleOf(box);
  if (node.form === 'decision') return [diamond(box), textAround(middle, wrap(node.caption, 96, 3))];
  if (node.form === 'merge') return diamond(box);
  if (node.form !== 'activity') return [circle(middle, box.width / 2), node.icon && icon(node.icon, middle)];
  return [
    rectangle(box, 8),
    icon(node.icon ?? 'other', plus(pointIn(box, 0, 0.5), { x: 16, y: 0 })),
    textAround(plus(middle, { x: 12, y: 0 }), wrap(node.caption, box.width - 36, 4)),
  ];
}
