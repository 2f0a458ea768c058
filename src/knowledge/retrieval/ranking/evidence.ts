import { containsWord, type QueryWord, totalIdf } from '../../../search/query.ts';
import type { Candidate, Search } from './ranker.ts';

/**
 * The features of the logistic regression that scores a result. They are scaled to similar ranges, and none grows with
 * the question's length or the corpus's size, as a raw BM25 or fusion score does.
 */
export interface Evidence {
  /** Of the question's words, by rarity: those in the passage, in the page, and in its title and description. */
  inPassage: number;
  inPage: number;
  inSummary: number;
  /** Of the words that are no names, unweighted: a name is rare, and so makes up most of the shares above. */
  plainInPage: number;
  /** 0 if the page has every word of the question, and nearer to 1 for each that it lacks. */
  missing: number;
  /** The passage's BM25 score, of the most that the question could get. */
  keywordShare: number;
  phrase: number;
  /** Of the question's words, by rarity: those that no page has, and those taken for typos. */
  unknown: number;
  corrected: number;
  /** The rarity of the rarest name or identifier in the question that the page lacks, and of the rarest that it has. */
  nameNotInPage: number;
  nameInPage: number;
  /** 1 if the question has a name of two words, such as `Data Importer`, that the page lacks; and if every page does. */
  longNameNotInPage: number;
  unknownLongName: number;
  /** The rarity of the rarest word that the passage lacks; less in a long question. */
  wordNotInPassage: number;
  /** The same for a word with a capital, such as another product's name, that the whole page lacks. */
  capitalizedNotInPage: number;
  /** Of a short question: the rarity of the rarest name that the passage lacks, and 1 if it lacks a number. */
  nameNotInPassage: number;
  numberNotInPassage: number;
  /** Of the question's word pairs, those that the page has. */
  pairsInPage: number;
  /** The same, but 0 if the page has every word. A page that has pairs and lacks the rest shares only a name. */
  pairsIfMissing: number;
  /** Near 0 for a question of one word, near 1 for a long one, which no page repeats in full. */
  length: number;
  /** How far its relevance is above that of the best other result, or below it. */
  lead: number;
  lag: number;
  /** How far its relevance is above the last of the top candidates, and its cosine above their mean. With no answer, all are alike. */
  leadOverTop: number;
  cosineLead: number;
  /** What speaks for the page whatever the question: see `SearchScope.priors`. */
  prior: number;
  /** Of the passage and of the page with the question; 0 without vectors. */
  cosine: number;
  pageCosine: number;
}

/** What a result is measured against. */
export interface Comparison {
  bestOther: Candidate | undefined;
  /** The best first. */
  topCandidates: Candidate[];
}

/** In a longer question, such as a pasted error, a name or a number that the page lacks is mostly the asker's own. */
const SHORT_QUESTION_WORDS = 10;
const MOST_LEAD_OVER_TOP = 0.4;

export function evidenceFor(
  search: Search,
  candidate: Candidate,
  ordinal: number,
  { bestOther, topCandidates }: Comparison,
): Evidence {
  const { stats, question, keywords, vectors, scope } = search;
  const { article, matched, phrase, relevance } = candidate;
  const { words, pairs, namePairs, ceiling } = question.keywords;
  const isInPage = (pair: number): boolean => stats.corpus.contains(pair, article.first, article.count);
  const share = (some: QueryWord[]): number => totalIdf(some) / (totalIdf(words) || 1);
  const rarestName = (some: QueryWord[]): number => rarest(some.filter(({ isName }) => isName));
  const plain = words.filter(({ isName }) => !isName);
  const passage = article.first + ordinal;
  const margin = bestOther ? relevance - bestOther.relevance : 0;
  const inPassage = matched.filter((word) => containsWord(stats.corpus, word, passage));
  const lacking = words.filter((word) => !inPassage.includes(word));
  const lackingIfShort = words.length <= SHORT_QUESTION_WORDS ? lacking : [];
  const pairsInPage = pairs.filter(isInPage).length / Math.max(1, pairs.length);
  const length = words.length / (words.length + 5);
  const cosineOf = (one: Candidate): number => vectors?.articles[one.article.number] ?? 0;
  const meanCosine = topCandidates.reduce((sum, other) => sum + cosineOf(other), 0) / (topCandidates.length || 1);
  return {
    inPassage: share(inPassage),
    inPage: share(matched),
    inSummary: share(matched.filter((word) => containsWord(stats.corpus, word, article.first))),
    plainInPage: plain.length > 0 ? plain.filter((word) => matched.includes(word)).length / plain.length : 1,
    missing: 1 - 1 / (1 + words.length - matched.length),
    keywordShare: Math.min(1.5, (keywords.passages[passage] ?? 0) / (ceiling || 1)),
    phrase,
    unknown: share(words.filter(({ forms }) => forms.length === 0)),
    corrected: share(words.filter(({ corrected }) => corrected !== undefined)),
    nameNotInPage: rarestName(words.filter((word) => !matched.includes(word))),
    nameInPage: rarestName(matched),
    longNameNotInPage: Number(!namePairs.every(isInPage)),
    unknownLongName: Number(namePairs.some((pair) => stats.corpus.frequency(pair) === 0)),
    wordNotInPassage: 2 * (1 - length) * rarest(lacking),
    capitalizedNotInPage: 2 * (1 - length) * rarest(words.filter((word) => mayBeName(word) && !matched.includes(word))),
    nameNotInPassage: rarest(lackingIfShort.filter((word) => mayBeName(word) && word.written !== 'Mendix')),
    numberNotInPassage: Number(lackingIfShort.some(({ written }) => /^\d+$/.test(written))),
    pairsInPage,
    pairsIfMissing: matched.length < words.length ? pairsInPage : 0,
    length,
    lead: 5 * Math.min(0.15, Math.max(0, margin)),
    lag: 5 * Math.max(0, -margin),
    leadOverTop: 3 * Math.min(MOST_LEAD_OVER_TOP, relevance - (topCandidates.at(-1)?.relevance ?? relevance)),
    cosineLead: 5 * Math.min(MOST_LEAD_OVER_TOP / 2, cosineOf(candidate) - meanCosine),
    prior: 10 * (scope.priors[article.number] ?? 0),
    cosine: vectors?.passages[passage] ?? 0,
    pageCosine: cosineOf(candidate),
  };
}

function rarest(words: QueryWord[]): number {
  return Math.max(0, ...words.map(({ idf }) => idf));
}

/** A question about another product often starts with its name, where a capital alone does not make it one. */
function mayBeName({ isName, written }: QueryWord): boolean {
  return isName || /^[A-Z]/.test(written);
}
