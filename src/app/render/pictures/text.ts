// SVG does not wrap text, and there is no font to measure with here, so lines are broken on Arial's known widths.
import type { Point } from '../../model/values.ts';
import { type Markup, markup } from '../markup.ts';
import { type Box, rounded, type Size } from './geometry.ts';

const FONT_SIZE = 11;
export const LINE_HEIGHT = 13;

/** In ems, rounded up. Capitals and small letters that are not listed take the last two. */
const NARROW_AND_WIDE: [characters: string, width: number][] = [
  ["ijl'|", 0.23],
  [' !,./:;I[\\]ft', 0.28],
  ['()-`r{}"*', 0.35],
  ['Jcksvxyz', 0.5],
  ['+<=>~FTZ', 0.61],
  ['&ABEKPSVXY', 0.67],
  ['GOQ', 0.78],
  ['w', 0.73],
  ['Mm', 0.84],
  ['%W@…', 1],
];
const WIDTHS = new Map(NARROW_AND_WIDE.flatMap(([characters, width]) => [...characters].map((each) => [each, width])));
const FIRST_FULL_WIDTH = '\u1100';

export function widthOf(text: string): number {
  let ems = 0;
  for (const character of text) {
    ems +=
      WIDTHS.get(character) ??
      (character >= FIRST_FULL_WIDTH ? 1 : character.toLowerCase() === character ? 0.56 : 0.73);
  }
  return ems * FONT_SIZE;
}

/** No shape has room for more, so the rest of a pasted file is not worth measuring. */
const MOST_CHARACTERS = 5000;

/** Where to break a line, the best first: after a space, after punctuation or at a hump of a name, and anywhere. */
const BREAKS = [/(?<= )/, /(?<=[_./,(=&?-])|(?<=[a-z])(?=[A-Z])/, /(?:)/u];

/** The lines of a text within a width. An ellipsis stands for what `mostLines` leaves out. */
export function wrap(text: string, width: number, mostLines: number): string[] {
  const paragraphs = text
    .slice(0, MOST_CHARACTERS)
    .trim()
    .split(/\r\n?|\n/);
  const lines = paragraphs.flatMap((paragraph) => linesOf(paragraph.replace(/\s+/g, ' ').trim(), width));
  const kept = Math.max(1, Math.floor(mostLines));
  if (lines.length <= kept) return lines.length === 1 && !lines[0] ? [] : lines;
  return [...lines.slice(0, kept - 1), shortened(`${lines[kept - 1]}…`, width)];
}

function linesOf(paragraph: string, width: number): string[] {
  const piecesOf = (text: string, level: number): string[] => {
    const pattern = BREAKS[level];
    if (!pattern || widthOf(text.trimEnd()) <= width) return [text];
    return text.split(pattern).flatMap((piece) => piecesOf(piece, level + 1));
  };
  const lines: string[] = [];
  let line = '';
  for (const piece of piecesOf(paragraph, 0)) {
    if (line && widthOf((line + piece).trimEnd()) > width) {
      lines.push(line.trimEnd());
      line = '';
    }
    line += piece;
  }
  return [...lines, line];
}

/** A text on one line, cut with an ellipsis if it is too wide. */
export function shortened(text: string, width: number): string {
  const line = text.slice(0, MOST_CHARACTERS).replace(/\s+/g, ' ').trim();
  if (widthOf(line) <= width) return line;
  let [start, room] = ['', width - widthOf('…')];
  for (const character of line) {
    room -= widthOf(character);
    if (room < 0) break;
    start += character;
  }
  return `${start.trimEnd()}…`;
}

export function sizeOf(lines: string[]): Size {
  return { width: Math.max(0, ...lines.map(widthOf)), height: lines.length * LINE_HEIGHT };
}

/** The room that lines take when they are centred below a point. */
export function boxBelow(top: Point, lines: string[]): Box {
  const size = sizeOf(lines);
  return { x: top.x - size.width / 2, y: top.y, ...size };
}

/** Lines below a point: centred on it, unless the class `left` or `right` aligns them to it. */
export function textBelow({ x, y }: Point, lines: string[], className: string = ''): Markup[] {
  const classes = className && markup` class="${className}"`;
  return lines.map(
    (line, index) =>
      markup`<text${classes} x="${rounded(x)}" y="${rounded(y + 10 + index * LINE_HEIGHT)}">${line}</text>`,
  );
}

export function textAround({ x, y }: Point, lines: string[], className?: string): Markup[] {
  return textBelow({ x, y: y - (lines.length * LINE_HEIGHT) / 2 }, lines, className);
}
