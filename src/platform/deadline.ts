import { Job } from './job.ts';

/** How long each kind of request waits, in all, for work that it can be answered without. */
const LIMIT_MS = {
  /** A platform's health check gives up after a few seconds. */
  health: 2000,
  /** Search and learning do without indexing, vectors and services that take longer. */
  answer: 6000,
  /** A call that starts a long job. Some clients give up after 30 seconds, whatever progress they are sent. */
  job: 15_000,
};

/** The moment at which a request stops waiting. All waits of one request share it. */
export class Deadline {
  readonly #at: number;

  constructor(kind: keyof typeof LIMIT_MS) {
    this.#at = Date.now() + LIMIT_MS[kind];
  }

  get remainingMs(): number {
    return Math.max(0, this.#at - Date.now());
  }

  /** The result, or undefined when the deadline passes first. The work goes on either way. */
  wait<Result>(work: Promise<Result>): Promise<Result | undefined> {
    return new Job(() => work).follow(() => {}, this.remainingMs);
  }
}
