import { CALLED_KINDS, type FlowVariables } from '../../../analysis/flows/variables.ts';
import type { App } from '../../../model/app.ts';
import type { Activity, FlowParameter, Step } from '../../../model/flows/flow.ts';
import type { Point } from '../../../model/values.ts';
import type { Content } from '../../markup.ts';
import { commas, present, words } from '../../text/phrases.ts';
import { drawAnnotation } from '../annotation.ts';
import { type Box, boundsOf, middleOf, plus, pointIn } from '../geometry.ts';
import { type Icon, icon } from '../icons.ts';
import { type Changes, circle, type Drawing, diamond, polygon, rectangle, shape } from '../picture.ts';
import { boxBelow, LINE_HEIGHT, shortened, textAround, textBelow, wrap } from '../text.ts';
import { capitalized, captionOf, iconOf, targetOf, typeCaption } from './captions.ts';

export interface Canvas {
  app: App;
  variables: FlowVariables;
  changes: Changes;
  /** How wide the words below a shape may be before they meet a neighbour's. */
  roomBelow(box: Box): number;
}

export function drawParameter({ id, name, type }: FlowParameter, box: Box, canvas: Canvas): Drawing {
  const corners = [
    [0, 0.15],
    [0.7, 0.15],
    [1, 0.5],
    [0.7, 0.85],
    [0, 0.85],
  ] as const;
  const below = variableBelow(box, name, typeCaption(type), canvas);
  const label = `Parameter ${name}: ${typeCaption(type)}`;
  const content = shape({ id, className: 'parameter', label, box, change: canvas.changes.get(id) }, [
    polygon(corners.map(([across, down]) => pointIn(box, across, down))),
    below.content,
  ]);
  return { content, bounds: boundsOf([box, below.bounds]) };
}

export function drawStep(step: Step, box: Box, canvas: Canvas): Drawing {
  const { id, kind } = step;
  const [caption, change] = [captionOf(step, canvas.app.language), canvas.changes.get(id)];
  if (kind === 'annotation') return drawAnnotation(id, caption, box, change);
  const { content, bounds } = figureOf(step, caption, box, canvas);
  const isActivity = step.kind === 'activity';
  const className = words(
    kind.replace(' ', '-'),
    isActivity && (step.disabled ? 'disabled' : step.color && `coloured ${step.color}`),
  );
  const label = isActivity
    ? commas(
        caption,
        givesResult(step, canvas.app) && `gives ${step.result}`,
        ...marksOf(step).map(([, said]) => said),
        step.disabled && 'disabled',
      )
    : present([kind !== 'loop' && capitalized(kind), caption]).join(': ');
  return { content: shape({ id, className, label, target: targetOf(step), box, change }, content), bounds };
}

const EVENT_ICONS: Partial<Record<Step['kind'], Icon>> = { 'raise error': 'bolt', break: 'stop', continue: 'next' };

function figureOf(step: Step, caption: string, box: Box, canvas: Canvas): Drawing {
  const middle = middleOf(box);
  switch (step.kind) {
    case 'activity':
      return activityFigure(step, caption, box, canvas);
    case 'loop':
      return loopFigure(caption, box);
    case 'merge':
      return { content: diamond(box), bounds: box };
    case 'type decision': {
      // Studio Pro gives it no room for words.
      const lines = [shortened(caption, canvas.roomBelow(box))];
      const top = plus(pointIn(box, 0.5, 0), { x: 0, y: -LINE_HEIGHT - 2 });
      return {
        content: [diamond(box), icon('cast', middle), textBelow(top, lines, 'halo')],
        bounds: boundsOf([box, boxBelow(top, lines)]),
      };
    }
    case 'decision': {
      const lines = wrap(caption, Math.max(60, box.width - 14), Math.max(2, (box.height - 10) / LINE_HEIGHT));
      return { content: [diamond(box), textAround(middle, lines)], bounds: box };
    }
    default: {
      const [sign, top] = [EVENT_ICONS[step.kind], plus(pointIn(box, 0.5, 1), { x: 0, y: 4 })];
      const lines = caption ? wrap(caption, canvas.roomBelow(box), 2) : [];
      return {
        content: [
          circle(middle, Math.min(box.width, box.height) / 2),
          sign && icon(sign, middle, 0.9),
          textBelow(top, lines, 'halo'),
        ],
        bounds: boundsOf([box, boxBelow(top, lines)]),
      };
    }
  }
}

const ICON_COLUMN = 26;

function activityFigure(step: Activity, caption: string, box: Box, canvas: Canvas): Drawing {
  const lines = wrap(caption, box.width - ICON_COLUMN - 4, (box.height - 6) / LINE_HEIGHT);
  const [type] = step.result ? canvas.variables.typesMadeBy(step) : [];
  // The sign of an error handler sits on the edge of the box.
  const above = step.errorHandling.startsWith('custom') ? { ...box, height: box.height + 6 } : box;
  const below = givesResult(step, canvas.app)
    ? variableBelow(above, step.result, typeCaption(type), canvas)
    : undefined;
  const marks = marksOf(step).map(([name], index) =>
    mark(name, plus(pointIn(box, 1, 0), { x: -12 - 17 * index, y: -1 })),
  );
  return {
    content: [
      rectangle(box, 8),
      icon(iconOf(step), plus(pointIn(box, 0, 0.5), { x: 14, y: 0 })),
      textAround(plus(middleOf(box), { x: ICON_COLUMN / 2 - 2, y: 0 }), lines),
      marks,
      below?.content,
    ],
    bounds: boundsOf([box, below?.bounds ?? box]),
  };
}

/** Older versions store the name of a result for a call that returns nothing too. */
function givesResult({ result, action }: Activity, app: App): boolean {
  if (!result || (action.kind !== 'call microflow' && action.kind !== 'call nanoflow')) return result !== '';
  const callee = app.contentNamed(action.call.target, CALLED_KINDS[action.kind]);
  return !callee || callee.returnType !== undefined;
}

/** What an activity does on the side, as small icons on its top edge. */
function marksOf({ action, errorHandling }: Activity): [Icon, string][] {
  const marks: [Icon, string][] = [];
  if ('changes' in action && action.commit !== 'no') marks.push(['commit', `commits ${action.commit}`]);
  if ('refresh' in action && action.refresh) marks.push(['refresh', 'refreshes the client']);
  if ('queue' in action && action.queue) marks.push(['clock', 'runs in a queue']);
  if (errorHandling === 'continue') marks.push(['bolt', 'ignores errors']);
  return marks;
}

const mark = (name: Icon, middle: Point): Content => [circle(middle, 7.5, 'hollow'), icon(name, middle, 0.6)];

function loopFigure(caption: string, box: Box): Drawing {
  const heading = textBelow(plus(box, { x: 24, y: 5 }), [shortened(caption, box.width - 30)], 'left type');
  return { content: [rectangle(box, 10), icon('refresh', plus(box, { x: 13, y: 12 }), 0.8), heading], bounds: box };
}

/** A variable's name with its type under it. */
function variableBelow(box: Box, name: string, type: string, canvas: Canvas): Drawing {
  const [top, room] = [plus(pointIn(box, 0.5, 1), { x: 0, y: 2 }), canvas.roomBelow(box)];
  const [names, types] = [wrap(name, room, box.width < 60 ? 2 : 1), type ? [shortened(type, room)] : []];
  return {
    content: [
      textBelow(top, names, 'halo'),
      textBelow(plus(top, { x: 0, y: names.length * LINE_HEIGHT }), types, 'halo type'),
    ],
    bounds: boxBelow(top, [...names, ...types]),
  };
}
