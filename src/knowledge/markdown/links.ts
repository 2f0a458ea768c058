import { changeProse, splitAtFences } from './fences.ts';

/** Inline code comes first, so that `[a](b)` inside it is left alone. */
const CODE_OR_LINK =
  /`[^`\n]{1,1000}`|\[((?:[^[\]\n]|\[[^[\]\n]{0,200}\]){0,500})\]\(\s?((?:[^\s()]|\([^\s()]{0,200}\)){0,2000})(?: +"[^"\n]{0,200}")? ?\)/g;

export function linksIn(markdown: string): { text: string; target: string }[] {
  return splitAtFences(markdown)
    .flatMap(({ text, isCode }) => (isCode ? [] : [...text.matchAll(CODE_OR_LINK)]))
    .flatMap(([, text = '', target]) => (target ? [{ text, target }] : []));
}

export function withoutLinkTargets(markdown: string): string {
  if (!markdown.includes('](')) return markdown;
  return changeProse(markdown, (prose) =>
    prose.replace(CODE_OR_LINK, (whole, text: string | undefined) => text ?? whole),
  );
}

/** A heading or a link's text as plain words. */
export function plainText(inline: string): string {
  return withoutLinkTargets(inline)
    .replace(/\*\*|`|(?<![\w*])\*(?=\w)|(?<=\w)\*(?![\w*])/g, '')
    .trim();
}
