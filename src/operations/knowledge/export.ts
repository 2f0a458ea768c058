import type { Entry } from '../../knowledge/learning/entry.ts';
import type { Context } from '../context.ts';
import { defineOperation } from '../operation.ts';

export const exportEntries = defineOperation({
  command: 'export',
  route: 'GET /export',
  description: 'Write every learned entry, with its history, as JSON that `learn` reads back.',
  input: {},
  example: 'export > knowledge.json',
  readOnly: true,
  shared: {},
  async run(_: unknown, { knowledge }: Context): Promise<Entry[]> {
    return (await (await knowledge()).entries()).entries.reverse();
  },
  // Escaped, the text survives a Windows shell that decodes a program's output in its own code page.
  render: (entries: Entry[]): string =>
    JSON.stringify(entries, null, 2).replace(
      /[\u007f-\uffff]/g,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
    ),
});
