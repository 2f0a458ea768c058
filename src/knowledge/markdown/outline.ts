import { applyEdits, blocksOf, type Range } from './parser.ts';

/** Every passage repeats the headings above it, so a longer line is taken as text. */
export const LONGEST_HEADING = 500;

export interface Heading extends Range {
  level: number;
  text: string;
  anchor: string;
}

export interface Section {
  /** The headings above it and its own, outermost first. Empty for the text before the first heading. */
  trail: string[];
  anchor: string;
  /** Where its heading starts in the page's Markdown. */
  start: number;
  body: string;
}

/** The anchor that Hugo makes for a heading. */
export function slugOf(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['heading']).join('-');
}

export function headingLine({ level, text, anchor }: Omit<Heading, keyof Range>): string {
  return `${'#'.repeat(level)} ${text} {#${anchor}}`;
}

/** The headings of normalized Markdown, in order. */
export function headingsOf(markdown: string): Heading[] {
  return blocksOf(markdown).flatMap((block) => {
    if (block.kind !== 'heading' || markdown[block.start] !== '#') return [];
    const { start, end, level } = block;
    const split = block.text.lastIndexOf(' {#');
    const [text, anchor] = [block.text.slice(0, split), block.text.slice(split + ' {#'.length, -1)];
    const fits = Math.max(text.length, anchor.length) <= 2 * LONGEST_HEADING;
    return split > 0 && block.text.endsWith('}') && fits ? [{ start, end, level, text, anchor }] : [];
  });
}

/** The sections of normalized Markdown, in order. */
export function sectionsOf(markdown: string): Section[] {
  const headings = headingsOf(markdown);
  const body = (from: number, next: Heading | undefined): string =>
    markdown.slice(from, next?.start).replace(/^\n+/, '').trimEnd();
  let open: Heading[] = [];
  const sections = headings.map((heading, index) => {
    open = [...open.filter(({ level }) => level < heading.level), heading];
    const { anchor, start, end } = heading;
    return { trail: open.map(({ text }) => text), anchor, start, body: body(end, headings[index + 1]) };
  });
  return [{ trail: [], anchor: '', start: 0, body: body(0, headings[0]) }, ...sections];
}

export function withoutAnchors(markdown: string): string {
  return applyEdits(
    markdown,
    headingsOf(markdown).map(({ start, end, level, text }) => ({ start, end, text: `${'#'.repeat(level)} ${text}` })),
  );
}

/** The lines that are not blank. */
export function filledLinesOf(markdown: string): Range[] {
  const lines = [...markdown.matchAll(/[^\n]+/g)].filter(([line]) => line.trim() !== '');
  return lines.map(({ 0: line, index: start }) => ({ start, end: start + line.length }));
}
