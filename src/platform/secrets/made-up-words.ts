import { isHarmless } from './harmless.ts';
import { anyOf } from './secret.ts';

// Passwords of letters and digits alone. They look like names, so one counts only where something announces it.

/** Words that are followed by a version or a serial number. */
const NUMBERED_THING = new RegExp(
  `^${anyOf(
    'Mendix Mx Windows Office Dynamics Java Node Oracle Postgres Ubuntu Android Atlas Version Release Sprint Step Page',
    'Error Issue Ticket Item Field Column Table Server Host Client User Float Uint Bcrypt Curve String Varchar',
    'Chapter Section Option Figure Line Route Level Microsoft Chrome Firefox [a-z]{1,12}(?:Box|Button|View|Grid)',
  )}\\d{1,3}(?!\\d)`,
  'i',
);
/** A standard anywhere in a name, as in `toBase64String`. */
const HOLDS_STANDARD = new RegExp(
  anyOf(
    'sha(?:1|2[25]|384|512) base(?:32|64) utf(?:8|16) aes(?:128|256) int(?:16|32|64) x509 pkcs pbkdf oauth saml',
    'argon2 log4j i18n l10n a11y win32 ipv[46] office365 auth0',
  ),
  'i',
);
/** A commit, an amount with its unit, a size, a date, and a name with a serial number such as `textBox2` or `Tier2Agent`. */
const OTHER_WORD =
  /^(?:[\da-f]{7,}|0x[\dA-Fa-f]+|\d{1,5}[a-z]+|\d+x\d+|\d\d?[A-Z][a-z]{2}\d{4}|[A-Z]?[a-z]+(?:[A-Z][a-z]+)+\d|[A-Z][a-z]+\d[A-Z][a-z]+)$/;

/** Enough in the place of a password: `hunter2`, `welkom01`, and every made-up word. */
export function isLettersAndDigits(word: string): boolean {
  if (!/^[A-Za-z\d\u00df-\u00ff]{6,64}!?$/.test(word) || !/\d/.test(word) || !/[a-z]/.test(word)) return false;
  return !NUMBERED_THING.test(word) && !HOLDS_STANDARD.test(word) && !OTHER_WORD.test(word) && !isHarmless(word);
}

/** The commonest kind of password: `Welcome01`. */
export function isWordAndNumber(word: string): boolean {
  return /^[A-Z][a-z\u00df-\u00ff]{3,}\d{2,}!?$/.test(word) && isLettersAndDigits(word);
}

/** Enough near a password's name, since users and hosts are seldom called so: `Welcome01`, `tulp83Fiets`, `x7Kp2mQ9vL`. */
export function isMadeUpWord(word: string): boolean {
  const hasDigitsInside = /[A-Za-z]{3}\d{2,4}[A-Z][a-z]{2}|\d[A-Za-z]{1,4}\d{1,3}[A-Za-z]/.test(word);
  return isWordAndNumber(word) || (hasDigitsInside && word.length >= 8 && isLettersAndDigits(word));
}
