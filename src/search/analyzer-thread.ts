import { Worker } from 'node:worker_threads';
import { messageOf } from '../platform/errors.ts';
import { log } from '../platform/log.ts';
import { packageFile } from '../platform/paths.ts';
import { type Analysis, Analyzer, type PassageTexts } from './analyzer.ts';

/** An analyzer on another core, for work that is worth a thread's start. If the thread fails, this one does the work. */
export class AnalyzerThread {
  readonly #worker = new Worker(packageFile('dist', 'analyzer-worker.js'), { execArgv: [] });
  /** It answers in order. */
  readonly #waiting: ((analysis: Analysis | undefined) => void)[] = [];
  #hasEnded = false;

  constructor() {
    this.#worker.on('message', (analysis: Analysis) => this.#waiting.shift()?.(analysis));
    this.#worker.on('error', (error) => log('warn', `Indexing goes on in one thread: ${messageOf(error)}`));
    this.#worker.on('exit', () => {
      this.#hasEnded = true;
      for (const settle of this.#waiting.splice(0)) settle(undefined);
    });
  }

  async analyze(passages: PassageTexts[]): Promise<Analysis> {
    const analysis = await new Promise<Analysis | undefined>((resolve) => {
      if (this.#hasEnded) return resolve(undefined);
      this.#worker.postMessage(passages.map(({ fields, embedded }) => ({ fields, embedded })));
      this.#waiting.push(resolve);
    });
    return analysis ?? new Analyzer().analyze(passages);
  }

  async close(): Promise<void> {
    await this.#worker.terminate();
  }
}
