import { messageOf } from '../platform/errors.ts';
import { log } from '../platform/log.ts';
import type { KnowledgeBase } from './knowledge-base.ts';

/** The handshake comes first, and a client that only lists the tools costs nothing. */
const FIRST_ROUND_MS = 1000;
/** Short enough to notice that the machine has slept through a due time. */
const ROUND_MS = { shortest: 500, longest: 5 * 60_000 };

/** What a running server does by itself: it resumes unfinished work, harvests when that is due, and drops old questions. */
export function startUpkeep(knowledge: () => Promise<KnowledgeBase>): void {
  const round = async (): Promise<void> => {
    let wait = ROUND_MS.longest;
    try {
      const base = await knowledge();
      await base.resume();
      await base.harvestIfDue();
      wait = ((await base.nextHarvestAt()) ?? Number.POSITIVE_INFINITY) - Date.now();
    } catch (error) {
      log('warn', messageOf(error));
    }
    setTimeout(round, Math.min(ROUND_MS.longest, Math.max(ROUND_MS.shortest, wait))).unref();
  };
  setTimeout(round, FIRST_ROUND_MS).unref();
}
