import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Embedder } from '../../embedding/embedder.ts';
import { messageOf } from '../../platform/errors.ts';
import { Job } from '../../platform/job.ts';
import { log } from '../../platform/log.ts';
import type { Corpus } from '../../search/corpus.ts';
import { withoutCentroid } from './centroid.ts';
import type { DocumentMeta } from './document-meta.ts';
import type { CodeIndex } from './documents.ts';
import { VectorSpace } from './space.ts';
import { workspaceStatsOf } from './workspace-stats.ts';

/** Code is plenty and is found by its words. A model's elements are few, and are asked for in other words. */
export interface Embedders {
  files: Embedder;
  elements: Embedder;
}

export interface VectorStatus {
  state: 'off' | 'no model' | 'partial' | 'ready';
  embedded: number;
  error?: string;
}

/** The cosine of each chunk with a query, or 0 where it has no vector. The array is reused by the next call. */
export type Similarities = (corpus: Corpus<DocumentMeta>) => Float32Array | undefined;

const RETRY_AFTER_MS = 10 * 60_000;

/** The vectors of one workspace's chunks. Search does without those that are not there. */
export class CodeVectors {
  readonly spaces: [files: VectorSpace, elements: VectorSpace];
  readonly #index: CodeIndex;
  #failure: { message: string; at: number; hadModel: boolean } | undefined;
  #byPassage = new Float32Array(0);
  #job: Job<number> | undefined;

  constructor(index: CodeIndex, { files, elements }: Embedders, folder: string) {
    this.#index = index;
    this.spaces = [
      new VectorSpace(index, files, (corpus) => workspaceStatsOf(corpus).files, folder),
      new VectorSpace(index, elements, (corpus) => workspaceStatsOf(corpus).elements, folder),
    ];
  }

  get hasModel(): boolean {
    return this.spaces[0].embedder.isReady();
  }

  get running(): Job<number> | undefined {
    return this.#job?.running ? this.#job : undefined;
  }

  /** Embeds the chunks that have no vector, fetching the model if need be. It gives their number and never fails. */
  fill(): Job<number> {
    this.#job =
      this.running ??
      new Job(async (report) => {
        let total = 0;
        try {
          this.#failure = undefined;
          // Chunks may come for one space while the other is being filled.
          for (let before = -1; before < total; ) {
            before = total;
            for (const space of this.spaces) total += await space.fill(report);
          }
        } catch (error) {
          this.#failure = { message: messageOf(error), at: Date.now(), hadModel: this.hasModel };
          log('debug', `Vectors are not being filled in: ${messageOf(error)}`);
        }
        return total;
      });
    return this.#job;
  }

  /** As `fill`, but after a failure it waits a while, or until the model has come. */
  fillUnlessFailing(): Job<number> | undefined {
    const failure = this.#failure;
    const isFailing = failure && Date.now() - failure.at < RETRY_AFTER_MS && failure.hadModel === this.hasModel;
    return isFailing ? undefined : this.fill();
  }

  /** Embeds a query with each model that has vectors to compare it with. */
  async compareWith(query: string): Promise<Similarities> {
    const inUse = this.#index.read((corpus) => this.spaces.filter((space) => space.rowsFor(corpus)?.embedded));
    const vectors = await Promise.all(inUse.map(({ embedder }) => embedQuery(embedder, query)));
    return (corpus: Corpus<DocumentMeta>): Float32Array | undefined => {
      if (!vectors.some(Boolean)) return undefined;
      if (this.#byPassage.length < corpus.size) this.#byPassage = new Float32Array(corpus.lengths.length);
      const into = this.#byPassage.fill(0);
      for (const [place, space] of inUse.entries()) {
        const [vector, known] = [vectors[place], space.rowsFor(corpus)];
        if (!vector || !known) continue;
        const asked = space === this.spaces[1] ? withoutCentroid(vector, space.store, known) : vector;
        scatter(space.store.similarities(asked), known.rows, into);
      }
      return into;
    };
  }

  status(corpus: Corpus<DocumentMeta>): VectorStatus {
    const error = this.#failure?.message;
    if (!this.hasModel) return { state: 'no model', embedded: 0, error };
    const embedded = this.spaces.reduce((sum, space) => sum + (space.rowsFor(corpus)?.embedded ?? 0), 0);
    return { state: embedded < corpus.passageCount ? 'partial' : 'ready', embedded, error };
  }
}

function scatter(byRow: Float32Array, rows: Int32Array, byPassage: Float32Array): void {
  for (let passage = 0; passage < rows.length; passage++) {
    const row = rows[passage] ?? -1;
    if (row >= 0) byPassage[passage] = byRow[row] ?? 0;
  }
}

async function embedQuery(embedder: Embedder, query: string): Promise<Float32Array | undefined> {
  try {
    return embedder.isReady()
      ? await embedder.embedQuery(query.replace(/(?<=[a-z])(?=[A-Z][a-z])|_/g, ' '))
      : undefined;
  } catch (error) {
    log('warn', `This search does without the vectors of ${embedder.model}: ${messageOf(error)}`);
    return undefined;
  }
}

/** Empties the vectors in use in place, and deletes those of any other model. */
export function clearVectors(folder: string, inUse: VectorSpace[]): void {
  for (const { store } of inUse) store.clear();
  try {
    for (const name of readdirSync(folder)) {
      const isInUse = inUse.some(({ fileName }) => name.startsWith(fileName));
      if (name.startsWith('vectors-') && !isInUse) rmSync(join(folder, name), { force: true });
    }
  } catch {
    // The cache is in memory, or another process still uses that model.
  }
}
