// What all pictures are made of. They use no ids, styles or scripts, so that any number can stand in one page.
import { brief } from '../../../platform/text.ts';
import type { Point } from '../../model/values.ts';
import { type Content, type Markup, markup } from '../markup.ts';
import {
  type Box,
  boundsOf,
  boxAround,
  type Curve,
  endOf,
  grown,
  pathOf,
  plus,
  pointIn,
  rounded,
  type Size,
  xy,
} from './geometry.ts';
import { sizeOf, textAround } from './text.ts';

export interface Picture extends Size {
  /** Needs `PICTURE_STYLE`. */
  svg: string;
}

/** Part of a picture, and the room that it takes. */
export interface Drawing {
  content: Content;
  bounds: Box;
}

export type Change = 'added' | 'removed' | 'changed';

/** By the id of a shape, a connection or an attribute. */
export type Changes = ReadonlyMap<string, Change>;

export const NO_CHANGES: Changes = new Map();

const MARGIN = 24;

export function framed(label: string, { content, bounds }: Drawing): Picture {
  const { x, y, ...size } = grown(bounds, MARGIN);
  const [width, height] = [Math.ceil(size.width), Math.ceil(size.height)];
  const { source } =
    markup`<svg xmlns="http://www.w3.org/2000/svg" class="picture" role="group" aria-label="${label}" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}">${moved(content, { x: -Math.round(x), y: -Math.round(y) })}</svg>`;
  return { svg: source, width, height };
}

export function moved(content: Content, by: Point): Markup {
  return markup`<g transform="translate(${xy(by)})">${content}</g>`;
}

/** The later drawings lie over the earlier ones. */
export function together(drawings: Drawing[]): Drawing {
  return { content: drawings.map(({ content }) => content), bounds: boundsOf(drawings.map(({ bounds }) => bounds)) };
}

export interface Selectable {
  id: string;
  className: string;
  /** For a screen reader, and as a tooltip. */
  label: string;
  /** The element that it stands for or calls. */
  target?: { name: string; kind: string } | undefined;
  box: Box;
  change?: Change | undefined;
}

const LONGEST_LABEL = 300;

/** What a reader can focus and select. */
export function shape({ id, className, label, target, box, change }: Selectable, content: Content): Markup {
  const said = brief(change ? `${change}: ${label}` : label, LONGEST_LABEL);
  const link = target?.name && markup` data-name="${target.name}" data-kind="${target.kind}"`;
  return markup`<g class="shape ${className}" data-id="${id}"${link}${changeAttribute(change)} tabindex="0" role="button"><title>${said}</title>${content}${badge(box, change)}</g>`;
}

export function connection(id: string, className: string, content: Content, change?: Change): Markup {
  return markup`<g class="${`edge ${className}`.trim()}" data-edge="${id}"${changeAttribute(change)}>${content}</g>`;
}

export function changeAttribute(change: Change | undefined): Content {
  return change && markup` data-change="${change}"`;
}

export const SIGNS: Record<Change, string> = { added: '+', removed: '−', changed: '~' };

/** A sign, so that a change does not show by its colour alone. */
export function badge(at: Point, change: Change | undefined): Content {
  return change && markup`<g class="badge">${circle(at, 8, '')}${textAround(at, [SIGNS[change]])}</g>`;
}

export function rectangle({ x, y, width, height }: Box, radius: number, className: string = 'body'): Markup {
  return markup`<rect class="${className}" x="${rounded(x)}" y="${rounded(y)}" width="${rounded(width)}" height="${rounded(height)}" rx="${radius}"/>`;
}

export function circle({ x, y }: Point, radius: number, className: string = 'body'): Markup {
  return markup`<circle${className && markup` class="${className}"`} cx="${rounded(x)}" cy="${rounded(y)}" r="${radius}"/>`;
}

export function polygon(corners: Point[], className: string = 'body'): Markup {
  return markup`<path class="${className}" d="M${corners.map(xy).join('L')}Z"/>`;
}

export function diamond(box: Box): Markup {
  return polygon([pointIn(box, 0.5, 0), pointIn(box, 1, 0.5), pointIn(box, 0.5, 1), pointIn(box, 0, 0.5)]);
}

/** The line of a connection. */
export function stroke(line: Curve[]): Markup {
  return markup`<path class="line" d="${pathOf(line)}"/>`;
}

export function arrowhead(line: Curve[], length: number = 8, className: string = 'head'): Markup {
  const { tip, heading } = endOf(line);
  const [base, across] = [plus(tip, heading, -length), { x: -heading.y, y: heading.x }];
  return polygon([tip, plus(base, across, length / 2), plus(base, across, -length / 2)], className);
}

export function tagSize(lines: string[]): Size {
  const { width, height } = sizeOf(lines);
  return { width: width + 10, height: height + 4 };
}

/** Words on a connection, in a box that hides the line behind them. */
export function tag(middle: Point, lines: string[], className: string = 'tag'): Drawing {
  const bounds = boxAround(middle, tagSize(lines));
  return { content: [rectangle(bounds, 4, className), textAround(middle, lines)], bounds };
}
