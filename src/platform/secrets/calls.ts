import { isLettersAndDigits, isMadeUpWord } from './made-up-words.ts';
import { lineBefore } from './mentions.ts';
import { Certainty } from './names.ts';
import { anyOf, type Secret, secretsMatching } from './secret.ts';
import { isPasswordWithSymbol, isSecretValue } from './values.ts';
import { PASSWORD } from './vocabulary.ts';

const STRING = `(?<quote>["'])(?<secret>[^\\s"']{1,200})\\k<quote>`;
/** The ends of the names of functions that take a user and then a password. */
const TAKES_LOGIN = anyOf(
  '\\blog_?[io]n getConnection (?<!get|load|read|find|fetch)Credentials?(?:\\.basic)? PasswordAuthentication basic_?auth \\bauth\\s?=\\s?',
);
/** Parts of the names of functions that may take a password among other things. */
const MAY_TAKE_PASSWORD = anyOf(
  'log_?[io]n sign_?in auth(?!or) credential connect passw create_?user (?:_|ldap\\.)bind \\bftp jwt\\.(?:sign|verify) xhr\\.open',
);
/** First words of functions that only tell of a login. */
const ABOUT_A_LOGIN = anyOf('audit track record report show use');
// Bounded: every repeat has a limit.
const CALL = new RegExp(
  `(?:(?<takesLogin>${TAKES_LOGIN})|(?<!${ABOUT_A_LOGIN})${MAY_TAKE_PASSWORD}\\w{0,30})\\((?=(?<list>(?:[^();]|\\([^();]{0,60}\\)){1,240})\\))|addlogin (?=(?<words>.{1,240}))`,
  'gi',
);
const LATER_ARGUMENT = new RegExp(`,\\s{0,40}${STRING}(?=\\s{0,40}(?:[,.]|$))`, 'dg');
/** Java's key stores take their password as characters. */
const CHARACTERS = new RegExp(
  `(?:(?:load|store|init|getKey|loadKeyMaterial|loadTrustMaterial)\\([^"\\n]{0,100}, ?|(?:Protection|KeySpec)\\()${STRING}\\.toCharArray\\(`,
  'dg',
);
/** A browser test that fills in a field. The selector is the first argument, or stands before the call. */
const TYPED = new RegExp(
  `\\.${anyOf('fill type [sS]end_?[kK]eys set_?[vV]alue val typeText')}\\((?:[^\\n,()]{1,80}, ?)?${STRING}(?=\\)|, ?\\{)`,
  'dg',
);
const PASSWORD_FIELD = new RegExp(`(?:${PASSWORD})[^;]{0,60}$`, 'i');

/** Passwords that a call gives by their place: `login("MxAdmin", "x")`, `fill('#password', 'x')`. */
export function findInCalls(text: string): Secret[] {
  if (!/["']/.test(text)) return [];
  const typed = secretsMatching(text, TYPED, 'command', (value) => isSecretValue(value, Certainty.likely));
  return typed
    .filter(({ start }) => PASSWORD_FIELD.test(lineBefore(text, start)))
    .concat(
      secretsMatching(text, CHARACTERS, 'command', (value) => isSecretValue(value, Certainty.certain)),
      [...text.matchAll(CALL)].flatMap(passwordArgument),
    );
}

/** The last string that may be a password, since one before it is the user. */
function passwordArgument({ 0: callee, index, groups }: RegExpExecArray): Secret[] {
  const list = groups?.list ?? groups?.words ?? '';
  const offset = index + callee.length;
  const password = secretsMatching(list, LATER_ARGUMENT, 'command', () => true).findLast(({ start, end }) => {
    const [value, rest] = [list.slice(start, end), list.slice(end + 1)];
    if (/^, ?[\w.]{0,40}(?:pass|pw|secret)/i.test(rest)) return false;
    const earlier = list.slice(0, start);
    const followsString = /["'],\s{0,40}["']$/.test(earlier);
    if (groups?.takesLogin && followsString && !/["']/.test(rest)) return isSecretValue(value, Certainty.certain);
    // A connection's second argument is more often a database than a password.
    const mayBeDatabase = /^connect/i.test(callee) && earlier.split(',').length === 2;
    const followsUser = (followsString && !mayBeDatabase) || /(?:user|name), ?["']$/i.test(earlier);
    const isWeak = /\d\d/.test(value) && isLettersAndDigits(value);
    return isMadeUpWord(value) || (followsUser && (isWeak || isPasswordWithSymbol(value)));
  });
  return password ? [{ ...password, start: offset + password.start, end: offset + password.end }] : [];
}
