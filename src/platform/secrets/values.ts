import { Certainty, isSecretWord, wordsOf } from './names.ts';
import { anyOf } from './secret.ts';

/** The start of a long value tells as much as all of it. */
export const JUDGED_LENGTH = 200;

// Bounded: only the start of a value is judged.
const whole = (...lists: string[]): RegExp => new RegExp(`^${anyOf(...lists)}$`, 'i');

/** Keywords, types and the words that describe a secret's state. */
const ORDINARY_WORD = whole(
  'empty null nil none undefined true false yes no on off nan void default auto inherit include omit same-origin',
  'string str text varchar char number int integer long boolean bool object any unknown bytes array function hidden',
  'required optional mandatory missing invalid valid expired wrong incorrect correct blank unset set enabled disabled',
  'encrypted hashed masked changed reset weak strong ok error failed value input field read write always never',
  'lock eye anonymous custom basic bearer digest oauth if not and or then else new await this self see the same current-password new-password',
  'leeg verplicht onbekend geen leer erforderlich',
);
const PLACEHOLDER = whole(
  'your \\*{1,2}[a-z_]{1,40}\\*{1,2} todo tbd fixme n/?a dummy example sample placeholder redacted removed omitted',
  '(?:change|replace|fill|set)[\\s_-]?(?:me|this|in)(?:[\\s_-][a-z\\s_-]{0,40})?',
  'my[_-](?:api|client|access|secret)[_-](?:key|token|secret)',
  '(?:your|enter|insert|paste|put|uw|jouw)[\\s_-][a-z\\s_-]{1,60} your[a-z]{0,20}(?:key|token|secret|password)',
  '[a-z\\s_-]{1,60}[\\s_-]here to[\\s_-]?be[\\s_-]?[a-z\\s_-]{1,40} not[\\s_-]?(?:set|used|needed)',
  '[\\w-]{0,12}(?:x{4}|\\*{3}|\\.{3}|…)[\\W_x]{0,200} \\w{1,12}\\.{3}\\w{1,12} x{1,3}',
  '<[\\w\\s./:-]{1,80}> \\[[\\w\\s.-]{1,80}\\] \\([a-z\\s]{1,80}\\) __\\w{1,80}__ \\$[a-z_.-]{1,80}\\$',
);
/** A variable, a constant, a template's slot or a format's, alone or as part of a value. */
// Bounded: only the start of a value is judged.
const REFERENCE = new RegExp(
  anyOf(
    '^\\$(?![a-z]{1,20}\\d\\d)[A-Za-z_][\\w./:+*$-]{0,150}$ ^\\$\\d$ ^@[A-Za-z_]\\w{0,80}[./][\\w./]{1,150}$ ^[@:&*][A-Za-z_]{1,80}$',
    '\\$\\{ \\$\\( \\{\\{ #\\{ <%  <\\? \\[%\\w \\{[\\w.:!\\[\\]]{0,60}\\} %\\w{2,60}% %\\(\\w ^(?:%\\d?\\$?[sdvq]\\W?){1,4}$ ^@[\\w.]{1,80}@$',
    '^ENC[(\\[] ^(?:env|vault|file|classpath|arn|secret|op|npm|workspace): ^!(?:Ref|Sub|GetAtt|vault|secret)\\b',
  ),
);
/** Values of a well-known shape that is not a secret's. */
const OTHER_SHAPE = whole(
  '[a-z][a-z+.:-]{1,30}://.* (?:~|\\.{1,2})?(?:/[a-z_.][\\w.-]{0,40}){1,12}/? [a-z]:[\\\\/].*',
  '[\\w./\\\\-]{1,100}\\.(?:pem|key|crt|p12|pfx|jks|json|txt|xml|ya?ml|html?|jsx?|tsx?|png|svg|md)',
  '[\\w.+-]{1,64}@[a-z\\d-]{1,60}(?:\\.[a-z]{2,20}){1,3} [a-z_$]{2,60}(?:\\??\\.[a-z_$]{2,60}){1,12}',
  '[~^>=<v]{0,2}\\d{1,4}(?:\\.[\\dx]{1,6}){1,3}(?:-[\\w.]{1,20})? \\d{4}-\\d\\d-\\d\\d(?:[T\\s][\\d:.+Z]{1,20})?',
  '#[\\da-f]{3,8} [.#][a-z_-]{1,60} --?[a-z-]{1,60} [\\d.]{1,6}-?(?:px|r?em|ms|[smhd]|bits?|bytes?|char\\w{0,10}|digits?)',
  '(?:sha|md|aes|rsa|base|utf|oauth|saml|pkcs|pbkdf|argon|tls|ntlmv|rfc|iso|[hrep]s|ed|x|u?int)-?\\d{1,5}(?:[a-z]{0,2}|[/_.-].*)',
  '[ymdhs]{1,4}(?:[\\s/:.T-]{1,2}[ymdhs]{1,4}){1,6} yyyymmdd[hms]{0,9} \\^.*\\$ .*(?:\\[a-z|\\[0-9|\\\\d[{+]|\\(\\?[=:]).*',
  '[a-z_\\s-]{1,30}[=:]\\s? (?:bearer|basic|token|digest|apikey)\\s.*',
);
/** A phrase that has one of these is a sentence, and no passphrase. */
const SENTENCE_WORD = new RegExp(
  `(?:^|\\s)${anyOf(
    'a an the is are was be not no too to of for in on at or and with from by as if it this that you your must should',
    'can cannot will has have does do please enter least than characters? required invalid wrong missing expired',
    'de het een niet te van voor uw je moet der die das ist nicht zu ein ihr le la les est pas du un une votre el es',
  )}(?:[\\s.,!?:]|$)`,
  'i',
);
/** Symbols in a member's name, an encoded URL, a format, a version, a cell of a sheet or Java's name for an object. */
const NOTATION = new RegExp(
  anyOf(
    '\\.[A-Za-z$] [a-z\\d][$#][A-Za-z][a-z]{3} \\$\\d$ %[\\dA-F]{2} %\\d{0,2}[sdfx] &\\w{2,6}$ \\*\\*',
    '^\\d# @v?\\d(?:\\d?$|\\d?\\.|x) !\\$?[A-Z]{1,2}\\$?\\d{1,5}$ @[\\da-f]{7,8}$',
  ),
);
const NUMBERED_THING = new RegExp(
  `^${anyOf(
    'Mendix Windows Office Dynamics Java Node Oracle Postgres Ubuntu Android Atlas Version Release Sprint Step Page',
    'Error Issue Ticket Item Field Column Table Server Host Client User Float Uint Bcrypt Curve',
  )}\\d{1,3}!?$`,
);
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Whether a value only shows where a secret goes: `<password>`, `${DB_PASSWORD}`, `changeme`, `xxxx`. */
export function isPlaceholder(value: string): boolean {
  const start = value.slice(0, JUDGED_LENGTH).trim();
  return !/[\da-z\u00c0-\u1fff]/i.test(start) || PLACEHOLDER.test(start) || REFERENCE.test(start);
}

/** Whether a value is no secret under any name. */
export function isHarmless(value: string): boolean {
  const start = value.slice(0, JUDGED_LENGTH).trim();
  if (isPlaceholder(start) || ORDINARY_WORD.test(start) || isSentence(start)) return true;
  return OTHER_SHAPE.test(start) && !/^[\w/]{20,}={0,2}$/.test(start.replace(/\/[a-z]+(?=\/)/, '.'));
}

function isSentence(value: string): boolean {
  const words = value.split(/\s+/);
  if (words.length === 1) return /^[\u3000-\uffff]/.test(value);
  return SENTENCE_WORD.test(value) || words.some(isSecretWord) || /^\p{Lu}\D*$/u.test(value);
}

export const isUuid = (value: string): boolean => UUID.test(value);

/** A long run in which letters, digits and cases change more often than they do in words. */
export function looksRandom(value: string): boolean {
  const start = value.slice(0, JUDGED_LENGTH);
  if (!/^[\w+/=.~:%-]{16,}$/.test(start) || /^[a-z]*(?:[A-Z][a-z]+)+$/.test(start)) return false;
  if (isUuid(start) || (/^(?:[a-z\d]{20,}|[A-Z\d]{20,}|[\da-f]+)$/.test(start) && hasLetterAndDigit(start)))
    return true;
  const changes = start.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
  const words = start.match(/[A-Z]?[a-z]{3,}/g)?.filter((word) => /[aeiouy]/i.test(word)) ?? [];
  return changes >= start.length * 0.18 && words.join('').length < start.length * 0.65;
}

/** What password policies ask for: letters, a digit and a symbol. */
export function looksLikePassword(value: string): boolean {
  const hasSymbol = /[!@#$%^&*]/.test(value) && !/[\s()[\]{}<>=|\\/]/.test(value);
  return value.length >= 8 && value.length <= 64 && hasSymbol && /\d/.test(value) && /[a-z].*[a-z]/.test(value);
}

/** For a word that no name announces, where `$amount2`, `user@db01` and `width&height2` must not count. */
export function isUnmistakablePassword(word: string): boolean {
  if (!looksLikePassword(word) || !/^[A-Za-z\d]/.test(word) || !/[A-Z]|!/.test(word)) return false;
  return !NOTATION.test(word) && !isHarmless(word);
}

/** The commonest kind of password, `Welcome01`, but no product's version and no numbered thing. */
export function isWordAndNumber(word: string): boolean {
  return /^[A-Z][a-z\u00df-\u00ff]{3,}\d{2,}!?$/.test(word) && !NUMBERED_THING.test(word) && !isHarmless(word);
}

const hasLetterAndDigit = (value: string): boolean => /\d/.test(value) && /[a-z]/i.test(value);

/** Anything but words: `abc123`, `p@ssword`, `482913`. */
function looksMadeUp(value: string): boolean {
  if (value.length < 6 || /\s/.test(value)) return false;
  return hasLetterAndDigit(value) || /^\d+$|[a-z][!@#$%^&*]/i.test(value) || looksRandom(value);
}

/** `PASSWORD = "password"` and `API_KEY = "X-Api-Key"` name a field, and `password: "Wachtwoord"` is a caption. */
function repeatsName(name: string, value: string): boolean {
  if (/[\d!@#$%^&*]/.test(value)) return false;
  const [nameWords, valueWords] = [wordsOf(name), wordsOf(value)];
  // People do choose this word as a password.
  if (/^(?:secret|geheim)$/.test(value)) return /secret|geheim/.test(nameWords);
  if (isSecretWord(value) || `_${nameWords}`.endsWith(`_${valueWords}`)) return true;
  if (nameWords.replaceAll('_', '') === valueWords.replaceAll('_', '')) return true;
  const isVariable = /^[a-z]+[A-Z]|^[A-Z]+_|^[Xx]-|^[a-z]+_/.test(value);
  return isVariable && valueWords.split('_').some(isSecretWord) && !/secret/i.test(valueWords.replace(nameWords, ''));
}

/** Whether a value is a secret, under a name that announces one with this certainty. */
export function isSecretValue(value: string, certainty: Certainty, name: string = ''): boolean {
  const start = value.slice(0, JUDGED_LENGTH).trim();
  if (certainty === Certainty.none) return false;
  const isPin = /^\d{4,}$/.test(start) && /pin/i.test(name);
  const fits =
    certainty === Certainty.certain ||
    (certainty === Certainty.likely && (isPin || looksMadeUp(start))) ||
    looksLikePassword(start) ||
    looksRandom(start);
  return fits && !isHarmless(start) && !repeatsName(name, start);
}
