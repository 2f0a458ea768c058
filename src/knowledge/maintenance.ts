import { messageOf } from '../platform/errors.ts';
import { log } from '../platform/log.ts';
import type { KnowledgeBase } from './knowledge-base.ts';

/** The handshake comes first, and a client that only lists the tools costs nothing. */
const FIRST_ROUND_MS = 1000;
/** Short enough to notice that the machine has slept through a due time. */
const ROUND_MS = { shortest: 500, longest: 5 * 60_000 };
/** Other replicas change a service, and one that was down comes back, so those are looked at often. */
const SERVICE_ROUND_MS = 5000;

/** What a running server does by itself: it resumes unfinished work, harvests when that is due, and drops old questions. */
export function startMaintenance(knowledge: () => Promise<KnowledgeBase>): void {
  let lastWarning: string | undefined;
  const round = async (): Promise<void> => {
    let longest = SERVICE_ROUND_MS;
    let wait = Number.POSITIVE_INFINITY;
    try {
      const base = await knowledge();
      if (!base.usesServices) longest = ROUND_MS.longest;
      await base.resume();
      await base.harvestIfDue();
      wait = ((await base.nextHarvestAt()) ?? Number.POSITIVE_INFINITY) - Date.now();
      lastWarning = undefined;
    } catch (error) {
      if (messageOf(error) !== lastWarning) log('warn', messageOf(error));
      lastWarning = messageOf(error);
    }
    setTimeout(round, Math.min(longest, Math.max(ROUND_MS.shortest, wait))).unref();
  };
  setTimeout(round, FIRST_ROUND_MS).unref();
}
