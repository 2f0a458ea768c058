import { grouped } from './text.ts';

export interface Progress {
  step: string;
  done: number;
  /** Absent while the end is not known. */
  total?: number;
}

export type ProgressListener = (progress: Progress) => void;

export function describeProgress({ step, done, total }: Progress): string {
  if (total !== undefined) return `${step}: ${grouped(done)} of ${grouped(total)}`;
  return done > 0 ? `${step}: ${grouped(done)}` : step;
}

/** Long work that goes on whether or not anyone waits for it. */
export class Job<Result> {
  readonly done: Promise<Result>;
  progress: Progress = { step: 'Starting', done: 0 };
  running = true;
  readonly #listeners = new Set<ProgressListener>();

  constructor(work: (report: ProgressListener) => Promise<Result>) {
    this.done = work((progress) => {
      this.progress = progress;
      for (const listener of this.#listeners) listener(progress);
    }).finally(() => {
      this.running = false;
    });
    // A failure reaches those who follow the job; with none left it must not end the process.
    this.done.catch(() => {});
  }

  /** The result, or undefined when `timeoutMs` runs out first. */
  async follow(listener: ProgressListener, timeoutMs?: number): Promise<Result | undefined> {
    let timer: NodeJS.Timeout | undefined;
    const timeout = new Promise<undefined>((resolve) => {
      if (timeoutMs !== undefined) timer = setTimeout(resolve, timeoutMs, undefined);
    });
    this.#listeners.add(listener);
    try {
      return await Promise.race([this.done, timeout]);
    } finally {
      clearTimeout(timer);
      this.#listeners.delete(listener);
    }
  }
}

/** Follows a job without a deadline or reports of its progress. */
export const untilDone = <Result>(job: Job<Result>): Promise<Result> => job.done;
