// The results' types come from the knowledge layer. The operations' own would bring in the whole server, part of
// which does not compile beside the DOM's types.
import type { Answer } from '../../../knowledge/answer/answer.ts';
import type { Reading } from '../../../knowledge/answer/reading.ts';
import type { KnowledgeOrigin } from '../../../knowledge/model/choices.ts';
import type { Entry } from '../../../knowledge/model/entry.ts';
import type { HarvestReport } from '../../../knowledge/model/harvest-report.ts';
import type { KnowledgeStatus } from '../../../knowledge/model/status.ts';
import type { Analytics } from '../../../knowledge/usage/analytics.ts';
import { currentToken } from './token.ts';

export type Status = KnowledgeStatus & { version: string };
export type EntryPage = { total: number; entries: Entry[] };
type EntryQuery = { offset: number; limit: number; containing?: string; stale: boolean };
type Question = { topic: string; origin?: KnowledgeOrigin; mendix_version?: string };
type Harvest = { running: true } | ({ running: false } & HarvestReport);

export class TokenNeeded extends Error {}

/** `path` is relative, so that the page works below a proxy's prefix. */
async function request<Result>(path: string, body?: object): Promise<Result> {
  const token = currentToken();
  const response = await fetch(path, {
    method: body ? 'POST' : 'GET',
    body: body && JSON.stringify(body),
    headers: {
      ...(body && { 'content-type': 'application/json' }),
      ...(token && { authorization: `Bearer ${token}` }),
    },
    cache: 'no-store',
  }).catch((cause: unknown): never => {
    throw new Error('The server cannot be reached. Check that it is running, then try again.', { cause });
  });
  if (response.status === 401) throw new TokenNeeded();
  const reply: unknown = await response.json().catch((): undefined => undefined);
  if (response.ok && reply) return reply as Result;
  const hasMessage = typeof reply === 'object' && reply !== null && 'error' in reply;
  throw new Error(hasMessage ? String(reply.error) : `The reply was not from mxpert (HTTP ${response.status}).`);
}

function queryOf(values: EntryQuery): URLSearchParams {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
}

export const api = {
  search: (question: Question): Promise<Answer> => request('search', question),
  read: (ref: string): Promise<Reading> => request('read', { ref }),
  forget: (id: string): Promise<Pick<Entry, 'title'>> => request('forget', { id }),
  harvest: (): Promise<Harvest> => request('harvest', {}),
  analytics: (days: number): Promise<Analytics> => request(`analytics?days=${days}`),
  entries: (query: EntryQuery): Promise<EntryPage> => request(`entries?${queryOf(query)}`),
  status: (): Promise<Status> => request('status'),
  canWrite: async (): Promise<boolean> => (await request<{ access: string }>('tools')).access === 'write',
};
