import type { Corpus } from '../../search/corpus.ts';
import { entriesOf } from '../../search/postings.ts';
import { hashTerm } from '../../search/words.ts';
import type { Question } from './question.ts';
import { SYNONYM_SIMILARITY } from './signals.ts';

/** The chunks that define a name in the query. */
export function definingChunks({ names }: Question, corpus: Corpus<unknown>): Set<number> {
  const defining = new Set<number>();
  for (const { segment, first } of corpus.segments) {
    for (const { term } of names) {
      for (const entry of entriesOf(segment, term))
        if (corpus.documentOf[first + (entry >>> 16)] !== -1) defining.add(first + (entry >>> 16));
    }
  }
  return defining;
}

/** The share of the query that a chunk holds, squared: any chunk has some of its words, and few have nearly all. */
export function coverageOf({ stems }: Question, corpus: Corpus<unknown>, passage: number): number {
  const contains = (stem: string): boolean => corpus.contains(hashTerm(stem), passage);
  let held = 0;
  for (const { stem, weight, synonyms } of stems)
    held += weight * (contains(stem) ? 1 : synonyms.some(contains) ? SYNONYM_SIMILARITY : 0);
  return held ** 2;
}
