import { brief } from '../../platform/text.ts';
import { type AnswerQuality, needsResearch, qualityOf } from '../model/quality.ts';
import { parseVersionRange } from '../model/versions.ts';
import type { Result } from '../retrieval/results.ts';
import type { SearchOutcome } from '../retrieval/searcher.ts';
import { researchSteps } from './research.ts';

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
  isFromLog?: boolean;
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

export function toAnswer(
  query: string,
  outcome: SearchOutcome,
  { vectorSearchUsed, isApproximate, isFromLog, notices }: AnswerContext,
): Answer {
  const { results, corrections } = outcome;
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
      reasons(bestName)[answerQuality],
      ...(beastModeNeeded && !isFromLog ? causes(query, outcome) : []),
      ...(isApproximate ? [APPROXIMATE] : []),
    ].join(' '),
    ...(beastModeNeeded && { beastModeInstructions: researchSteps('brief') }),
    vectorSearchUsed,
    notices: [
      ...versionNotice(outcome),
      ...upgradeNotices(outcome),
      ...(spelling.length > 0 ? [`Also read ${spelling.join(', ')}.`] : []),
      ...notices,
    ],
    resultCount: results.length,
    results,
  };
}

function causes(query: string, { unknownWords, scope: { major, standIn } }: SearchOutcome): string[] {
  const words = unknownWords.slice(0, 5).map((word) => `"${brief(word, 40)}"`);
  const mayBeForeign =
    unknownWords.length >= 3 || unknownWords.some((word) => /\P{ASCII}/u.test(word)) || !/[a-z]/i.test(query);
  return [
    ...(standIn === undefined ? [] : [`Nothing is held for Mendix ${major}.`]),
    ...(words.length > 0 ? [`No page mentions ${words.join(', ')}.`] : []),
    ...(mayBeForeign ? ['The documentation is in English: ask in English.'] : []),
  ];
}

function versionNotice({ scope: { major, standIn, isDefaultMajor } }: SearchOutcome): string[] {
  const whose = isDefaultMajor ? ", the version of this workspace's app" : '';
  if (standIn !== undefined)
    return [`No documentation is held for Mendix ${major}${whose}; fell back to Mendix ${standIn}.`];
  return major !== undefined ? [`Answered for Mendix ${major}${whose}.`] : [];
}

/** Advice for a later major is shown to an app that may be upgraded, and must not pass for something it can use now. */
function upgradeNotices({ results, scope: { major, isDefaultMajor } }: SearchOutcome): string[] {
  if (!isDefaultMajor || major === undefined) return [];
  return results.flatMap(({ mendixVersion, origin }, at) =>
    origin !== 'docs' && (parseVersionRange(mendixVersion)?.from ?? 0) > major
      ? [`Result ${at + 1} needs Mendix ${mendixVersion}; this app, on Mendix ${major}, would have to be upgraded.`]
      : [],
  );
}
