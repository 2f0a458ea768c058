import type { Document } from '../../search/corpus.ts';
import type { KnowledgeIndex } from '../index/indexer.ts';
import { type Article, type Passage, SUMMARY } from '../index/passages.ts';
import type { DetailLevel, KnowledgeOrigin } from '../model/choices.ts';
import { isOfficial } from '../model/page.ts';
import { areNearDuplicates, excerpt, type PassageReader, wordSetOf } from './excerpts.ts';
import { bestPassages, type Candidate, type Search } from './ranking/ranker.ts';

export interface Excerpt {
  /** The headings above it. */
  heading: string;
  url: string;
  content: string;
}

export interface Result {
  id: string;
  title: string;
  content: string;
  url: string;
  origin: KnowledgeOrigin;
  category: string;
  source: string;
  mendixVersion: string;
  /** When a learned entry last changed. Its `source` and `url` are its author's claims. */
  learnedAt?: string;
  matchType: Candidate['matchType'];
  score: number;
  /** Other passages of the page that match nearly as well; in expert detail, the neighbours too. */
  alsoOnPage: Excerpt[];
  /** Other pages that say the same. */
  alsoAt: string[];
}

export interface ResultOptions {
  limit: number;
  detail: DetailLevel;
  /** The practices are a list of their own, before the rest. */
  practicesFirst?: boolean;
  /** The score of a candidate whose passage with this ordinal is shown. */
  scoreOf(candidate: Candidate, ordinal: number): number;
}

const FURTHER_PASSAGES = 3;
/** Of the best passage's score. */
const NEARLY_AS_WELL = 0.6;

/** Turns ranked articles into results, merging those that say the same. No score is above the one before it in its list. */
export function toResults(
  index: KnowledgeIndex,
  search: Search,
  candidates: Candidate[],
  { limit, detail, practicesFirst, scoreOf }: ResultOptions,
): Result[] {
  const results: (Result & { words: Set<string> })[] = [];
  for (const candidate of candidates) {
    if (results.length === limit) break;
    const { article } = candidate;
    const read: PassageReader = (ordinal) => (ordinal < article.count ? index.passage(article, ordinal) : undefined);
    const [best, ...others] = bestPassages(search, article, 1 + FURTHER_PASSAGES);
    const passage = best && read(best.ordinal);
    if (!best || !passage) continue;
    const words = wordSetOf(passage.text);
    // Only pages are merged: an entry that copies one must neither hide it nor pass for it.
    const twin = results.find(
      (result) => result.origin === 'docs' && article.meta.origin === 'docs' && areNearDuplicates(result.words, words),
    );
    if (twin) {
      twin.alsoAt.push(urlOf(article, passage));
      continue;
    }

    const shown = excerpt(read, best.ordinal, detail, results.length === 0);
    const further = others.filter(({ score }) => score > NEARLY_AS_WELL * best.score).map(({ ordinal }) => ordinal);
    const neighbours = detail === 'expert' ? [shown.from - 1, shown.to + 1] : [];
    const alsoOnPage = [...new Set([...neighbours, ...further])]
      .filter((ordinal) => ordinal > SUMMARY && (ordinal < shown.from || ordinal > shown.to))
      .flatMap((ordinal) => read(ordinal) ?? [])
      .map((other) => ({ heading: other.trail.join(' > '), url: urlOf(article, other), content: other.text }));
    const { id, title, origin, category, versions } = article.meta;
    const before = results.at(-1);
    const startsList = practicesFirst && before?.origin === 'practice' && origin !== 'practice';
    const ceiling = before && !startsList ? before.score : 1;
    results.push({
      id: origin === 'docs' ? `${id}#${passage.anchor}`.replace(/#$/, '') : id,
      title: [title, ...passage.trail].join(' > '),
      content: shown.text || title,
      url: urlOf(article, passage),
      origin,
      category,
      source: sourceOf(article.meta),
      mendixVersion: versions.label,
      learnedAt: article.meta.learned?.at,
      matchType: candidate.matchType,
      score: Math.min(ceiling, Math.round(1000 * scoreOf(candidate, best.ordinal)) / 1000),
      alsoOnPage,
      alsoAt: [],
      words,
    });
  }
  return results.map(({ words: _, ...result }) => result);
}

function urlOf({ meta }: Document<Article>, { anchor }: Passage): string {
  return anchor ? `${meta.url}#${anchor}` : meta.url;
}

/** The documentation's licence asks for this credit with each excerpt. */
export function sourceOf({ origin, url, learned, gone }: Article): string {
  if (learned) return learned.source ?? 'none given';
  if (origin === 'practice') return 'mxpert built-in practice';
  if (gone) return 'harvested notes, from a folder that is gone';
  return isOfficial(url)
    ? 'Mendix documentation (CC BY 4.0)'
    : (url.match(/^https?:\/\/([^/]+)/)?.[1] ?? 'harvested notes');
}
