import { availableParallelism } from 'node:os';
import { AnalyzerThread } from './analyzer-thread.ts';
import type { NewDocument, PassageIndex } from './passage-index.ts';

/** Fewer are done before a thread has started and warmed up. */
const DOCUMENTS_WORTH_A_THREAD = 500;

/** A run of writes in order. In a long run, one is analyzed on another core while the caller prepares the next. */
export class BulkWriter<Meta, Passage> {
  readonly #index: PassageIndex<Meta, Passage>;
  readonly #thread: AnalyzerThread | undefined;
  #last: Promise<void> = Promise.resolve();

  constructor(index: PassageIndex<Meta, Passage>, documentCount: number) {
    this.#index = index;
    if (documentCount >= DOCUMENTS_WORTH_A_THREAD && availableParallelism() > 1) this.#thread = new AnalyzerThread();
  }

  /** It may return before its documents are written. A failure comes from the next call, or from `finish`. */
  async write(documents: NewDocument<Meta, Passage>[], removed: string[] = []): Promise<void> {
    if (!this.#thread) return this.#index.write(documents, removed);
    const before = this.#last;
    this.#last = this.#index.writeAside(this.#thread, documents, removed, before);
    this.#last.catch(() => {});
    await before;
  }

  async finish(): Promise<void> {
    await this.#last.finally(() => this.#thread?.close());
  }
}
