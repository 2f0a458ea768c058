import { isHarmless, JUDGED_LENGTH } from './harmless.ts';
import { Certainty, isSecretWord, wordsOf } from './names.ts';
import { isScrambled } from './scrambled.ts';
import { anyOf } from './secret.ts';

/** Symbols in a member's name, an encoded URL, a format, a version, a cell of a sheet or Java's name for an object. */
const NOTATION = new RegExp(
  anyOf(
    '\\.[A-Za-z$] [a-z\\d][$#][A-Za-z][a-z]{3} \\$\\d$ %[\\dA-F]{2} %\\d{0,2}[sdfx] &\\w{2,6}$ \\*\\*',
    '^\\d# @v?\\d(?:\\d?$|\\d?\\.|x) !\\$?[A-Z]{1,2}\\$?\\d{1,5}$ @[\\da-f]{7,8}$',
  ),
);
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

export const isUuid = (value: string): boolean => UUID.test(value);

/** A long run in which letters, digits and cases change more often than they do in words. */
export function looksRandom(value: string): boolean {
  const start = value.slice(0, JUDGED_LENGTH);
  if (!/^[\w+/=.~:%-]{16,}$/.test(start) || /^[a-z]*(?:[A-Z][a-z]+)+$/.test(start)) return false;
  if (isUuid(start) || (/^(?:[a-z\d]{20,}|[A-Z\d]{20,}|[\da-f]+)$/.test(start) && hasLetterAndDigit(start)))
    return true;
  const changes = start.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0;
  return changes >= start.length * 0.18 && shareOfWords(start) < 0.65;
}

/** What a password manager makes: shorter than a key, with any symbols, and with hardly a word in it. */
export function looksGenerated(value: string): boolean {
  if (!/^[!-~]{10,64}$/.test(value) || /["'`]|&\w{1,20}=/.test(value) || !/[a-z]/.test(value)) return false;
  const capitalsInside = value.match(/(?<=[^A-Z_./-])[A-Z]/g)?.length ?? 0;
  return capitalsInside >= 2 && shareOfWords(value) < 0.4;
}

function shareOfWords(value: string): number {
  const words = value.match(/[A-Z]?[a-z]{3,}/g)?.filter((word) => /[aeiouy]/i.test(word)) ?? [];
  return words.join('').length / value.length;
}

/** What password policies ask for: letters, a digit and a symbol. */
export function looksLikePassword(value: string): boolean {
  const hasSymbol = /[!@#$%^&*]/.test(value) && !/[\s()[\]{}<>=|\\/]/.test(value);
  // `Order#2024-01` is the number of a document.
  if (/^[A-Za-z]+#\d+(?:-\d+)+$/.test(value)) return false;
  return value.length >= 8 && value.length <= 64 && hasSymbol && /\d/.test(value) && /[a-z].*[a-z]/.test(value);
}

/** For a word in the place of a password, where `Kaas#Plank88` is no Java member. */
export function isPasswordWithSymbol(word: string): boolean {
  return (
    isUnmistakablePassword(word) || (/^[A-Z][a-z]{2,20}[$#][A-Za-z]{2,20}\d{2,4}$/.test(word) && !isHarmless(word))
  );
}

/** For a word that no name announces, where `$amount2`, `user@db01` and `width&height2` must not count. */
export function isUnmistakablePassword(word: string): boolean {
  if (!looksLikePassword(word) || !/^[A-Za-z\d]/.test(word) || !/[A-Z]|!/.test(word)) return false;
  return !NOTATION.test(word) && !isHarmless(word);
}

const hasLetterAndDigit = (value: string): boolean => /\d/.test(value) && /[a-z]/i.test(value);

/** Anything but words: `abc123`, `p@ssword`, `482913`. */
function looksMadeUp(value: string): boolean {
  if (value.length < 6 || /\s/.test(value)) return false;
  return hasLetterAndDigit(value) || /^\d+$|[a-z][!@#$%^&*]/i.test(value) || looksRandom(value);
}

/** `PASSWORD = "password"` and `API_KEY = "X-Api-Key"` name a field, and `password: "Wachtwoord"` is a caption. */
function repeatsName(name: string, value: string): boolean {
  if (/[\d!@#$%^&*]/.test(value) || isScrambled(value)) return false;
  const [nameWords, valueWords] = [wordsOf(name), wordsOf(value)];
  // People do choose this word as a password.
  if (/^(?:secret|geheim)$/.test(value)) return /secret|geheim/.test(nameWords);
  if (/^(?:confirm|repeat|retype)_/.test(nameWords) && /^\p{Lu}\p{Ll}+$/u.test(value)) return true;
  if (/^(?:Current|New|Old)$/.test(value) && nameWords.startsWith(valueWords)) return true;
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
    (looksGenerated(start) && (certainty === Certainty.likely || /\d/.test(start))) ||
    isScrambled(start) ||
    looksLikePassword(start) ||
    looksRandom(start);
  return fits && !isHarmless(start) && !repeatsName(name, start);
}
