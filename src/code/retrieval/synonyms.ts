import { addTo } from '../../platform/groups.ts';
import type { Expansion } from '../../search/query.ts';
import { termsOf } from '../../search/words.ts';

/** A word, then its short forms in identifiers. Words of like meaning are left to the vectors. */
const ABBREVIATIONS = `application app; argument arg; attribute attr; authentication auth; command cmd; configuration config;
  context ctx; database db; directory dir; email mail; environment env; implementation impl; message msg; parameter param;
  password pwd; request req; response res resp; temporary temp tmp; utility util`;

/** Against the word that was asked for. */
const SYNONYM_WEIGHT = 0.4;

const stemOf = (word: string): string => termsOf(word).whole ?? '';

/** By stem. A row's first word and each of the others stand for one another. */
const SYNONYMS = new Map<string, string[]>();
for (const row of ABBREVIATIONS.split(';')) {
  const [first = '', ...others] = row.trim().split(/\s+/);
  for (const other of others) {
    addTo(SYNONYMS, stemOf(first), other);
    addTo(SYNONYMS, stemOf(other), first);
  }
}

export function expand(word: string): Expansion[] {
  return (SYNONYMS.get(stemOf(word)) ?? []).map((phrase) => ({ phrase, weight: SYNONYM_WEIGHT }));
}

export function synonymStems(stem: string): string[] {
  return (SYNONYMS.get(stem) ?? []).map(stemOf);
}
