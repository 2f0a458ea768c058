import { readQuoted, readWord } from './literals.ts';
import type { Mention } from './mentions.ts';
import { atMost, Certainty } from './names.ts';
import { isScrambled } from './scrambled.ts';
import { anyOf, type Secret } from './secret.ts';
import { isSecretValue, looksGenerated } from './values.ts';

export const IS = anyOf('is was ist war est es é è är er luidt lautet (?:set|changed|reset)\\sto');
export const OF = anyOf('for of on to voor van für von pour de du para do');
const OF_WHAT = `(?: ${OF}(?: [^\\s,;]{1,40}){1,4}?)?`;
/** What joins a name to its value in a sentence: `is`, `for MxAdmin is now`, `of the database:`. */
const STATEMENT = new RegExp(`^(?:${OF_WHAT}(?: ${IS}(?: now| still| nu| jetzt)?:?|:) | ?[是为は는은] ?)`, 'i');
const REACH = 200;

/** Secrets that a sentence gives away. */
export function findInProse(text: string, mentions: Mention[]): Secret[] {
  return mentions.flatMap((mention) => statedValue(text, mention) ?? []);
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
