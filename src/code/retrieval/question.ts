import type { Corpus } from '../../search/corpus.ts';
import { type KeywordQuery, parseQuery } from '../../search/query.ts';
import { hashTerm, termsOf, wordsOf } from '../../search/words.ts';
import { definitionWord } from '../index/documents.ts';
import { expand, synonymStems } from './synonyms.ts';

/** A name in the query that some chunk may define. */
export interface AskedName {
  name: string;
  /** What it is written after, as `Router` in `Router.use`. */
  owner: string | undefined;
  /** The term of the chunks that define it, in any case. */
  term: number;
}

export interface Question {
  text: string;
  keywords: KeywordQuery;
  /** The query is one name, rather than a sentence. */
  isSymbol: boolean;
  names: AskedName[];
  /** Its stems, with identifiers taken apart, and their IDF weights, which add up to 1. */
  stems: { stem: string; weight: number; synonyms: string[] }[];
}

const NAME = /[\p{L}_$][\p{L}\p{N}_$]*(?:(?:\.|::|->|#)[\p{L}_$][\p{L}\p{N}_$]*)*/gu;
const SYMBOL = /^(?:(?:class|def|func|function|interface|struct|type) )?[`'".@#]?([^\s`'"(]+)(?:\(\))?[`'"]?$/;
const LOOKS_LIKE_CODE = /.[A-Z_.:]|^[A-Z_]/;
const MOST_NAMES = 8;
const MOST_STEMS = 32;

export function parseQuestion(text: string, corpus: Corpus<unknown>): Question {
  const symbol = SYMBOL.exec(text)?.[1];
  const keywords = parseQuery(text, corpus, symbol ? undefined : expand);
  const written = symbol
    ? [symbol]
    : [...text.matchAll(NAME)]
        // The capital that starts a sentence makes no name.
        .filter(({ 0: word, index }) => LOOKS_LIKE_CODE.test(index === 0 ? `a${word.slice(1)}` : word))
        .map(([word]) => word);
  const names = [...new Set(written)].slice(0, MOST_NAMES).map(askedName);
  const stems = [...new Set([text, keywords.respelled].flatMap(stemsOf))].slice(0, MOST_STEMS);
  const idf = stems.map((stem) => 1 + Math.log((1 + corpus.passageCount) / (1 + corpus.frequency(hashTerm(stem)))));
  const total = idf.reduce((sum, each) => sum + each, 0);
  return {
    text,
    keywords,
    isSymbol: symbol !== undefined,
    names,
    stems: stems.map((stem, at) => ({
      stem,
      weight: (idf[at] ?? 0) / total,
      synonyms: symbol ? [] : synonymStems(stem),
    })),
  };
}

function askedName(written: string): AskedName {
  const [name = written, owner] = written.split(/\.|::|->|#|\\/).reverse();
  return { name, owner, term: hashTerm(termsOf(definitionWord(name)).whole ?? '') };
}

const STEM_CACHE_SIZE = 20_000;
const stemCache = new Map<string, string[]>();

/** The stems of the smallest parts of a name or a phrase: `parseJSONBody` has three. */
export function stemsOf(text: string): string[] {
  let stems = stemCache.get(text);
  if (stems) return stems;
  const spaced = text.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|[_.-]/g, ' ');
  stems = wordsOf(spaced).flatMap((word) => termsOf(word).whole ?? []);
  if (stemCache.size === STEM_CACHE_SIZE) stemCache.clear();
  stemCache.set(text, stems);
  return stems;
}
