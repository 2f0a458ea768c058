import { setTimeout as sleep } from 'node:timers/promises';
import type { BulkEmbedder, Embedder } from '../embedding/embedder.ts';
import type { ProgressListener } from '../platform/job.ts';
import type { Corpus } from '../search/corpus.ts';
import type { VectorIndex } from '../search/vector-index.ts';
import type { KnowledgeIndex } from './indexer.ts';
import { type Article, embeddedText, SUMMARY } from './passages.ts';
import { urgencyOf } from './sections.ts';

const TEXTS_PER_CALL = 16;
/** What a kill can lose. */
const TEXTS_PER_SAVE = 128;
const WAIT_FOR_OTHER_MS = 500;
const STEP = 'Embedding passages';

interface Missing {
  hash: number;
  key: string;
  ordinal: number;
}

/** Embeds the texts that have no vector yet, the most useful first. One process does so at a time. */
export class VectorFiller {
  readonly #index: KnowledgeIndex;
  readonly #vectors: VectorIndex;
  readonly #embedder: Embedder;

  constructor(index: KnowledgeIndex, vectors: VectorIndex, embedder: Embedder) {
    this.#index = index;
    this.#vectors = vectors;
    this.#embedder = embedder;
  }

  /** Returns the number of texts that this process embedded. It waits while another one is at it. */
  async fill(report: ProgressListener): Promise<number> {
    let embedded = 0;
    for (let missing = this.#missing(); missing.length > 0; missing = this.#missing()) {
      await this.#embedder.prepare(report);
      const release = this.#vectors.lease.acquire();
      if (!release) {
        report({ step: 'Another mxpert is embedding; passages left', done: missing.length });
        await sleep(WAIT_FOR_OTHER_MS);
        continue;
      }
      const bulk = this.#embedder.openBulk();
      try {
        embedded += await this.#embedAll(this.#missing(), bulk, report);
        this.#vectors.prune(this.#index.read(usedHashes));
      } finally {
        bulk.close();
        release();
      }
    }
    return embedded;
  }

  /** Titles and descriptions come first: they are few, and with them every page can be found by meaning. */
  #missing(): Missing[] {
    this.#vectors.catchUp();
    return this.#index.read((corpus) => {
      const missing = new Map<number, Missing>();
      const documents = [...corpus.byKey.values()].map((document) => ({
        document,
        urgency: document.meta.origin === 'docs' ? urgencyOf(document.key) : -1,
      }));
      for (const { document } of documents.sort((a, b) => a.urgency - b.urgency)) {
        for (let ordinal = 0; ordinal < document.count; ordinal++) {
          const hash = corpus.textHashes[document.first + ordinal] ?? 0;
          if (this.#vectors.rowOf(hash) < 0 && !missing.has(hash))
            missing.set(hash, { hash, key: document.key, ordinal });
        }
      }
      return [...missing.values()].sort((a, b) => Number(a.ordinal !== SUMMARY) - Number(b.ordinal !== SUMMARY));
    });
  }

  async #embedAll(missing: Missing[], bulk: BulkEmbedder, report: ProgressListener): Promise<number> {
    const unsaved = { hashes: [] as number[], vectors: [] as Float32Array[] };
    const save = (): void => {
      if (unsaved.hashes.length > 0) this.#vectors.add(unsaved.hashes.splice(0), unsaved.vectors.splice(0));
    };
    let next = 0;
    let done = 0;
    const work = async (): Promise<void> => {
      while (next < missing.length) {
        next += TEXTS_PER_CALL;
        const texts = this.#textsOf(missing.slice(next - TEXTS_PER_CALL, next));
        const vectors = await bulk.embed([...texts.values()]);
        unsaved.hashes.push(...texts.keys());
        unsaved.vectors.push(...vectors);
        if (unsaved.hashes.length >= TEXTS_PER_SAVE) save();
        done += texts.size;
        report({ step: STEP, done, total: missing.length });
      }
    };
    report({ step: STEP, done, total: missing.length });
    try {
      await Promise.all(Array.from({ length: bulk.concurrency }, work));
    } finally {
      next = missing.length;
      save();
    }
    return done;
  }

  /** Leaves out passages that have changed since they were listed. */
  #textsOf(batch: Missing[]): Map<number, string> {
    return this.#index.read((corpus) => {
      const texts = new Map<number, string>();
      for (const { hash, key, ordinal } of batch) {
        const document = corpus.byKey.get(key);
        if (!document || ordinal >= document.count || corpus.textHashes[document.first + ordinal] !== hash) continue;
        texts.set(hash, embeddedText(document.meta.title, this.#index.passage(document, ordinal)));
      }
      return texts;
    });
  }
}

function usedHashes({ textHashes, documentOf, size }: Corpus<Article>): Set<number> {
  return new Set(textHashes.subarray(0, size).filter((_, passage) => documentOf[passage] !== -1));
}
