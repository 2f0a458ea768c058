import { setTimeout as sleep } from 'node:timers/promises';
import type { BulkEmbedder, Embedder } from '../../embedding/embedder.ts';
import type { ProgressListener } from '../../platform/job.ts';
import type { WorkLease } from '../../platform/lease.ts';
import type { Corpus } from '../../search/corpus.ts';
import type { VectorIndex } from '../../search/vector-index.ts';
import { indexingOrderOf } from '../model/sections.ts';
import type { KnowledgeIndex } from './indexer.ts';
import { type Article, embeddedText, SUMMARY } from './passages.ts';
import type { VectorMirror } from './vector-mirror.ts';

/** What a kill can lose. */
const TEXTS_PER_SAVE = 128;
const WAIT_FOR_OTHER_MS = 500;
const STEP = 'Embedding passages';

interface Missing {
  hash: number;
  key: string;
  ordinal: number;
}

/** The vectors of one model. */
export interface VectorSpace {
  model: string;
  vectors: VectorIndex;
  mirror?: VectorMirror;
  /** Takes the place of the cache's own lease when replicas share the vectors. */
  teamLease?: WorkLease;
}

interface FillerParts {
  index: KnowledgeIndex;
  updateIndex(): Promise<void>;
  space: VectorSpace;
  embedder: Embedder;
  textsPerCall: number;
}

/** Gets a vector for each text that has none, the most useful first: from another replica, or else by embedding it. */
export class VectorFiller {
  readonly #index: KnowledgeIndex;
  readonly #space: VectorSpace;
  readonly #parts: FillerParts;

  constructor(parts: FillerParts) {
    this.#index = parts.index;
    this.#space = parts.space;
    this.#parts = parts;
  }

  /** Returns the number of texts that this process embedded. It waits while another one is at it. */
  async fill(report: ProgressListener): Promise<number> {
    let embedded = 0;
    do {
      const confirm = await this.#compareIfInDoubt();
      embedded += await this.#fillMissing(report);
      confirm?.();
    } while (this.#space.mirror?.isInStep === false);
    return embedded;
  }

  async copy(report: ProgressListener, { thorough = false }: { thorough?: boolean } = {}): Promise<void> {
    await this.#space.mirror?.copy(
      this.#missing().map(({ hash }) => hash),
      report,
      { thorough },
    );
  }

  async #compareIfInDoubt(): Promise<(() => void) | undefined> {
    const { mirror } = this.#space;
    if (!mirror || mirror.isInStep) return undefined;
    return mirror.compare(async () => {
      await this.#parts.updateIndex();
      return this.#index.read(usedHashes);
    });
  }

  async #fillMissing(report: ProgressListener): Promise<number> {
    const { vectors, mirror, teamLease } = this.#space;
    let embedded = 0;
    for (;;) {
      await this.copy(report);
      const left = this.#missing().length;
      if (left === 0) return embedded;
      const release = await (teamLease ?? vectors.lease).acquire();
      if (!release) {
        report({ step: 'Another mxpert is embedding; passages left', done: left });
        await sleep(WAIT_FOR_OTHER_MS);
        continue;
      }
      const bulk = this.#parts.embedder.openBulk();
      try {
        await this.copy(report, { thorough: true });
        embedded += await this.#embedAll(this.#missing(), bulk, report);
        vectors.prune(this.#index.read(usedHashes));
        if (teamLease) await mirror?.waitUntilVisible();
      } finally {
        bulk.close();
        await release();
      }
    }
  }

  /** Titles and descriptions come first: they are few, and with them every page can be found by meaning. */
  #missing(): Missing[] {
    const { vectors, mirror } = this.#space;
    vectors.catchUp();
    return this.#index.read((corpus) => {
      const missing = new Map<number, Missing>();
      const documents = [...corpus.byKey.values()].map((document) => ({
        document,
        order: document.meta.origin === 'docs' ? indexingOrderOf(document.key) : -1,
      }));
      for (const { document } of documents.sort((a, b) => a.order - b.order)) {
        for (let ordinal = 0; ordinal < document.count; ordinal++) {
          const hash = corpus.textHashes[document.first + ordinal] ?? 0;
          if ((vectors.rowOf(hash) < 0 || mirror?.unsent.has(hash)) && !missing.has(hash))
            missing.set(hash, { hash, key: document.key, ordinal });
        }
      }
      return [...missing.values()].sort((a, b) => Number(a.ordinal !== SUMMARY) - Number(b.ordinal !== SUMMARY));
    });
  }

  async #embedAll(missing: Missing[], bulk: BulkEmbedder, report: ProgressListener): Promise<number> {
    const { embedder, textsPerCall } = this.#parts;
    const { model, vectors, mirror } = this.#space;
    const unsaved = { hashes: [] as number[], vectors: [] as Float32Array[] };
    const save = async (): Promise<void> => {
      const [hashes, made] = [unsaved.hashes.splice(0), unsaved.vectors.splice(0)];
      if (hashes.length === 0) return;
      // The service comes first: a vector that is only here would be missed by nobody.
      await mirror?.send(new Map(made.map((vector, at) => [hashes[at] ?? 0, vector])));
      vectors.add(hashes, made);
    };
    let next = 0;
    let done = 0;
    const work = async (): Promise<void> => {
      while (next < missing.length) {
        next += textsPerCall;
        const texts = this.#textsOf(missing.slice(next - textsPerCall, next));
        const made = await bulk.embed([...texts.values()]);
        if (embedder.model !== model) throw new Error('The model has changed.');
        unsaved.hashes.push(...texts.keys());
        unsaved.vectors.push(...made);
        if (unsaved.hashes.length >= TEXTS_PER_SAVE) await save();
        done += texts.size;
        report({ step: STEP, done, total: missing.length });
      }
    };
    report({ step: STEP, done, total: missing.length });
    try {
      await Promise.all(Array.from({ length: bulk.concurrency }, work));
    } finally {
      next = missing.length;
      await save();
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

export function usedHashes({ textHashes, documentOf, size }: Corpus<Article>): Set<number> {
  return new Set(textHashes.subarray(0, size).filter((_, passage) => documentOf[passage] !== -1));
}
