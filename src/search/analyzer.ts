import { numericFingerprint } from '../platform/hash.ts';
import { FIELDS, type Field, PostingsBuilder } from './postings.ts';
import type { Segment } from './segment.ts';
import { hashPair, hashTerm, termsOf, wordsOf } from './words.ts';

/** What keywords and vectors see of a passage. */
export interface PassageTexts {
  fields: Partial<Record<Field, string>>;
  embedded: string;
}

export type Analysis = Omit<Segment<unknown>, 'documents' | 'removed'>;

interface HashedTerms {
  whole: number | undefined;
  parts: number[];
}

/** Turns passages into the postings of one segment. */
export function analyze(passages: PassageTexts[]): Analysis {
  const postings = new PostingsBuilder();
  const vocabulary = new Map<string, HashedTerms>();

  /** Returns the number of words, stop words aside. */
  const addText = (text: string, posting: number): number => {
    let previous = 0;
    let length = 0;
    for (const word of wordsOf(text)) {
      let terms = vocabulary.get(word);
      if (!terms) {
        terms = hashedTermsOf(word);
        vocabulary.set(word, terms);
      }
      for (const part of terms.parts) postings.add(part, posting);
      if (terms.whole === undefined) continue;
      postings.add(terms.whole, posting);
      if (length++ > 0) postings.add(hashPair(previous, terms.whole), posting);
      previous = terms.whole;
    }
    return length;
  };

  const lengths = new Uint16Array(passages.length);
  for (const [place, { fields }] of passages.entries()) {
    for (const [index, field] of FIELDS.entries()) {
      const length = addText(fields[field] ?? '', (place << 16) | (1 << (4 * index)));
      if (field === 'body') lengths[place] = Math.min(length, 0xffff);
    }
  }
  const plainWords = [...vocabulary.keys()].filter((word) => /^[A-Za-z]{3,40}$/.test(word));
  return {
    ...postings.build(),
    lengths,
    textHashes: Float64Array.from(passages, ({ embedded }) => numericFingerprint(embedded)),
    spellings: Buffer.from([...new Set(plainWords.map((word) => word.toLowerCase()))].join('\n')),
  };
}

function hashedTermsOf(word: string): HashedTerms {
  const { whole, parts } = termsOf(word);
  return { whole: whole === undefined ? undefined : hashTerm(whole), parts: parts.map(hashTerm) };
}
