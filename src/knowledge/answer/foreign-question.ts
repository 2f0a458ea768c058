// The documentation and the model are English, so a question in another language finds only noise in them.
import { termsOf, wordsOf } from '../../search/words.ts';
import { isOfficial } from '../model/page.ts';
import type { Result } from '../retrieval/results.ts';
import type { SearchOutcome } from '../retrieval/searcher.ts';

export const ASK_IN_ENGLISH =
  'The documentation is in English, and nothing that the team has written answers this. Translate the question, and ask in English.';

const wordSet = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

/** Function words, less those that English and another language share, such as `in`, `is`, `die` and `was`. */
const ENGLISH = wordSet(`
  the how what why when where which who does did can cannot could should would with without from into and are not
  my your this that these there it you have has be after before to of for get use using`);
/** Of Dutch, German, French, Spanish, Portuguese, Italian, the Nordic languages, Polish, Czech, Turkish and a few more. */
const FOREIGN = wordSet(`
  de het een ik je wij hoe wat waarom wanneer waar welke kan kun moet niet geen mijn voor naar bij uit aan op en van dat
  deze wordt worden zijn werkt maak maken zonder tussen als om te er nieuw
  der das den dem des ein eine einen einem einer ich wir wie warum wann wo welche kann muss nicht kein keine mein meine
  mit von zu zum zur im auf aus bei und oder ist sind wird werden ohne zwischen nach neu beim
  le la les un une du et est dans avec pour sur sans pourquoi quel quelle que qui ne pas mon faire puis peut entre au
  el los las una unos del por para con como cual puedo mi es se
  um uma uns em na da dos ao posso meu minha qual
  il lo gli di che della delle nel sono cosa creare
  hur jag och att inte ett vad hvordan jeg og ikke hvad hva hvorfor
  jak nie czy jest dla ze jsem nasil neden nedir bir ve ile bagaimana cara saya yang untuk dengan apa tidak
  miten miksi hogyan cum kako paano kaise`);

/** Quoted text and code may be in any language: `what does "Wachtwoord is niet geldig" mean` is English. */
const QUOTED = /"[^"\n]{0,300}"|`[^`]{0,2000}`|“[^“”\n]{0,300}”|(?<!\p{L})'[^'\n]{0,300}'(?!\p{L})/gu;
const OTHER_SCRIPT = /[^\P{L}\p{Script=Latin}]/u;
const PLAIN_WORD = /^\p{L}[\p{Ll}\p{M}]*$/u;

/**
 * Judged by function words, accents and script, since Mendix's own terms are English in every language. One such word
 * is enough only if no page has most of the others, or if it is in another script and the question is short.
 */
export function isForeign(question: string, { unknownWords }: Pick<SearchOutcome, 'unknownWords'>): boolean {
  const unquoted = question.replace(QUOTED, ' ');
  const words = wordsOf(/\p{L}/u.test(unquoted) ? unquoted : question)
    .filter((word) => PLAIN_WORD.test(word) || OTHER_SCRIPT.test(word))
    .map((word) => word.toLowerCase());
  const english = words.filter((word) => ENGLISH.has(word)).length;
  const foreign = words.filter(
    (word) => FOREIGN.has(word) || OTHER_SCRIPT.test(word) || (word.length > 1 && /\P{ASCII}/u.test(word)),
  );
  const isMostlyUnknown = unknownWords.length >= 0.75 * words.length;
  const isInOtherScript = 3 * words.filter((word) => OTHER_SCRIPT.test(word)).length >= words.length;
  return foreign.length > 2 * english && (new Set(foreign).size >= 2 || isMostlyUnknown || isInOtherScript);
}

/** Whether a result is the team's own text, and has half of the question's words or more. */
export function answersInOwnLanguage(question: string, { origin, url, title, content }: Result): boolean {
  if (origin === 'practice' || (origin === 'docs' && isOfficial(url))) return false;
  const termsIn = (word: string): string[] => [termsOf(word).whole ?? [], termsOf(word).parts].flat();
  const written = new Set(wordsOf(`${title}\n${content}`).flatMap(termsIn));
  const asked = wordsOf(question).filter((word) => !FOREIGN.has(word.toLowerCase()) && termsIn(word).length > 0);
  const found = asked.filter((word) => termsIn(word).some((term) => written.has(term)));
  return found.length > 0 && 2 * found.length >= asked.length;
}
