import { type Box, plus } from './geometry.ts';
import { type Change, type Drawing, rectangle, shape } from './picture.ts';
import { LINE_HEIGHT, textBelow, wrap } from './text.ts';

const PADDING = { x: 7, y: 4 };

/** The height at which an annotation shows all of its text. */
export function annotationHeight(text: string, width: number): number {
  return Math.max(1, wrap(text, width - 2 * PADDING.x, 60).length) * LINE_HEIGHT + 2 * PADDING.y;
}

export function drawAnnotation(id: string, text: string, box: Box, change?: Change): Drawing {
  const lines = wrap(text, box.width - 2 * PADDING.x, (box.height - PADDING.y) / LINE_HEIGHT);
  const content = shape({ id, className: 'annotation', label: `Annotation: ${text}`, box, change }, [
    rectangle(box, 2),
    textBelow(plus(box, PADDING), lines, 'left'),
  ]);
  return { content, bounds: box };
}
