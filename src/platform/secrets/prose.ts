import { readQuoted, readWord } from './literals.ts';
import { lineBefore, type Mention } from './mentions.ts';
import { atMost, Certainty, certaintyOf, isSecretWord, namesSomethingPublic } from './names.ts';
import { anyOf, type Secret, type Syntax } from './secret.ts';
import { isSecretValue, isUnmistakablePassword, isUuid, looksRandom } from './values.ts';

const IS = anyOf('is was ist war est es é è är er luidt lautet (?:set|changed|reset)\\sto');
const OF_WHAT = `(?: ${anyOf('for of on to voor van für von pour de du para do')}(?: [^\\s,;]{1,40}){1,4}?)?`;
/** What joins a name to its value in a sentence: `is`, `for MxAdmin is now`, `of the database:`. */
const STATEMENT = new RegExp(`^(?:${OF_WHAT}(?: ${IS}(?: now| still| nu| jetzt)?:?|:) | ?[是为は는은] ?)`, 'i');
/** Words that speak of signing in without naming a secret. */
const SIGNING_IN = new RegExp(
  anyOf(
    'log(?:ged)?[\\s_-]?[io]n sign[\\s_-]?in inlog aanmeld anmeld zugangsdaten credential authenticat basic_?auth',
    'connect mxadmin user account gebruiker benutzer',
  ),
  'gi',
);
const WORD = /[^\s"'`,;:=|()[\]{}<>“”‘’\u3000-\uffff]+/g;
/** The next ten words of a line, or of the line that it announces with a colon. */
const NEXT_WORDS = /^\S*(?:(?:[ \t]+|(?<=:)\r?\n\s*)\S+){0,10}/;
const MAY_HOLD_SECRET = /\w\w[!@#$%^&*][\w!@#$%^&*]|\w{4}[!@#$%^&*]|\w[!@#$%^&*]\w{3}|\w{12}/;
const WORDS_BEFORE = 4;
const REACH = 200;

/** Secrets that a sentence gives away, or that stand near a name in any other way. */
export function findInProse(text: string, mentions: Mention[], syntax: Syntax): Secret[] {
  const secrets: Secret[] = [];
  const anchors: Anchor[] = [];
  for (const mention of mentions) {
    const stated = statedValue(text, mention, syntax);
    if (stated) secrets.push(stated);
    // A credential is also a document, such as a diploma, and a name in a path announces nothing.
    const announces = !/credential/i.test(mention.name) && !mention.before.endsWith('/');
    if (announces && mention.certainty >= Certainty.likely) anchors.push(mention);
  }
  for (const { 0: word, index } of text.matchAll(SIGNING_IN))
    anchors.push({ start: index, end: index + word.length, certainty: Certainty.possible });
  for (const anchor of anchors) secrets.push(...valuesNear(text, anchor));
  return secrets.concat(mentions.length > 0 && text.includes('|') ? findInTables(text) : []);
}

type Anchor = Pick<Mention, 'start' | 'end' | 'certainty'>;

/** `The password for MxAdmin is x`, `API key x`. */
function statedValue(text: string, { name, certainty, end }: Mention, syntax: Syntax): Secret | undefined {
  const after = text.slice(end, end + REACH);
  const joint = STATEMENT.exec(after)?.[0] ?? /^ (?=\w)/.exec(after)?.[0];
  if (joint === undefined || joint === ': ') return undefined;
  const quoted = readQuoted(text, end + joint.length);
  const literal = quoted ?? readWord(text, end + joint.length);
  if (!literal || /[=(]/.test(literal.value.replace(/={1,2}$/, ''))) return undefined;
  const isWordAndNumber =
    syntax !== 'code' && certainty === Certainty.certain && /^[A-Za-z][a-z]{3,}\d{2,}$/.test(literal.value);
  let limit: Certainty = joint !== ' ' || isWordAndNumber ? Certainty.likely : Certainty.possible;
  // Backticks more often hold the name of a variable than a password.
  if (quoted && text.charAt(quoted.end) !== '`') limit = Certainty.certain;
  if (!isSecretValue(literal.value, atMost(certainty, limit), name)) return undefined;
  return { start: literal.start, end: literal.end, kind: 'prose' };
}

/** Words around an anchor, on its line, whose own form leaves little doubt. */
function valuesNear(text: string, { start, end, certainty }: Anchor): Secret[] {
  const before = lineBefore(text, start)
    .split(' ')
    .slice(-WORDS_BEFORE - 1)
    .join(' ');
  const after = NEXT_WORDS.exec(text.slice(end, end + REACH))?.[0] ?? '';
  const isNamed = certainty >= Certainty.likely;
  if (!MAY_HOLD_SECRET.test(isNamed ? `${before} ${after}` : after)) return [];
  const secrets: Secret[] = [];
  const take = (word: string, position: number): void =>
    void secrets.push({ start: position, end: position + word.length, kind: 'prose' });

  let previous = '';
  for (const { word, index } of wordsIn(after)) {
    const isKey = isNamed && looksRandom(word) && !isUuid(word) && !/[/.%]/.test(word);
    const isApart = index > 0 && !namesSomethingPublic(previous);
    if (isApart && (isKey || isUnmistakablePassword(word))) take(word, end + index);
    previous = word;
  }
  for (const { word, index } of isNamed ? wordsIn(before) : [])
    if (isUnmistakablePassword(word)) take(word, start - before.length + index);
  return secrets;
}

function wordsIn(line: string): { word: string; index: number }[] {
  return [...line.matchAll(WORD)].map(({ 0: word, index }) => ({ word: word.replace(/[.?]{1,3}$/, ''), index }));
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
