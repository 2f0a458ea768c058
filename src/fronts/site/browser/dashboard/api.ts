import type { Answer } from '../../../../knowledge/answer/answer.ts';
import type { Reading } from '../../../../knowledge/answer/reading.ts';
import type { Entry } from '../../../../knowledge/model/entry.ts';
import type { HarvestReport } from '../../../../knowledge/model/harvest-report.ts';
import type { KnowledgeStatus } from '../../../../knowledge/model/status.ts';
import type { Analytics } from '../../../../knowledge/usage/analytics.ts';
import { request } from '../ui/http.ts';

export type Status = KnowledgeStatus & { version: string };
export type EntryPage = { total: number; entries: Entry[] };
export type Question = { topic: string; origin?: string; mendix_version?: string };
type EntryQuery = { offset: number; limit: number; containing?: string; stale: boolean };
type NewEntry = { title?: string; content?: string; source?: string; mendix_version?: string };
type Harvest = { running: true } | ({ running: false } & HarvestReport);

/** An empty field means that it was not given. */
const given = (values: object): [string, unknown][] =>
  Object.entries(values).filter(([, value]) => value !== undefined && value !== '');
const queryOf = (values: object): URLSearchParams =>
  new URLSearchParams(given(values).map(([name, value]) => [name, String(value)]));

export const api = {
  search: (question: Question): Promise<Answer> => request('search', Object.fromEntries(given(question))),
  read: (ref: string): Promise<Reading> => request('read', { ref }),
  learn: (entry: NewEntry): Promise<unknown> => request('learn', Object.fromEntries(given(entry))),
  forget: (id: string): Promise<Pick<Entry, 'title'>> => request('forget', { id }),
  harvest: (): Promise<Harvest> => request('harvest', {}),
  analytics: (days: number): Promise<Analytics> => request(`analytics?days=${days}`),
  entries: (query: EntryQuery): Promise<EntryPage> => request(`entries?${queryOf(query)}`),
  status: (): Promise<Status> => request('status'),
  canWrite: async (): Promise<boolean> => (await request<{ access: string }>('tools')).access === 'write',
};
