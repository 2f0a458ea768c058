import { decodeHTMLStrict } from 'entities/decode';
import { splitAtFences } from './fences.ts';
import { plainText } from './links.ts';

const LAYOUT_TAGS =
  'a|b|big|blockquote|br|center|code|col|colgroup|details|div|em|figcaption|figure|font|hr|i|iframe|img|kbd|li|ol|p|pre|small|span|strong|sub|summary|sup|table|tbody|td|th|thead|tr|u|ul|video';
/** Inline code comes first, so that it is left alone. Other tags are placeholders such as `<AppName>`, and stay too. */
const MARKUP = new RegExp(
  String.raw`\x60[^\x60\n]{1,1000}\x60|<\/?(${LAYOUT_TAGS})(?:\s[^<>]{0,1000})?\/?>|!\[([^[\]\n]{0,500})\]\([^()\n]{0,100000}\)|&#?\w{2,8};`,
  'g',
);
const HEADING = /^ {0,3}(#{1,6})[ \t]+(.{1,500})$/gm;
const UNDERLINED_HEADING = /(?<=^|\n\n)([^\s#|>*-].{0,200})\n(={3,}|-{3,})[ \t]*(?=\n|$)/g;
const HAND_NUMBER = /^\d{1,2}(?:\.\d{1,2})*\.?\s+(?=\S)/;

/** Makes Markdown plain: no HTML or comments, no heading numbers, and an explicit `{#anchor}` on every heading. */
export function normalizeMarkdown(markdown: string): string {
  const anchors = new Map<string, number>();
  const stretches = withoutComments(markdown).map(({ text, isCode }) => ({
    isCode,
    text: isCode ? text : plainProse(text),
  }));
  const firstHeading = stretches
    .find(({ text, isCode }) => !isCode && /^##+ /m.test(text))
    ?.text.match(/^##+[ \t]+(.*)/m)?.[1];
  // Numbering starts at 1, which tells it from headings that are versions, such as "9.10.1 (LTS)".
  const numbered = /^1(\.1)*\.?\s/.test(firstHeading ?? '');
  const heading = (_: string, marks: string, written: string): string => {
    const [explicit = '', id] = written.match(/\{[ \t]*#([^\s{}]+)[ \t]*\}/) ?? [];
    const text = plainText(written.replace(explicit, '').trim().replace(/ #+$/, ''));
    const made = slugOf(text);
    const earlier = anchors.get(id ?? made) ?? 0;
    anchors.set(id ?? made, earlier + 1);
    const anchor = id ?? (earlier > 0 ? `${made}-${earlier}` : made);
    return text === '' ? '' : `${marks} ${numbered ? text.replace(HAND_NUMBER, '') : text} {#${anchor}}`;
  };
  return stretches
    .map(({ text, isCode }) =>
      isCode ? text : text.replace(HEADING, heading).replace(/\n(?:[ \t]*\n){2,}|\n[ \t]+\n/g, '\n\n'),
    )
    .join('')
    .replaceAll('\0', '')
    .trim();
}

/** The anchor that Hugo makes for a heading. */
function slugOf(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['heading']).join('-');
}

/** A comment may hold whole code blocks, while one inside a code block is code. */
function withoutComments(markdown: string): ReturnType<typeof splitAtFences> {
  const stretches = splitAtFences(markdown);
  if (!markdown.includes('<!--')) return stretches;
  const lastEnd = markdown.lastIndexOf('-->');
  let offset = 0;
  let hiddenUntil = 0;
  const kept = stretches.map(({ text, isCode }) => {
    const start = offset;
    offset += text.length;
    let visible = '';
    for (const { 0: found, index } of isCode ? [] : text.matchAll(/`[^`\n]{1,1000}`|<!--/g)) {
      if (found !== '<!--' || start + index < hiddenUntil || start + index > lastEnd) continue;
      visible += markdown.slice(Math.max(start, hiddenUntil), start + index);
      hiddenUntil = markdown.indexOf('-->', start + index) + 3;
    }
    return visible + markdown.slice(Math.min(offset, Math.max(start, hiddenUntil)), offset);
  });
  return splitAtFences(kept.join(''));
}

function plainProse(prose: string): string {
  const plain = prose.replace(MARKUP, (whole, tag: string | undefined, alt: string | undefined) => {
    if (tag !== undefined) return inPlaceOfTag(tag, whole);
    return alt ?? (whole.startsWith('&') ? decodeHTMLStrict(whole).replace('\u00a0', ' ') : whole);
  });
  if (!/\n(===|---)/.test(plain)) return plain;
  return plain.replace(
    UNDERLINED_HEADING,
    (_, text: string, line: string) => `${line.startsWith('=') ? '#' : '##'} ${text}`,
  );
}

/** Never a line break, since tags mostly stand in table cells. */
function inPlaceOfTag(tag: string, whole: string): string {
  if (tag === 'img') return whole.match(/\balt="([^"]*)"/)?.[1] ?? '';
  if (tag === 'code') return '`';
  if (tag === 'li') return whole.startsWith('</') ? '' : ' • ';
  return /^(br|p|td|th|tr|summary|sup)$/.test(tag) && whole !== '</sup>' ? ' ' : '';
}
