import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Answer } from '../answer/answer.ts';
import { overlap, termSetOf } from '../retrieval/similar-entries.ts';
import type { KnowledgeGap, UsageStore } from '../store/store.ts';
import { withMaskedQuestion } from './mask.ts';

/** Questions that ask much the same, under the one asked most. */
export interface GapGroup {
  question: string;
  count: number;
  lastAskedAt: string;
  alsoAskedAs: string[];
}

const MOST_GAPS = 200;
const SAME_SUBJECT = 0.5;

/** The questions that were answered below `good` and still are. */
export class GapList {
  readonly #store: UsageStore;
  /** For each gap, the state of the knowledge that could not answer it. */
  #checked = new Map<string, string>();

  constructor(store: UsageStore) {
    this.#store = store;
  }

  /** Asks each again if the knowledge has changed, and closes those that are now answered. Most asked first. */
  async open(state: string, ask: (gap: KnowledgeGap) => Promise<Answer>): Promise<GapGroup[]> {
    const open: KnowledgeGap[] = [];
    const answered: string[] = [];
    for (const gap of await this.#store.gaps(MOST_GAPS)) {
      const isKnownOpen = this.#checked.get(gap.key) === state;
      if (isKnownOpen || !closes(await ask(gap), gap)) open.push(gap);
      else answered.push(gap.key);
      if (!isKnownOpen) await nextTurn();
    }
    this.#checked = new Map(open.map(({ key }) => [key, state]));
    // A store that is read-only here closes them through another server.
    if (answered.length > 0) await this.#store.closeGaps(answered).catch(() => {});
    return group(open.map(withMaskedQuestion));
  }
}

/** Whoever reported a gap has seen the answer of that day, so only a later entry can close it. */
function closes({ beastModeNeeded, results }: Answer, { reported, lastAskedAt }: KnowledgeGap): boolean {
  return !beastModeNeeded && (!reported || (results[0]?.learnedAt ?? '') >= lastAskedAt);
}

function group(gaps: KnowledgeGap[]): GapGroup[] {
  const groups = new Map<Set<string>, GapGroup>();
  for (const { question, count, lastAskedAt } of gaps) {
    const terms = termSetOf(question);
    const near = [...groups].find(([other]) => overlap(terms, other) >= SAME_SUBJECT)?.[1];
    if (near) {
      near.count += count;
      near.alsoAskedAs.push(question);
      if (lastAskedAt > near.lastAskedAt) near.lastAskedAt = lastAskedAt;
    } else groups.set(terms, { question, count, lastAskedAt, alsoAskedAs: [] });
  }
  return [...groups.values()].sort((a, b) => b.count - a.count);
}
