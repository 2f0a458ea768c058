import { type NoteKind, ticketsIn } from '../model/release-notes.ts';
import { compareVersions, majorOf } from '../model/versions.ts';
import type { Question } from './ranking/question.ts';
import type { Filters } from './ranking/scope.ts';

/** A question that the records of releases answer exactly. */
export type LookupRequest =
  /** With `isGuess`, the number may be something else, and counts only if a note names it. */
  | { type: 'tickets'; tickets: string[]; isGuess?: boolean }
  | { type: 'downgrade' }
  | { type: 'latest'; line: string | undefined; support: 'LTS' | 'MTS' | undefined }
  | { type: 'date'; version: string }
  /** Without a version, the newest release is meant. */
  | { type: 'notes'; version: string | undefined; kinds: NoteKind[] }
  /** What the releases after one version brought, up to another or to the newest. */
  | { type: 'changes'; after: string; upTo: string | undefined; kinds: NoteKind[] }
  | { type: 'upgrade'; from: string | undefined; to: string };

/** Words that name no subject. A question with any other word is about that subject, and is searched for. */
const FILLER = new Set(
  `a about all an and any anything app application are at available be been best can checklist could current currently did do does
  for from get give got guide has have how i in is it its list major me mendix minor modeler most much mx my need now of
  on one our out overview patch path please pro process project release releases right s see should show stable steps studio summarize summary tell that the there
  this to today us v version versions want was way we were what whats when which with would you`.split(/\s+/),
);

const NEW: NoteKind[] = ['feature', 'improvement'];
const ALL: NoteKind[] = [...NEW, 'breaking change', 'deprecation', 'fix', 'known issue', 'limitation'];
const KINDS_ASKED: [words: RegExp, kinds: NoteKind[]][] = [
  [/\bknown (?:issues?|bugs?|problems?)\b/, ['known issue', 'limitation']],
  [/\bbreaking changes?\b|\b(?:breaks|removed|removals)\b/, ['breaking change']],
  [/\bdeprecat(?:ed|ions?)\b/, ['deprecation']],
  [/\b(?:bug ?)?fix(?:es|ed)\b|\b(?:(?:issues|bugs) )?(?:(?:re)?solved|addressed)\b/, ['fix']],
  [/\b(?:new|features|added|introduced|improvements|enhancements|highlights|bring|brought)\b/, NEW],
  [/\bnotes?\b|\bchange ?log\b|\bchange[sd]\b|\bdifferences?\b/, ALL],
];
const KIND_WORDS = KINDS_ASKED.map(([words]) => words);
const RANGE = /\b(?:between|since|after|\d{1,3})\b/;
const LATEST = /\b(?:latest|newest|last|recent|current)\b/;
const NEWER = /\b(?:newer|later|than)\b/;
const RELEASE_WORD = /\b(?:version|release|patch|mendix|studio pro|[lm]ts)\b/;
const SUPPORT = /\b[lm]ts\b/;
const DATE = /\b(?:date|released|come|came|ship(?:ped)?|published)\b/;
const UPGRADE = /\b(?:upgrad(?:e|ing)|migrat(?:e|ing|ion)|mov(?:e|ing)|updat(?:e|ing)|convert(?:ing)?|go(?:ing)?)\b/;
const GUIDE_FOR = /\b(?:upgrade|migration) (?:guide|checklist|steps|path) for\b/i;
const TICKET_CUE = /\b(?:fix(?:es|ed)?|(?:re)?solved|addressed|issue|bug|support|tickets?|zendesk)\b/;
const WEAK_TICKET_CUE = /\b(?:case|status)\b/;
const TICKET_NUMBER = /\b(?:number|no|nr|\d{5,6})\b/;
/** With more words than these beside it, a number is part of another subject. */
const WORDS_BESIDE_TICKET = 2;
const UPGRADE_NOTES: NoteKind[] = ['breaking change', 'deprecation', 'known issue'];

export function lookupRequestOf(question: Question, filters: Filters): LookupRequest | undefined {
  const words = question.withoutVersions.toLowerCase();
  if (question.isDowngrade) return { type: 'downgrade' };
  return ticketRequestOf(question.text, words) ?? releaseRequestOf(question, words, filters);
}

/** How many words name a subject, once those of the patterns are taken out. */
function wordsBeside(words: string, ...patterns: RegExp[]): number {
  const rest = patterns.reduce((left, pattern) => left.replace(new RegExp(pattern, 'g'), ' '), words);
  return (rest.match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => !FILLER.has(word)).length;
}

function ticketRequestOf(text: string, words: string): LookupRequest | undefined {
  const numbers = words.match(/\b\d{5,6}\b/g) ?? [];
  const others = wordsBeside(words, TICKET_CUE, TICKET_NUMBER);
  const tickets = others === 0 ? numbers : ticketsIn(text);
  if (tickets.length > 0) return { type: 'tickets', tickets };
  const hasCue = TICKET_CUE.test(words) || WEAK_TICKET_CUE.test(words);
  // A round number is an amount.
  const mayBeTicket = hasCue && others <= WORDS_BESIDE_TICKET && numbers.length === 1 && !numbers[0].endsWith('000');
  return mayBeTicket ? { type: 'tickets', tickets: numbers, isGuess: true } : undefined;
}

function releaseRequestOf(question: Question, words: string, filters: Filters): LookupRequest | undefined {
  const saysOnly = (...patterns: RegExp[]): boolean => wordsBeside(words, ...patterns) === 0;
  const { text, versions } = question;
  const version =
    versions.at(-1) ?? filters.version ?? (/\b(?:my|our|this)\b/.test(words) ? filters.appVersion : undefined);
  const kinds = kindsAskedIn(words);
  const isRange = versions.length === 2 || (versions.length === 1 && /\b(?:since|after)\b/i.test(text));
  if (isRange && kinds && saysOnly(RANGE, ...KIND_WORDS))
    return { type: 'changes', after: versions[0] ?? '', upTo: versions[1], kinds };
  if (question.isMove || (versions.length === 1 && GUIDE_FOR.test(text))) {
    const isPlain = version !== undefined && saysOnly(UPGRADE, /\b\d{1,2}\b/);
    const isLeaving = versions.length === 1 && words.match(/\b(?:from|to)\b/g)?.at(-1) === 'from';
    if (!isPlain || isLeaving) return undefined;
    return upgradeRequest(versions.length > 1 ? versions[0] : (filters.version ?? filters.appVersion), version);
  }
  if (versions.length === 1 && NEWER.test(words) && saysOnly(NEWER))
    return { type: 'latest', line: undefined, support: undefined };
  const asksLatest = LATEST.test(words);
  if (asksLatest && (RELEASE_WORD.test(words) || versions.length > 0) && saysOnly(LATEST, SUPPORT, DATE)) {
    const support = (['LTS', 'MTS'] as const).find((name) => text.toUpperCase().includes(name));
    const isOwnVersion = /\b(?:my|our|this)\b/.test(words);
    return isOwnVersion ? undefined : { type: 'latest', line: versions[0], support };
  }
  const asksNewest = asksLatest || /\bwhat(?:['’]?s| is) new\b/.test(words);
  if (kinds && saysOnly(LATEST, ...KIND_WORDS) && (version !== undefined || asksNewest))
    return { type: 'notes', version, kinds };
  if (versions.length === 0 || version === undefined) return undefined;
  if (DATE.test(words) && saysOnly(DATE)) return { type: 'date', version };
  return version.includes('.') && saysOnly() ? { type: 'notes', version, kinds: ALL } : undefined;
}

/** Within a major there is no guide, and the notes in between say what to look out for. */
function upgradeRequest(from: string | undefined, to: string): LookupRequest {
  const isMinor = from?.includes('.') && majorOf(from) === majorOf(to) && compareVersions(from, to) < 0;
  return from && isMinor
    ? { type: 'changes', after: from, upTo: to, kinds: UPGRADE_NOTES }
    : { type: 'upgrade', from, to };
}

function kindsAskedIn(words: string): NoteKind[] | undefined {
  const asked = KINDS_ASKED.filter(([pattern]) => pattern.test(words)).map(([, kinds]) => kinds);
  const specific = asked.filter((kinds) => kinds !== ALL).flat();
  return specific.length > 0 ? specific : asked[0];
}
