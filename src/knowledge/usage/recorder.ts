import { daysAgo } from '../../platform/days.ts';
import { messageOf } from '../../platform/errors.ts';
import { fingerprint } from '../../platform/hash.ts';
import { log } from '../../platform/log.ts';
import type { Answer } from '../answer/answer.ts';
import { majorOf } from '../model/versions.ts';
import type { SearchRequest } from '../retrieval/searcher.ts';
import { termSetOf } from '../retrieval/similar-entries.ts';
import type { AskedQuestion, Call, UsageStore } from '../store/store.ts';
import { maskQuestion } from './mask.ts';

const SAVE_AFTER_MS = 1000;
/** While the store cannot be written, this many records wait; older ones are dropped. */
const MOST_WAITING = 5000;
/** Counts and times are kept this long; they hold no text. */
const COUNTS_KEPT_DAYS = 90;

/** Notes use in memory and saves it later, so that no query waits for it or fails by it. */
export class UsageRecorder {
  readonly #store: UsageStore;
  readonly #keptDays: number;
  #questions: (() => AskedQuestion)[] = [];
  #calls: Call[] = [];
  #timer: NodeJS.Timeout | undefined;

  /** With `keptDays` 0, no question's text is stored. */
  constructor(store: UsageStore, keptDays: number) {
    this.#store = store;
    this.#keptDays = keptDays;
  }

  recordAnswer(
    { text, category, origin, version }: SearchRequest,
    { answerQuality, beastModeNeeded, results }: Answer,
    ms: number,
  ): void {
    // A narrowed search that finds little says nothing of what is known.
    const gap = beastModeNeeded && category === undefined && origin === undefined ? 'open' : null;
    const entryIds = results.filter((result) => result.origin === 'learned' && result.score >= 0.1).map(({ id }) => id);
    const about = {
      at: new Date().toISOString(),
      quality: answerQuality,
      ms,
      gap,
      major: version === undefined ? null : majorOf(version),
      entryIds,
    } as const;
    // Masking waits too.
    this.#questions.push(() => ({ ...about, question: this.#keptDays > 0 ? keptForm(text, gap) : null }));
    this.#saveSoon();
  }

  /** Saved at once, since it was asked for. False when questions are not kept. */
  async reportGap(text: string): Promise<boolean> {
    if (this.#keptDays === 0) return false;
    await this.#store.record(
      [
        {
          at: new Date().toISOString(),
          question: keptForm(text, 'open'),
          quality: null,
          ms: 0,
          gap: 'open',
          major: null,
          entryIds: [],
        },
      ],
      [],
    );
    return true;
  }

  recordCall(call: Omit<Call, 'at'>): void {
    this.#calls.push({ ...call, at: new Date().toISOString() });
    this.#saveSoon();
  }

  /** Never fails: what cannot be saved now waits for the next time. */
  async save(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const [questions, calls] = [this.#questions.splice(0), this.#calls.splice(0)];
    if (questions.length + calls.length === 0) return;
    try {
      await this.#store.record(
        questions.map((finish) => finish()),
        calls,
      );
      await this.#expire();
    } catch (error) {
      log('debug', `Use was not recorded: ${messageOf(error)}`);
      this.#questions = [...questions, ...this.#questions].slice(-MOST_WAITING);
      this.#calls = [...calls, ...this.#calls].slice(-MOST_WAITING);
    }
  }

  /** Saves what waits and drops what has expired, so that the store can be read. */
  async settle(): Promise<void> {
    await this.save();
    await this.#expire();
  }

  async #expire(): Promise<void> {
    await this.#store
      .expire({
        textsBefore: daysAgo(this.#keptDays),
        countsBefore: daysAgo(Math.max(COUNTS_KEPT_DAYS, this.#keptDays)),
      })
      .catch((error: unknown) => log('debug', `Old questions were not removed: ${messageOf(error)}`));
  }

  #saveSoon(): void {
    this.#timer ??= setTimeout(() => this.save(), SAVE_AFTER_MS).unref();
  }
}

/** A question's misses have a key of their own, so that their time is that of the last miss, not of the last answer. */
function keptForm(question: string, gap: AskedQuestion['gap']): AskedQuestion['question'] {
  const text = maskQuestion(question);
  const words = [...termSetOf(text)].sort().join(' ') || text;
  return { text, key: fingerprint(gap ? `missed\n${words}` : words) };
}
