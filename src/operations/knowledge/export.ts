import type { Entry } from '../../knowledge/model/entry.ts';
import type { Context } from '../context.ts';
import { defineOperation } from '../operation.ts';
import type { Exported } from './export-salvage.ts';

export const exportEntries = defineOperation({
  command: 'export',
  route: 'GET /export',
  description: 'Write every learned entry, with its history, as JSON that `learn` reads back.',
  input: {},
  example: 'export > knowledge.json',
  readOnly: true,
  returnsList: true,
  shared: {},
  async run(_: unknown, { knowledge, serving, settings }: Context): Promise<Exported> {
    try {
      return await (await knowledge()).export();
    } catch (error) {
      // Over HTTP a list has no place to say that it is incomplete, and could replace a good backup.
      if (serving) throw error;
      return (await import('./export-salvage.ts')).salvageAfter(error, settings.home);
    }
  },
  exitStatus: ({ isPartial }: Exported): number => (isPartial ? 1 : 0),
  // Escaped, the text survives a Windows shell that decodes a program's output in its own code page.
  render: (entries: Entry[]): string =>
    JSON.stringify(entries, null, 2).replace(
      /[\u007f-\uffff]/g,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
    ),
});
