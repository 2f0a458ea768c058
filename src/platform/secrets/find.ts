import { findInCalls } from './calls.ts';
import { findInCommands } from './commands.ts';
import { findLabelled } from './labels.ts';
import { findLogins } from './logins.ts';
import { lineBefore, mentionsIn } from './mentions.ts';
import { findNamedValues } from './named-values.ts';
import { findNearby } from './nearby.ts';
import { findInProse } from './prose.ts';
import { merged, type Secret, type Syntax } from './secret.ts';
import { findInTables } from './tables.ts';
import { findPrivateKeys, findTokens } from './tokens.ts';
import { findInUrls } from './urls.ts';

/** Plain words alone give no secret away, and most strings of an app are no more than that. */
const MORE_THAN_WORDS = /[^A-Za-z .,_]|[A-Za-z]{20}|[a-z][A-Z][a-z]?[A-Z]|ENV |BY |net user|^machine |requirepass/;
const COMPLAINT =
  /\b(?:invalid|wrong|bad|incorrect|expired|missing|rejected|error|failed|ongeldig|ungültig)[a-z ]{1,30}: $/i;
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
      findInCalls(text),
      findLogins(text),
      findNamedValues(text, mentions, syntax),
      findInProse(text, mentions),
      findInTables(text, mentions),
      findLabelled(text, mentions, syntax),
      findNearby(text, mentions, syntax),
    ),
  ).filter((secret) => !isErrorCode(text, secret));
}

/** `Invalid password: SEC-4012` gives a reason, not the password. Capitals and a year are still a password. */
function isErrorCode(text: string, { start, end }: Secret): boolean {
  const isCode = /^(?:[A-Z]{1,8}[_-]|[A-Z]{1,2})(?!(?:19|20)\d\d$)\d{2,7}$|^[A-Z]{3,4}\d\d$/.test(
    text.slice(start, end),
  );
  return isCode && COMPLAINT.test(lineBefore(text, start));
}
