import { inWords, lastPart } from '../text.ts';
import {
  EVERYDAY,
  KEY,
  NAME_CUE,
  NOT_A_HOLDER,
  OTHER_SECRET,
  OTHER_SUBJECT,
  OWNER,
  PASSWORD,
  PURPOSE,
  QUALIFIER,
  SHORT_PASSWORD,
  TOKEN,
} from './vocabulary.ts';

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

const ending = (...parts: string[]): RegExp => new RegExp(`(?:${parts.join('|')})$`);
const ENDS_CERTAIN = ending(
  PASSWORD,
  `(?:${OWNER}|key)_?${SHORT_PASSWORD}`,
  `${PURPOSE}_?(?:${KEY}|token)`,
  `${KEY}_?(?:de_)?(?:api|secr[eè]t[ae]|priv[eé]e|privada)`,
  '(?:^|_)(?:pw|mdp)',
);
const ENDS_LIKELY = ending(
  `(?:^|_)(?:${TOKEN}|${SHORT_PASSWORD}|clave)`,
  'hmac_salt|(?:store|secret|seed|recovery)_phrase',
  'token|pass|[a-z]{2}pw|(?:access|auth|toegangs|zugangs)_?code|dockerconfigjson|passwords|^x_\\w{1,30}_authentication',
);
const ENDS_POSSIBLE = ending(`(?:^|_)(?:${KEY}s?|${OTHER_SECRET})`, 'key|sleutel|tokens|secrets|(?:^|_)login');
const HOLDS_PASSWORD = new RegExp(`(?:${PASSWORD}|${PURPOSE}_?${KEY}|(?:^|_)(?:pw|ww|clave))_`);
const HOLDS_KEY = new RegExp(`(?:^|_)(?:${KEY}|token|pat)_`);
const IS_EVERYDAY = new RegExp(`(?:^|_)(?:${EVERYDAY}_?(?:keys?|token|pass|secret)$|(?:pub|public|publishable)_?key)`);
const ENDS_OTHER_SUBJECT = new RegExp(`(?:^|_)${OTHER_SUBJECT}$`);
const ENDS_QUALIFIED = new RegExp(`(?:_(?:${QUALIFIER}|${OWNER})){1,3}$`);
const STARTS_AS_NO_HOLDER = new RegExp(`^${NOT_A_HOLDER}_`);
const ONLY_A_SECRET_WORD = new RegExp(`^(?:${PURPOSE}_?)?(?:${PASSWORD}|${SHORT_PASSWORD}|${KEY}|${TOKEN})$`);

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
  const own = wordsOf(lastPart(name));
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
