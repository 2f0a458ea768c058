import { JUDGED_LENGTH } from './harmless.ts';
import {
  type LiteralReader,
  openQuote,
  readElementText,
  readQuoted,
  readRestOfLine,
  readUpToSemicolon,
  readUrlEncoded,
  readWord,
} from './literals.ts';
import type { Mention } from './mentions.ts';
import { atMost, Certainty } from './names.ts';
import { isScrambled } from './scrambled.ts';
import { anyOf, type Secret, type Syntax } from './secret.ts';
import { isSecretValue, looksGenerated, looksLikePassword, looksRandom } from './values.ts';

/** Where a name's value starts, how it is read, and how far the way of writing lets the name be trusted. */
interface Slot {
  start: number;
  read: LiteralReader;
  limit: Certainty;
}

/** A mention in its text. `after` is what follows the name. */
interface Site extends Mention {
  text: string;
  after: string;
  syntax: Syntax;
}

/** Functions that give back the text that they are given, in another form. */
export const CONVERSION = anyOf(
  'urlEncode encodeURIComponent (?:URLEncoder\\.)?encode base64Encode btoa trim toString (?:new\\s)?String',
  'Buffer\\.from \\[\\]byte Some SecretStr',
);

const QUOTE = `(?:\\\\?["'\`]|&quot;)`;
const TYPE = `(?:\\??: ?[A-Za-z&][\\w<>[\\]|?. ]{0,30}?| (?:As )?[Ss]tring| \\{ get;(?: set;)? \\}|\\[\\d{0,4}\\])(?= ?=[^=>])`;
const OPERATOR = anyOf(':= => [!=]==? \\?= = :(?!:) ： <- \\|\\| \\?\\? \\?: or(?=\\s["\'])');
const ASSIGNMENT = new RegExp(
  `^${QUOTE}?[\\])]{0,2}\\*{0,2}(?:${TYPE})?[ \\t]{0,40}(?<operator>${OPERATOR})(?:\\*\\*(?= ))?[ \\t]{0,40}`,
);
const CONVERTED = new RegExp(`^(?:\\r?\\n\\s{0,60}(?=["'][^\\n:]{1,200}(?:\\n|$)))?(?:${CONVERSION}\\( ?){0,2}`);
const JOINED_ON = /^["']\s{0,40}(?:[+.&]|\|\|)\s{0,40}/;
const YAML_BLOCK = /^(?:[|>][+-]?\r?\n[ \t]{1,60}|\r?\n {0,60}- (?=[\w+/=-]{16,200}(?:\r?\n|$)))/;
const VALUE_FIELD = anyOf('[vV]alue default(?:Value)? DefaultValue');
const OTHER_FIELDS = `(?:"?\\w{1,30}"? {0,12}[:=] ?(?:"[^"\\n]{0,120}"|string|true|false),?\\s{1,60}){0,4}?`;
const PAIRED_FIELD = new RegExp(
  `^${QUOTE}?(?:[,;]| \\{)?\\s{0,80}${OTHER_FIELDS}${QUOTE}?${VALUE_FIELD}${QUOTE}? {0,12}[:=] ?`,
);
const PAIRED_ELEMENT = /^(?:<\/[\w:-]{1,40}>|"[^<>]{0,60}>)\s{0,80}<(?:[\w:-]{0,20}[vV]alue|string)>/;
const ELEMENT = /^["']?(?:\s[^<>]{0,300})?(?<!\/)>\s{0,80}(?:<!\[CDATA\[)?/;
const NEXT_ARGUMENT = new RegExp(`^${QUOTE} ?, ?`);
const SETTER_CALL = /(?:put|set|add|append|define|env|property|header|default|param)\w{0,20}\( ?["']$/i;
const STARTS_SETTING = /^[\s#-]{0,80}(?:(?:export|set|SET|ENV|ARG) )?$/;
/** Commands that set a variable, and the start of a line of `.netrc`. */
const SETS_VARIABLE =
  /(?:^ENV|^setx|\bset-env \S{1,60}|^machine (?:localhost|[\w-]{1,60}\.\S{1,100}) login \S{1,100}) $/;
const ENDS_AS_DESCRIPTION = /(?:ed|ing|ly|ble|ion|ive|ory|en|al|ent)$/;
// Bounded: it is given 120 characters.
const ENDS_WITH_USER = /(?:user|login|gebruiker|benutzer)\w{0,8} ?[:=] ?\S{1,60}\s{1,40}$/i;
const LOOK_AHEAD = 400;

/** `password = "x"`, `"password": "x"`, `password: x`, `?password=x`, `'password=' + 'x'`. */
function assignment(site: Site): Slot | undefined {
  const match = ASSIGNMENT.exec(site.after);
  if (!match || /\? ?["']$/.test(site.before)) return undefined;
  const start = site.end + match[0].length;
  const rest = site.after.slice(match[0].length);
  const isNameQuoted = /^\\?["'`]/.test(site.after);
  const endsString = !isNameQuoted && /^(?!'')["'`]/.test(rest) && rest.charAt(0) === openQuote(site.before);
  if (endsString) {
    const joint = JOINED_ON.exec(rest);
    return joint ? quoted(site, start + joint[0].length, Certainty.certain) : undefined;
  }
  const isSetting = /^(?:[:=：]|[:?]=)$/.test(match.groups?.operator ?? '');
  return quoted(site, start, Certainty.certain) ?? (isSetting ? unquoted(site, start) : undefined);
}

function quoted({ text }: Site, position: number, limit: Certainty): Slot | undefined {
  const start = position + (CONVERTED.exec(text.slice(position, position + LOOK_AHEAD))?.[0].length ?? 0);
  return readQuoted(text, start) && { start, read: readQuoted, limit };
}

function unquoted(site: Site, start: number): Slot | undefined {
  const { text, before, after, syntax } = site;
  const rest = text.slice(start, start + LOOK_AHEAD);
  const block = YAML_BLOCK.exec(rest);
  if (block) return { start: start + block[0].length, read: readRestOfLine, limit: Certainty.likely };
  // `${NAME:-default}` has a value, and `${NAME:?message}` has none.
  if (before.endsWith('${') && after.startsWith(':') && !/^[?+]/.test(rest))
    return { start: start + Number(rest.startsWith('-')), read: readWord, limit: Certainty.certain };
  if (before.endsWith('${')) return undefined;
  const word = readWord(text, start)?.value ?? '';
  // Minified code is as scrambled as a password.
  if (isExpression(word) && (syntax === 'code' || !isScrambled(word))) return undefined;
  if (syntax === 'configuration' && STARTS_SETTING.test(before))
    return { start, read: readRestOfLine, limit: Certainty.certain };
  if (syntax === 'code' && !openQuote(before) && !/\/\/|\/\*|#|--|^\s{0,80}\*/.test(before))
    return /^[\w$]*$/.test(word) ? undefined : { start, read: readWord, limit: Certainty.possible };
  const isInConnectionString = before.includes('=') && /; ?$/.test(before) && /^ ?=/.test(after);
  if (isInConnectionString)
    return { start, read: /^[^;\n"']{1,60};/.test(rest) ? readUpToSemicolon : readWord, limit: Certainty.certain };
  return { start, read: readWord, limit: readsAsSetting(site, start, word) ? Certainty.certain : Certainty.likely };
}

/** A call, a member or a structure. A password or a key may have such characters by chance. */
function isExpression(word: string): boolean {
  if (/^[a-z_][A-Za-z_.]{2,80}\(/.test(word)) return true;
  const isCode = /^(?:[\w$.]{0,80}[([]|[{$@!&*-]?\{|[!&*]?[a-z_$][\w$]{0,60}(?:\??\.|->|::|\/)[a-z_])/i.test(word);
  return isCode && !looksGenerated(word) && !looksLikePassword(word.replace(/[()[\]{}/]/g, '')) && !looksRandom(word);
}

/** A plain word after a name may be a variable or the start of a sentence, unless it is written as a setting is. */
function readsAsSetting(site: Site, start: number, word: string): boolean {
  const { text, name, before, after } = site;
  if (word.length <= 2) return false;
  const following = text.slice(start + word.length, start + word.length + 50);
  if (after.startsWith('=') && start === site.end + 1) return !/^[,)]/.test(following);
  if (!/^[ \t]*(?:\r?\n|$)/.test(following)) return false;
  const isSettingName = /[_.]|^[A-Z]+$/.test(name) && STARTS_SETTING.test(before);
  const isNoun = /^[a-z]{6,}$/.test(word) && !ENDS_AS_DESCRIPTION.test(word);
  return isSettingName || isNoun || ENDS_WITH_USER.test(text.slice(Math.max(0, site.start - 120), site.start));
}

/** The name is itself a value, and a neighbour holds the secret: `{"key": "password", "value": "x"}`. */
function pair(site: Site): Slot | undefined {
  const element = PAIRED_ELEMENT.exec(site.after);
  if (element) return { start: site.end + element[0].length, read: readElementText, limit: Certainty.certain };
  const field = PAIRED_FIELD.exec(site.after);
  if (!field || !/(?:key|name|id|variable)\W{1,6}$|variable "$/i.test(site.before)) return undefined;
  const start = site.end + field[0].length;
  const isYaml = site.syntax !== 'code' && field[0].endsWith(': ');
  return (
    quoted(site, start, Certainty.certain) ?? (isYaml ? { start, read: readWord, limit: Certainty.certain } : undefined)
  );
}

/** `<Password>x</Password>`, `<property name="password">x</property>`. */
function element({ before, after, end }: Site): Slot | undefined {
  const match =
    /<(?:\w{1,20}:)?$|<(?!a |button|label|option)[\w:-]{1,40} (?:name|key)=["']$/.test(before) && ELEMENT.exec(after);
  // A type's parameter, as in `Promise<Token>`, has no closing tag. A long key's lies past what is read here.
  if (!match || !/^(?:[^<]{1,400}<\/|[^<\s]{100})/.test(after.slice(match[0].length))) return undefined;
  return { start: end + match[0].length, read: readElementText, limit: Certainty.certain };
}

/** `client_secret%3Dx%26scope`, as in an address inside an address. */
function urlEncoded({ after, end }: Site): Slot | undefined {
  const match = /^(?:%3D|%22%3A%22)/i.exec(after);
  return match ? { start: end + match[0].length, read: readUrlEncoded, limit: Certainty.certain } : undefined;
}

/** `setPassword("x")`, `put("password", "x")`. */
function argument(site: Site): Slot | undefined {
  const { name, before, after, end } = site;
  if (after.startsWith('(')) {
    const isSetter = /(?:^|\.)(?:set|with)[A-Z_]|\.(?:password|equals)$/.test(name);
    return quoted(site, end + 1, isSetter ? Certainty.certain : Certainty.possible);
  }
  const comma = NEXT_ARGUMENT.exec(after);
  const limit = SETTER_CALL.test(before) ? Certainty.certain : Certainty.possible;
  return comma ? quoted(site, end + comma[0].length, limit) : undefined;
}

/** `--password x`, `ENV DB_PASSWORD x`, `WITH PASSWORD 'x'`, `storePassword "x"`. */
function afterSpace(site: Site): Slot | undefined {
  const { name, before, after, end } = site;
  const space = /^[ \t]{1,40}(?![\s-])/.exec(after);
  if (!space || openQuote(before) === after.charAt(space[0].length)) return undefined;
  const start = end + space[0].length;
  const isDeclared = SETS_VARIABLE.test(before) || /(?:#define|\b(?:WITH|ENCRYPTED|LOGIN|with)) $/.test(before);
  const startsLine = before.trim() === '' && /^[a-z]+[A-Z_]/.test(name);
  const isFlag = name.startsWith('-');
  const value = quoted(site, start, isDeclared || startsLine || isFlag ? Certainty.certain : Certainty.possible);
  if (value || !(isFlag || SETS_VARIABLE.test(before))) return value;
  return { start, read: readWord, limit: isFlag ? Certainty.likely : Certainty.certain };
}

/** Values that code, settings, markup or a URL give to a name that announces a secret. */
export function findNamedValues(text: string, mentions: Mention[], syntax: Syntax): Secret[] {
  const secrets: Secret[] = [];
  for (const mention of mentions) {
    if (mention.start < (secrets.at(-1)?.end ?? 0)) continue;
    const site = { ...mention, text, syntax, after: text.slice(mention.end, mention.end + LOOK_AHEAD) };
    const slot =
      pair(site) ?? element(site) ?? assignment(site) ?? urlEncoded(site) ?? argument(site) ?? afterSpace(site);
    const literal = slot?.read(text, slot.start);
    if (!slot || !literal) continue;
    if (!isSecretValue(literal.value, atMost(mention.certainty, slot.limit), mention.name)) continue;
    // Only a secret is read to its end, and then passed over: that keeps the time linear.
    const mayGoOn = literal.value.length > JUDGED_LENGTH / 2;
    const { start, end } = (mayGoOn && slot.read(text, slot.start, text.length - slot.start)) || literal;
    secrets.push({ start, end, kind: 'named value' });
  }
  return secrets;
}
