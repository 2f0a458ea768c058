import type { Entry } from '../../knowledge/learning/entry.ts';
import { UserError } from '../../platform/errors.ts';
import { log } from '../../platform/log.ts';
import type { Context } from '../context.ts';
import { defineOperation } from '../operation.ts';

/** JSON holds the list alone. */
type Exported = Entry[] & { isPartial?: boolean };

export const exportEntries = defineOperation({
  command: 'export',
  route: 'GET /export',
  description: 'Write every learned entry, with its history, as JSON that `learn` reads back.',
  input: {},
  example: 'export > knowledge.json',
  readOnly: true,
  shared: {},
  async run(_: unknown, { knowledge, serving }: Context): Promise<Exported> {
    const { entries, loss } = await (await knowledge()).export();
    if (loss === undefined) return entries;
    // Over HTTP a list has no place to say that it is incomplete, and could replace a good backup.
    if (serving)
      throw new UserError(`${loss} Run \`mxpert export\` on the server to save what can be read.`, {
        kind: 'unavailable',
      });
    log('error', loss);
    return Object.assign(entries, { isPartial: true });
  },
  exitStatus: ({ isPartial }: Exported): number => (isPartial ? 1 : 0),
  // Escaped, the text survives a Windows shell that decodes a program's output in its own code page.
  render: (entries: Entry[]): string =>
    JSON.stringify(entries, null, 2).replace(
      /[\u007f-\uffff]/g,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
    ),
});
