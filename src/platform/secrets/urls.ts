import { isPlaceholder } from './harmless.ts';
import { isSecretWord } from './names.ts';
import { type Secret, secretsMatching } from './secret.ts';
import { isUuid, looksGenerated, looksLikePassword, looksRandom } from './values.ts';

/** A password may hold `@`, and then ends at the last one before the path. Digits before a separator are a port. */
// Bounded: every repeat has a limit.
const LOGIN = /:\/\/[^\s/:'"`<>]{0,100}:(?!\d{1,5}[/;?#,])(?<secret>[^\s/'"`<>]{1,1000})@(?=[\w[{$<-])/dg;
// Bounded: every repeat has a limit.
const LOGIN_WITH_SLASH = /:\/\/[\w.%+-]{0,100}:(?!\d{1,5}[/;?#,]|[\\/$])(?<secret>[^\s@:'"`<>]{1,200})@(?=\w)/dg;
const TOKEN_AS_USER = /:\/\/(?<secret>[^\s/:@'"`<>]{8,1000})(?::(?:x-oauth-basic)?)?@/dg;
/** Oracle's `user/password@host`, and Go's `user:password@tcp(host)`. */
// Bounded: every repeat has a limit.
const ORACLE_LOGIN =
  /\b(?:oracle:\w{3,4}:|(?:sqlplus|expdp|impdp) (?:-\w )?)\w{1,60}\/"?(?<secret>[^\s'"]{1,100})"?@/dgi;
const GO_LOGIN = /:(?<secret>[^\s:'"]{1,100})@(?:tcp|unix)\(/dg;
/** Outside a URL, these names are too common to announce a secret. */
const PARAMETER = /[?&;](?:code|app_?id|sig|hash|ticket|sid|k|t)=(?<secret>[^\s&#'"`<>)]{8,2000})/dgi;
/** Whoever has the address of a webhook can post to it. */
const WEBHOOK =
  /:\/\/[\w.-]{0,100}(?:hooks?\.[\w.-]{1,100}|(?:\/[\w-]{1,40}){0,3}\/(?:web)?hooks?\w{0,2})\/(?:services\/)?(?<secret>[\w@/-]{16,500})/dgi;
const TELEGRAM_BOT = /\/bot(?<secret>\d{6,12}:[\w-]{30,60})/dg;

const isPassword = (value: string): boolean =>
  !isPlaceholder(value) && !(/^[a-z_-]+$/i.test(value) && isSecretWord(value) && !/^secret$/.test(value));
const isKey = (value: string): boolean =>
  !isPlaceholder(value) && (looksRandom(value) || looksGenerated(value) || looksLikePassword(value));

/** Logins and keys in addresses. A parameter with a telling name, such as `?token=`, is a named value. */
export function findInUrls(text: string): Secret[] {
  const secrets: Secret[][] = [];
  if (text.includes('@')) {
    secrets.push(
      secretsMatching(text, LOGIN, 'url', isPassword),
      secretsMatching(text, LOGIN_WITH_SLASH, 'url', isPassword),
      secretsMatching(text, TOKEN_AS_USER, 'url', isKey),
      secretsMatching(text, ORACLE_LOGIN, 'url', isPassword),
      secretsMatching(text, GO_LOGIN, 'url', isPassword),
    );
  }
  if (text.includes('=')) secrets.push(secretsMatching(text, PARAMETER, 'url', (key) => isKey(key) && !isUuid(key)));
  if (text.includes('://')) {
    secrets.push(
      secretsMatching(text, WEBHOOK, 'url', (path) => path.split(/[/@]/).some(looksRandom)),
      secretsMatching(text, TELEGRAM_BOT, 'url', () => true),
    );
  }
  return secrets.flat();
}
