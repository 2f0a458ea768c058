import type { Mention } from './mentions.ts';
import { atMost, Certainty, certaintyOf, isSecretWord } from './names.ts';
import type { Secret } from './secret.ts';
import { isSecretValue } from './values.ts';

/** The cells of a column whose heading is a secret's name, in Markdown or CSV. */
export function findInTables(text: string, mentions: Mention[]): Secret[] {
  const inMarkdown = mentions.length > 0 && text.includes('|') ? findInRows(text, /^[^|\n]{0,200}\|.*/gm, '|') : [];
  const hasCsvHeading = mentions.some(({ before }) => /^\w[\w,;]*$/.test(before) && /[,;]$/.test(before));
  return hasCsvHeading ? inMarkdown.concat(findInRows(text, /^[^\s,;]{1,100}[,;]\S.*/gm, /[,;]/)) : inMarkdown;
}

function findInRows(text: string, rows: RegExp, separator: string | RegExp): Secret[] {
  const secrets: Secret[] = [];
  let headings: string[] = [];
  let nextRow = -1;
  for (const { 0: row, index } of text.matchAll(rows)) {
    const cells = row.split(separator);
    // A row that does not follow another, after one or two characters of line break, starts a table.
    if (nextRow < 0 || index - nextRow > 2) headings = cells.map((cell) => (isSecretWord(cell) ? cell.trim() : ''));
    nextRow = index + row.length;
    let position = index;
    for (const [column, cell] of cells.entries()) {
      const heading = headings[column];
      const value = cell.replaceAll('`', ' ').trim();
      if (heading && isSecretValue(value, atMost(certaintyOf(heading), Certainty.likely), heading)) {
        const start = position + cell.indexOf(value);
        secrets.push({ start, end: start + value.length, kind: 'prose' });
      }
      position += cell.length + 1;
    }
  }
  return secrets;
}
