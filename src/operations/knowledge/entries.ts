import * as z from 'zod';
import type { Entry } from '../../knowledge/model/entry.ts';
import { brief, countOf } from '../../platform/text.ts';
import type { Context } from '../context.ts';
import { defineOperation, type Input } from '../operation.ts';
import type { View } from '../reply.ts';

interface EntryPage {
  total: number;
  entries: Entry[];
}

const input = {
  containing: z.string().max(200).optional().describe('Text in the title or the content'),
  stale: z.boolean().default(false).describe('Only entries that are worth checking again'),
  offset: z.int().min(0).max(1e9).default(0).describe('Entries to pass over'),
  limit: z.int().min(1).max(1000).default(50).describe('Entries to list; default 50'),
};
type Arguments = Input<typeof input>;

export const entries = defineOperation({
  command: 'entries',
  route: 'GET /entries',
  description: 'List learned entries, the most recently changed first.',
  input,
  example: 'entries --stale',
  readOnly: true,
  shared: {},
  async run(query: Arguments, { knowledge }: Context): Promise<EntryPage> {
    return (await knowledge()).entries(query);
  },
  render({ total, entries: listed }: EntryPage, query: Arguments, view: View): string {
    const offset = query.offset + listed.length;
    return [
      `${countOf(total, 'entry', 'entries')}.`,
      ...listed.map(
        ({ id, updated_at, quality_score, title }) =>
          `${id}  ${updated_at.slice(0, 10)}  ${quality_score.toFixed(2)}  ${brief(title, 100)}`,
      ),
      ...(offset < total ? [`More: ${view.call('entries', { ...query, offset })}`] : []),
    ].join('\n');
  },
});
