import { findInCommands } from './commands.ts';
import { mentionsIn } from './mentions.ts';
import { findNamedValues } from './named-values.ts';
import { Certainty, certaintyOf, namesSomethingPublic } from './names.ts';
import { findInProse } from './prose.ts';
import { merged, type Secret, type Syntax } from './secret.ts';
import { findPrivateKeys, findTokens } from './tokens.ts';
import { findInUrls } from './urls.ts';
import { isHarmless, isSecretValue, isUuid, looksRandom } from './values.ts';

/** Plain words alone give no secret away, and most strings of an app are no more than that. */
const MORE_THAN_WORDS = /[^A-Za-z .,_]|[A-Za-z]{20}|ENV |BY |net user|requirepass/;
const SHORTEST_TEXT = 6;

/** Where the secrets in a text are, in its order and without overlap. */
export function findSecrets(text: string, syntax: Syntax = 'text'): Secret[] {
  if (text.length < SHORTEST_TEXT || !MORE_THAN_WORDS.test(text)) return [];
  const mentions = mentionsIn(text);
  return merged(
    findPrivateKeys(text).concat(
      findTokens(text),
      findInUrls(text),
      findInCommands(text),
      findNamedValues(text, mentions, syntax),
      findInProse(text, mentions, syntax),
    ),
  );
}

/** Whether a value that stands by itself in a model is a secret as a whole, by its name or by its form. */
export function isSecretAsAWhole(name: string, value: string, certainty: Certainty = certaintyOf(name)): boolean {
  if (certainty !== Certainty.none) return !isDocument(value) && isSecretValue(value, certainty, name);
  // What is longer is a file in base64, and what has separators is a path, an address or an identifier.
  const isKey = /^[\w+/-]{28,128}={0,2}$/.test(value) && /[A-Za-z\d]{16}/.test(value) && /\d/.test(value);
  return (
    isKey &&
    looksRandom(value) &&
    !isUuid(value) &&
    !isHarmless(value) &&
    !isAlphabet(value) &&
    !namesSomethingPublic(name)
  );
}

/** JSON, XML, a key with its markers or a list of settings: only the secrets inside it are hidden. */
const isDocument = (value: string): boolean =>
  /^\s{0,20}(?:[{[]\s{0,20}["{]|<\w|-----)|=[^=;]{1,100};\s?\w/.test(value);
const isAlphabet = (value: string): boolean => /abcdefgh.*wxyz|^0123456789/i.test(value);
