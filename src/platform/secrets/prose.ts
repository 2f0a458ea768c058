import { readQuoted, readWord } from './literals.ts';
import type { Mention } from './mentions.ts';
import { atMost, Certainty, certaintyOf, isSecretWord } from './names.ts';
import { isScrambled } from './scrambled.ts';
import { anyOf, type Secret } from './secret.ts';
import { isSecretValue, looksGenerated } from './values.ts';

export const IS = anyOf('is was ist war est es é è är er luidt lautet (?:set|changed|reset)\\sto');
export const OF = anyOf('for of on to voor van für von pour de du para do');
const OF_WHAT = `(?: ${OF}(?: [^\\s,;]{1,40}){1,4}?)?`;
/** What joins a name to its value in a sentence: `is`, `for MxAdmin is now`, `of the database:`. */
const STATEMENT = new RegExp(`^(?:${OF_WHAT}(?: ${IS}(?: now| still| nu| jetzt)?:?|:) | ?[是为は는은] ?)`, 'i');
const REACH = 200;

/** Secrets that a sentence or a table gives away. */
export function findInProse(text: string, mentions: Mention[]): Secret[] {
  const stated = mentions.flatMap((mention) => statedValue(text, mention) ?? []);
  return mentions.length > 0 && text.includes('|') ? stated.concat(findInTables(text)) : stated;
}

/** `The password for MxAdmin is x`, `API key x`. */
function statedValue(text: string, { name, certainty, end }: Mention): Secret | undefined {
  const after = text.slice(end, end + REACH);
  const statement = STATEMENT.exec(after)?.[0];
  const joint = statement ?? /^ (?=[\w!@#$%^&*])/.exec(after)?.[0];
  if (joint === undefined || joint === ': ') return undefined;
  const quoted = readQuoted(text, end + joint.length);
  const literal = quoted ?? readWord(text, end + joint.length);
  if (!literal) return undefined;
  if (/=[^=]|\(/.test(literal.value) && !looksGenerated(literal.value) && !isScrambled(literal.value)) return undefined;
  // Backticks more often hold the name of a variable than a password.
  const isCited = quoted !== undefined && text.charAt(quoted.end) !== '`';
  // With only a space between them, a word must end in a number or mix in digits: `hunter22`, `Tmp-9x7Q`.
  const isMadeUp = certainty === Certainty.certain && /^[a-z]{4,}\d{2,}$|\d[A-Za-z]{1,3}\d/.test(literal.value);
  const limit = statement || isMadeUp ? Certainty.likely : Certainty.possible;
  if (!isSecretValue(literal.value, isCited ? certainty : atMost(certainty, limit), name)) return undefined;
  return { start: literal.start, end: literal.end, kind: 'prose' };
}

/** The cells of a Markdown table's column whose heading is a secret's name. */
function findInTables(text: string): Secret[] {
  const secrets: Secret[] = [];
  let headings: string[] = [];
  let nextRow = -1;
  for (const { 0: row, index } of text.matchAll(/^\|.*/gm)) {
    const cells = row.split('|');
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
