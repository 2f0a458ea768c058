import { join } from 'node:path';
import type { BulkEmbedder, Embedder } from '../embedding/embedder.ts';
import { messageOf } from '../platform/errors.ts';
import { Job, type ProgressListener } from '../platform/job.ts';
import { log } from '../platform/log.ts';
import type { Corpus } from '../search/corpus.ts';
import { VectorIndex } from '../search/vector-index.ts';
import { VectorRows } from '../search/vector-rows.ts';
import { type CodeIndex, type Entry, embeddedText } from './documents.ts';
import { breathe } from './pace.ts';

const TEXTS_PER_SAVE = 256;
const ATTEMPTS = 2;
const RETRY_DOWNLOAD_MS = 10 * 60_000;

interface Missing {
  hash: number;
  key: string;
  ordinal: number;
}

/** The vectors of one workspace's chunks. Search does without those that are not there. */
export class CodeVectors {
  readonly embedder: Embedder;
  readonly fileName: string;
  readonly store: VectorIndex;
  /** Why the last fill stopped early. */
  failure: { message: string; at: number } | undefined;
  readonly #index: CodeIndex;
  /** Texts that the model failed on, which are left to keywords. */
  readonly #refused = new Set<number>();
  #rows: VectorRows | undefined;
  #filledRows: VectorRows | undefined;
  #byPassage = new Float32Array(0);
  #job: Job<number> | undefined;

  constructor(index: CodeIndex, embedder: Embedder, folder: string) {
    this.#index = index;
    this.embedder = embedder;
    this.fileName = `vectors-${embedder.model.replace(/[^\w.-]+/g, '_')}.db`;
    this.store = new VectorIndex(join(folder, this.fileName), embedder.dimensions);
  }

  get running(): Job<number> | undefined {
    return this.#job?.running ? this.#job : undefined;
  }

  /** Embeds the chunks that have no vector, fetching the model if need be. It gives their number and never fails. */
  fill(): Job<number> {
    this.#job =
      this.running ??
      new Job(async (report) => {
        try {
          this.failure = undefined;
          return await this.#fill(report);
        } catch (error) {
          this.failure = { message: messageOf(error), at: Date.now() };
          log('debug', `Vectors are not being filled in: ${messageOf(error)}`);
          return 0;
        }
      });
    return this.#job;
  }

  /** As `fill`, but after a failed download it leaves the hub alone for a while. */
  fillInBackground(): void {
    if (this.embedder.isReady() || Date.now() - (this.failure?.at ?? 0) > RETRY_DOWNLOAD_MS) this.fill();
  }

  rowsFor(corpus: Corpus<Entry>): VectorRows {
    this.store.catchUp();
    if (!this.#rows?.isFor(corpus, this.store)) this.#rows = new VectorRows(corpus, this.store);
    return this.#rows;
  }

  /** The cosine of each chunk with a query. The array is reused by the next call. */
  similarities(corpus: Corpus<Entry>, query: Float32Array): Float32Array | undefined {
    const rows = this.rowsFor(corpus);
    if (rows.embedded === 0) return undefined;
    if (this.#byPassage.length < corpus.size) this.#byPassage = new Float32Array(corpus.lengths.length);
    return rows.byPassage(this.store.similarities(query), this.#byPassage);
  }

  async #fill(report: ProgressListener): Promise<number> {
    let embedded = 0;
    for (let missing = this.#missing(); missing.length > 0; missing = this.#missing()) {
      await this.embedder.prepare(report);
      const bulk = this.embedder.openBulk();
      try {
        for (let done = 0; done < missing.length; done += TEXTS_PER_SAVE) {
          report({ step: 'Embedding chunks', done, total: missing.length });
          await breathe();
          embedded += await this.#embed(this.#textsOf(missing.slice(done, done + TEXTS_PER_SAVE)), bulk, ATTEMPTS);
        }
      } finally {
        bulk.close();
      }
      if (missing.length >= TEXTS_PER_SAVE) this.#prune();
    }
    return embedded;
  }

  /** After a failure each text is tried alone, so that one bad text costs only its own vector. */
  async #embed(texts: [hash: number, text: string][], bulk: BulkEmbedder, attempts: number): Promise<number> {
    if (texts.length === 0) return 0;
    try {
      const hashes = texts.map(([hash]) => hash);
      this.store.add(hashes, await bulk.embed(texts.map(([, text]) => text)));
      return texts.length;
    } catch (error) {
      let embedded = 0;
      for (const text of texts) {
        if (attempts > 1) embedded += await this.#embed([text], bulk, attempts - 1);
        else if (this.#refused.add(text[0]).size === 1) log('warn', `A chunk is left to keywords: ${messageOf(error)}`);
      }
      return embedded;
    }
  }

  #missing(): Missing[] {
    return this.#index.read((corpus) => {
      const known = this.rowsFor(corpus);
      if (known.embedded === corpus.passageCount || known === this.#filledRows) return [];
      const missing = new Map<number, Missing>();
      for (const { key, first, count } of corpus.byKey.values()) {
        for (let ordinal = 0; ordinal < count; ordinal++) {
          const hash = corpus.textHashes[first + ordinal] ?? 0;
          if (known.rows[first + ordinal] === -1 && !this.#refused.has(hash)) missing.set(hash, { hash, key, ordinal });
        }
      }
      if (missing.size === 0) this.#filledRows = known;
      return [...missing.values()];
    });
  }

  /** Leaves out chunks that have changed since they were listed, and those that another process has embedded. */
  #textsOf(batch: Missing[]): [hash: number, text: string][] {
    this.store.catchUp();
    return this.#index.read((corpus) =>
      batch.flatMap(({ hash, key, ordinal }): [number, string][] => {
        const document = corpus.byKey.get(key);
        const isThere = document && ordinal < document.count && corpus.textHashes[document.first + ordinal] === hash;
        if (!isThere || this.store.rowOf(hash) >= 0) return [];
        return [[hash, embeddedText(document.meta, this.#index.passage(document, ordinal))]];
      }),
    );
  }

  #prune(): void {
    const used = this.#index.read(({ textHashes, documentOf, size }) =>
      textHashes.subarray(0, size).filter((_, passage) => documentOf[passage] !== -1),
    );
    this.store.prune(new Set(used));
  }
}
