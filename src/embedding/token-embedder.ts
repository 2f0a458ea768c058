import type { ProgressListener } from '../platform/job.ts';
import type { Settings } from '../platform/settings.ts';
import type { BulkEmbedder, Embedder } from './embedder.ts';
import { MODEL, ModelFiles } from './model-files.ts';
import { TokenTable } from './token-table.ts';

/** Static vectors from the local model's token table: no runtime, no second process, microseconds a text. */
export class TokenEmbedder implements Embedder {
  readonly model = `${MODEL.name}@tokens`;
  readonly dimensions = MODEL.dimensions;
  readonly #files: ModelFiles;
  #table: TokenTable | undefined;

  constructor(settings: Settings) {
    this.#files = new ModelFiles(settings);
  }

  isReady(): boolean {
    return this.#files.isPresent();
  }

  prepare(report: ProgressListener): Promise<void> {
    return this.#files.fetch(report);
  }

  async embedQuery(text: string): Promise<Float32Array> {
    return this.#embed(text);
  }

  openBulk(): BulkEmbedder {
    return {
      concurrency: 1,
      batchSize: 64,
      embed: async (texts: string[]): Promise<Float32Array[]> => texts.map((text) => this.#embed(text)),
      close: (): void => {},
    };
  }

  close(): void {
    this.#table = undefined;
  }

  #embed(text: string): Float32Array {
    this.#table ??= new TokenTable(this.#files.paths);
    return this.#table.embed(text);
  }
}
