import { isData, isProse } from '../../sources/languages.ts';
import { grammarFor } from './grammars.ts';
import { costsByIndentation, definitionsByPattern, type Outline, outlineByHeadings } from './outline.ts';
import { outlineBySyntax } from './syntax.ts';

export interface Chunk {
  /** Lines count from 1, and both ends are included. */
  startLine: number;
  endLine: number;
  text: string;
  /** The names that it defines. */
  symbols: string[];
  /** Those of them that are types. */
  types: string[];
  /** The definitions that it lies inside, the outermost first. */
  parents: string[];
  /** In a model element: the documentation, captions and messages that the chunk shows. */
  phrases?: string[];
  /** The language code, if the chunk lists an element's texts in another language. */
  translation?: string;
}

/** From `start` up to `end`, counting from 0. */
interface Span {
  start: number;
  end: number;
}

/** However few its lines, no chunk is longer. */
const MOST_CHARACTERS = 6000;
const MOST_SYMBOLS = 500;

/** Cuts a text into chunks of at most `chunkSize` lines, at the best boundaries that its structure offers. */
export async function chunkText(text: string, language: string, chunkSize: number): Promise<Chunk[]> {
  const lines = text.split('\n');
  const { costs, definitions } = await outlineOf(text, lines, language, chunkSize);
  const offsets = [0];
  for (const line of lines) offsets.push((offsets.at(-1) ?? 0) + line.length + 1);
  const textOf = ({ start, end }: Span): string => text.slice(offsets[start], (offsets[end] ?? 0) - 1);
  const trim = trimmerFor(lines);
  const fits = ({ start, end }: Span): boolean =>
    end - start <= 1 || (end - start <= chunkSize && (offsets[end] ?? 0) - (offsets[start] ?? 0) <= MOST_CHARACTERS);

  const spans = divide(trim({ start: 0, end: lines.length }), costs, (span) => fits(trim(span))).map(trim);
  let next = 0;
  let open: Outline['definitions'] = [];
  return spans.flatMap((span) => {
    if (span.start === span.end) return [];
    open = open.filter(({ end }) => end >= span.start);
    const parents = open.map(({ name }) => name);
    const from = next;
    while ((definitions[next]?.line ?? span.end) < span.end) next++;
    const own = definitions.slice(from, Math.min(next, from + MOST_SYMBOLS));
    open = open.concat(own);
    const pieces = inPieces(textOf(span));
    return pieces.map((piece) => {
      const held = pieces.length === 1 ? own : own.filter(({ name }) => piece.includes(name));
      const symbols = [...new Set(held.map(({ name }) => name))];
      const types = held.filter(({ isType }) => isType).map(({ name }) => name);
      return { startLine: span.start + 1, endLine: span.end, text: piece, symbols, types, parents };
    });
  });
}

/** Takes the blank lines off both ends of a span, in the same time however many there are. */
function trimmerFor(lines: string[]): (span: Span) => Span {
  const ends = new Int32Array(lines.length + 1);
  const starts = new Int32Array(lines.length + 1).fill(lines.length);
  for (let at = 0; at < lines.length; at++) ends[at + 1] = /\S/.test(lines[at] ?? '') ? at + 1 : (ends[at] ?? 0);
  for (let at = lines.length - 1; at >= 0; at--) starts[at] = ends[at + 1] === at + 1 ? at : (starts[at + 1] ?? 0);
  return (span: Span): Span => {
    const start = Math.min(span.end, starts[span.start] ?? 0);
    return { start, end: Math.max(start, ends[span.end] ?? 0) };
  };
}

async function outlineOf(text: string, lines: string[], language: string, chunkSize: number): Promise<Outline> {
  if (language === 'markdown') return outlineByHeadings(lines);
  const grammar = await grammarFor(language);
  return (
    (grammar && outlineBySyntax(text, lines, grammar, chunkSize)) ?? {
      costs: costsByIndentation(lines),
      definitions: isProse(language) || isData(language) ? [] : definitionsByPattern(lines),
    }
  );
}

/** Cuts at the cheapest lines, joins neighbours that fit together, and divides again what is still too long. */
function divide(whole: Span, costs: Uint16Array, fits: (span: Span) => boolean): Span[] {
  if (fits(whole)) return [whole];
  const cheapest = costs.subarray(whole.start + 1, whole.end).reduce((least, cost) => Math.min(least, cost));
  const spans: Span[] = [];
  let start = whole.start;
  let mayJoin = false;
  for (let end = start + 1; end <= whole.end; end++) {
    if (end < whole.end && costs[end] !== cheapest) continue;
    const parts = divide({ start, end }, costs, fits);
    const [last, first] = [spans.at(-1), parts[0]];
    const isScrap = last !== undefined && last.end - last.start <= 3;
    if (last && first && (isScrap || (mayJoin && parts.length === 1)) && fits({ start: last.start, end: first.end })) {
      last.end = first.end;
      for (const part of parts.slice(1)) spans.push(part);
    } else for (const part of parts) spans.push(part);
    // The tail of a long function does not take in the next one.
    mayJoin = parts.length === 1;
    start = end;
  }
  return spans;
}

/** Only a single very long line comes in several pieces, cut between words where it has any. */
function inPieces(text: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  while (text.length - start > MOST_CHARACTERS) {
    const piece = text.slice(start, start + MOST_CHARACTERS).replace(/(?<=\W)\w{1,100}$|[\ud800-\udbff]$/, '');
    pieces.push(piece);
    start += piece.length;
  }
  return [...pieces, text.slice(start)];
}
