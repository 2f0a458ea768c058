import { anyOf } from './secret.ts';

// The words of names, in lower case and joined by `_`. Each list is a pattern.

/** These may also end a longer word, as in `PGPASSWORD`. */
export const PASSWORD = anyOf(
  'pass_?(?:word|wd|wrd|phrase|code) passw pwd pswd? secret',
  'wacht_?woord paswoord passwort kennwort geheim(?:nis)? mot_?de_?passe contrase[nñ]a secreto senha segredo',
  'has[lł]o l[oö]senord passord adgangskode kodeord salasana heslo jelsz[oó] [sş]ifre(?:si)? parola(?:s[iı])?',
  'пароль 密码 密碼 口令 密钥 パスワード 비밀번호',
);
export const SHORT_PASSWORD = anyOf('pass pw ww mdp');
export const KEY = anyOf('key sleutel schl(?:ü|ue|u)ssel cl[eé] clef clave chave chiave klucz nyckel');
export const TOKEN = anyOf(
  'token jeton jwt bearer auth authorization credentials? creds? psk pat pin pincode mnemonic',
);
export const OTHER_SECRET = anyOf(
  'sig signature hmac salt pepper seed cookie sas licen[sc]e session_?id authentication',
);

/** What makes a key or token one that opens something. */
export const PURPOSE = anyOf(
  'api app application access refresh auth bearer secret private client consumer account shared master admin service',
  'licen[sc]e licentie lizenz subscription encrypt(?:ion)? decrypt(?:ion)? crypto aes hmac jwt sign(?:ing)? ssh',
  'security server functions? bot personal toegangs zugangs zugriffs geheime',
);
/** What has a password, and may stand before its short form or after its name. */
export const OWNER = anyOf(
  'db database sql mysql pg postgres oracle redis mongo smtp imap e?mail s?ftp ssh ldap proxy sap mx api app',
  'admin root user default login auth service system server store cert',
);
/** Words at a name's end that do not change what it holds. */
export const QUALIFIER = anyOf(
  'value val string str text plain raw base hex hash data bytes default old new current equals header',
  'prod production prd acc accp acceptance test tst dev development staging live sandbox local',
);
/** Words at a name's end that are about a secret, or about something else. */
export const OTHER_SUBJECT = anyOf(
  'ids? identifier guid uuid ur[il] endpoint host port path file dir folder location type kind name label',
  'caption title text message msg error hint help description prompt placeholder',
  'length size count min max timeout lifetime expiry',
  'expires expiration date time at enabled required method mode format pattern regex algorithm alg encoding policy',
  'rules? strength role scope status state microflow entity attribute field column param(?:eter)? property prefix',
  'suffix page button link class style icon template subject version index ref alias provider issuer audience owner',
  'commit revision checksum digest sha md etag fingerprint thumbprint integrity nonce chars characters alphabet',
  'encryption encoder hasher [xy] naam fout melding fehler',
);
/** Words before a key, token or pass that make it an everyday one. */
export const EVERYDAY = anyOf(
  'site invitation recipient routing socket bls ver existing pull',
  'sort primary foreign unique partition row cache lookup idempotency translation hot short',
  'design colou?r theme page next continuation cancel(?:lation)? boarding by com sur over under first second render',
);
/** First words of a flag, a caption or an action. */
export const NOT_A_HOLDER = anyOf(
  'is has use show hide allow enable require forgot reset change enter invalid wrong missing incorrect get find read',
  'label lbl msg error err txt btn title hint validation',
);

/** Part of every name that may announce a secret: the quick test that most text fails. */
export const NAME_CUE = new RegExp(
  anyOf(
    PASSWORD.replaceAll('_?', '[\\x20_-]?'),
    // Without its accent, the French word is part of too many English ones.
    KEY.replace('cl[eé]', 'clé|cle_?(?:api|secr|priv)'),
    'pass pw mdp ww(?<!www)(?!w) token jeton jwt bearer auth(?!or[^i]) cred psk pat(?![cht]) pin(?!g) mnemonic',
    'dockerconfig \\.login sig(?:nature|\\b) hmac salt pepper seed cookie sas\\b licen[sc]e session_?id',
    '(?:access|toegangs|zugangs)_?code',
  ),
  'i',
);
