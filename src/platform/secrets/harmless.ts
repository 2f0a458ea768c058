import { isSecretWord } from './names.ts';
import { isScrambled } from './scrambled.ts';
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
  'anonymous custom basic bearer digest oauth lock eye current-password new-password',
  'if not and or then else new await this self see the same',
  '1password keepass lastpass bitwarden',
  'leeg verplicht onbekend geen leer erforderlich',
);
const PLACEHOLDER_WORD = whole(
  'todo tbd fixme n/?a dummy example sample placeholder redacted removed omitted your x{1,3}',
);

const PLACEHOLDERS = {
  changeMe: /^(?:change|replace|fill|set)[ _-]?(?:me|this|in)(?:[ _-][a-z _-]*)?$/i,
  instruction: /^(?:your|enter|insert|paste|put|uw|jouw)[ _-][a-z _-]+$/i,
  numbered: /^(?:value|val|param|arg)\d$/i,
  goesHere: /^[a-z _-]+[ _-]here$/i,
  someonesKey: /^(?:your[a-z]{0,20}|my[_-](?:api|client|access|secret)[_-])(?:key|token|secret|password)$/i,
  yourSecret: /^\*{0,2}your\w{0,20}(?:Password|Key|Token|Secret)(?:_\w{1,30})?\*{0,2}$/,
  notSet: /^(?:to[ _-]?be[a-z _-]+|not[ _-]?(?:set|used|needed))$/i,
  blankedOut: /^[\w-]{0,12}(?:x{4}|\*{3}|\.{3}|…)[\W_x]{0,200}$/i,
  shortened: /^\w{1,12}\.{3}\w{1,12}$/,
  inBrackets: /^(?:<[\w ./:-]+>|\[[\w .-]+\]|\([a-z ]+\))$/i,
  betweenMarks: /^(?:__\w+__|\$[a-z_.-]+\$|\*{1,2}[a-z_]+\*{1,2}|%\w+%|@[\w.]+@)$/i,
};

/** A generated password may have one of these shapes by chance. */
const VARIABLES = {
  variable: /^\$(?![a-z]{1,20}\d\d)[A-Za-z_][\w./:+*$-]*$|^\$\d$/,
  parameterOrAlias: /^[@:&*][A-Za-z_]+$/,
  slotOfTemplate: /\$\{[\w.]{2}|\{\{ ?[\w.]{2}|\{[\w.]{0,60}\}|\$\([a-z]{3}/,
};

const REFERENCES = {
  mendixConstant: /^@[A-Za-z_]\w*[./][\w./]+$/,
  mendixToken: /\[%\w{1,60}%\]/,
  startOfTemplate: /^(?:\$\{|\$\(|\{\{|#\{|<%|<\?)/,
  format: /^(?:%\d?\$?[sdvq]\W?){1,4}$|%\(\w{1,60}\)s/,
  keptElsewhere:
    /^(?:ENC[([]|(?:env|vault|file|classpath|arn|secret|op|npm|workspace):|!(?:Ref|Sub|GetAtt|vault|secret)\b)/,
};

const OTHER_SHAPES = {
  url: /^[a-z][a-z+.:-]{1,30}:\/\//i,
  path: /^(?:~|\.{1,2})?(?:\/[a-z_.][\w.-]*)+\/?$|^\/Users\/|^[A-Za-z]:[\\/]/,
  fileName: /^[\w./\\-]{1,100}\.(?:pem|key|crt|p12|pfx|jks|json|txt|xml|ya?ml|html?|jsx?|tsx?|png|svg|md)$/i,
  emailAddress: /^[\w.+-]+@[a-z\d-]+(?:\.[a-z]{2,20}){1,3}$/i,
  qualifiedName: /^[a-z_$]{2,}(?:\??\.[a-z_$]{2,})+$/i,
  version: /^[~^>=<v]{0,2}\d{1,4}(?:\.[\dx]{1,6}){1,3}(?:-[\w.]+)?$/,
  date: /^\d{4}-\d\d-\d\d(?:[T ][\d:.+Z]+)?$/,
  dateFormat: /^(?:[ymdhs]{1,4}(?:[ /:.T-]{1,2}[ymdhs]{1,4}){1,6}|yyyymmdd[hms]*)$/i,
  colourOrSelector: /^(?:#[\da-f]{3,8}|[.#][a-z_-]+)$/i,
  flag: /^--?[a-z][a-z-]*$/i,
  quantity: /^[\d.]{1,6}-?(?:px|r?em|ms|[smhd]|bits?|bytes?|char\w*|digits?)$/,
  standard:
    /^(?:sha|md|aes|rsa|base|utf|oauth|saml|pkcs|pbkdf|argon|tls|rfc|iso|[hrep]s|ed|x|u?int)-?\d{1,5}(?:[a-z]{0,2}$|[/_.-])/i,
  regularExpression: /^\^.*\$$|^\/\^|\[a-z|\[0-9|\\d[{+]|\(\?[=:]/i,
  shortcut: /^(?:(?:ctrl|cmd|alt|shift|option|meta|win) ?\+ ?){1,3}\w{1,9}$/i,
  errorCode: /^(?:AADSTS\d{5,7}|(?:ORA|TNS|PLS)-\d{5}|HTTP[ _-]?[1-5]\d\d|C[EW]\d{4})$/,
  formula: /^[a-z]{1,20}\*10{1,6}\+[a-z]{1,20}$/i,
  startOfSetting: /^[a-z_ -]{1,30}[=:]$/i,
  // The credential after a scheme is judged by itself.
  header: /^(?:bearer|basic|token|digest|apikey)\s/i,
};

/** A phrase that has one of these is a sentence, and no passphrase. */
const SENTENCE_WORD = new RegExp(
  `(?:^|\\s)${anyOf(
    'a an the is are was be not no too to of for in on at or and with from by as if it this that you your must should',
    'can cannot will has have does do please enter least than characters? required invalid wrong missing expired',
    'de het een niet te van voor uw je moet der die das ist nicht zu ein ihr le la les est pas du un une votre el es',
  )}(?:[\\s.,!?:]|$)`,
  'i',
);

const matchesAny = (shapes: Record<string, RegExp>, value: string): boolean =>
  Object.values(shapes).some((shape) => shape.test(value));

/** Whether a value only shows where a secret goes: `<password>`, `${DB_PASSWORD}`, `changeme`, `xxxx`. */
export function isPlaceholder(value: string): boolean {
  const start = value.slice(0, JUDGED_LENGTH).trim();
  const isBlank = !/[\da-z\u00c0-\u1fff]/i.test(start);
  const isReference = matchesAny(REFERENCES, start) || (matchesAny(VARIABLES, start) && !isScrambled(start));
  return isBlank || PLACEHOLDER_WORD.test(start) || matchesAny(PLACEHOLDERS, start) || isReference;
}

/** Whether a value is no secret under any name. */
export function isHarmless(value: string): boolean {
  const start = value.slice(0, JUDGED_LENGTH).trim();
  return isPlaceholder(start) || ORDINARY_WORD.test(start) || isSentence(start) || hasOtherShape(start);
}

function hasOtherShape(value: string): boolean {
  // Base64 may start with a slash, but has no folder that is a plain word.
  const isBase64 = /^[A-Za-z\d/]{20,}$/.test(value) && !/\/[a-z]{2,60}\//.test(value);
  return !isBase64 && matchesAny(OTHER_SHAPES, value);
}

function isSentence(value: string): boolean {
  const words = value.split(/\s+/);
  if (words.length === 1) return /^[\u3000-\uffff]/.test(value);
  return SENTENCE_WORD.test(value) || words.some(isSecretWord) || /^\p{Lu}\D*$/u.test(value);
}
