import type { Corpus } from '../../search/corpus.ts';
import { entriesOf, lowerBound } from '../../search/postings.ts';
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
  const part = corpus.segments.findLast(({ first }) => first <= passage);
  if (!part) return 0;
  const place = passage - part.first;
  const holds = (stem: string): boolean => {
    const entries = entriesOf(part.segment, hashTerm(stem));
    const entry = entries[lowerBound(entries, place * 0x10000)];
    return entry !== undefined && entry >>> 16 === place;
  };
  let held = 0;
  for (const { stem, worth, synonyms } of stems)
    held += worth * (holds(stem) ? 1 : synonyms.some(holds) ? SYNONYM_LIKENESS : 0);
  return held ** 2;
}
