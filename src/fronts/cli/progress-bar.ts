import { describeProgress, type Progress } from '../../platform/job.ts';
import { log } from '../../platform/log.ts';

const WIDTH = 24;

/** A bar on a terminal; elsewhere a log line now and then. */
export class ProgressBar {
  #shownAt = 0;
  #step = '';

  show(progress: Progress): void {
    const interval = process.stderr.isTTY ? 100 : 10_000;
    if (progress.step === this.#step && Date.now() - this.#shownAt < interval) return;
    this.#step = progress.step;
    this.#shownAt = Date.now();
    if (!process.stderr.isTTY) {
      log('info', describeProgress(progress));
      return;
    }
    const filled = progress.total ? Math.round(WIDTH * Math.min(1, progress.done / progress.total)) : 0;
    const line = `[${'#'.repeat(filled).padEnd(WIDTH, '-')}] ${describeProgress(progress)}`;
    process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
  }

  clear(): void {
    if (process.stderr.isTTY && this.#step !== '') process.stderr.write('\r\x1b[K');
  }
}
