import type { QueryWord } from '../../../search/query.ts';
import { GOOD } from '../../model/quality.ts';
import { holdsFor, majorOf } from '../../model/versions.ts';
import calibration from './calibration.json' with { type: 'json' };
import type { Evidence } from './evidence.ts';
import type { Candidate, Search } from './ranker.ts';

/** A logistic regression on some of the evidence. */
export type Coefficients = { bias: number } & Partial<Evidence>;

/** `npm run bench -- answers --fit` writes calibration.json. */
export type Calibration = Record<'pages' | 'notes', Record<'keywordsOnly' | 'withVectors', Coefficients>>;

/** The most that a result scores when a rule says that it cannot be a good answer. */
export const DOUBTFUL = GOOD - 0.01;

/** All that a result's score is made from. */
export interface Assessment {
  evidence: Evidence;
  /** The evidence holds cosines of the model that the scores were fitted on. */
  hasCosines: boolean;
  /** A learned entry or a harvested note. */
  isNote: boolean;
  isDoubtful: boolean;
}

/**
 * How likely a result is to answer its question. A team's note is often the only text with a name of theirs, which in the
 * documentation would be strong evidence, so a note must also pass a regression that was fitted on notes.
 */
export function scoreOf(assessment: Assessment, { pages, notes }: Calibration = calibration): number {
  const { evidence, hasCosines, isNote, isDoubtful } = assessment;
  const fit = hasCosines ? 'withVectors' : 'keywordsOnly';
  return Math.min(
    likelihood(evidence, pages[fit]),
    isNote ? likelihood(evidence, notes[fit]) : 1,
    isDoubtful ? DOUBTFUL : 1,
  );
}

function likelihood(evidence: Evidence, coefficients: Coefficients): number {
  return 1 / (1 + Math.exp(-logOdds(evidence, coefficients)));
}

export function logOdds(evidence: Evidence, coefficients: Coefficients): number {
  let odds = coefficients.bias;
  for (const name of Object.keys(evidence) as (keyof Evidence)[]) odds += (coefficients[name] ?? 0) * evidence[name];
  return odds;
}

/** A shorter word that no page has may as well be a right one about something else: "bread" is no typo of "break". */
const SURELY_A_TYPO_LETTERS = 7;

/**
 * What the evidence cannot outweigh: the page matches only by guesses at typos, lacks every error code that was asked
 * about, or is for another major.
 */
export function isDoubtful({ question, scope }: Search, { article, matched, phrase }: Candidate): boolean {
  const isGuess = ({ written, corrected }: QueryWord): boolean =>
    corrected !== undefined && written.length < SURELY_A_TYPO_LETTERS;
  if (matched.length > 0 && matched.every(isGuess) && phrase === 0) return true;
  const codes = question.keywords.words.filter(({ isErrorCode }) => isErrorCode);
  if (codes.length > 0 && !codes.some((code) => matched.includes(code))) return true;
  const { origin, category, versions } = article.meta;
  const { version, fallbackMajor, isAppVersion } = scope;
  if (version === undefined || fallbackMajor === undefined || isAppVersion || origin !== 'docs' || category === 'notes')
    return false;
  // Documentation from before a major knows nothing of it, its pages for all versions included.
  return fallbackMajor < majorOf(version) || !holdsFor(versions, majorOf(version));
}
