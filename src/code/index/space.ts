import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BulkEmbedder, Embedder } from '../../embedding/embedder.ts';
import { unit } from '../../embedding/unit.ts';
import { messageOf } from '../../platform/errors.ts';
import { yieldToEventLoop } from '../../platform/event-loop.ts';
import type { ProgressListener } from '../../platform/job.ts';
import { log } from '../../platform/log.ts';
import type { Corpus, Document } from '../../search/corpus.ts';
import { VectorIndex } from '../../search/vector-index.ts';
import { VectorRows } from '../../search/vector-rows.ts';
import type { DocumentMeta } from './document-meta.ts';
import type { CodeIndex } from './documents.ts';
import { embeddingTextsOf } from './embedding-text.ts';

const CHUNKS_PER_SAVE = 64;
const ATTEMPTS = 2;
const WAIT_FOR_OTHER_MS = 300;

interface Missing {
  hash: number;
  key: string;
  ordinal: number;
}

interface Gist {
  hash: number;
  texts: string[];
}

/** The documents that one model embeds. */
export type Members = (corpus: Corpus<DocumentMeta>) => Document<DocumentMeta>[];

/** One model's vectors for some of a workspace's chunks. */
export class VectorSpace {
  readonly embedder: Embedder;
  readonly members: Members;
  readonly fileName: string;
  readonly store: VectorIndex;
  readonly #index: CodeIndex;
  /** Chunks that the model failed on, which are left to keywords. */
  readonly #refused = new Set<number>();
  #rows: VectorRows | undefined;
  #filledRows: VectorRows | undefined;

  constructor(index: CodeIndex, embedder: Embedder, members: Members, folder: string) {
    this.#index = index;
    this.embedder = embedder;
    this.members = members;
    this.fileName = `vectors-${embedder.model.replace(/[^\w.-]+/g, '_')}.db`;
    this.store = new VectorIndex(join(folder, this.fileName), embedder.dimensions);
  }

  /** Undefined when the space has no members. */
  rowsFor(corpus: Corpus<DocumentMeta>): VectorRows | undefined {
    if (this.members(corpus).length === 0) return undefined;
    this.store.catchUp();
    if (!this.#rows?.isFor(corpus, this.store)) this.#rows = new VectorRows(corpus, this.store);
    return this.#rows;
  }

  /** Returns the number of chunks that this process embedded. It waits while another one is at it. */
  async fill(report: ProgressListener): Promise<number> {
    let embedded = 0;
    for (let missing = this.#missing(); missing.length > 0; missing = this.#missing()) {
      await this.embedder.prepare(report);
      const release = this.store.lease.acquire();
      if (!release) {
        report({ step: 'Another mxpert is embedding; chunks left', done: missing.length });
        await sleep(WAIT_FOR_OTHER_MS);
        continue;
      }
      const bulk = this.embedder.openBulk();
      try {
        embedded += await this.#embedAll(missing, bulk, report);
        this.#prune();
      } finally {
        bulk.close();
        release();
      }
    }
    return embedded;
  }

  async #embedAll(missing: Missing[], bulk: BulkEmbedder, report: ProgressListener): Promise<number> {
    let next = 0;
    let embedded = 0;
    const work = async (): Promise<void> => {
      while (next < missing.length) {
        report({ step: 'Embedding chunks', done: embedded, total: missing.length });
        next += CHUNKS_PER_SAVE;
        const gists = this.#gistsOf(missing.slice(next - CHUNKS_PER_SAVE, next));
        const done = await this.#embed(gists, bulk, ATTEMPTS);
        embedded += done;
        if (done === 0 && gists.length === CHUNKS_PER_SAVE) throw new Error('The model fails on every text.');
        await yieldToEventLoop();
      }
    };
    try {
      await Promise.all(Array.from({ length: bulk.concurrency }, work));
    } finally {
      next = missing.length;
    }
    return embedded;
  }

  /** After a failure each chunk is tried alone, so that a bad one costs only its own vector. */
  async #embed(gists: Gist[], bulk: BulkEmbedder, attempts: number): Promise<number> {
    if (gists.length === 0) return 0;
    try {
      const vectors = await bulk.embed(gists.flatMap(({ texts }) => texts));
      this.store.add(
        gists.map(({ hash }) => hash),
        gists.map(({ texts }) => blend(vectors.splice(0, texts.length))),
      );
      return gists.length;
    } catch (error) {
      let embedded = 0;
      for (const gist of gists) {
        if (attempts > 1) embedded += await this.#embed([gist], bulk, attempts - 1);
        else if (this.#refused.add(gist.hash).size === 1)
          log('warn', `A chunk is left to keywords: ${messageOf(error)}`);
      }
      return embedded;
    }
  }

  /** The project's own source comes first. */
  #missing(): Missing[] {
    return this.#index.read((corpus) => {
      const known = this.rowsFor(corpus);
      if (!known || known === this.#filledRows) return [];
      const isOwn = ({ meta }: Document<DocumentMeta>): number =>
        Number(meta.role === 'source') + 2 * Number(!meta.element?.fromMarketplace);
      const lacking = this.members(corpus).filter((document) => !known.covers(document));
      const missing = new Map<number, Missing>();
      for (const { key, first, count } of lacking.sort((a, b) => isOwn(b) - isOwn(a))) {
        for (let ordinal = 0; ordinal < count; ordinal++) {
          const hash = corpus.textHashes[first + ordinal] ?? 0;
          if (known.rows[first + ordinal] === -1 && !this.#refused.has(hash)) missing.set(hash, { hash, key, ordinal });
        }
      }
      if (missing.size === 0) this.#filledRows = known;
      return [...missing.values()];
    });
  }

  /** Leaves out chunks that have changed since they were listed. */
  #gistsOf(batch: Missing[]): Gist[] {
    return this.#index.read((corpus) =>
      batch.flatMap(({ hash, key, ordinal }) => {
        const document = corpus.byKey.get(key);
        const isThere = document && ordinal < document.count && corpus.textHashes[document.first + ordinal] === hash;
        return isThere ? { hash, texts: embeddingTextsOf(document.meta, this.#index.passage(document, ordinal)) } : [];
      }),
    );
  }

  #prune(): void {
    this.store.catchUp();
    const used = this.#index.read(({ textHashes, documentOf, size, passageCount }) => {
      const mayWaste = this.store.size > 2 * passageCount;
      return mayWaste && textHashes.subarray(0, size).filter((_, passage) => documentOf[passage] !== -1);
    });
    if (used) this.store.prune(new Set(used));
  }
}

/** The unit vector in the mean direction of some. */
function blend([first = new Float32Array(), ...others]: Float32Array[]): Float32Array {
  if (others.length === 0) return first;
  return unit(first.map((value, at) => others.reduce((total, other) => total + (other[at] ?? 0), value)));
}
