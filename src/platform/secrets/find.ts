import { findInCommands } from './commands.ts';
import { mentionsIn } from './mentions.ts';
import { findNamedValues } from './named-values.ts';
import { findNearby } from './nearby.ts';
import { findInProse } from './prose.ts';
import { merged, type Secret, type Syntax } from './secret.ts';
import { findPrivateKeys, findTokens } from './tokens.ts';
import { findInUrls } from './urls.ts';

/** Plain words alone give no secret away, and most strings of an app are no more than that. */
const MORE_THAN_WORDS = /[^A-Za-z .,_]|[A-Za-z]{20}|[a-z][A-Z][a-z]?[A-Z]|ENV |BY |net user|requirepass/;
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
      findInProse(text, mentions),
      findNearby(text, mentions, syntax),
    ),
  );
}
