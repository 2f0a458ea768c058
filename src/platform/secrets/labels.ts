import { type Literal, readQuoted, readWord } from './literals.ts';
import { isLettersAndDigits, isMadeUpWord } from './made-up-words.ts';
import type { Mention } from './mentions.ts';
import { Certainty, namesSomethingPublic } from './names.ts';
import { IS, OF } from './prose.ts';
import { anyOf, type Secret, type Syntax } from './secret.ts';
import { isPasswordWithSymbol } from './values.ts';

const WORD = ` [^\\s,;:|=()]{0,40}[^\\s,;:|=().]`;
/** Which password is meant: `(prod)`, `prod`, `of the test environment`. */
const WHICH = `[*\`]{0,2}(?: ${OF}(?:${WORD}){1,5}?|(?<noun>(?:${WORD}){1,2}?))??(?: ?[([][^()\\n]{1,40}[)\\]])?[*\`]{0,2}`;
const SEPARATOR = `(?: {0,40}[:=|→⇒\\t]| ?[-=]{1,2}>| [-–—]| ${IS}(?: now| still| nu| jetzt)?:?(?= ))`;
const LINE_END = '[ \\t]{0,40}\\r?\\n';
// Bounded: these are given 200 characters.
const SAME_LINE = new RegExp(`^${WHICH}${SEPARATOR}[ \\t*]{0,40}(?=\\S)`, 'i');
// Bounded: as above.
const CHANGED_TO = new RegExp(
  `^(?=(?<noun> \\S{1,40}))(?:${WORD}){0,8}? ${anyOf('to naar op auf zu (?<=gewijzigd\\s|veranderd\\s)in')}:? `,
  'i',
);
const CHANGES = /\b(?:(?:re)?set|chang|updat|rotat|default|gezet|gewijzigd|veranderd|ingesteld|gesetzt|geändert)/i;
/** Blank lines, a heading's underline, a fence, and the mark of a list, a quotation or a definition. */
// Bounded: it is given 200 characters.
const LATER_LINE = new RegExp(
  `^${WHICH}(?: ${IS})?:?\\*{0,2}${LINE_END}(?:(?: {0,8}(?:\`{3}|~{3})\\w{0,12}|[=-]{3,80})?\\r?\\n){0,4}[ \\t]{0,12}(?:[:>*-] {1,4})?`,
  'i',
);
/** `x as the password`, `"x".equals(password)`, `{"value": "x", "key": "password"}`. */
const BEFORE_NAME = new RegExp(
  `(?<![\\w./-])(?<value>[A-Za-z\\d]{6,64})${anyOf(
    '["\'`]?\\s(?:as|is|als|comme|como)(?:\\s[A-Za-z]{1,12}){0,2}\\s',
    '"\\.equals\\( ",\\s?"(?:[kK]ey|[nN]ame)":\\s?"',
  )}$`,
);
const REACH = 200;

/** Values that a note ties to a name more loosely than a setting does, so that each must look like a password. */
export function findLabelled(text: string, mentions: Mention[], syntax: Syntax): Secret[] {
  return mentions.flatMap((mention) => {
    if (mention.certainty < Certainty.likely || mention.before.endsWith('/')) return [];
    const isPassword = mention.certainty === Certainty.certain ? isLettersAndDigits : isMadeUpWord;
    // In code, what follows a name without quotes is a variable, except in a comment.
    const isProse = syntax !== 'code' || /\/\/|#|\* /.test(mention.before);
    const after = isProse ? valuesAfter(text, mention) : [];
    return [...after, valueBefore(mention)].flatMap((literal): Secret[] => {
      if (!literal || !(isPassword(literal.value) || isPasswordWithSymbol(literal.value))) return [];
      return [{ start: literal.start, end: literal.end, kind: 'prose' }];
    });
  });
}

function valuesAfter(text: string, { before, end }: Mention): (Literal | undefined)[] {
  const after = text.slice(end, end + REACH);
  const valueAfter = (joint: RegExpExecArray | null): Literal | undefined => {
    if (!joint || joint.groups?.noun?.split(' ').some(namesSomethingPublic)) return undefined;
    const start = end + joint[0].length;
    const literal = readQuoted(text, start) ?? readWord(text, start);
    return literal?.value.endsWith('**') ? { start, end: literal.end - 2, value: literal.value.slice(0, -2) } : literal;
  };
  const change = CHANGED_TO.exec(after);
  // Under the last heading of a CSV file stands a whole row.
  const below = /[,;]$/.test(before) ? undefined : valueAfter(LATER_LINE.exec(after));
  const isAlone = below && /^["'`]? {0,8}(?:\r?\n|$)/.test(text.slice(below.end, below.end + 12));
  return [
    valueAfter(SAME_LINE.exec(after)),
    // The verb stands before the name or close to the value: `the password reset job was moved to x` has none.
    change && CHANGES.test(`${before} ${change[0].split(' ').slice(-4).join(' ')}`) ? valueAfter(change) : undefined,
    isAlone ? below : undefined,
  ];
}

function valueBefore({ before, start }: Mention): Literal | undefined {
  const match = BEFORE_NAME.exec(before);
  const value = match?.groups?.value;
  if (!match || !value) return undefined;
  const position = start - match[0].length;
  return { start: position, end: position + value.length, value };
}
