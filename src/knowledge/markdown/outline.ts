import { splitAtFences } from './fences.ts';

export interface Section {
  /** The headings above it and its own, outermost first. Empty for the text before the first heading. */
  trail: string[];
  anchor: string;
  /** Where its heading starts in the page's Markdown. */
  start: number;
  body: string;
}

const HEADING = /^(#{1,6}) (.+) \{#([^\s{}]+)\}$/gm;

/** The sections of normalized Markdown, in order. */
export function sectionsOf(markdown: string): Section[] {
  const sections: Section[] = [];
  let open: { level: number; text: string }[] = [];
  let current = { trail: [] as string[], anchor: '', start: 0 };
  let bodyStart = 0;
  let offset = 0;
  const close = (end: number): number =>
    sections.push({ ...current, body: markdown.slice(bodyStart, end).replace(/^\n+/, '').trimEnd() });
  for (const stretch of splitAtFences(markdown)) {
    for (const { 0: line, 1: marks = '', 2: text = '', 3: anchor = '', index } of stretch.isCode
      ? []
      : stretch.text.matchAll(HEADING)) {
      close(offset + index);
      open = [...open.filter(({ level }) => level < marks.length), { level: marks.length, text }];
      current = { trail: open.map((heading) => heading.text), anchor, start: offset + index };
      bodyStart = offset + index + line.length;
    }
    offset += stretch.text.length;
  }
  close(markdown.length);
  return sections;
}

export function withoutAnchors(markdown: string): string {
  return markdown.replace(HEADING, '$1 $2');
}
