import { withoutComments, withoutHtml } from './html.ts';
import { plainText } from './links.ts';
import { filledLinesOf, headingLine, LONGEST_HEADING, slugOf } from './outline.ts';
import { applyEdits, type Block, blocksOf, type Edit, isCode, placeMapper, type Range, rangeReader } from './parser.ts';

const HAND_NUMBER = /^\d{1,2}(?:\.\d{1,2})*\.? (?=\S)/;
/** A link definition that is never used is Markdown's own way to write a comment. */
const COMMENT_DEFINITION = /^\s*\[(?:\/\/|comment)\]: *(?:#|<>)/;

type HeadingBlock = Extract<Block, { kind: 'heading' }>;

export interface Dialect {
  /** Mendix's writers number their headings by hand and leave tags unclosed. In anyone else's text both are content. */
  isOfficial: boolean;
}

export interface Normalized {
  markdown: string;
  /** Each `<a id>`, with the number of filled lines above it: removing blank lines and heading anchors leaves that true. */
  anchors: [id: string, line: number][];
}

/** Makes Markdown plain: no HTML or comments, and an explicit `{#anchor}` on every heading. */
export function normalizeMarkdown(source: string, { isOfficial }: Dialect = { isOfficial: false }): Normalized {
  const { text: markdown, anchors } = withoutHtml(withoutComments(source.replaceAll('\0', '')), {
    keepLoneTags: !isOfficial,
  });
  const blocks = blocksOf(markdown);
  const headings = blocks.filter((block): block is HeadingBlock => isSectionHeading(markdown, block));
  // Numbering starts at 1, which tells it from headings that are versions, such as "9.10.1 (LTS)".
  const isNumbered = isOfficial && /^1(\.1)*\.?\s/.test(headings.find(({ level }) => level > 1)?.text ?? '');
  const comments = blocks
    .filter(({ kind, start, end }) => kind === 'definition' && COMMENT_DEFINITION.test(markdown.slice(start, end)))
    .map(({ start, end }) => ({ start, end, text: '' }));
  const edits = [...anchored(headings, isNumbered), ...comments].sort((a, b) => a.start - b.start);
  const edited = applyEdits(markdown, edits);
  const placeAfterEdits = placeMapper(edits);
  const lines = anchors.length > 0 ? filledLinesOf(edited) : [];
  let line = 0;
  return {
    markdown: withSingleBlankLines(edited),
    anchors: anchors.map(({ id, place }) => {
      while ((lines[line]?.end ?? Number.POSITIVE_INFINITY) < placeAfterEdits(place)) line++;
      return [id, line];
    }),
  };
}

/** The text without some whole lines, such as those of the page's title. */
export function withoutLines({ markdown, anchors }: Normalized, lines: Range | undefined): Normalized {
  if (!lines) return { markdown, anchors };
  const above = filledLinesOf(markdown.slice(0, lines.start)).length;
  const removed = filledLinesOf(markdown.slice(lines.start, lines.end)).length;
  return {
    markdown: (markdown.slice(0, lines.start) + markdown.slice(lines.end).replace(/^\n+/, '')).trimEnd(),
    anchors: anchors.map(([id, line]) => [id, line < above ? line : Math.max(above, line - removed)]),
  };
}

/** A heading in a quote or behind a bullet starts no section, and neither do several lines above a rule. */
function isSectionHeading(markdown: string, block: Block): boolean {
  if (block.kind !== 'heading' || block.text.includes('\n')) return false;
  const line = markdown.slice(block.start, block.end);
  return /^ {0,3}#/.test(line) || line.startsWith(block.text);
}

function anchored(headings: HeadingBlock[], isNumbered: boolean): Edit[] {
  const uses = new Map<string, number>();
  return headings.flatMap(({ start, end, level, text: source }): Edit[] => {
    const written = source.replace(/\s+/g, ' ');
    if (written.length > LONGEST_HEADING) return [];
    const [explicit = '', id] = written.match(/\{ ?#([^\s{}]+) ?\}/) ?? [];
    const text = plainText(written.replace(explicit, ''));
    const slug = id ?? slugOf(text);
    const earlier = uses.get(slug) ?? 0;
    uses.set(slug, earlier + 1);
    const anchor = id === undefined && earlier > 0 ? `${slug}-${earlier}` : slug;
    const shown = isNumbered ? text.replace(HAND_NUMBER, '') : text;
    return [{ start, end, text: text === '' ? '' : headingLine({ level, text: shown, anchor }) }];
  });
}

/** Code keeps its blank lines, and at the start of the page its indentation. */
function withSingleBlankLines(markdown: string): string {
  const hasSurplus = /\n[ \t]+\n|\n\n\n/.test(markdown);
  const isInCode = rangeReader(hasSurplus ? blocksOf(markdown).filter(isCode) : []);
  return markdown
    .replace(/\n\s*\n/g, (blank, place: number) => (isInCode(place) ? blank : '\n\n'))
    .replace(/^\s*\n|^ {1,3}(?! )/, '')
    .trimEnd();
}
