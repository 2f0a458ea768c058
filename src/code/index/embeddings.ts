import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Embedder } from '../../embedding/embedder.ts';
import { Job } from '../../platform/job.ts';
import type { Corpus, Document } from '../../search/corpus.ts';
import { EmbeddingIndex, vectorFileOf } from '../../search/vectors/embedding-index.ts';
import type { Chunk } from './chunking/chunker.ts';
import type { DocumentMeta } from './document-meta.ts';
import type { CodeIndex } from './documents.ts';
import { embeddingTextsOf } from './embedding-text.ts';
import { workspaceStatsOf } from './workspace-stats.ts';

/** Files are many and are found by their words, so they get the fast embedder. A model's elements get the better one. */
export interface Embedders {
  files: Embedder;
  elements: Embedder;
}

export interface CodeVectorStatus {
  state: 'off' | 'no model' | 'partial' | 'ready';
  embedded: number;
  error?: string;
}

export type ChunkEmbeddings = EmbeddingIndex<DocumentMeta, Chunk>;

/** A workspace's two embedding indexes, for files and for model elements, handled as one. */
export class CodeEmbeddings {
  readonly files: ChunkEmbeddings;
  readonly elements: ChunkEmbeddings;
  readonly #both: ChunkEmbeddings[];

  constructor(index: CodeIndex, embedders: Embedders, cacheFolder: string) {
    const open = (kind: keyof Embedders): ChunkEmbeddings => {
      const documentsOf = (corpus: Corpus<DocumentMeta>): Document<DocumentMeta>[] => workspaceStatsOf(corpus)[kind];
      const source = { index, documentsOf, orderOf: ownSourceFirst, textsOf: embeddingTextsOf };
      return new EmbeddingIndex({ source, embedder: embedders[kind], cacheFolder });
    };
    this.files = open('files');
    this.elements = open('elements');
    this.#both = [this.files, this.elements];
  }

  get hasEmbeddingModel(): boolean {
    return this.files.embedder.isReady();
  }

  get isRunning(): boolean {
    return this.#both.some(({ running }) => running);
  }

  /** Gives the number of chunks that it embedded, and never fails. */
  backfill(): Job<number> {
    return this.#inTurn('backfill');
  }

  resume(): Job<number> {
    return this.#inTurn('resume');
  }

  status(corpus: Corpus<DocumentMeta>): CodeVectorStatus {
    const [files, elements] = [this.files.status(corpus), this.elements.status(corpus)];
    const error = files.error ?? elements.error;
    if (!this.hasEmbeddingModel) return { state: 'no model', embedded: 0, error };
    const embedded = files.embedded + elements.embedded;
    return { state: embedded < corpus.passageCount ? 'partial' : 'ready', embedded, error };
  }

  async close(): Promise<void> {
    for (const embeddings of this.#both) await embeddings.running?.done;
    for (const embeddings of this.#both) embeddings.close();
  }

  /** Both embedders read the same model files, so the second starts only once the first has them. */
  #inTurn(start: 'backfill' | 'resume'): Job<number> {
    return new Job(async (report) => {
      const files = await this.files[start]()?.follow(report);
      const elements = this.hasEmbeddingModel ? await this.elements[start]()?.follow(report) : undefined;
      return (files?.embedded ?? 0) + (elements?.embedded ?? 0);
    });
  }
}

function ownSourceFirst({ meta }: Document<DocumentMeta>): number {
  return Number(meta.role !== 'source') + 2 * Number(meta.element?.fromMarketplace === true);
}

/** Empties the vectors in use in place, and deletes those of any other model. */
export function clearVectors(cacheFolder: string, embeddings: CodeEmbeddings | undefined): void {
  const inUse = embeddings ? [embeddings.files, embeddings.elements] : [];
  for (const each of inUse) each.clear();
  try {
    for (const name of readdirSync(cacheFolder)) {
      const isInUse = inUse.some(({ embedder }) => name.startsWith(vectorFileOf(embedder.model)));
      if (name.startsWith('vectors-') && !isInUse) rmSync(join(cacheFolder, name), { force: true });
    }
  } catch {
    // The cache is in memory, or another process still uses that model.
  }
}
