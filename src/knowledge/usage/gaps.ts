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
  /** The major that `question` was last asked for, if one was named. */
  mendixVersion?: string;
}

/** How many stored misses are looked at, and how many of them are listed as open. */
export const MOST_MISSES = 1000;
const MOST_GAPS = 200;
const SAME_SUBJECT = 0.5;

/**
 * The questions that were answered below `good` and still are. The store keeps only the misses, and whether one is
 * answered is found out here, so a gap reopens by itself when its answer is removed.
 */
export class GapList {
  readonly #store: UsageStore;
  /** Whether each miss is answered, while the knowledge is in this state. */
  #checked = { state: '', isAnswered: new Map<string, boolean>() };

  constructor(store: UsageStore) {
    this.#store = store;
  }

  /** Asks each again if the knowledge has changed. Most asked first. */
  async open(state: string, ask: (gap: KnowledgeGap) => Promise<Answer>): Promise<GapGroup[]> {
    if (state !== this.#checked.state) this.#checked = { state, isAnswered: new Map() };
    const { isAnswered } = this.#checked;
    const open: KnowledgeGap[] = [];
    for (const gap of await this.#store.gaps(MOST_MISSES)) {
      if (open.length === MOST_GAPS) break;
      const key = `${gap.key} ${gap.lastAskedAt}`;
      if (!isAnswered.has(key)) {
        isAnswered.set(key, closes(await ask(gap), gap));
        await nextTurn();
      }
      if (!isAnswered.get(key)) open.push(gap);
    }
    return group(open.map(withMaskedQuestion));
  }
}

/** Whoever reported a gap has seen the answer of that day, so only a later entry can close it. */
function closes({ beastModeNeeded, results }: Answer, { reported, lastAskedAt }: KnowledgeGap): boolean {
  return !beastModeNeeded && (!reported || (results[0]?.learnedAt ?? '') >= lastAskedAt);
}

function group(gaps: KnowledgeGap[]): GapGroup[] {
  const groups = new Map<Set<string>, GapGroup>();
  for (const { question, count, lastAskedAt, major } of gaps) {
    const terms = termSetOf(question);
    const near = [...groups].find(([other]) => overlap(terms, other) >= SAME_SUBJECT)?.[1];
    if (near) {
      near.count += count;
      if (question !== near.question) near.alsoAskedAs.push(question);
      if (lastAskedAt > near.lastAskedAt) near.lastAskedAt = lastAskedAt;
    } else groups.set(terms, { question, count, lastAskedAt, alsoAskedAs: [], mendixVersion: major?.toString() });
  }
  return [...groups.values()].sort((a, b) => b.count - a.count);
}
