// What people and assistants write around the subject of a question. No page that answers has those words, so they
// would lower its score, and pages that have them by chance would rise.

import { termsOf, wordsOf } from '../../../search/words.ts';

const GREETING =
  /^\W{0,3}(?:hi|hello|hey|dear|good (?:morning|afternoon))(?: (?:all|there|team|everyone|guys))?[,.!:] ?/i;
const THANKS =
  /(?:(?<=[.?!,]) ?| (?=[a-z ]{3,30}!))(?:many )?(?:thanks|thank you|thx|cheers)(?: (?:a lot|very much|in advance))?[.!]{0,3}$/i;
const OPENING = /^(?:I(?: am|['’]m) new to Mendix|I have a question|quick question)[,.:!] /i;
const REQUEST =
  /^(?:can|could|would) (?:you|someone|anyone) (?:please )?(?:tell me|show me|help(?: me)?|explain)[,:]? /i;
const PLEASE = /^please,? |,? please(?=[.?!]?$)/i;
const MANNER = /,? (?:step[ -]by[ -]step|with (?:an example|examples))\b/gi;
const SOURCE = / site:\S{1,100}|,? according to the (?:official )?(?:Mendix )?doc(?:umentation|s)\b/gi;
/** Assistants add the year to get recent pages. After a name or a preposition it is part of the subject. */
const YEAR =
  /(?<=[?.,]|(?:^| )(?:[a-z]{3,30}|Mendix)(?<! (?:from|since|until|before|after|year|for|studio))) 20[2-3]\d$/;
/** With one of these the year is the subject too. */
const DATED = /\b(?:advisor|vulnerab|cve|releas|news|new\b|roadmap|chang|pric|windows|server|office)/i;
const COURTESIES = [GREETING, THANKS, OPENING, REQUEST, PLEASE, MANNER, SOURCE];

const UNITS = [
  'ms|(?:milli)?seconds?|secs?|minutes?|mins?|hours?|days?|weeks?|months?|years?',
  '[kKmMgG][bB]|bytes|characters|digits|decimals|pixels',
  'objects|records|rows|items|users|files',
].join('|');
/** What makes a number a name, as in `Data Grid 2 rows` and `error 401 users cannot sign in`. */
const NAMING = '\\s[A-Z][a-z]{1,20}|\\b(?:[Ee]rror|[Ss]tatus|grid|code|HTTP|http|port|[Tt]icket)';
const AMOUNT = new RegExp(`(?<![\\w.,-]|(?:${NAMING}) )\\d[\\d,.]{0,12} (?=(?:${UNITS})\\b)`, 'g');

const STATUS_FIRST = /^(?:40[1-9]|50[2-4]) /;
const FEWEST_OTHER_WORDS = 3;

/** No name has these with a capital in its middle. */
const TITLE_CASE =
  /[a-z] (?:A|An|The|Of|To|In|On|Is|Are|Do|Does|For|From|With|And|My|When|Not)\b(?! [a-z])|^How to [A-Z][a-z]{1,20} /;

/** The question without greetings and instructions, and in the case that its names would have in a sentence. */
export function withoutCourtesies(question: string): string {
  const asides = DATED.test(question) ? COURTESIES : [...COURTESIES, YEAR];
  const text = asides.reduce((rest, aside) => rest.replace(aside, '').trim(), question.trim());
  return /[\p{L}\p{N}]/u.test(text) ? inSentenceCase(text) : question;
}

/** The number in `every 45 minutes` is the asker's own. In a question of few other words, it is the subject. */
export function withoutAmounts(text: string): string {
  const rest = text.replace(AMOUNT, '');
  const others = wordsOf(rest).filter((word) => termsOf(word).whole !== undefined && word !== 'Mendix');
  return others.length >= FEWEST_OTHER_WORDS && !STATUS_FIRST.test(text) ? rest : text;
}

/** A capital marks a name, but not where every word has one. */
function inSentenceCase(text: string): string {
  if (!/\p{Ll}/u.test(text)) return (text.match(/\p{L}{2,}/gu)?.length ?? 0) >= 4 ? text.toLowerCase() : text;
  const isTitle = TITLE_CASE.test(text) && !/(?:^| )[a-z]{5,30}\b/.test(text);
  return isTitle ? text.replace(/(?<= )[A-Z][a-z]*(?![\w]|\.\w)/g, (word) => word.toLowerCase()) : text;
}
