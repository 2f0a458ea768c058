import { join } from 'node:path';
import type { Entry } from '../../knowledge/model/entry.ts';
import { rated } from '../../knowledge/model/entry-quality.ts';
import { STORE_FILE } from '../../knowledge/store/sqlite-file.ts';
import { salvageStore } from '../../knowledge/store/sqlite-rows.ts';
import { UserError } from '../../platform/errors.ts';
import { log } from '../../platform/log.ts';
import { isDamaged } from '../../platform/sqlite.ts';
import { countOf } from '../../platform/text.ts';

/** As JSON, it is the list alone. */
export type Exported = Entry[] & { isPartial?: boolean };

/** After an export has failed on a damaged store: the entries that can be read. Any other failure is thrown on. */
export function salvageAfter(error: unknown, home: string): Exported {
  if (!(error instanceof UserError && isDamaged(error.cause))) throw error;
  const path = join(home, STORE_FILE);
  const { entries, total = 'an unknown number' } = salvageStore(path);
  const damage = `The store ${path} is damaged: ${countOf(entries.length, 'entry', 'entries')} could be read, of ${total}.`;
  if (entries.length === 0) throw new UserError(`${damage} Restore it from a backup, or move it away to start anew.`);
  log('error', `${damage} To go on with those, move the file away and \`mxpert learn\` this export.`);
  return Object.assign(entries.map(rated), { isPartial: true });
}
