import type { KnowledgeIndex } from '../index/indexer.ts';
import { SUMMARY } from '../index/passages.ts';
import type { DetailLevel } from '../model/choices.ts';
import { kindOfTrail, statesReleaseDate } from '../model/release-notes.ts';
import { introducedIn } from '../model/versions.ts';
import { areNearDuplicates, excerpt, type PassageReader, wordSetOf } from './excerpts.ts';
import { bestPassages, type Candidate, type Search } from './ranking/ranker.ts';
import type { Assessment } from './ranking/scoring.ts';
import { type Result, toResult, urlOf } from './results.ts';

/** A result with all that its score is made from. */
export interface Hit extends Assessment {
  result: Omit<Result, 'score'>;
}

export interface HitOptions {
  limit: number;
  detail: DetailLevel;
  /** Assesses a candidate whose passage with this ordinal is shown. */
  assess(candidate: Candidate, ordinal: number): Assessment;
}

type ScoredPassage = ReturnType<typeof bestPassages>[number];

const FURTHER_PASSAGES = 3;
/** The least share of the best passage's score at which a further passage is listed. */
const NEARLY_AS_WELL = 0.6;
/** The least share at which a release note of the kind that was asked for is put first. */
const AS_WELL = 0.85;

/** Picks the passages to show of each ranked article, and merges articles that say the same. */
export function toHits(
  index: KnowledgeIndex,
  search: Search,
  candidates: Candidate[],
  { limit, detail, assess }: HitOptions,
): Hit[] {
  const hits: Hit[] = [];
  const shownWords = new Map<Hit, Set<string>>();
  for (const candidate of candidates) {
    if (hits.length === limit) break;
    const { article, matchType } = candidate;
    const { meta } = article;
    const read: PassageReader = (ordinal) => (ordinal < article.count ? index.passage(article, ordinal) : undefined);
    const matching = bestPassages(search, article, 1 + FURTHER_PASSAGES);
    const [best, ...others] = meta.category === 'releasenotes' ? releaseNotesFirst(search, matching, read) : matching;
    const passage = best && read(best.ordinal);
    if (!best || !passage) continue;
    const words = wordSetOf(passage.text);
    // Only pages are merged: an entry that copies one must neither hide it nor pass for it.
    const [twin] = [...shownWords].find(([, other]) => meta.origin === 'docs' && areNearDuplicates(other, words)) ?? [];
    if (twin) {
      twin.result.alsoAt.push(urlOf(meta, passage));
      continue;
    }

    const shown = excerpt(read, best.ordinal, detail, hits.length === 0);
    const further = others.filter(({ score }) => score > NEARLY_AS_WELL * best.score).map(({ ordinal }) => ordinal);
    const neighbours = detail === 'expert' ? [shown.from - 1, shown.to + 1] : [];
    const alsoOnPage = [...new Set([...neighbours, ...further])]
      .filter((ordinal) => ordinal > SUMMARY && (ordinal < shown.from || ordinal > shown.to))
      .flatMap((ordinal) => read(ordinal) ?? [])
      .map((other) => ({ heading: other.trail.join(' > '), url: urlOf(meta, other), content: other.text }));
    const statesVersions = meta.origin === 'docs' && meta.category !== 'releasenotes';
    const hit: Hit = {
      result: {
        ...toResult(meta, { ...passage, text: shown.text }),
        introducedIn: statesVersions ? introducedIn(passage.text, read(SUMMARY + 1)?.text ?? '') : undefined,
        matchType,
        alsoOnPage,
      },
      ...assess(candidate, best.ordinal),
    };
    hits.push(hit);
    if (meta.origin === 'docs') shownWords.set(hit, words);
  }
  return hits;
}

/** In release notes, a note of the kind that was asked for leads those that match as well, and a date line leads none. */
function releaseNotesFirst({ question }: Search, matching: ScoredPassage[], read: PassageReader): ScoredPassage[] {
  const notes = matching.filter(({ ordinal }) => !statesReleaseDate(read(ordinal)?.text.slice(0, 60) ?? ''));
  const asked = notes.find(({ ordinal, score }) => {
    const kind = kindOfTrail(read(ordinal)?.trail ?? []);
    return kind !== undefined && question.noteKinds.includes(kind) && score > AS_WELL * (notes[0]?.score ?? 0);
  });
  if (asked) return [asked, ...notes.filter((note) => note !== asked)];
  return notes.length > 0 ? notes : matching;
}

/** How many of the first results can decide the answer's quality label. */
export const MOST_LEADERS = 4;

/** The first result and, since notes that share a name are hard to tell apart, those after it up to the first page. */
export function leadersOf(hits: Hit[]): Hit[] {
  const first = hits.slice(0, MOST_LEADERS);
  return first.slice(0, first.findIndex(({ isNote }) => !isNote) + 1 || MOST_LEADERS);
}
