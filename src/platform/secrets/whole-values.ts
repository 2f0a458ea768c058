import { isHarmless } from './harmless.ts';
import { isLettersAndDigits } from './made-up-words.ts';
import { Certainty, certaintyOf, namesSomethingPublic } from './names.ts';
import { isSecretValue, isUnmistakablePassword, isUuid, looksRandom } from './values.ts';

/** JSON, XML, a key with its markers or a list of settings: only the secrets inside it are hidden. */
const DOCUMENT = /^\s{0,20}(?:[{[]\s{0,20}["{]|<\w|-----)|=[^=;]{1,100};\s?\w/;
const USER_AND_PASSWORD = /^[\w.@-]{1,60} ?[/:] ?(\S{1,64})$/;
const ALPHABET = /^0123456789|abcdefghijklmnopqrstuvwxyz/i;

/** Whether a value that stands by itself in a model is a secret as a whole, by its name or by its form. */
export function isSecretAsAWhole(name: string, value: string, certainty: Certainty = certaintyOf(name)): boolean {
  if (certainty !== Certainty.none) return !DOCUMENT.test(value) && isSecretValue(value, certainty, name);
  const hasForm = isUnmistakablePassword(value) || looksLikeKey(value);
  return hasForm && !namesSomethingPublic(name);
}

/** As `isSecretAsAWhole`, on less evidence: a constant or a header is where secrets are usually kept. */
export function isSecretSetting(name: string, value: string): boolean {
  const certainty = certaintyOf(name);
  if (/login$/i.test(name) && isLettersAndDigits(USER_AND_PASSWORD.exec(value)?.[1] ?? '')) return true;
  if (certainty === Certainty.likely && /^[a-z]{6,}$/.test(value)) return isSecretValue(value, Certainty.certain, name);
  return isSecretAsAWhole(name, value, certainty);
}

/** What is longer is a file in base64, what has many separators is a path, and capitals alone are an account number. */
function looksLikeKey(value: string): boolean {
  const isOneRun =
    /^[\w+/-]{16,128}={0,2}$/.test(value) && /[A-Za-z\d]{16}/.test(value) && /\d/.test(value) && /[a-z]/.test(value);
  return isOneRun && looksRandom(value) && !isUuid(value) && !isHarmless(value) && !ALPHABET.test(value);
}
