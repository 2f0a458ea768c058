import { brief, countOf } from '../../platform/text.ts';
import { type AnswerQuality, needsResearch, qualityOf } from '../model/quality.ts';
import { majorOf } from '../model/versions.ts';
import type { Lookup } from '../retrieval/lookups.ts';
import type { Question } from '../retrieval/ranking/question.ts';
import type { Result } from '../retrieval/results.ts';
import type { SearchOutcome, SearchRequest } from '../retrieval/searcher.ts';
import { ASK_IN_ENGLISH, answersInOwnLanguage, isForeign } from './foreign-question.ts';
import { researchSteps } from './research.ts';
import { markLater, resultNotices, scopeNotices } from './version-notices.ts';

export interface Answer {
  query: string;
  answerQuality: AnswerQuality;
  beastModeNeeded: boolean;
  qualityReason: string;
  beastModeInstructions?: string;
  vectorSearchUsed: boolean;
  /** What the reader should know about how this answer was made. */
  notices: string[];
  resultCount: number;
  results: Result[];
}

export interface AnswerContext {
  vectorSearchUsed: boolean;
  /** The vectors are of a model that the scores were not fitted on. */
  isApproximate: boolean;
  /** Says that the ticket or the release that was asked about is not held. */
  notHeld: string | undefined;
  notices: string[];
}

const APPROXIMATE = 'This label is approximate: it is calibrated for the local model only.';
const reasons = (best: string): Record<AnswerQuality, string> => ({
  none: 'Nothing matches the question.',
  weak: 'The results are unlikely to answer the question.',
  partial: 'The results are related, but may not answer the question.',
  good: `${best} may well answer the question; check it against the others.`,
  strong: `${best} very likely answers the question.`,
});

export function lookupAnswer(
  request: SearchRequest,
  question: Question,
  lookup: Lookup & { entries: Result[] },
  notices: string[],
): Answer {
  const { text, limit, version, appVersion } = request;
  // Whoever names a release knows whether it is later than the app.
  const target = {
    version: question.versions.length > 0 ? undefined : (version ?? appVersion),
    isAppVersion: version === undefined,
  };
  const { entries } = lookup;
  const records = lookup.results.slice(0, limit - entries.length);
  const results = [...records, ...entries].map((result) => markLater(result, target));
  const left = lookup.results.length - records.length;
  // Long notes may leave no room for the last results in a reply's text.
  const learned = entries.map(({ title, id }) => `The team has an entry on this: "${brief(title)}" (${id}).`);
  const more = `${countOf(left, 'more result')} did not fit the limit. Read the page for all.`;
  return {
    query: text,
    answerQuality: 'strong',
    beastModeNeeded: false,
    qualityReason: lookup.summary,
    vectorSearchUsed: false,
    notices: [...learned, ...resultNotices(results, target), ...(left > 0 ? [more] : []), ...notices],
    resultCount: results.length,
    results,
  };
}

export function searchAnswer(
  { text: query, isFromLog }: SearchRequest,
  outcome: SearchOutcome & { results: Result[]; question: Question },
  { vectorSearchUsed, isApproximate, notHeld, notices }: AnswerContext,
): Answer {
  const { scope } = outcome;
  const isInOtherLanguage = !isFromLog && isForeign(outcome.question.text, outcome);
  const results = outcome.results
    .filter((result) => !isInOtherLanguage || answersInOwnLanguage(query, result))
    .map((result) => markLater(result, scope));
  if (isInOtherLanguage && results.length === 0) {
    const label = { answerQuality: 'none', beastModeNeeded: true, qualityReason: ASK_IN_ENGLISH } as const;
    return { query, ...label, vectorSearchUsed, notices: [], resultCount: 0, results };
  }
  const corrections = isInOtherLanguage ? [] : outcome.corrections;
  const [best] = results.toSorted((a, b) => b.score - a.score);
  const bestName = !best || best === results[0] ? 'The first result' : `Result ${results.indexOf(best) + 1}`;
  const answerQuality = qualityOf(best?.score);
  const beastModeNeeded = needsResearch(answerQuality);
  const spelling = corrections.slice(0, 5).map(({ written, corrected }) => `"${written}" as "${corrected}"`);
  return {
    query,
    answerQuality,
    beastModeNeeded,
    qualityReason: [
      ...(notHeld ? [notHeld] : []),
      reasons(bestName)[answerQuality],
      ...(beastModeNeeded && !isFromLog && !notHeld ? causes(outcome) : []),
      ...(isApproximate ? [APPROXIMATE] : []),
    ].join(' '),
    ...(beastModeNeeded && { beastModeInstructions: researchSteps('brief') }),
    vectorSearchUsed,
    notices: [
      ...scopeNotices(scope),
      ...resultNotices(results, scope),
      ...(spelling.length > 0 ? [`Also read ${spelling.join(', ')}.`] : []),
      ...notices,
    ],
    resultCount: results.length,
    results,
  };
}

function causes({ unknownWords, scope: { version = '', fallbackMajor } }: SearchOutcome): string[] {
  const words = unknownWords.slice(0, 5).map((word) => `"${brief(word, 40)}"`);
  return [
    ...(fallbackMajor === undefined ? [] : [`Nothing is held for Mendix ${majorOf(version)}.`]),
    ...(words.length > 0 ? [`No page mentions ${words.join(', ')}.`] : []),
  ];
}
