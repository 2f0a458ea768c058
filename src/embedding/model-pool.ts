import { log } from '../platform/log.ts';
import type { ModelFiles } from './model-files.ts';
import { ModelProcess, RuntimeUnavailableError } from './model-process.ts';
import type { Runtime } from './onnx-model.ts';
import type { ModelInput } from './worker.ts';

export interface PoolShape {
  processes: number;
  threads: number;
  lowPriority: boolean;
}

export const ONE_PROCESS: PoolShape = { processes: 1, threads: 1, lowPriority: false };

/** Native where that loads, else WebAssembly. It is a fact of the machine, so all pools share it. */
let runtime: Runtime = 'native';

/** Processes that run one model. They start when there is work for them, and again after one has died. */
export class ModelPool {
  readonly #files: ModelFiles;
  readonly #shape: PoolShape;
  #running: ModelProcess[] = [];

  constructor(files: ModelFiles, shape: PoolShape) {
    this.#files = files;
    this.#shape = shape;
  }

  async run(input: ModelInput): Promise<Float32Array[]> {
    const tried = runtime;
    try {
      return await this.#leastBusy().run(input);
    } catch (error) {
      if (!(error instanceof RuntimeUnavailableError) || tried === 'wasm') throw error;
      if (runtime === 'native')
        log('warn', `Using the slower WebAssembly runtime, as the native one does not load. ${error.message}`);
      runtime = 'wasm';
      return this.run(input);
    }
  }

  close(): void {
    for (const child of this.#running.splice(0)) child.close();
  }

  #leastBusy(): ModelProcess {
    const { processes, threads, lowPriority } = this.#shape;
    this.#running = this.#running.filter(({ alive }) => alive).sort((a, b) => a.load - b.load);
    const [best] = this.#running;
    if (best && (best.load === 0 || this.#running.length >= processes)) return best;
    const started = new ModelProcess({ paths: this.#files.paths, runtime, threads }, { lowPriority });
    this.#running.push(started);
    return started;
  }
}
