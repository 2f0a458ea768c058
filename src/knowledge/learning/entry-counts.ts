import { daysAgo } from '../../platform/days.ts';
import type { Shelf } from '../ranking/shelf.ts';
import type { EntryStore } from '../stores/store.ts';
import { STALE_DAYS } from './entry-quality.ts';

/** The learned entries that someone should look at. */
export interface EntryCounts {
  /** Unchanged for so long that they are worth checking again. */
  stale: number;
  /** The store holds them with a secret, in their text or their history. */
  withSecrets: number;
  /** Their date of change lies in the future. */
  datedAhead: number;
}

export async function countEntries(store: EntryStore, { articles }: Shelf): Promise<EntryCounts> {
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
