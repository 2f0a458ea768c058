import { type Block, blocksOf, isCode } from './parser.ts';

/** About 220 tokens, which leaves room for the title and headings in the model's window of 256. */
const PASSAGE_CHARACTERS = 1000;
/** Code is cut only when it has to be. */
const CODE_CHARACTERS = 2400;
/** Text shorter than this introduces what follows, and stays with it. */
const LEAD_IN_CHARACTERS = 300;

/** Text that a passage takes whole. */
interface Piece {
  text: string;
  startsItem: boolean;
  /** What stands between it and the piece before. */
  separator: '\n' | '\n\n';
}

/** Cuts a section's text into passages along its blocks. With `byItem`, each bullet of a list stands alone. */
export function splitSection(body: string, { byItem }: { byItem: boolean }): string[] {
  if (body.length <= PASSAGE_CHARACTERS && !byItem) return body === '' ? [] : [body];
  const passages: string[] = [];
  let current = '';
  for (const { text, startsItem, separator } of piecesOf(body)) {
    const isListIntroduced = current.endsWith(':') && !isBullet(current);
    const standsAlone = byItem && startsItem && isBullet(text) && !isListIntroduced;
    const isFull = current.length >= LEAD_IN_CHARACTERS && current.length + text.length > PASSAGE_CHARACTERS;
    if (current !== '' && (standsAlone || isFull)) {
      passages.push(current);
      current = '';
    }
    current += current === '' ? text : separator + text;
  }
  return current === '' ? passages : [...passages, current];
}

function isBullet(text: string): boolean {
  return /^ {0,3}[*+-][ \t]/.test(text);
}

function piecesOf(body: string): Piece[] {
  const blocks = blocksOf(body);
  const hasBlankLineBefore = (block: Block, index: number): boolean => block.start > (blocks[index - 1]?.end ?? 0) + 1;
  // The paragraphs of a tight list inside an item stay with that item.
  const openers = blocks.flatMap((block, index) => {
    const isLoose = hasBlankLineBefore(block, index);
    const continues = block.kind === 'paragraph' && blocks[index - 1]?.kind === 'paragraph';
    return continues && !block.startsItem && !isLoose ? [] : [{ block, isLoose }];
  });
  return openers.flatMap(({ block, isLoose }, index) => {
    const source = body.slice(index === 0 ? 0 : block.start, openers[index + 1]?.block.start);
    return splitBlock(source.replace(/^\s*\n/, '').trimEnd(), block)
      .filter((text) => text.trim() !== '')
      .map((text, part) => ({
        text,
        startsItem: block.startsItem && part === 0,
        separator: isLoose || part > 0 ? '\n\n' : '\n',
      }));
  });
}

function splitBlock(text: string, block: Block): string[] {
  if (text.length <= (isCode(block) ? CODE_CHARACTERS : PASSAGE_CHARACTERS)) return [text];
  const lines = text.split('\n');
  if (block.kind === 'fence' && block.isClosed) return splitFence(lines);
  return block.kind === 'table' ? splitTable(lines) : gather(lines, PASSAGE_CHARACTERS);
}

/** Every piece repeats the table's head. Rows of a table are separate facts, so the pieces are small. */
function splitTable(lines: string[]): string[] {
  const [names = '', rule = '', ...rows] = lines.map((line) => line.replace(/ {2,}/g, ' '));
  const head = `${names.slice(0, 300).toWellFormed()}\n${rule.replace(/-{4,}/g, '---').slice(0, 200)}`;
  const pieces = gather(rows, PASSAGE_CHARACTERS * 0.6).map((piece) => `${head}\n${piece}`);
  return names.length > 300 || pieces.length === 0 ? [...splitLine(names), ...pieces] : pieces;
}

/** Every piece is fenced again. */
function splitFence(lines: string[]): string[] {
  const [opening = '', closing = ''] = [lines[0], lines.at(-1)];
  if (opening.length + closing.length > LEAD_IN_CHARACTERS) return gather(lines, PASSAGE_CHARACTERS);
  return gather(lines.slice(1, -1), CODE_CHARACTERS / 2).map((piece) => `${opening}\n${piece}\n${closing}`);
}

/** Cuts a very long line after a sentence, else after a word, else anywhere but inside a character. */
function splitLine(line: string): string[] {
  const pieces: string[] = [];
  let from = 0;
  while (line.length - from > 1.5 * PASSAGE_CHARACTERS) {
    const window = line.slice(from, from + PASSAGE_CHARACTERS).replace(/[\ud800-\udbff]$/, '');
    const cut =
      [window.lastIndexOf('. ') + 2, window.lastIndexOf(' ') + 1].find((at) => at > window.length / 2) ?? window.length;
    pieces.push(line.slice(from, from + cut));
    from += cut;
  }
  return [...pieces, line.slice(from)];
}

function gather(lines: string[], most: number): string[] {
  const pieces: string[] = [];
  for (const line of lines.flatMap(splitLine)) {
    const last = pieces.at(-1);
    if (last !== undefined && last.length + line.length < most) pieces[pieces.length - 1] = `${last}\n${line}`;
    else pieces.push(line);
  }
  return pieces;
}
