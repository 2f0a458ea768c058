import { decodeHTMLStrict } from 'entities/decode';
import {
  applyEdits,
  blocksOf,
  codeIn,
  type Edit,
  placeMapper,
  rangeReader,
  type Span,
  spansIn,
  spansOf,
} from './parser.ts';

/** Other tags are placeholders such as `<AppName>`, and stay. */
const LAYOUT_TAGS = new Set(
  `a b big blockquote br center code col colgroup details div em figcaption figure font hr i iframe img kbd li ol p pre
  small span strong sub summary sup table tbody td text th thead tr u ul video`.split(/\s+/),
);
const HTML_OR_IMAGE = /[<&]|!\[/;
const VOID_TAGS = new Set(['br', 'hr']);

interface Tag {
  name: string;
  isClosing: boolean;
  source: string;
}

/** Where an `<a id>` stood. */
export interface InlineAnchor {
  id: string;
  place: number;
}

/** A comment may hold whole code blocks, while one inside code is code. */
export function withoutComments(markdown: string): string {
  if (!markdown.includes('<!--')) return markdown;
  const isInCode = rangeReader(codeIn(markdown, blocksOf(markdown, { html: true })));
  const edits: Edit[] = [];
  let from = 0;
  for (const { index: start } of markdown.matchAll(/<!--/g)) {
    if (start < from || isInCode(start)) continue;
    const closing = markdown.indexOf('-->', start);
    if (closing < 0) break;
    from = closing + '-->'.length;
    edits.push({ start, end: from, text: '' });
  }
  return applyEdits(markdown, edits);
}

/**
 * Replaces layout tags, images and entities with their text. With `keepLoneTags`, a bare tag that lacks its other half
 * is what the author wrote about, as in `List<a>`.
 */
export function withoutHtml(
  markdown: string,
  { keepLoneTags }: { keepLoneTags: boolean },
): { text: string; anchors: InlineAnchor[] } {
  if (!HTML_OR_IMAGE.test(markdown)) return { text: markdown, anchors: [] };
  const spans = blocksOf(markdown, { html: true })
    .flatMap((block) => spansIn(markdown, block, HTML_OR_IMAGE))
    .flatMap((span) => (span.kind === 'link' ? spansInLabel(span.label, span.start + 1) : [span]));
  const tags = spans.map(({ kind, start, end }) =>
    kind === 'tag' ? layoutTag(markdown.slice(start, end)) : undefined,
  );
  const paired = pairedAmong(tags);
  const edits = spans.flatMap((span, index): Edit[] => {
    const { start, end } = span;
    const tag = tags[index];
    if (span.kind === 'image') return [{ start, end, text: span.label }];
    if (span.kind === 'entity')
      return [{ start, end, text: decodeHTMLStrict(markdown.slice(start, end)).replace('\u00a0', ' ') }];
    if (!tag) return [];
    const isMarkup = paired.has(tag) || VOID_TAGS.has(tag.name) || /=|\/>$/.test(tag.source);
    return isMarkup || !keepLoneTags ? [{ start, end, text: inPlaceOf(tag) }] : [];
  });
  const placeAfterEdits = placeMapper(edits);
  const anchors = spans.flatMap(({ start }, index) => {
    const id = tags[index]?.name === 'a' && tags[index].source.match(/\s(?:id|name)=["']?([^\s"'>]{1,200})/)?.[1];
    return id ? [{ id, place: placeAfterEdits(start) }] : [];
  });
  return { text: applyEdits(markdown, edits), anchors };
}

function spansInLabel(label: string, offset: number): Span[] {
  return spansOf(label).map((span) => ({ ...span, start: offset + span.start, end: offset + span.end }));
}

function layoutTag(source: string): Tag | undefined {
  const [, slash, name = ''] = source.match(/^<(\/?)([a-z]+)[\s/>]/) ?? [];
  return LAYOUT_TAGS.has(name) ? { name, isClosing: slash === '/', source } : undefined;
}

/** A closing tag pairs with the nearest open one of its name. */
function pairedAmong(tags: (Tag | undefined)[]): Set<Tag> {
  const open = new Map([...LAYOUT_TAGS].map((name) => [name, [] as Tag[]]));
  const paired = new Set<Tag>();
  for (const tag of tags.filter((one) => one !== undefined)) {
    if (!tag.isClosing) open.get(tag.name)?.push(tag);
    const opening = tag.isClosing ? open.get(tag.name)?.pop() : undefined;
    if (opening) paired.add(opening).add(tag);
  }
  return paired;
}

/** Never a line break, since tags mostly stand in table cells. */
function inPlaceOf({ name, isClosing, source }: Tag): string {
  if (name === 'img') return source.match(/\balt="([^"]*)"/)?.[1] ?? '';
  if (name === 'code') return '`';
  if (name === 'li') return isClosing ? '' : ' • ';
  if (name === 'sup') return isClosing ? '' : ' ';
  return /^(br|p|td|th|tr|summary)$/.test(name) ? ' ' : '';
}
