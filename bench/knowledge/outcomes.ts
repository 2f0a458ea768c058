import { cpSync } from 'node:fs';
import type { KnowledgeBase } from '../../src/knowledge/knowledge-base.ts';
import type { KnowledgeOrigin, SearchMode } from '../../src/knowledge/model/choices.ts';
import { openKnowledge } from '../../src/knowledge/open.ts';
import type { Hit } from '../../src/knowledge/retrieval/hits.ts';
import { toSubmission } from '../../src/knowledge/sources/entries/submission.ts';
import { UserError } from '../../src/platform/errors.ts';
import type { Env } from '../../test/support/product.ts';
import { emptied, settingsOf } from './home.ts';
import {
  isAnswerable,
  pathOf,
  practiceQuestions,
  type Question,
  type QuestionPairs,
  rankOf,
  teamEntries,
} from './questions.ts';

/** A question, whose `relevant` names pages by path and other texts by id. */
export interface Asked extends Question {
  set: string;
  /** Questions about one text have the same number, which keeps them in one fold. */
  group: number;
  origin: KnowledgeOrigin | undefined;
}

export interface Outcome extends Asked {
  rank: number;
  urls: string[];
  score: number;
  /** Empty for a question that was looked up. */
  hits: Hit[];
}

export async function askAll(knowledge: KnowledgeBase, questions: Asked[], mode: SearchMode): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const asked of questions) {
    const lists: Hit[][] = [];
    const { question: text, origin } = asked;
    const observe = (hits: Hit[]): number => lists.push(hits);
    const { results } = await knowledge.ask({ text, mode, origin, limit: 10, detail: 'basic', observe });
    const urls = results.map(({ url }) => url);
    const rank =
      origin === 'docs' ? rankOf(asked, urls) : 1 + results.findIndex(({ id }) => asked.relevant.includes(id));
    outcomes.push({ ...asked, urls, rank, score: results[0]?.score ?? 0, hits: lists[0] ?? [] });
  }
  return outcomes;
}

export function answers(question: Question, { result: { origin, url, id } }: Hit): boolean {
  return isAnswerable(question) && question.relevant.includes(origin === 'docs' ? pathOf(url) : id);
}

/** A new home that has learned the team's entries, beside the documentation of another home or alone. */
export async function withEntries(docs: Env | undefined): Promise<{ knowledge: KnowledgeBase; questions: Asked[] }> {
  const env = emptied(docs ? 'entries-and-docs' : 'entries');
  if (docs) cpSync(docs.MXPERT_HOME, env.MXPERT_HOME, { recursive: true, dereference: true });
  const knowledge = await openKnowledge(settingsOf(env), { serving: false });
  const entries = teamEntries();
  const learned = await knowledge.learn(entries.map(({ title, content }) => toSubmission({ title, content })));
  await knowledge.fillVectors()?.done;
  const questions = learned.flatMap((entry, group) => {
    if (entry instanceof UserError) throw entry;
    return questionsOf(entries[group], entry.id, { set: docs ? 'entries' : 'entries alone', group, origin: undefined });
  });
  return { knowledge, questions };
}

export function questionsOnPractices(): Asked[] {
  return practiceQuestions().flatMap((pairs, group) =>
    questionsOf(pairs, `practice:${pairs.practice}`, { set: 'practices', group, origin: 'practice' }),
  );
}

function questionsOf(pairs: QuestionPairs, id: string, about: Pick<Asked, 'set' | 'group' | 'origin'>): Asked[] {
  const common = { ...about, kind: '', answer: '' };
  return [
    ...pairs.answers.map((question) => ({ ...common, id: 'answerable', question, relevant: [id] })),
    ...pairs.sharesNameWith.map((question) => ({ ...common, id: 'uncovered', question, relevant: [] })),
  ];
}
