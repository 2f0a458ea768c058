import * as z from 'zod';
import {
  type AskedQuestion,
  type Call,
  coarseMs,
  type KnowledgeGap,
  type StoredQuestion,
  type UsageStore,
  type UsageSummary,
} from '../store.ts';
import type { TeamDatabase } from './database.ts';

/** The anonymous role may neither write use nor read it, so a read-only server keeps none. */
export class TeamUsage implements UsageStore {
  readonly #database: TeamDatabase;

  constructor(database: TeamDatabase) {
    this.#database = database;
  }

  async record(asked: AskedQuestion[], calls: Call[]): Promise<void> {
    const reportsGap = asked.some(({ quality }) => quality === null);
    if (this.#database.readOnly && !reportsGap) return;
    const questions = asked.map((question) => ({ ...question, ms: coarseMs(question.ms) }));
    await this.#database.write('record_usage', { questions, calls });
  }

  async expire(before: { textsBefore: string; countsBefore: string }): Promise<void> {
    if (!this.#database.readOnly) await this.#database.write('expire_usage', before);
  }

  async summary(firstDay: string): Promise<UsageSummary> {
    if (this.#database.isReader) return { answers: [], calls: [], topQuestions: [] };
    return this.#database.read('usage_summary', { firstDay }, z.custom<UsageSummary>());
  }

  async gaps(most: number): Promise<KnowledgeGap[]> {
    return this.#database.isReader ? [] : this.#database.read('list_gaps', { most }, z.array(z.custom<KnowledgeGap>()));
  }

  async questions(): Promise<StoredQuestion[]> {
    return this.#database.read('list_questions', {}, z.array(z.custom<StoredQuestion>()));
  }

  async removeQuestions(keys: string[]): Promise<void> {
    await this.#database.write('remove_questions', { keys });
  }
}
