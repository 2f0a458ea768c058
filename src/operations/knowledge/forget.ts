import * as z from 'zod';
import { brief } from '../../platform/text.ts';
import type { Context } from '../context.ts';
import { defineOperation, type Input } from '../operation.ts';

interface Forgotten {
  success: true;
  id: string;
  title: string;
}

const input = {
  id: z.string().max(200).trim().min(1, "It is empty. Pass a learned entry's id.").describe("A learned entry's id"),
};

export const forget = defineOperation({
  command: 'forget',
  description: 'Remove a learned entry and its history, for good.',
  input,
  positional: ['id'],
  example: 'forget 7c9e6679-7425-40de-944b-e07fc1f90ae7',
  readOnly: false,
  shared: {},
  async run({ id }: Input<typeof input>, { knowledge }: Context): Promise<Forgotten> {
    return { success: true, id, title: (await (await knowledge()).forget(id)).title };
  },
  render: ({ id, title }: Forgotten): string => `Removed ${id}: "${brief(title, 200)}".`,
});
