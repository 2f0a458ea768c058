import { type Association, multiplicitiesOf } from '../../../model/domain.ts';
import type { Point } from '../../../model/values.ts';
import { type Content, markup } from '../../markup.ts';
import {
  type Box,
  boundsOf,
  boxAround,
  type Curve,
  endOf,
  grown,
  middleOf,
  overlaps,
  plus,
  reversed,
  type Size,
  straight,
  xy,
} from '../geometry.ts';
import { arrowhead, type Change, circle, type Drawing, rectangle, shape, tagSize } from '../picture.ts';
import { textAround, wrap } from '../text.ts';

export function associationLabel(association: Association): string {
  const [near, far] = multiplicitiesOf(association).map((count) => (count === '1' ? 'one' : 'many'));
  return `association ${association.name}: ${near} ${association.from} to ${far} ${association.to}`;
}

const nameLines = ({ name }: Association): string[] => wrap(name, 130, 3);

const END_RADIUS = 7;

/** The multiplicity at each end of a line and, as in Studio Pro, an arrow unless both ends own it. Adds to `taken`. */
export function drawEnds(association: Association, line: Curve[], taken: Box[]): Drawing {
  const [near, far] = multiplicitiesOf(association);
  const [start, end] = [freeEnd(reversed(line), taken), freeEnd(line, taken)];
  const [base, tip] = [plus(end.middle, end.heading, -3 * END_RADIUS), plus(end.middle, end.heading, -END_RADIUS)];
  const arrow = association.ownership !== 'Both' && arrowhead([straight(base, tip)]);
  const content = markup`<g class="ends">${arrow}${multiplicity(start.middle, near)}${multiplicity(end.middle, far)}</g>`;
  return { content, bounds: grown(boundsOf([start.middle, end.middle]), END_RADIUS) };
}

const END_SIZE = { width: 2 * END_RADIUS - 2, height: 2 * END_RADIUS - 2 };

/** Lines often meet an entity at one point, so a multiplicity moves up its line until it is clear of the others. */
function freeEnd(line: Curve[], taken: Box[]): { middle: Point; heading: Point } {
  const { tip, heading } = endOf(line);
  const spots = [1, 2, 3, 5].map((steps) => boxAround(plus(tip, heading, -steps * END_RADIUS), END_SIZE));
  const box = spots.find((spot) => !taken.some((other) => overlaps(spot, other))) ?? spots[0] ?? boundsOf([tip]);
  taken.push(box);
  return { middle: middleOf(box), heading };
}

function multiplicity(middle: Point, count: string): Content {
  // An asterisk is set high, so it is drawn instead.
  const sign =
    count === '*'
      ? markup`<path class="star" d="M${xy(middle)}m0 -4v8m-3.5 -6l7 4m0 -4l-7 4"/>`
      : textAround(middle, [count]);
  return [circle(middle, END_RADIUS, 'hollow'), sign];
}

export const nameSize = (association: Association): Size => tagSize(nameLines(association));

export function drawAssociationName(association: Association, box: Box, change: Change | undefined): Drawing {
  const { id, qualifiedName: name } = association;
  const target = { name, kind: 'association' };
  const content = shape({ id, className: 'association', label: associationLabel(association), target, box, change }, [
    rectangle(box, 4),
    textAround(middleOf(box), nameLines(association)),
  ]);
  return { content, bounds: box };
}
