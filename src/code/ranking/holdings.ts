import type { Corpus } from '../../search/corpus.ts';
import { entriesOf } from '../../search/postings.ts';
import { hashTerm } from '../../search/words.ts';
import type { Question } from './question.ts';
import { SYNONYM_LIKENESS } from './signals.ts';

/** The chunks that define a name in the query. */
export function definersOf({ names }: Question, corpus: Corpus<unknown>): Set<number> {
  const definers = new Set<number>();
  for (const { segment, first } of corpus.segments) {
    for (const { term } of names) {
      for (const entry of entriesOf(segment, term))
        if (corpus.documentOf[first + (entry >>> 16)] !== -1) definers.add(first + (entry >>> 16));
    }
  }
  return definers;
}

/** The share of the query that a chunk holds, squared: any chunk has some of its words, and few have nearly all. */
export function coverageOf({ stems }: Question, corpus: Corpus<unknown>, passage: number): number {
  const holds = (stem: string): boolean => corpus.holds(hashTerm(stem), passage);
  let held = 0;
  for (const { stem, worth, synonyms } of stems)
    held += worth * (holds(stem) ? 1 : synonyms.some(holds) ? SYNONYM_LIKENESS : 0);
  return held ** 2;
}
