import { type NoteKind, ticketsIn } from '../model/release-notes.ts';
import type { Question } from './ranking/question.ts';
import type { Filters } from './ranking/scope.ts';

/** A question that the records of releases answer exactly. */
export type LookupRequest =
  | { type: 'tickets'; tickets: string[] }
  | { type: 'latest'; line: string | undefined; support: 'LTS' | 'MTS' | undefined }
  | { type: 'date'; version: string }
  /** Without a version, the newest release is meant. */
  | { type: 'notes'; version: string | undefined; kinds: NoteKind[] }
  /** What the releases after one version brought, up to another or to the newest. */
  | { type: 'changes'; after: string; upTo: string | undefined; kinds: NoteKind[] }
  | { type: 'upgrade'; from: string | undefined; to: string };

/** Words that name no subject. A question with any other word is about that subject, and is searched for. */
const FILLER = new Set(
  `a about all an and any anything app application are at available be been best can could current currently did do does
  for from get give got guide has have how i in is it its list major me mendix minor modeler most much mx my need now of
  on our out patch please pro process project release releases right s see should show steps studio tell that the there
  this to today us v version versions want was way we were what whats when which with would you`.split(/\s+/),
);

const NEW: NoteKind[] = ['feature', 'improvement'];
const ALL: NoteKind[] = [...NEW, 'breaking change', 'deprecation', 'fix', 'known issue', 'limitation'];
const KINDS_ASKED: [words: RegExp, kinds: NoteKind[]][] = [
  [/\bknown (?:issues?|bugs?|problems?)\b/, ['known issue', 'limitation']],
  [/\bbreaking changes?\b|\b(?:breaks|removed|removals)\b/, ['breaking change']],
  [/\bdeprecat(?:ed|ions?)\b/, ['deprecation']],
  [/\b(?:bug ?)?fix(?:es|ed)\b/, ['fix']],
  [/\b(?:new|features|added|introduced|improvements|highlights)\b/, NEW],
  [/\bnotes?\b|\bchange ?log\b|\bchange[sd]\b/, ALL],
];
const KIND_WORDS = KINDS_ASKED.map(([words]) => words);
const RANGE = /\b(?:between|since|\d{1,3})\b/;
const LATEST = /\b(?:latest|newest|last|recent|current)\b/;
const RELEASE_WORD = /\b(?:version|release|patch|mendix|studio pro|[lm]ts)\b/;
const SUPPORT = /\b[lm]ts\b/;
const DATE = /\b(?:date|released|come|came|ship(?:ped)?|published)\b/;
const UPGRADE = /\b(?:upgrad(?:e|ing)|migrat(?:e|ing|ion)|mov(?:e|ing)|updat(?:e|ing)|convert(?:ing)?|go(?:ing)?)\b/;
const TICKET_WORDS = /\b(?:fix(?:es|ed)?|solved|resolved|issue|bug|number|support|tickets?|\d{5,6})\b/;

export function lookupRequestOf(text: string, question: Question, filters: Filters): LookupRequest | undefined {
  const words = question.withoutVersions.toLowerCase();
  const saysOnly = (...patterns: RegExp[]): boolean => {
    const rest = patterns.reduce((left, pattern) => left.replace(new RegExp(pattern, 'g'), ' '), words);
    return (rest.match(/[\p{L}\p{N}]+/gu) ?? []).every((word) => FILLER.has(word));
  };
  const tickets = saysOnly(TICKET_WORDS) ? (words.match(/\b\d{5,6}\b/g) ?? []) : ticketsIn(text);
  if (tickets.length > 0) return { type: 'tickets', tickets };

  const { versions } = question;
  const version =
    versions.at(-1) ?? filters.version ?? (/\b(?:my|our|this)\b/.test(words) ? filters.appVersion : undefined);
  const kinds = kindsAskedIn(words);
  const isRange = versions.length === 2 || (versions.length === 1 && /\bsince\b/i.test(text));
  if (isRange && kinds && saysOnly(RANGE, ...KIND_WORDS))
    return { type: 'changes', after: versions[0] ?? '', upTo: versions[1], kinds };
  if (question.isMove) {
    const isPlain = version !== undefined && saysOnly(UPGRADE, /\b\d{1,2}\b/);
    const isLeaving = versions.length === 1 && words.match(/\b(?:from|to)\b/g)?.at(-1) === 'from';
    if (!isPlain || isLeaving) return undefined;
    return { type: 'upgrade', from: versions.length > 1 ? versions[0] : filters.appVersion, to: version };
  }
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

function kindsAskedIn(words: string): NoteKind[] | undefined {
  const asked = KINDS_ASKED.filter(([pattern]) => pattern.test(words)).map(([, kinds]) => kinds);
  const specific = asked.filter((kinds) => kinds !== ALL).flat();
  return specific.length > 0 ? specific : asked[0];
}
