import type { Reranker } from '../../embedding/reranker/reranker.ts';
import type { QueryWord } from '../../search/query.ts';
import { hashTerm } from '../../search/words.ts';
import { embeddedText, type Passage } from '../index/passages.ts';
import type { Hit } from './hits.ts';
import type { Question } from './ranking/question.ts';
import { termSetOf } from './similar-entries.ts';

/** How many of the first results can decide the answer's quality label. */
export const MOST_LEADERS = 4;
const LOGIT_SCALE = 5;
/** About what the reranker has room for beside a question and the headings. */
const WINDOW_CHARACTERS = 480;

/** The first result and, since notes that share a name are hard to tell apart, those after it up to the first page. */
export function leadersOf(hits: Hit[]): Hit[] {
  const first = hits.slice(0, MOST_LEADERS);
  return first.slice(0, first.findIndex(({ isNote }) => !isNote) + 1 || MOST_LEADERS);
}

/** Adds the reranker's evidence to the notes among the leaders. On pages and practices it adds too little for its time. */
export function withRerankerEvidence(hits: Hit[], question: Question, reranker: Reranker): Promise<Hit[]> {
  const leaders = leadersOf(hits).filter(({ isNote }) => isNote);
  return Promise.all(
    hits.map(async (hit) => {
      if (!leaders.includes(hit)) return hit;
      const texts = hit.passages.map((passage) => rerankerText(hit.pageTitle, passage, question.keywords.words));
      const logits = await reranker.logits(question.embeddingText, texts);
      if (!logits) return hit;
      return { ...hit, isReranked: true, evidence: { ...hit.evidence, reranked: Math.max(...logits) / LOGIT_SCALE } };
    }),
  );
}

/** A passage as the reranker reads it: under its headings, from where it holds most of the question. */
function rerankerText(title: string, passage: Passage, words: QueryWord[]): string {
  return embeddedText(title, { ...passage, text: bestWindow(passage.text, words) });
}

function bestWindow(text: string, words: QueryWord[]): string {
  if (text.length <= WINDOW_CHARACTERS) return text;
  const sentences = text.split(/(?<=[.?!] |\n)/).map((sentence) => {
    const terms = new Set([...termSetOf(sentence)].map(hashTerm));
    return { sentence, held: words.filter(({ forms }) => forms.some((form) => form.every((term) => terms.has(term)))) };
  });
  let best = { start: 0, weight: 0 };
  for (let start = 0; start < sentences.length; start++) {
    const held = new Set<QueryWord>();
    for (let at = start, length = 0; at < sentences.length && length < WINDOW_CHARACTERS; at++) {
      for (const word of sentences[at]?.held ?? []) held.add(word);
      length += sentences[at]?.sentence.length ?? 0;
    }
    const weight = [...held].reduce((sum, { idf }) => sum + idf, 0);
    if (weight > best.weight + 1e-6) best = { start, weight };
  }
  return sentences
    .slice(best.start)
    .map(({ sentence }) => sentence)
    .join('');
}
