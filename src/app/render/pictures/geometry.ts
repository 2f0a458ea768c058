import type { Point } from '../../model/values.ts';

export interface Size {
  width: number;
  height: number;
}

/** `x` and `y` are of the top left corner. */
export interface Box extends Point, Size {}

/** A cubic Bézier curve. */
export type Curve = [start: Point, Point, Point, end: Point];

export const plus = (a: Point, b: Point, times: number = 1): Point => ({ x: a.x + b.x * times, y: a.y + b.y * times });

/** The point at these fractions of a box's width and height. */
export function pointIn({ x, y, width, height }: Box, across: number, down: number): Point {
  return { x: x + width * across, y: y + height * down };
}

export const middleOf = (box: Box): Point => pointIn(box, 0.5, 0.5);

export function boxAround({ x, y }: Point, { width, height }: Size): Box {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function grown(box: Box, margin: number): Box {
  return boxAround(middleOf(box), { width: box.width + 2 * margin, height: box.height + 2 * margin });
}

export function boundsOf(parts: (Point & Partial<Size>)[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width = 0, height = 0 } of parts) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  if (parts.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function overlaps(a: Point & Partial<Size>, b: Box): boolean {
  const { x, y, width = 0, height = 0 } = a;
  return x < b.x + b.width && b.x < x + width && y < b.y + b.height && b.y < y + height;
}

/** Of length 1, or 0 between equal points. */
export function direction(from: Point, to: Point): Point {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}

export const straight = (from: Point, to: Point): Curve => [from, from, to, to];

/** `t` runs from 0 at the start to 1 at the end. */
function pointOn([a, b, c, d]: Curve, t: number): Point {
  const s = 1 - t;
  const along = (axis: keyof Point): number =>
    s * s * s * a[axis] + 3 * s * s * t * b[axis] + 3 * s * t * t * c[axis] + t * t * t * d[axis];
  return { x: along('x'), y: along('y') };
}

export function samplesOf(curve: Curve, count: number = 8): Point[] {
  return Array.from({ length: count + 1 }, (_, index) => pointOn(curve, index / count));
}

/** As `pointOn`, for a line of several curves. */
export function pointAlong(line: Curve[], part: number): Point {
  const index = Math.min(line.length - 1, Math.floor(part * line.length));
  const curve = line[index];
  return curve ? pointOn(curve, part * line.length - index) : { x: 0, y: 0 };
}

const SPOTS = [0.5, 0.44, 0.56, 0.38, 0.62, 0.3, 0.7, 0.22, 0.78];

/** A box on a line, as near to its middle as `taken` allows; else where it covers the least. */
export function freeSpotOn(line: Curve[], size: Size, taken: Box[]): Box {
  let best = { box: boundsOf([]), covered: Infinity };
  for (const part of SPOTS) {
    const box = boxAround(pointAlong(line, part), size);
    const covered = taken.reduce((sum, other) => sum + sharedArea(box, other), 0);
    if (covered < best.covered) best = { box, covered };
    if (covered === 0) break;
  }
  return best.box;
}

function sharedArea(a: Box, b: Box): number {
  if (!overlaps(a, b)) return 0;
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  return width * (Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y));
}

export function mapped(line: Curve[], move: (point: Point) => Point): Curve[] {
  return line.map(([a, b, c, d]) => [move(a), move(b), move(c), move(d)]);
}

/** The same line, from its end to its start. */
export function reversed(line: Curve[]): Curve[] {
  return line.map(([a, b, c, d]): Curve => [d, c, b, a]).reverse();
}

/** Where a line ends, and the direction in which it arrives there. */
export function endOf(line: Curve[]): { tip: Point; heading: Point } {
  const points = line.slice(-2).flatMap((curve) => samplesOf(curve, 16));
  const tip = points.at(-1) ?? { x: 0, y: 0 };
  const behind = points.findLast(({ x, y }) => Math.hypot(tip.x - x, tip.y - y) >= 7) ?? points[0] ?? tip;
  return { tip, heading: direction(behind, tip) };
}

export const rounded = (value: number): number => Math.round(value * 10) / 10;

/** As SVG writes a point. */
export const xy = ({ x, y }: Point): string => `${rounded(x)} ${rounded(y)}`;

export function pathOf(line: Curve[]): string {
  return line.map(([start, ...rest], index) => `${index ? '' : `M${xy(start)}`}C${rest.map(xy).join(' ')}`).join('');
}
