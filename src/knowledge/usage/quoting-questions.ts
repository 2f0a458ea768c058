import type { Corpus } from '../../search/corpus.ts';
import { hashTerm } from '../../search/words.ts';
import type { Article } from '../index/passages.ts';
import type { Entry } from '../model/entry.ts';
import { termSetOf } from '../retrieval/similar-entries.ts';
import type { StoredQuestion } from '../store/store.ts';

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
