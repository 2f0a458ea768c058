import { inverseDocumentFrequency, type WeightedTerm } from './bm25.ts';
import type { Corpus } from './corpus.ts';
import { hashPair, hashTerm, replaceWords, termsOf, wordsOf } from './words.ts';

/** One word of a query, stop words aside. */
export interface QueryWord {
  written: string;
  /** What it was taken for, if it was misspelt. */
  corrected: string | undefined;
  /** The ways in which the corpus says it, such as an acronym in full. A text that holds all terms of one holds the word. */
  forms: number[][];
  /** Its inverse frequency, from 0 for a word in every passage to 1 for a word in none. */
  idf: number;
  /** A code or a name from a program, such as `CE0463` or `isMatch`, which means nothing but itself. */
  isIdentifier: boolean;
  /** An identifier such as `CE0463` or `ORA-01555`, which says more than all words around it. */
  isErrorCode: boolean;
  /** An identifier, or a word with a capital that does not just start the query. */
  isName: boolean;
}

export interface KeywordQuery {
  /** The query with its split words joined and its typos corrected. */
  respelled: string;
  words: QueryWord[];
  terms: WeightedTerm[];
  /** The terms for each two words in a row. */
  pairs: number[];
  /** Those of them that may be one name, such as `Data Importer` or `Java 21`. */
  namePairs: number[];
  /** The score of a passage that repeats every word without end. */
  ceiling: number;
}

export interface Expansion {
  phrase: string;
  weight: number;
}

/** A pasted stack trace says what it has to say in its first words. */
const MOST_WORDS = 64;
/** Against a plain word: two words in a row, a part of an identifier, a guess at a misspelt word, and an error code. */
const WEIGHTS = { pair: 0.35, part: 0.3, correction: 0.8, errorCode: 3 };
/** A word in this few passages may be a typo that the corpus shares, if its neighbour is this many times as common. */
const SHARED_TYPO = { passages: 4, times: 100 };
const IDENTIFIER = /^[A-Za-z]+-?\d{3,}|[a-z][A-Z][a-z]|[a-zA-Z]{2}[_.][a-zA-Z]{2}|^\d+\.\d/;
const ERROR_CODE = /^[A-Za-z]{2,}-?\d{3,}$/;

/** A query is only ever words: quotes and operators mean nothing. */
export function parseQuery(
  text: string,
  corpus: Corpus<unknown>,
  expand: (word: string) => Expansion[] = () => [],
): KeywordQuery {
  const weights = new Map<number, number>();
  const words = new Map<number, QueryWord>();
  const pairs = new Set<number>();
  const idfOf = (frequency: number): number => inverseDocumentFrequency(frequency, corpus.passageCount);
  const namePairs: number[] = [];
  const joined = joinSplitWords(text, corpus);
  let previous: { term: number; written: string; place: number } | undefined;

  for (const [place, written] of wordsOf(joined).entries()) {
    const [own] = hashesOf(written);
    if (own === undefined || words.size === MOST_WORDS) continue;
    const expansions = expand(written);
    const isCapitalized = /^.+[A-Z]/.test(written) || (place > 0 && /^[A-Z]/.test(written));
    // A short name is one letter away from too many words.
    const keepsSpelling = expansions.length > 0 || (isCapitalized && written.length < 7);
    const corrected = keepsSpelling ? undefined : correction(written, corpus.frequency(own), corpus);
    const [term] = corrected === undefined ? [own] : hashesOf(corrected);
    if (term === undefined) continue;

    const isIdentifier = corrected === undefined && IDENTIFIER.test(written);
    const isErrorCode = isIdentifier && ERROR_CODE.test(written);
    const parts = corrected === undefined ? termsOf(written).parts.map(hashTerm) : [];
    const partWeight = corpus.frequency(own) > 0 ? WEIGHTS.part : 1 / Math.sqrt(parts.length);
    const wanted: WeightedTerm[] = [
      { hash: own, weight: corrected ? WEIGHTS.part : isErrorCode ? WEIGHTS.errorCode : 1 },
      { hash: term, weight: WEIGHTS.correction },
      ...parts.map((hash) => ({ hash, weight: partWeight })),
      ...expansions.flatMap(termsOfExpansion),
    ];
    for (const { hash, weight } of wanted) weights.set(hash, Math.max(weight, weights.get(hash) ?? 0));
    if (previous) pairs.add(hashPair(previous.term, term));
    const endsName =
      previous?.place === place - 1 && /^[A-Z][a-z]+ (?:[A-Z][a-z]|\d)/.test(`${previous.written} ${written}`);
    if (previous && endsName) namePairs.push(hashPair(previous.term, term));
    previous = { term, written, place };

    // `follow-up` is as good as `follow up`, but an unknown identifier is not known by its parts.
    const spaced = /^[a-z]+(-[a-z]+)+$/i.test(written) ? parts : [];
    const forms = [
      [term],
      term === own ? [] : [own],
      spaced,
      ...expansions.map(({ phrase }) => hashesOf(phrase)),
    ].filter((terms) => terms.length > 0 && terms.every((part) => corpus.frequency(part) > 0));
    const frequency = Math.max(0, ...forms.map((terms) => Math.min(...terms.map((part) => corpus.frequency(part)))));
    words.set(term, {
      written,
      corrected,
      forms,
      idf: idfOf(frequency) / idfOf(0),
      isIdentifier,
      isErrorCode,
      isName: isIdentifier || isCapitalized,
    });
  }
  for (const pair of pairs) weights.set(pair, WEIGHTS.pair);
  const corrections = new Map([...words.values()].map(({ written, corrected }) => [written, corrected]));
  return {
    respelled: replaceWords(joined, (word) => corrections.get(word) ?? word),
    words: [...words.values()],
    pairs: [...pairs],
    namePairs,
    terms: [...weights].map(([hash, weight]) => ({ hash, weight })),
    ceiling: totalIdf([...words.values()]) * idfOf(0),
  };
}

function correction(written: string, frequency: number, corpus: Corpus<unknown>): string | undefined {
  const corrected = frequency <= SHARED_TYPO.passages ? corpus.correct(written.toLowerCase()) : undefined;
  const [term] = hashesOf(corrected ?? '');
  return frequency === 0 || (term !== undefined && corpus.frequency(term) > SHARED_TYPO.times * frequency)
    ? corrected
    : undefined;
}

function termsOfExpansion({ phrase, weight }: Expansion): WeightedTerm[] {
  const hashes = hashesOf(phrase);
  return [
    ...hashes.map((hash) => ({ hash, weight: weight / Math.sqrt(hashes.length) })),
    ...hashes.slice(1).map((hash, at) => ({ hash: hashPair(hashes[at] ?? 0, hash), weight: weight * WEIGHTS.pair })),
  ];
}

export function totalIdf(words: QueryWord[]): number {
  return words.reduce((sum, { idf }) => sum + idf, 0);
}

function hashesOf(phrase: string): number[] {
  return wordsOf(phrase)
    .flatMap((word) => termsOf(word).whole ?? [])
    .map(hashTerm);
}

/** `micro flow` becomes `microflow` when the corpus writes it that way far more often than apart. */
function joinSplitWords(text: string, corpus: Corpus<unknown>): string {
  return text.replace(/(?<![\w.'-])([A-Za-z]+) (?=([A-Za-z]+)(?![\w'-]))/g, (spaced, start: string, end: string) => {
    const [first, second] = hashesOf(spaced + end);
    if (first === undefined || second === undefined) return spaced;
    const [whole = first] = hashesOf((start + end).toLowerCase());
    return whole !== first && corpus.frequency(whole) > 10 * (1 + corpus.frequency(hashPair(first, second)))
      ? start
      : spaced;
  });
}

/** Whether any of `count` passages of one document, from number `from` on, holds a word in one of its forms. */
export function containsWord(corpus: Corpus<unknown>, { forms }: QueryWord, from: number, count: number = 1): boolean {
  return forms.some((terms) => terms.every((term) => corpus.contains(term, from, count)));
}
