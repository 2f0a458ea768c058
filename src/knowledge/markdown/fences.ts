export interface Stretch {
  text: string;
  /** A fenced code block, with its fences. */
  isCode: boolean;
}

const FENCE = /^[ \t>]*(?:(?:[*+-]|\d+\.)[ \t]+)?(`{3,}|~{3,})(.*)$/gm;

/** Splits Markdown into prose and fenced code. Joined again, the stretches are the text. */
export function splitAtFences(markdown: string): Stretch[] {
  if (!markdown.includes('```') && !markdown.includes('~~~')) return [{ text: markdown, isCode: false }];
  const stretches: Stretch[] = [];
  let from = 0;
  let open: string | undefined;
  for (const { 0: line, 1: marks = '', 2: rest = '', index } of markdown.matchAll(FENCE)) {
    if (open === undefined && !rest.includes('`')) {
      stretches.push({ text: markdown.slice(from, index), isCode: false });
      [from, open] = [index, marks];
    } else if (open !== undefined && marks.startsWith(open) && rest.trim() === '') {
      stretches.push({ text: markdown.slice(from, index + line.length), isCode: true });
      [from, open] = [index + line.length, undefined];
    }
  }
  // A fence that never closes would hide every heading after it.
  stretches.push({ text: markdown.slice(from), isCode: false });
  return stretches;
}

/** Applies `change` to everything but fenced code. */
export function changeProse(markdown: string, change: (prose: string) => string): string {
  return splitAtFences(markdown)
    .map(({ text, isCode }) => (isCode ? text : change(text)))
    .join('');
}
