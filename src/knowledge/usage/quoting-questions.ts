import type { Corpus } from '../../search/corpus.ts';
import { hashTerm } from '../../search/words.ts';
import type { Article } from '../index/passages.ts';
import type { Entry } from '../model/entry.ts';
import { termSetOf } from '../retrieval/similar-entries.ts';
import type { StoredQuestion, UsageStore } from '../store/store.ts';
import { MOST_MISSES } from './gaps.ts';

/** The stored questions but the gaps from before an entry was learned, which cannot quote it and reopen without it. */
export async function questionsSince({ created_at }: Entry, usage: UsageStore): Promise<StoredQuestion[]> {
  const gaps = await usage.gaps(MOST_MISSES);
  const earlier = new Set(gaps.filter(({ lastAskedAt }) => lastAskedAt <= created_at).map(({ key }) => key));
  return (await usage.questions()).filter(({ key }) => !earlier.has(key));
}

/**
 * The stored questions that give away something of an entry that was removed: those with a word that only the entry
 * had, those made of its words alone, and those that hold its title. `corpus` is the index without the entry.
 */
export function questionsQuoting(entry: Entry, questions: StoredQuestion[], corpus: Corpus<Article>): StoredQuestion[] {
  const versions = [entry, ...entry.history];
  const terms = termSetOf(
    versions.flatMap(({ title, content, source, tags }) => [title, content, source ?? '', ...tags]).join('\n'),
  );
  const isOnlyInEntry = (term: string): boolean => terms.has(term) && corpus.frequency(hashTerm(term)) === 0;
  return questions.filter(({ question }) => {
    const asked = [...termSetOf(question)];
    return (
      asked.some(isOnlyInEntry) ||
      asked.every((term) => terms.has(term)) ||
      versions.some(({ title }) => title !== '' && question.toLowerCase().includes(title.toLowerCase()))
    );
  });
}
