import type { Document } from '../../../search/corpus.ts';
import { fuse, highest } from '../../../search/fusion.ts';
import { containsWord, type QueryWord, totalIdf } from '../../../search/query.ts';
import type { CorpusStats } from '../../index/corpus-stats.ts';
import { type Article, SUMMARY } from '../../index/passages.ts';
import { majorOf } from '../../model/versions.ts';
import type { Question } from './question.ts';
import type { SearchScope } from './scope.ts';
import type { Signal } from './signals.ts';

export interface WeightedSignal extends Signal {
  /** The two weights add up to 1. */
  weight: number;
}

export interface Search {
  stats: CorpusStats;
  question: Question;
  scope: SearchScope;
  keywords: WeightedSignal;
  vectors: WeightedSignal | undefined;
}

export interface Candidate {
  article: Document<Article>;
  /** Orders the candidates. It is no probability. */
  relevance: number;
  matchType: 'keyword' | 'vector' | 'both';
  /** The words of the question that the article holds. */
  matched: QueryWord[];
  /** The share of the question's word pairs that its best passage has too. */
  phrase: number;
}

const RANKING_DEPTH = 50;
export const FUSION_DAMPING = 10;
const SHORTLIST = 20;
/** The largest bonuses for the question's words, identifiers and wording, each scaled by the share that is matched. */
const EXACTNESS = { words: 0.1, identifiers: 0.2, phrase: 0.3 };
/** An older copy is shown only if it holds this much more of the question than the newest does. */
const OLDER_COPY_LEAD = 0.3;

/**
 * Reciprocal rank fusion picks the shortlist. Ranks forget by how much a page won, so the shortlist is then ordered
 * on the scores themselves, under the same weights.
 */
export function rank(search: Search, count: number): Candidate[] {
  const { keywords, vectors } = search;
  const rankings = [keywords, vectors].map((signal) =>
    rankFamilies(search, signal, Math.max(RANKING_DEPTH, 2 * count)),
  );
  const [byKeywords, byVectors] = rankings;
  return fuse(rankings, FUSION_DAMPING)
    .slice(0, Math.max(SHORTLIST, 2 * count))
    .flatMap(({ item: family }): Candidate[] => {
      const article = copyToShow(search, family);
      if (!article) return [];
      const matched = matchedWords(search, article);
      const phrase = phraseShare(search, article);
      const scored = rankings.reduce(
        (sum, { weight, scores }) =>
          sum + weight * (scores[family] || LIFT + (search.scope.priors[article.number] ?? 0)),
        -LIFT,
      );
      const inBoth = byKeywords?.items.includes(family) && byVectors?.items.includes(family);
      const matchType = inBoth ? 'both' : byKeywords?.items.includes(family) ? 'keyword' : 'vector';
      return [
        {
          article,
          matched,
          phrase,
          matchType,
          relevance: scored + (keywords.weight > 0 ? exactness(search.question, matched, phrase) : 0),
        },
      ];
    })
    .sort((a, b) => b.relevance - a.relevance);
}

/** Keeps a family's score above 0, which means no match, whatever its prior. */
const LIFT = 1;

/** Every major's copy of a page counts as one, with the score of the best. */
function rankFamilies(
  { stats, scope }: Search,
  signal: WeightedSignal | undefined,
  depth: number,
): { items: number[]; weight: number; scores: Float32Array } {
  const scores = new Float32Array(stats.families.length);
  if (!signal?.weight) return { items: [], weight: 0, scores };
  const { articles } = signal;
  for (let number = 0; number < articles.length; number++) {
    if (!articles[number]) continue;
    const family = stats.familyOf[number] ?? 0;
    scores[family] = Math.max(scores[family] ?? 0, LIFT + (articles[number] ?? 0) + (scope.priors[number] ?? 0));
  }
  return { items: highest(scores, depth), weight: signal.weight, scores };
}

function copyToShow(search: Search, family: number): Document<Article> | undefined {
  const { stats, scope, keywords, vectors, question } = search;
  const copies = (stats.families[family] ?? []).filter(({ number }) => !Number.isNaN(scope.priors[number]));
  if (copies.length < 2) return copies[0];
  const scoreOf = ({ number }: Document<Article>): number =>
    keywords.weight * (keywords.articles[number] ?? 0) + (vectors?.weight ?? 0) * (vectors?.articles[number] ?? 0);
  const byScore = copies.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  const asked = copies.find(({ meta }) => meta.versions.to === (scope.fallbackMajor ?? majorOf(scope.version ?? '')));
  const newest = byScore.find(({ meta }) => meta.versions.to === (asked ?? copies[0])?.meta.versions.to);
  const [best] = byScore;
  if (!newest || !best || best === newest) return best;
  const lead = totalIdf(matchedWords(search, best)) - totalIdf(matchedWords(search, newest));
  return lead > OLDER_COPY_LEAD * totalIdf(question.keywords.words) ? best : newest;
}

function matchedWords({ stats, question }: Search, { first, count }: Document<Article>): QueryWord[] {
  return question.keywords.words.filter((word) => containsWord(stats.corpus, word, first, count));
}

function phraseShare({ stats, question, keywords }: Search, { first, count }: Document<Article>): number {
  const { pairs } = question.keywords;
  let best = first;
  for (let at = first; at < first + count; at++)
    if ((keywords.passages[at] ?? 0) > (keywords.passages[best] ?? 0)) best = at;
  return pairs.filter((pair) => stats.corpus.contains(pair, best)).length / Math.max(3, pairs.length);
}

function exactness({ keywords: { words } }: Question, matched: QueryWord[], phrase: number): number {
  const identifiers = words.filter(({ isIdentifier, forms }) => isIdentifier && forms.length > 0);
  return (
    (EXACTNESS.words * totalIdf(matched)) / (totalIdf(words) || 1) +
    (EXACTNESS.identifiers * totalIdf(matched.filter(({ isIdentifier }) => isIdentifier))) / (identifiers.length || 1) +
    EXACTNESS.phrase * phrase ** 2
  );
}

/** A page says first what matters most. Its nth passage gains this share, over n, of the best passage's score. */
const OPENING_BONUS = 0.15;

/** The ordinals of an article's passages that match best, best first, with their scores. */
export function bestPassages(
  { keywords, vectors }: Search,
  { first, count }: Document<Article>,
  most: number,
): { ordinal: number; score: number }[] {
  if (count === 1) return [{ ordinal: SUMMARY, score: 0 }];
  const scores = new Float32Array(count);
  for (let ordinal = SUMMARY + 1; ordinal < count; ordinal++) {
    const byWords = keywords.weight * keywords.unit * (keywords.passages[first + ordinal] ?? 0);
    scores[ordinal] = LIFT + 2 * byWords + (vectors ? vectors.weight * (vectors.passages[first + ordinal] ?? 0) : 0);
  }
  const opening = OPENING_BONUS * (scores.reduce((best, score) => Math.max(best, score)) - LIFT);
  for (let ordinal = SUMMARY + 1; ordinal < count; ordinal++)
    scores[ordinal] = (scores[ordinal] ?? 0) + opening / ordinal;
  return highest(scores, most).map((ordinal) => ({ ordinal, score: (scores[ordinal] ?? 0) - LIFT }));
}

const MOST_PRACTICES = 3;
/** How far a practice's relevance may be behind the best result's, and behind the best practice's. */
const PRACTICE_LAG = { behindBest: 0.25, behindFirst: 0.12 };

/** Practices are ranked among themselves, since thousands of pages can keep a fitting one off the shortlist. */
export function withPracticesFirst(search: Search, ranked: Candidate[]): Candidate[] {
  const { stats, keywords, vectors } = search;
  const onlyPractices = (signal: WeightedSignal): WeightedSignal => ({
    ...signal,
    articles: signal.articles.map((score, number) =>
      stats.corpus.documents[number]?.meta.origin === 'practice' ? score : 0,
    ),
  });
  const practices = rank(
    { ...search, keywords: onlyPractices(keywords), vectors: vectors && onlyPractices(vectors) },
    MOST_PRACTICES,
  );
  // For a broad subject, such as "security", no practice comes near the page with that title.
  const fits = ({ relevance, matched }: Candidate): boolean =>
    relevance >= (ranked[0]?.relevance ?? 0) - PRACTICE_LAG.behindBest ||
    (matched.length > 0 && matched.length === search.question.keywords.words.length);
  const fitting = practices
    .filter(fits)
    .filter(({ relevance }, _, [first]) => relevance >= (first?.relevance ?? 0) - PRACTICE_LAG.behindFirst)
    .slice(0, MOST_PRACTICES);
  return [...fitting, ...ranked.filter(({ article }) => article.meta.origin !== 'practice')];
}
