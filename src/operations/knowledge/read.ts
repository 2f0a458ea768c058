import * as z from 'zod';
import type { Reading } from '../../knowledge/answer/reading.ts';
import { brief } from '../../platform/text.ts';
import type { Context } from '../context.ts';
import { cursorArgument } from '../cursor.ts';
import { defineOperation, type Input } from '../operation.ts';
import type { View } from '../reply.ts';
import { paginate, quote } from '../reply.ts';
import { provenance } from './answer-text.ts';

const input = {
  ref: z
    .string()
    .max(2000)
    .trim()
    .min(1, "It is empty. Pass a result's id or URL.")
    .describe("A result's id or URL, or a link on a page"),
  cursor: cursorArgument,
};
type Arguments = Input<typeof input>;

export const read = defineOperation({
  tool: 'read_knowledge',
  title: 'Read a page',
  command: 'read',
  description:
    'Read a whole page, practice or learned entry. A long page starts at the section that the reference names.',
  input,
  positional: ['ref'],
  example: 'read practice:commit-list-after-loop',
  readOnly: true,
  shared: { hasFallback: true },
  async run({ ref }: Arguments, { knowledge }: Context): Promise<Reading> {
    return (await knowledge()).read(ref);
  },
  render(reading: Reading & { notices?: string[] }, { cursor }: Arguments, view: View): string {
    const { id, title, content, sectionStart } = reading;
    const next = (at: string): string => view.call('read', { ref: id, cursor: at });
    const head = [`# ${brief(title, 300)}`, provenance(reading), ...(reading.notices ?? [])].join('\n');
    const skipsToSection =
      !cursor && sectionStart > 0 && Buffer.byteLength(`${head}\n\n${quote(content)}`) > view.budget;
    const page = skipsToSection
      ? { head: `${head}\nThe sections before this one: ${next('0')}`, cursor: String(sectionStart) }
      : { head, cursor };
    return paginate({ ...page, body: content, next, wrap: quote }, view);
  },
});
