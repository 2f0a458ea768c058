import { SIGNING_IN } from './logins.ts';
import { isMadeUpWord, isWordAndNumber } from './made-up-words.ts';
import { lineBefore, type Mention } from './mentions.ts';
import { Certainty, namesSomethingPublic } from './names.ts';
import { isScrambled } from './scrambled.ts';
import { type Secret, type Syntax, secretsMatching } from './secret.ts';
import { isPasswordWithSymbol, isUnmistakablePassword, isUuid, looksRandom } from './values.ts';

/** A place around which secrets may stand. */
type Anchor = Pick<Mention, 'name' | 'start' | 'end' | 'certainty'>;

/** A word of a line. `label` is the word before it, unless a comma parts them. */
interface Word {
  value: string;
  start: number;
  label: string;
  isQuoted: boolean;
}

const SIGNING_IN_WORDS = new RegExp(SIGNING_IN, 'gi');
const WORD = /[^\s"'`,;:=|()[\]{}<>“”‘’\u3000-\uffff]+/g;
/** The next ten words of a line, or of the line that it announces with a colon. */
const NEXT_WORDS = /^\S*(?:(?:[ \t]+|(?<=:)\r?\n\s*)\S+){0,10}/;
/** After these a word is a user, a machine or a place. */
const BRINGS_A_NAME = /^(?:for|of|by|in|on|at|under|from|voor|van|für|von|user|username|gebruiker|benutzer|server)$/i;
const WORDS_BEFORE = 8;
const REACH = 200;
/** The quick test that most lines fail: a symbol or digits inside a word, or a long word. */
const MAY_HOLD_SECRET = /\w[!@#$%^&*]\w|\w{3}[!@#$%^&*]|[a-z]\d\d|\d[A-Za-z]{1,4}\d|\w{16}/;

/** These need no name: a whole string with the form of a password, and a word such as `Spring24#ok`. */
const QUOTED_PASSWORD = /(["'])(?<secret>[\w.?+-]{1,40}[!@#$%^&*][\w!@#$%^&*.?+-]{0,40})\1/dg;
const BARE_PASSWORD = /(?<![\w/.:@#-])(?<secret>[A-Z][A-Za-z]{2,20}\d{2,4}[!@#$][\w!@#$]{1,12})(?![\w/-]|\.\w)/dg;
/** `admin/x`, as people pass on a login. */
// Bounded: every repeat has a limit.
const LOGIN_PAIR = /(?<![\w/.:@-])\w{2,30}\/(?<secret>\w{1,30}![\w!@#$]{0,30})(?![\w/])/dg;

/** Words whose own form leaves little doubt, near a secret's name or a word about signing in. */
export function findNearby(text: string, mentions: Mention[], syntax: Syntax): Secret[] {
  if (!/\d/.test(text)) return [];
  const anchors: Anchor[] = mentions.filter((mention) => announces(mention, syntax));
  for (const { 0: word, index } of text.matchAll(SIGNING_IN_WORDS))
    anchors.push({ name: word, start: index, end: index + word.length, certainty: Certainty.possible });
  const isPassword = (word: string): boolean => /[A-Z]/.test(word) && isUnmistakablePassword(word);
  return secretsMatching(text, QUOTED_PASSWORD, 'prose', isPassword).concat(
    secretsMatching(text, BARE_PASSWORD, 'prose', isPassword),
    text.includes('!') ? secretsMatching(text, LOGIN_PAIR, 'prose', isPassword) : [],
    anchors.flatMap((anchor) => secretsAround(text, anchor, syntax)),
  );
}

/** Outside code a credential is also a document, such as a diploma. A name in a path announces nothing. */
function announces({ name, certainty, before }: Mention, syntax: Syntax): boolean {
  if (before.endsWith('/') || (syntax !== 'code' && /credential/i.test(name))) return false;
  return certainty >= Certainty.likely;
}

function secretsAround(text: string, { name, start, end, certainty }: Anchor, syntax: Syntax): Secret[] {
  const isNamed = certainty >= Certainty.likely;
  const after = NEXT_WORDS.exec(text.slice(end, end + REACH))?.[0] ?? '';
  const before = isNamed ? lineBefore(text, start).split(' ').slice(-WORDS_BEFORE).join(' ') : '';
  const isSecret = ({ value, start: position, label, isQuoted }: Word): boolean => {
    if (isPasswordWithSymbol(value)) return true;
    const isArgument = isQuoted && label === '';
    if (!isNamed) return isArgument && syntax === 'code' && (isKey(value) || isWordAndNumber(value));
    const isVariable = syntax === 'code' && !isQuoted && !/\/\/|#|\* /.test(lineBefore(text, start));
    const hasOtherMeanings = /^(?:secret|token|auth)$/i.test(name);
    const isName = BRINGS_A_NAME.test(label) && !/\b(?:type|fill) in $/i.test(lineBefore(text, position));
    return !isVariable && (isKey(value) || (!hasOtherMeanings && !isName && isMadeUpWord(value)));
  };
  // The first word after an anchor may be the rest of the anchor's own word.
  const words = [...wordsIn(before, start - before.length), ...wordsIn(after, end).filter((word) => word.start > end)];
  return words
    .filter((word) => isSecret(word) && !belongsElsewhere(text, word))
    .map((word) => ({ start: word.start, end: word.start + word.value.length, kind: 'prose' }));
}

/** The value of another member or of a public name, or a login with its host, which is masked as an address. */
function belongsElsewhere(text: string, { value, start, label }: Word): boolean {
  const lead = text.slice(Math.max(0, start - 5), start);
  const isVerb = /^[Tt]ype $/.test(lead);
  const isJsonKey = lead.endsWith('"') && text.startsWith('":', start + value.length);
  return (
    isJsonKey ||
    (namesSomethingPublic(label) && !isVerb) ||
    /": ?\\?"$/.test(lead) ||
    (lead.endsWith(':') && value.includes('@'))
  );
}

/** An id, a path, a Java algorithm and an encoded address look as random as a key does. */
const isKey = (word: string): boolean =>
  word.length <= 100 &&
  looksRandom(word) &&
  (/\d/.test(word) || isScrambled(word)) &&
  !isUuid(word) &&
  !/^\/|[.%]|[wW]ith[A-Z]|\/[a-z]+\//.test(word);

function wordsIn(line: string, offset: number): Word[] {
  if (!MAY_HOLD_SECRET.test(line)) return [];
  let previous = { text: '', end: 0 };
  return [...line.matchAll(WORD)].map(({ 0: text, index }) => {
    const label = line.slice(previous.end, index).includes(',') ? '' : previous.text;
    previous = { text, end: index + text.length };
    const value = /[.?]$/.test(text) ? text.slice(0, -1) : text;
    return { value, start: offset + index, label, isQuoted: /["'`]/.test(line.charAt(index - 1)) };
  });
}
