import { applyEdits, blocksOf, type Span, spansIn, spansOf } from './parser.ts';

type Link = Extract<Span, { label: string }>;

function isLink(span: Span): span is Link {
  return span.kind === 'link';
}

export function linksIn(markdown: string): Link[] {
  if (!markdown.includes('](')) return [];
  return blocksOf(markdown).flatMap((block) => spansIn(markdown, block, /\]\(/).filter(isLink));
}

export function withoutLinkTargets(markdown: string): string {
  return withLabelsOnly(markdown, linksIn(markdown));
}

/** A heading or a link's label as plain words. */
export function plainText(inline: string): string {
  return withLabelsOnly(inline, spansOf(inline).filter(isLink))
    .replace(/\*\*|`|(?<![\w*])\*(?=\w)|(?<=\w)\*(?![\w*])/g, '')
    .trim();
}

/** Whether each line is a bullet that starts and ends with a link. */
export function isListOfLinks(markdown: string): boolean {
  return markdown.split('\n').every((line) => {
    const item = line.trim();
    if (item === '') return true;
    if (!/^[*+-] +\[/.test(item)) return false;
    const last = spansOf(item).at(-1);
    return last?.kind === 'link' && last.end === item.length;
  });
}

function withLabelsOnly(text: string, links: Link[]): string {
  return applyEdits(
    text,
    links.map(({ start, end, label }) => ({ start, end, text: label })),
  );
}
