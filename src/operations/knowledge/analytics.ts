import * as z from 'zod';
import type { Analytics } from '../../knowledge/usage/analytics.ts';
import { brief, countOf } from '../../platform/text.ts';
import type { Context } from '../context.ts';
import { defineOperation, type Input } from '../operation.ts';

const SHOWN_GAPS = 20;

const input = { days: z.int().min(1).max(90).default(30).describe('The length of the period; default 30') };

export const analytics = defineOperation({
  command: 'analytics',
  route: 'GET /analytics',
  description: 'Questions, answer quality and latency by day, and the gaps in the knowledge.',
  input,
  example: 'analytics --days 7',
  readOnly: true,
  shared: {},
  async run({ days }: Input<typeof input>, { knowledge }: Context): Promise<Analytics> {
    return (await knowledge()).analytics(days);
  },
  render({ days, total: { questions, quality, latencyMs }, gaps }: Analytics): string {
    const labels = Object.entries(quality).map(([label, count]) => `${count} ${label}`);
    return [
      `${countOf(questions, 'question')} in ${countOf(days.length, 'day')}: ${labels.join(', ')}.`,
      ...(latencyMs ? [`Latency: ${latencyMs.p50} ms at the median, ${latencyMs.p95} ms at the 95th percentile.`] : []),
      `${countOf(gaps.length, 'open gap')}${gaps.length > SHOWN_GAPS ? `, the first ${SHOWN_GAPS}` : ''}.`,
      ...gaps.slice(0, SHOWN_GAPS).map(({ count, question }) => `- ${count} × ${brief(question, 160)}`),
    ].join('\n');
  },
});
