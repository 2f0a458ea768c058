import { splitAtFences } from './fences.ts';

/** About 220 tokens, which leaves room for the title and headings in the model's window of 256. */
const PASSAGE_CHARACTERS = 1000;
/** Code is cut only when it has to be. */
const CODE_CHARACTERS = 2400;
const LIST_ITEM = /\n(?=(?:[*+-]|\d+\.)[ \t])/;

/** Cuts a section's text into passages along its blocks. With `byItem`, each item of a list stands alone. */
export function splitSection(body: string, { byItem }: { byItem: boolean }): string[] {
  if (body.length <= PASSAGE_CHARACTERS && !byItem) return body === '' ? [] : [body];
  const blocks = splitAtFences(body).flatMap(({ text, isCode }) => (isCode ? splitCode(text) : splitProse(text)));
  const passages: string[] = [];
  let current = '';
  for (const block of blocks) {
    const startsItem = byItem && /^[*+-][ \t]/.test(block) && !/^[^*+-].*:$/s.test(current);
    // A line that introduces what follows stays with it.
    const isLeadIn = current.length < 300 && !startsItem;
    if (current !== '' && !isLeadIn && (startsItem || current.length + block.length > PASSAGE_CHARACTERS)) {
      passages.push(current);
      current = '';
    }
    const continuesList = /^(?:[*+-]|\d+\.)[ \t]/.test(block) && /(?:^|\n)[ \t]*(?:[*+-]|\d+\.)[ \t].*$/.test(current);
    current += current === '' ? block : `${continuesList ? '\n' : '\n\n'}${block}`;
  }
  return current === '' ? passages : [...passages, current];
}

function splitProse(prose: string): string[] {
  return prose
    .split('\n\n')
    .flatMap((paragraph) => paragraph.split(LIST_ITEM))
    .map((block) => block.replace(/^\n+/, '').trimEnd())
    .filter((block) => block !== '')
    .flatMap((block) => {
      if (block.length <= PASSAGE_CHARACTERS) return [block];
      const lines = block.split('\n');
      const rule = lines.findIndex((line) => /^[\s|:-]+$/.test(line) && line.includes('|') && line.includes('-'));
      return rule > 0 ? splitTable(lines, rule) : gather(lines.flatMap(splitLine), PASSAGE_CHARACTERS);
    });
}

/** Every piece repeats the table's head. Rows of a table are separate facts, so the pieces are small. */
function splitTable(lines: string[], rule: number): string[] {
  const rows = lines.map((line) => line.replace(/ {2,}/g, ' '));
  const head = `${rows[rule - 1]?.slice(0, 300)}\n${rows[rule]?.replace(/-{4,}/g, '---').slice(0, 200)}`;
  const pieces = gather(rows.slice(rule + 1).flatMap(splitLine), PASSAGE_CHARACTERS * 0.6).map(
    (piece) => `${head}\n${piece}`,
  );
  return [
    ...gather(rows.slice(0, rule - 1).flatMap(splitLine), PASSAGE_CHARACTERS),
    ...(pieces.length > 0 ? pieces : [head]),
  ];
}

/** Every piece is fenced again. */
function splitCode(code: string): string[] {
  if (code.length <= CODE_CHARACTERS) return [code];
  const lines = code.split('\n');
  return gather(lines.slice(1, -1).flatMap(splitLine), CODE_CHARACTERS / 2).map(
    (piece) => `${lines[0]?.slice(0, 80)}\n${piece}\n${lines.at(-1)?.slice(0, 80)}`,
  );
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
  for (const line of lines) {
    const last = pieces.at(-1);
    if (last !== undefined && last.length + line.length < most) pieces[pieces.length - 1] = `${last}\n${line}`;
    else pieces.push(line);
  }
  return pieces;
}
