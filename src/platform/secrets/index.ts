import { inWords } from '../text.ts';

export const MASK = '***';

const SECRET_WORD =
  /pass(word|wd|phrase|code)|secret|api ?key|token(?!i[sz])|credentials?$|authorization|\b(pass|pwd|pin|keys?|salt|auth|bearer|cookie|signature|mnemonic|seed|dsn)\b|(private|access|license|encryption) ?key|connection ?string/;
/** The last word says what a name holds, and these are about a secret without being one. */
const ABOUT_A_SECRET =
  /\b(id|ur[il]|endpoint|path|type|name|label|caption|title|message|length|size|count|timeout|lifetime|expiry|enabled|required|method|mode|format|algorithm|policy|role|microflow|entity|node|placeholder|attribute|field|column)$/;

/** `ApiKey`, `client_secret` and `X-Auth-Token` do; `TokenEndpoint` does not. */
export function namesSecret(name: string): boolean {
  const words = inWords(name.slice(name.lastIndexOf('.') + 1))
    .replace(/[^a-z]+/g, ' ')
    .trim();
  return SECRET_WORD.test(words) && !ABOUT_A_SECRET.test(words);
}

/** One long run of letters and digits that is no word: a key, a hash, a GUID. */
function looksRandom(value: string): boolean {
  if (!/^[\w+/=.:~!@#$%^&*-]{16,}$/.test(value) || /^\w+:\/\/|^\//.test(value)) return false;
  return (value.match(/\d[a-z]|[a-z]\d/gi) ?? []).length >= 4;
}

/** A bare `key` is mostly the name of a field or an entry, so its value must give cause too. */
function isSecret(name: string, value: string): boolean {
  // Nobody picks these for a secret: a token of Mendix such as [%CurrentUser%], and the answer to `IsKey`.
  if (/^(\[%\w+%\]|yes|no)$/i.test(value)) return false;
  const named = /^(str_)?keys?$/i.test(name) ? /^(?=.*\d).{8}/.test(value) : namesSecret(name);
  return named || looksRandom(value);
}

/** A plain value, such as a constant's, under its name. */
export function maskValue(name: string, value: string): string {
  const harmless = /^(true|false|)$/i.test(value);
  return !harmless && (namesSecret(name) || looksRandom(value)) ? MASK : value;
}

const LITERAL = /'((?:[^']|'')*)'/g;

/** An expression whose result goes by `name`. Only its literals can hold a secret. */
export function maskLiterals(name: string, expression: string): string {
  return expression.replace(LITERAL, (literal, text: string) => {
    const harmless = /^\W*$|^(Bearer|Basic|Token|key=) ?$/i.test(text);
    return !harmless && isSecret(name, text) ? `'${MASK}'` : literal;
  });
}

const KNOWN_FORMS = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*-----|$)/g,
  /\beyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?/g,
  /\b(?:AKIA[A-Z\d]{16}|AIza[\w-]{30,}|gh[pousr]_\w{30,}|xox[abpr]-[\w-]{10,}|[sr]k[-_](?=[\w-]*\d)[\w-]{20,}|SG\.[\w.-]{30,})/g,
  /(?<=\b(?:Bearer|Basic) )(?=[\w+/.~-]*[\d=])[\w+/.~=-]{8,}/g,
  // A login ends at the last @. Digits before ; or ? are a port.
  /(?<=:\/\/[^\s/:@']{1,100}:)(?!\{|\d+[;?])[^\s/']+(?=@)/g,
  /(?<=hooks\.slack\.com\/services\/)[\w/]+/g,
];

/** A name, then what is said to be its value: in an expression, in JSON, in XML, in a URL or connection string. */
const NAMED_VALUES = [
  /(?<![\w-])([\w-]{2,60})((?:\)?\s?(?:!?=|:)\s?)')(?!\s*[+,)])((?:[^'\n]|'')+)(?=')/g,
  /(?<![\w-])([\w-]{2,60})(\\?"\s{0,3}:\s{0,3}\\?")([^"\\\n]+)/g,
  /<([\w:-]{2,60})(>)([^<\n]+)(?=<\/)/g,
  /(?<![\w-])([\w-]{2,60})( ?= ?\\?")([^"\\\n]+)/g,
  // In the rest, a value that starts as $Variable or @Module.Constant only refers to one.
  /(?<![\w-])([\w-]{2,60})( ?= ?)(?! |\$[A-Za-z_]|@\w+\.\w)([^;'"\n]{1,100})(?=;)/g,
  /(?<=; ?)([\w-]{2,60})( = )(?!\$[A-Za-z_]|@\w+\.\w)([^\s;'"]+)/g,
  /(?<![\w-])([\w-]{2,60})(=)(?!\$[A-Za-z_]|@\w+\.\w)([^\s&;'"]+)/g,
  /\b(password|secret|api key)(: )(?=\S*\d)(?!\$[A-Za-z_]|@\w+\.\w)([^\s'"]+)/gi,
];

/** The last guard, over a whole text: secrets that show by their form or by the word before them. */
export function maskText(text: string): string {
  const byForm = KNOWN_FORMS.reduce((masked, form) => masked.replace(form, MASK), text);
  const hide = (whole: string, name: string, _joint: string, value: string): string => {
    const harmless = /^\W*$|^(Bearer |Basic )?(\{\w+\}\W*|\*+)?$|^'? ?\+/.test(value);
    return !harmless && namesSecret(name) && isSecret(name, value) ? whole.slice(0, -value.length) + MASK : whole;
  };
  return NAMED_VALUES.reduce((masked, pattern) => masked.replace(pattern, hide), byForm);
}

/** The lines, counted from 1, that masking changes. */
export function secretLines(text: string): number[] {
  const masked = maskText(text).split('\n');
  return text.split('\n').flatMap((line, index) => (line === masked[index] ? [] : [index + 1]));
}
