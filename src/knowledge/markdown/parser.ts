// Where things are in Markdown, as markdown-it reads it. Callers edit the source at these places and render nothing.
import MarkdownIt, { type StateBlock, type Token } from 'markdown-it';

/** From `start` up to, and not including, `end`. */
export interface Range {
  start: number;
  end: number;
}

/** A block that holds no other block. It covers whole lines, with the marks of the lists and quotes around it. */
export type Block = Range & {
  /** It opens an item of a list that is in no other list or quote. */
  startsItem: boolean;
} & (
    | { kind: 'paragraph' | 'table' | 'html' | 'definition' | 'indented-code' }
    | { kind: 'heading'; level: number; text: string }
    | { kind: 'fence'; marks: string; isClosed: boolean }
  );

export type Span = Range &
  ({ kind: 'code' | 'tag' | 'entity' } | { kind: 'link' | 'image'; label: string; target: string });

export interface Edit extends Range {
  text: string;
}

/** Bounds the parser's memory: a table of 1 KB can stand for 65,000 empty cells. */
const MOST_TOKENS = 300_000;
/** Every open bracket is tried to this depth. */
const DEEPEST_BRACKETS = 8;

const PLAIN_KINDS: Record<string, 'paragraph' | 'table' | 'html' | 'definition' | 'indented-code'> = {
  paragraph_open: 'paragraph',
  hr: 'paragraph',
  table_open: 'table',
  html_block: 'html',
  reference_definition: 'definition',
  code_block: 'indented-code',
};

const withoutHtml = new MarkdownIt();
const withHtml = new MarkdownIt({ html: true });
for (const { block } of [withoutHtml, withHtml]) block.ruler.push('end_of_quote', endsQuote, { alt: ['blockquote'] });

const inline = new MarkdownIt({ html: true, maxNesting: DEEPEST_BRACKETS });
// Nothing is rendered, so every address is safe and stays as it was written.
inline.normalizeLink = (address: string): string => address;
inline.validateLink = (): boolean => true;

/** A quote ends at the first line without `>`. Looking ahead for lazy lines takes quadratic time on many quotes. */
function endsQuote(state: StateBlock, _line: number, _endLine: number, isLookingAhead: boolean): boolean {
  return isLookingAhead && state.parentType === 'blockquote';
}

class TooManyTokens extends Error {}

class BoundedState extends withHtml.block.State {
  override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
    if (this.tokens.length === MOST_TOKENS) throw new TooManyTokens();
    return super.push(type, tag, nesting);
  }
}

/**
 * The blocks in order. Whatever follows the parser's limits of size or depth is one paragraph, so no text is lost.
 * `html` is for a source file; in normalized Markdown a line such as `<AppName>` is text.
 */
export function blocksOf(markdown: string, { html = false }: { html?: boolean } = {}): Block[] {
  const parser = html ? withHtml : withoutHtml;
  // A space in place of a carriage return keeps every offset true.
  const state = new BoundedState(markdown.replaceAll('\r', ' '), parser, {}, []);
  try {
    parser.block.tokenize(state, 0, state.lineMax);
  } catch (error) {
    if (!(error instanceof TooManyTokens)) throw error;
  }
  const blocks: Block[] = [];
  let itemLine: number | undefined;
  for (const [index, token] of state.tokens.entries()) {
    const [first = 0, next = 0] = token.map ?? [];
    if (token.type === 'list_item_open' && token.level === 1) itemLine = first;
    if (next <= first) continue;
    // The parser moves the start of a quoted line, but never the end of a line.
    const start = (state.eMarks[first - 1] ?? -1) + 1;
    const place = { start, end: state.eMarks[next - 1] ?? markdown.length, startsItem: first === itemLine };
    const kind = PLAIN_KINDS[token.type];
    if (kind) blocks.push({ kind, ...place });
    else if (token.type === 'heading_open') {
      const text = state.tokens[index + 1]?.content ?? '';
      blocks.push({ kind: 'heading', level: Number(token.tag.slice(1)), text, ...place });
    } else if (token.type === 'fence') {
      const isClosed = next - first === lineCount(token.content) + 2;
      blocks.push({ kind: 'fence', marks: token.markup, isClosed, ...place });
    }
  }
  const end = blocks.at(-1)?.end ?? -1;
  if (markdown.slice(end + 1).trim() !== '')
    blocks.push({ kind: 'paragraph', start: end + 1, end: markdown.length, startsItem: false });
  return blocks;
}

function lineCount(text: string): number {
  const lines = text.split('\n');
  return lines.at(-1) === '' ? lines.length - 1 : lines.length;
}

export function isCode({ kind }: Block): boolean {
  return kind === 'fence' || kind === 'indented-code';
}

/** The outermost inline elements of a text that holds no blocks. Reference links count as text. */
export function spansOf(text: string): Span[] {
  if (!/[`<&[]/.test(text)) return [];
  const spans: Span[] = [];
  const state = new inline.inline.State(text, inline, {}, []);
  while (state.pos < text.length) {
    const start = state.pos;
    inline.inline.skipToken(state);
    const end = state.pos;
    const [first, last] = [text[start], text[end - 1]];
    if (first === '`' && /[^`]/.test(text.slice(start, end))) spans.push({ kind: 'code', start, end });
    else if (first === '<' && last === '>') spans.push({ kind: 'tag', start, end });
    else if (first === '&' && last === ';') spans.push({ kind: 'entity', start, end });
    else if ((first === '[' || first === '!') && last === ')') {
      const opening = first === '[' ? start : start + 1;
      const closing = inline.helpers.parseLinkLabel(state, opening);
      const destination = text.slice(closing + 2, end - 1).trim();
      const target = inline.helpers.parseLinkDestination(destination, 0, destination.length).str;
      const kind = first === '[' ? 'link' : 'image';
      if (closing > opening) spans.push({ kind, label: text.slice(opening + 1, closing), target, start, end });
    }
  }
  return spans;
}

/**
 * The inline elements of a block, placed in the whole text. None runs from one row of a table into the next.
 * A block without `marker`, which every element that the caller wants has, is not parsed.
 */
export function spansIn(markdown: string, block: Block, marker: RegExp): Span[] {
  const source = markdown.slice(block.start, block.end);
  if (isCode(block) || !marker.test(source)) return [];
  let next = block.start;
  return (block.kind === 'table' ? source.split('\n') : [source]).flatMap((text) => {
    const offset = next;
    next += text.length + 1;
    return spansOf(text).map((span) => ({ ...span, start: offset + span.start, end: offset + span.end }));
  });
}

/** Code blocks and inline code, in order. */
export function codeIn(markdown: string, blocks: Block[]): Range[] {
  return blocks.flatMap((block): Range[] =>
    isCode(block) ? [block] : spansIn(markdown, block, /`/).filter(({ kind }) => kind === 'code'),
  );
}

/** Tells whether a place is in one of the ranges. Both the ranges and the places asked about must ascend. */
export function rangeReader(ranges: Range[]): (place: number) => boolean {
  let at = 0;
  return (place): boolean => {
    while ((ranges[at]?.end ?? Number.POSITIVE_INFINITY) <= place) at++;
    return (ranges[at]?.start ?? Number.POSITIVE_INFINITY) <= place;
  };
}

/** The edits must ascend and not overlap. */
export function applyEdits(text: string, edits: Edit[]): string {
  let edited = '';
  let from = 0;
  for (const edit of edits) {
    edited += text.slice(from, edit.start) + edit.text;
    from = edit.end;
  }
  return edited + text.slice(from);
}

/** Tells where a place is once the edits are applied. The places asked about must ascend. */
export function placeMapper(edits: Edit[]): (place: number) => number {
  let at = 0;
  let shift = 0;
  return (place): number => {
    for (let edit = edits[at]; edit && edit.end <= place; edit = edits[++at])
      shift += edit.text.length - (edit.end - edit.start);
    return Math.min(place, edits[at]?.start ?? place) + shift;
  };
}
