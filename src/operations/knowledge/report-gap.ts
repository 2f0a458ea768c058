import * as z from 'zod';
import { countOf } from '../../platform/text.ts';
import type { Context } from '../context.ts';
import { defineOperation, type Input } from '../operation.ts';
import { questionArgument } from './arguments.ts';

interface Reported {
  success: boolean;
  message: string;
  totalGaps: number;
}

const input = {
  topic: questionArgument.describe('What is not known'),
  query: z.string().max(4000).optional().describe('The question that failed'),
  context: z.string().max(4000).optional().describe('Why it matters'),
};

export const reportGap = defineOperation({
  command: 'report-gap',
  route: 'POST /knowledge-gap',
  description: 'Note a subject that the knowledge base should cover. It stays open until an entry answers it.',
  input,
  positional: ['topic'],
  example: 'report-gap "GraphQL subscriptions"',
  readOnly: false,
  shared: {},
  async run({ topic, query, context }: Input<typeof input>, { knowledge }: Context): Promise<Reported> {
    const base = await knowledge();
    const success = await base.usage.reportGap([...new Set([topic, query, context])].filter(Boolean).join('\n'));
    const message = success
      ? 'The gap was noted.'
      : 'Nothing was noted: this server keeps no questions (MXPERT_QUESTION_DAYS).';
    return { success, message, totalGaps: (await base.analytics(1)).gaps.length };
  },
  render: ({ message, totalGaps }: Reported): string => `${message} ${countOf(totalGaps, 'open gap')}.`,
});
