import { daysAgo } from '../../platform/days.ts';
import { STALE_DAYS } from '../model/entry-quality.ts';
import type { EntryCounts } from '../model/status.ts';
import type { EntryStore } from '../store/store.ts';
import type { CorpusStats } from './corpus-stats.ts';

/** The learned entries that someone should look at. */
export async function countEntries(store: EntryStore, { articles }: CorpusStats): Promise<EntryCounts> {
  const count = async (changedBefore?: string): Promise<number> =>
    (await store.list({ limit: 0, changedBefore })).total;
  // A day's margin, for clocks that differ.
  const tomorrow = daysAgo(-1);
  return {
    stale: await count(daysAgo(STALE_DAYS)),
    withSecrets: articles.filter(({ meta }) => meta.learned?.holdsSecret).length,
    datedAhead: Math.max(0, (await count()) - (await count(tomorrow))),
  };
}
