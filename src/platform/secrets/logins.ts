import { isLettersAndDigits, isMadeUpWord } from './made-up-words.ts';
import { lineBefore } from './mentions.ts';
import { Certainty } from './names.ts';
import { anyOf, type Secret, secretsMatching } from './secret.ts';
import { isSecretValue } from './values.ts';

const LOG_IN = anyOf(
  'log(?:ged)?[\\s_-]?[io]n sign(?:ed)?[\\s_-]?in inlog aanmeld anmeld zugang cred(?:ential|s) authenticat basic_?auth',
);
/** Words that speak of signing in without naming a secret. */
export const SIGNING_IN = anyOf(LOG_IN, 'connect admin user account gebruiker benutzer');
const SPEAKS_OF_LOGIN = new RegExp(`${LOG_IN}|authorization|\\bbasic\\s`, 'i');
const SPEAKS_OF_USER = new RegExp(SIGNING_IN, 'i');

/** What may be the second half of a login. The search starts at the joint, which is rarer than a word. */
// Bounded: every repeat has a limit.
const SECOND_HALF =
  /(?<joint>[/:]| (?:\/|and|en|und|with|using|met|mit) )[`"']?(?<secret>(?=[A-Za-z]{0,40}\d)[A-Za-z\d]{6,64}!?)(?![\w/@(=-]|[.:]\w)/g;
// Bounded: it is given 200 characters.
const USER =
  /(?:^|[\s("'`])(?<user>(?:\w{1,30}\\)?[A-Za-z][\w-]{1,40}(?:(?:\.[\w-]{1,40}){0,2}@[\w.-]{1,60}|\.[a-z]{1,30})?)[`"']?$/;
/** After these, a colon brings the user, not the password. */
const LABEL = /^(?:user(?:name|id)?|name|id|account|login|gebruiker|benutzer|host|server)$/i;
/** A line of `.pgpass`: host, port, database, user and password. */
const PGPASS =
  /^[ \t]{0,8}(?:[A-Za-z*][\w.-]{0,100}|[\d.]{7,15}):(?:\d{4,5}|\*):[A-Za-z*][\w-]{0,60}:[A-Za-z*][\w.@-]{0,60}:(?<secret>\S{1,200})$/dgm;

/** A password that follows its user: `Log in with MxAdmin / x`, `Login: MxAdmin:x`. */
export function findLogins(text: string): Secret[] {
  const secrets = secretsMatching(text, PGPASS, 'command', (value) => isSecretValue(value, Certainty.certain));
  for (const { 0: whole, groups, index } of text.matchAll(SECOND_HALF)) {
    const { joint = '', secret = '' } = groups ?? {};
    const end = index + whole.length;
    if (isLettersAndDigits(secret) && isPassword(secret, lineBefore(text, index), joint, text.slice(end, end + 5)))
      secrets.push({ start: end - secret.length, end, kind: 'prose' });
  }
  return secrets;
}

function isPassword(word: string, before: string, joint: string, after: string): boolean {
  const user = USER.exec(before)?.groups?.user;
  // One digit makes a role or a product more often than a password: `editor2`, `AzureB2C`.
  if (!user || !/\d\D{0,60}\d/.test(word)) return false;
  const isLogin = SPEAKS_OF_LOGIN.test(before.slice(-60));
  const isIntroduced = /(?: with| met| mit| as| als|:) \S{1,60}$/.test(before);
  if (/^(?:protected|encrypted|secured|beveiligd)$/.test(user)) return isMadeUpWord(word);
  if (/[a-z]/.test(joint)) return isLogin && isMadeUpWord(word) && (isIntroduced || /^ al?s /.test(after));
  if (user.includes('@')) return !user.startsWith('git@') && (isLogin || isMadeUpWord(word));
  // `admin/dashboard2025` is a path unless it ends the line.
  const mayBePath = joint === '/' && !isLogin && !isMadeUpWord(word) && /^ [a-z]/.test(after);
  if (/(?<!pg|phpmy)admin$|^root$/i.test(user)) return !mayBePath;
  if (joint === ' / ') return SPEAKS_OF_USER.test(before.slice(-60)) && (isIntroduced || isMadeUpWord(word));
  return isLogin && !LABEL.test(user) && (joint === ':' || isMadeUpWord(word));
}
