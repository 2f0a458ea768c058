import { type Association, multiplicitiesOf } from '../../../model/domain.ts';
import type { Point } from '../../../model/values.ts';
import { type Content, markup } from '../../markup.ts';
import { type Box, boundsOf, boxAround, type Curve, endOf, middleOf, plus, reversed, samplesOf, xy } from '../geometry.ts';
import {
  arrowhead,
  type Change,
  circle,
  connection,
  type Drawing,
  rectangle,
  shape,
  stroke,
  tagSize,
} from '../picture.ts';
import { textAround, wrap } from '../text.ts';

export function associationLabel(association: Association): string {
  const [near, far] = multiplicitiesOf(association).map((count) => (count === '1' ? 'one' : 'many'));
  return `association ${association.name}: ${near} ${association.from} to ${far} ${association.to}`;
}

export const nameLines = ({ name }: Association): string[] => wrap(name, 130, 3);

const END_RADIUS = 7;

/** As in Studio Pro, it has an arrow unless both ends own it. */
export function drawAssociationLine(association: Association, line: Curve[], change: Change | undefined): Drawing {
  const { tip, heading } = endOf(line);
  const short = plus(tip, heading, -2 * END_RADIUS);
  const arrow = association.ownership !== 'Both' && arrowhead([[plus(short, heading, -9), short, short, short]]);
  const content = [stroke(line), arrow];
  return { content: connection(association.id, '', content, change), bounds: boundsOf(line.flatMap((curve) => samplesOf(curve))) };
}

export function drawMultiplicities(association: Association, line: Curve[]): Drawing {
  const [near, far] = multiplicitiesOf(association);
  const content = markup`<g class="multiplicities">${multiplicity(reversed(line), near)}${multiplicity(line, far)}</g>`;
  return { content, bounds: boundsOf(line.flatMap((curve) => samplesOf(curve))) };
}

function multiplicity(line: Curve[], count: string): Content {
  const { tip, heading } = endOf(line);
  const middle = plus(tip, heading, -END_RADIUS);
  // An asterisk is set high, so it is drawn instead.
  const sign =
    count === '*'
      ? markup`<path class="star" d="M${xy(middle)}m0 -4v8m-3.5 -6l7 4m0 -4l-7 4"/>`
      : textAround(middle, [count]);
  return [circle(middle, END_RADIUS, 'hollow'), sign];
}

export function nameBox(association: Association, middle: Point): Box {
  return boxAround(middle, tagSize(nameLines(association)));
}

export function drawAssociationName(association: Association, box: Box, change: Change | undefined): Drawing {
  const { id, qualifiedName: name } = association;
  const target = { name, kind: 'association' };
  const content = shape({ id, className: 'association', label: associationLabel(association), target, box, change }, [
    rectangle(box, 4),
    textAround(middleOf(box), nameLines(association)),
  ]);
  return { content, bounds: box };
}
