import { UserError } from '../../../platform/errors.ts';
import { isSameName, suggest } from '../../../platform/nearest.ts';
import { brief } from '../../../platform/text.ts';
import type { CorpusStats } from '../../index/corpus-stats.ts';
import type { Article } from '../../index/passages.ts';
import type { KnowledgeOrigin } from '../../model/choices.ts';
import { holdsFor, majorOf } from '../../model/versions.ts';
import type { Question } from './question.ts';

export interface Filters {
  /** Such as `10` or `10.6.1`. Wins over a version in the question. */
  version?: string;
  /** Holds when neither the caller nor the question names a version. */
  appVersion?: string;
  category?: string;
  origin?: KnowledgeOrigin;
}

/** Which articles may answer a question, and how each is favoured before any word is compared. */
export interface SearchScope {
  /** By document number, in the units of a cosine; NaN for an article that is out. */
  priors: Float32Array;
  /** The version that was asked for, and the major whose pages stand in for it when it is not held. */
  version: string | undefined;
  fallbackMajor: number | undefined;
  isAppVersion: boolean;
}

const PRIOR = {
  perInboundLog: 0.009,
  isolatedSection: -0.04,
  olderMajor: -0.05,
  laterMajor: -0.03,
  goneFolder: -0.1,
  releaseNotes: -0.07,
  releaseNotesAskedFor: 0.055,
};

/** `withLater` lets in what holds only for majors after the one asked for. */
export function scopeOf(
  stats: CorpusStats,
  question: Question,
  filters: Filters,
  withLater: boolean = false,
): SearchScope {
  const category = filters.category === undefined ? undefined : knownCategories(filters.category, stats.categories);
  const fromQuestion = filters.version === undefined && question.versions.length > 0;
  const versions = fromQuestion ? question.versions : [filters.version ?? filters.appVersion ?? []].flat();
  const asked = versions.map(majorOf);
  const isAppVersion = filters.version === undefined && !fromQuestion && asked.length > 0;
  const available = asked.map((major) => stats.majors.findLast((other) => other <= major) ?? stats.majors[0] ?? major);
  const preferred = available.at(-1) ?? stats.majors.at(-1) ?? 0;

  const priorOf = (article: Article): number => {
    if ((filters.origin ?? article.origin) !== article.origin || category?.includes(article.category) === false)
      return Number.NaN;
    if (article.gone === 'replaced') return Number.NaN;
    const isReleaseNotes = article.origin === 'docs' && article.category === 'releasenotes';
    // "Since when…" is answered by the notes of an earlier major too.
    const isHistory = isReleaseNotes && question.aboutReleases;
    const majors = article.origin === 'docs' ? available : asked;
    const inVersion = majors.length === 0 || majors.some((major) => holdsFor(article.versions, major));
    // An app's version was not asked for, and advice on a later one is what an upgrade needs.
    const isSpared = (isHistory && !fromQuestion) || (isAppVersion && article.origin !== 'docs');
    const isLater = withLater && !inVersion && !isSpared && article.versions.from > Math.max(...majors);
    if (!inVersion && !isSpared && !isLater) return Number.NaN;
    const popularity =
      PRIOR.perInboundLog * Math.log1p(article.inbound) + PRIOR.isolatedSection * (1 - article.sectionInterest);
    const isOlder =
      article.origin === 'docs' ? (article.versions.to ?? preferred) < preferred && !isHistory : !inVersion;
    const releases = isHistory ? PRIOR.releaseNotesAskedFor : isReleaseNotes ? PRIOR.releaseNotes : 0;
    const age = isLater ? PRIOR.laterMajor : isOlder ? PRIOR.olderMajor : 0;
    return popularity + age + releases + (article.gone ? PRIOR.goneFolder : 0);
  };
  const priors = stats.priors(
    JSON.stringify([filters.origin, category, asked, fromQuestion, isAppVersion, question.aboutReleases, withLater]),
    priorOf,
  );
  return {
    priors,
    isAppVersion,
    version: versions.at(-1),
    fallbackMajor: available.at(-1) === asked.at(-1) ? undefined : available.at(-1),
  };
}

/** Every spelling of a category that is in use. */
function knownCategories(given: string, categories: string[]): string[] {
  const known = categories.filter((name) => isSameName(name, given));
  if (known.length === 0)
    throw new UserError(`There is no category "${brief(given)}". ${suggest(given, categories.slice(0, 100))}`);
  return known;
}
