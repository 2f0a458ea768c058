import { unit } from '../../embedding/unit.ts';
import { Bm25 } from '../../search/bm25.ts';
import type { Corpus, Document } from '../../search/corpus.ts';
import { highest } from '../../search/fusion.ts';
import { parseQuery } from '../../search/query.ts';
import type { PassageVectors } from '../../search/vectors/passage-vectors.ts';
import { termsOf, wordsOf } from '../../search/words.ts';
import type { KnowledgeEmbeddings } from '../index/embeddings.ts';
import type { KnowledgeIndex } from '../index/indexer.ts';
import { type Article, SUMMARY } from '../index/passages.ts';
import { KEYWORD_TUNING } from './searcher.ts';

export interface SimilarEntry {
  id: string;
  title: string;
  /** From 0 to 1: the share of words in common, or the cosine where that is higher. */
  similarity: number;
}

const MOST_SIMILAR = 3;
const CANDIDATES = 8;
const RAREST_TERMS = 16;
const CLOSE = { words: 0.5, cosine: 0.75 };

export function termSetOf(text: string): Set<string> {
  return new Set(wordsOf(text).flatMap((word) => termsOf(word).whole ?? []));
}

export function overlap(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((term) => b.has(term)).length;
  return shared / (a.size + b.size - shared || 1);
}

/** Finds the learned entries that are close to one, judged by their openings. */
export class SimilarEntryFinder {
  readonly #index: KnowledgeIndex;
  readonly #bm25 = new Bm25(KEYWORD_TUNING);

  constructor(index: KnowledgeIndex) {
    this.#index = index;
  }

  find(key: string, embeddings: KnowledgeEmbeddings | undefined): SimilarEntry[] {
    return this.#index.read((corpus) => {
      const own = corpus.byKey.get(key);
      if (!own) return [];
      const opening = this.#openingOf(own);
      const terms = parseQuery(opening, corpus).terms.map((term) => ({
        ...term,
        frequency: corpus.frequency(term.hash),
      }));
      const rarest = terms
        .filter(({ frequency }) => frequency > own.count - 1)
        .sort((a, b) => a.frequency - b.frequency)
        .slice(0, RAREST_TERMS);
      const byWords = this.#bm25.score(corpus, rarest).documents;
      // The threshold is fitted on the local model: under some others any two texts are as close as that.
      const vectors = embeddings?.embedder.remote ? undefined : embeddings?.vectorsOf(corpus);
      const byCosine = vectors ? cosinesOfOpenings(corpus, own, vectors) : new Float32Array(byWords.length);
      for (let number = 0; number < byWords.length; number++) {
        if (number === own.number || corpus.documents[number]?.meta.origin !== 'learned')
          byWords[number] = byCosine[number] = 0;
      }

      const ownTerms = termSetOf(opening);
      return [...new Set([...highest(byWords, CANDIDATES), ...highest(byCosine, CANDIDATES)])]
        .flatMap((number) => corpus.documents[number] ?? [])
        .map((other) => ({
          other,
          words: overlap(ownTerms, termSetOf(this.#openingOf(other))),
          cosine: byCosine[other.number] ?? 0,
        }))
        .filter(({ words, cosine }) => words >= CLOSE.words || cosine >= CLOSE.cosine)
        .map(({ other: { meta }, words, cosine }) => ({
          id: meta.id,
          title: meta.title,
          similarity: Math.round(100 * Math.min(1, Math.max(words, cosine))) / 100,
        }))
        .sort((a, b) => b.similarity - a.similarity)
        .slice(0, MOST_SIMILAR);
    });
  }

  #openingOf(entry: Document<Article>): string {
    return `${entry.meta.title}\n${entry.count > SUMMARY + 1 ? this.#index.passage(entry, SUMMARY + 1).text : ''}`;
  }
}

/** By document number, the cosine of each opening passage with that of `own`. */
function cosinesOfOpenings(corpus: Corpus<Article>, own: Document<Article>, vectors: PassageVectors): Float32Array {
  const openingOf = ({ first }: Document<Article>): number => first + SUMMARY + 1;
  const cosines = vectors.score(unit(vectors.sum(openingOf(own), 1)), new Float32Array(corpus.size));
  return Float32Array.from(corpus.documents, (other) => (other ? (cosines[openingOf(other)] ?? 0) : 0));
}
