import { inWords } from '../text.ts';
import { anyOf } from './secret.ts';

/** How surely a name announces a secret. The less sure the name, the more the value must look like one. */
export const Certainty = {
  /** `Caption`, `PasswordError`, `TokenUrl` */
  none: 0,
  /** `Key`, `MapsKey`, `Signature` */
  possible: 1,
  /** `Token`, `Pass`, `PasswordOfShop` */
  likely: 2,
  /** `SmtpPassword`, `DBPWD`, `client_secret`, `ApiKey` */
  certain: 3,
} as const;
export type Certainty = (typeof Certainty)[keyof typeof Certainty];

// In these lists a name's words are joined by `_`. A password word may also end a longer word, as in `PGPASSWORD`.
const PASSWORD = anyOf(
  'pass_?(?:word|wd|wrd|phrase|code) passw pwd pswd? secret',
  'wacht_?woord paswoord passwort kennwort geheim(?:nis)? mot_?de_?passe contrase[nñ]a secreto senha segredo',
  'has[lł]o l[oö]senord passord adgangskode kodeord salasana heslo jelsz[oó] [sş]ifre(?:si)? parola(?:s[iı])?',
  'пароль 密码 密碼 口令 密钥 パスワード 비밀번호',
);
const SHORT_PASSWORD = anyOf('pass pw ww mdp');
const KEY = anyOf('key sleutel schl(?:ü|ue|u)ssel cl[eé] clef clave chave chiave klucz nyckel');
const TOKEN = anyOf('token jeton jwt bearer auth authorization credentials? creds? psk pat pin pincode mnemonic');
const OTHER = anyOf('sig signature hmac salt pepper seed cookie sas licen[sc]e session_?id');

/** What makes a key or token one that opens something. */
const PURPOSE = anyOf(
  'api app application access refresh auth bearer secret private client consumer account shared master admin service',
  'licen[sc]e licentie lizenz subscription encrypt(?:ion)? decrypt(?:ion)? crypto aes hmac jwt sign(?:ing)? ssh',
  'security server functions? bot personal toegangs zugangs zugriffs geheime',
);
/** What has a password, and may stand before its short form or after its name. */
const OWNER = anyOf(
  'db database sql mysql pg postgres oracle redis mongo smtp imap e?mail s?ftp ssh ldap proxy sap mx api app',
  'admin root user default login auth service system server store key cert',
);
/** Words at a name's end that do not change what it holds. */
const QUALIFIER = anyOf(
  'value val string str text plain raw base hex hash data bytes default old new current equals header',
  'prod production prd acc accp acceptance test tst dev development staging live sandbox local',
);
/** Words at a name's end that are about a secret, or about something else. */
const OTHER_SUBJECT = anyOf(
  'ids? identifier guid uuid ur[il] endpoint host port path file dir folder location type kind name label caption title text',
  'message msg error hint help description prompt placeholder length size count min max timeout lifetime expiry',
  'expires expiration date time at enabled required method mode format pattern regex algorithm alg encoding policy',
  'rules? strength role scope status state microflow entity attribute field column param(?:eter)? property prefix',
  'suffix page button link class style icon template subject version index ref alias provider issuer audience',
  'commit revision checksum digest sha md etag fingerprint thumbprint integrity nonce chars characters alphabet',
  'encryption encoder hasher [xy] naam fout melding fehler',
);
/** Words before a key, token or pass that make it an everyday one. */
const EVERYDAY = anyOf(
  'bls ver existing pull site invitation recipient routing socket sort primary foreign unique partition row cache lookup idempotency translation hot short',
  'design colou?r theme page next continuation cancel(?:lation)? boarding by com sur over under first second render',
);
/** First words of a flag, a caption or an action. */
const NOT_A_HOLDER = anyOf(
  'is has use show hide allow enable require forgot reset change enter invalid wrong missing incorrect get find read',
  'label lbl msg error err txt btn title hint validation',
);

const ending = (...parts: string[]): RegExp => new RegExp(`(?:${parts.join('|')})$`);
const ENDS_CERTAIN = ending(
  PASSWORD,
  `${OWNER}_?${SHORT_PASSWORD}`,
  `${PURPOSE}_?(?:${KEY}|token)`,
  `${KEY}_?(?:de_)?(?:api|secr[eè]t[ae]|priv[eé]e|privada)`,
  '(?:^|_)(?:pw|mdp)',
);
const ENDS_LIKELY = ending(
  `(?:^|_)(?:${TOKEN}|${SHORT_PASSWORD}|clave)`,
  'token|pass|[a-z]{2}pw|(?:access|auth|toegangs|zugangs)_?code|dockerconfigjson',
);
const ENDS_POSSIBLE = ending(`(?:^|_)(?:${KEY}s?|${OTHER})`, 'key|sleutel|tokens|passwords|secrets|(?:^|_)login');
const HOLDS_PASSWORD = new RegExp(`(?:${PASSWORD}|${PURPOSE}_?${KEY}|(?:^|_)(?:pw|ww|clave))_`);
const HOLDS_KEY = new RegExp(`(?:^|_)(?:${KEY}|token|pat)_`);
const IS_EVERYDAY = new RegExp(`(?:^|_)(?:${EVERYDAY}_?(?:keys?|token|pass|secret)$|(?:pub|public|publishable)_?key)`);
const ENDS_OTHER_SUBJECT = new RegExp(`(?:^|_)${OTHER_SUBJECT}$`);
const ENDS_QUALIFIED = new RegExp(`(?:_(?:${QUALIFIER}|${OWNER.replace('|key|', '|')})){1,3}$`);
const STARTS_AS_NO_HOLDER = new RegExp(`^${NOT_A_HOLDER}_`);
const ONLY_A_SECRET_WORD = new RegExp(`^(?:${PURPOSE}_?)?(?:${PASSWORD}|${SHORT_PASSWORD}|${KEY}|${TOKEN})$`);

/** Part of every name that may announce a secret: the quick test that most text fails. */
export const NAME_CUE = new RegExp(
  anyOf(
    PASSWORD.replaceAll('_?', '[\\x20_-]?'),
    KEY.replace('cl[eé]', 'clé|cle_?(?:api|secr|priv)'),
    'pass pw mdp ww(?<!www)(?!w) token jeton jwt bearer auth(?!or[^i]) cred psk pat(?![cht]) pin(?!g) mnemonic',
    'dockerconfig \\.login sig(?:nature|\\b) hmac salt pepper seed cookie sas\\b licen[sc]e session_?id (?:access|toegangs|zugangs)_?code',
  ),
  'i',
);

const LONGEST_NAME = 120;

/** `X-Auth-Token2` gives `x_auth_token`. */
export function wordsOf(name: string): string {
  const words = inWords(name.slice(-LONGEST_NAME)).match(/[a-z\u00c0-\uffff]+/g) ?? [];
  return words.join('_');
}

export function certaintyOf(name: string): Certainty {
  if (!NAME_CUE.test(name)) return Certainty.none;
  const words = wordsOf(name);
  const certainty = certaintyOfEnding(words) || certaintyOfEnding(words.replace(ENDS_QUALIFIED, ''));
  // What stands before a dot is a module or an object, and says nothing of the value.
  const own = wordsOf(name.slice(name.lastIndexOf('.') + 1));
  if (certainty === Certainty.certain) {
    const isCaption = STARTS_AS_NO_HOLDER.test(own) || STARTS_AS_NO_HOLDER.test(words) || /_(text|header)$/.test(words);
    return isCaption ? Certainty.likely : certainty;
  }
  if (certainty !== Certainty.none || namesSomethingPublic(own)) return certainty;
  if (HOLDS_PASSWORD.test(own)) return Certainty.likely;
  return HOLDS_KEY.test(own) ? Certainty.possible : Certainty.none;
}

function certaintyOfEnding(words: string): Certainty {
  if (IS_EVERYDAY.test(words)) return Certainty.none;
  if (ENDS_CERTAIN.test(words)) return Certainty.certain;
  if (ENDS_LIKELY.test(words)) return Certainty.likely;
  return ENDS_POSSIBLE.test(words) ? Certainty.possible : Certainty.none;
}

export function atMost(certainty: Certainty, limit: Certainty): Certainty {
  return certainty < limit ? certainty : limit;
}

/** `ApiKey`, `SmtpWachtwoord` and `X-Auth-Token` do; `TokenEndpoint` and `SortKey` do not. */
export function namesSecret(name: string): boolean {
  return certaintyOf(name) >= Certainty.likely;
}

/** Whether a name says that its value is public, however random it looks: `ClientId`, `Checksum`, `PublicKey`. */
export function namesSomethingPublic(name: string): boolean {
  const words = wordsOf(name);
  const isPublic = (ending: string): boolean => ENDS_OTHER_SUBJECT.test(ending) || IS_EVERYDAY.test(ending);
  return isPublic(words) || isPublic(words.replace(ENDS_QUALIFIED, '')) || /(?:^|_)hash$/.test(words);
}

/** `Password`, `Wachtwoord`, `API key`: as a value, a caption or the name of a field. */
export function isSecretWord(text: string): boolean {
  return ONLY_A_SECRET_WORD.test(wordsOf(text));
}
