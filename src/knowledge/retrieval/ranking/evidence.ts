import { containsWord, type QueryWord, totalIdf } from '../../../search/query.ts';
import type { Candidate, Search } from './ranker.ts';

/**
 * What is known about a result when its score is estimated. Each is a share or a cosine, so none grows with the
 * question's length or the corpus's size, as a raw BM25 or fusion score does.
 */
export interface Evidence {
  /** Of the question's words, by rarity: those in the passage, in the page, and in its title and description. */
  inPassage: number;
  inPage: number;
  inSummary: number;
  /** The passage's BM25 score, of the most that the question could get. */
  keywordShare: number;
  phrase: number;
  /** Of the question's words, by rarity: those that no page has, and those taken for typos. */
  unknown: number;
  corrected: number;
  /** The rarity of the rarest name or identifier in the question that the page lacks, and of the rarest that it has. */
  missingName: number;
  heldName: number;
  /** 1 if the question has a name of two words, such as `Data Importer`, that the page lacks; and if every page does. */
  missingLongName: number;
  unknownLongName: number;
  /** Of the question's word pairs, those that the page has. */
  pairsInPage: number;
  /** Near 0 for a question of one word, near 1 for a long one, which no page repeats in full. */
  length: number;
  /** How far its relevance is above that of the best other result, or below it. */
  lead: number;
  lag: number;
  /** What speaks for the page whatever the question: see `SearchScope.priors`. */
  prior: number;
  /** Of the passage and of the page with the question; 0 without vectors. */
  cosine: number;
  pageCosine: number;
}

export function evidenceFor(
  search: Search,
  candidate: Candidate,
  ordinal: number,
  rival: Candidate | undefined,
): Evidence {
  const { stats, question, keywords, vectors, scope } = search;
  const { article, matched, phrase, relevance } = candidate;
  const { words, pairs, namePairs, ceiling } = question.keywords;
  const isInPage = (pair: number): boolean => stats.corpus.contains(pair, article.first, article.count);
  const share = (some: QueryWord[]): number => totalIdf(some) / (totalIdf(words) || 1);
  const rarestName = (some: QueryWord[]): number =>
    Math.max(0, ...some.filter(({ isName }) => isName).map(({ idf }) => idf));
  const passage = article.first + ordinal;
  const margin = rival ? relevance - rival.relevance : 0;
  return {
    inPassage: share(matched.filter((word) => containsWord(stats.corpus, word, passage))),
    inPage: share(matched),
    inSummary: share(matched.filter((word) => containsWord(stats.corpus, word, article.first))),
    keywordShare: Math.min(1.5, (keywords.passages[passage] ?? 0) / (ceiling || 1)),
    phrase,
    unknown: share(words.filter(({ forms }) => forms.length === 0)),
    corrected: share(words.filter(({ corrected }) => corrected !== undefined)),
    missingName: rarestName(words.filter((word) => !matched.includes(word))),
    heldName: rarestName(matched),
    missingLongName: Number(!namePairs.every(isInPage)),
    unknownLongName: Number(namePairs.some((pair) => stats.corpus.frequency(pair) === 0)),
    pairsInPage: pairs.filter(isInPage).length / Math.max(1, pairs.length),
    length: words.length / (words.length + 5),
    lead: 5 * Math.min(0.15, Math.max(0, margin)),
    lag: 5 * Math.max(0, -margin),
    prior: 10 * (scope.priors[article.number] ?? 0),
    cosine: vectors?.passages[passage] ?? 0,
    pageCosine: vectors?.articles[article.number] ?? 0,
  };
}
