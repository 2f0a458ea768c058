// Pictures of what a commit did. `diff/pictures.ts` says which parts changed.
import type { App } from '../../model/app.ts';
import type { Flow } from '../../model/flows/flow.ts';
import type { Point } from '../../model/values.ts';
import { markup } from '../markup.ts';
import { drawFlow } from './flow.ts';
import { grown, plus } from './geometry.ts';
import { type Changes, type Drawing, framed, moved, type Picture, rectangle, together } from './picture.ts';
import { textBelow } from './text.ts';

export interface FlowState {
  app: App;
  flow: Flow;
  changes: Changes;
}

const HEADING = 26;
const GAP = 20;

/** Both states, each as it was laid out: in one canvas, a removed step would lie under the one that took its place. */
export function changedFlowPicture(
  label: string,
  before: FlowState | undefined,
  after: FlowState | undefined,
): Picture {
  const [was, is] = [before, after].map((state) => state && drawFlow(state.app, state.flow, state.changes));
  if (!was || !is) return framed(label, was ?? is ?? together([]));
  const first = panel('before', was, { x: 0, y: 0 });
  const { width, height } = first.bounds;
  const corner = width > height ? { x: 0, y: height + GAP } : { x: width + GAP, y: 0 };
  return framed(label, together([first, panel('after', is, corner)]));
}

function panel(side: 'before' | 'after', drawing: Drawing, corner: Point): Drawing {
  const inner = grown(drawing.bounds, GAP);
  const bounds = { ...corner, width: Math.max(inner.width, 100), height: inner.height + HEADING };
  const name = side === 'before' ? 'Before' : 'After';
  const heading = textBelow(plus(corner, { x: 12, y: 12 }), [name], 'heading');
  const content = moved(drawing.content, { x: corner.x - inner.x, y: corner.y + HEADING - inner.y });
  return {
    content: markup`<g data-side="${side}" role="group" aria-label="${name}">${rectangle(bounds, 6, 'panel')}${heading}${content}</g>`,
    bounds,
  };
}
