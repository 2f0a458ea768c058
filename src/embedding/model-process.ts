import { type ChildProcess, fork } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { packageFile } from '../platform/paths.ts';
import { brief } from '../platform/text.ts';
import type { ModelOptions } from './onnx-model.ts';
import type { WorkerReply, WorkerRequest } from './worker.ts';

/** The child ended by itself before it had answered once: its runtime does not work on this machine. */
export class RuntimeUnavailableError extends Error {}

/** A child process that runs the model. It ends when this process does. */
export class ModelProcess {
  readonly #child: ChildProcess;
  readonly #waiting = new Map<number, { resolve(vectors: Float32Array[]): void; reject(error: Error): void }>();
  #lastId = 0;
  #hasAnswered = false;
  #failure: Error | undefined;

  constructor(options: ModelOptions, { lowPriority }: { lowPriority: boolean }) {
    this.#child = fork(packageFile('dist', 'embed-worker.js'), [JSON.stringify(options)], {
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      execArgv: ['--max-semi-space-size=2'],
      // It opens no connection, and reading extra certificates slows its start.
      env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, ORT_DISABLE_TELEMETRY: '1' },
    });
    let stderr = '';
    this.#child.stderr?.on('data', (text: Buffer) => {
      stderr = (stderr + text).slice(-2000);
    });
    this.#child.on('message', (reply: WorkerReply) => this.#settle(reply));
    this.#child.on('error', (error) => this.#fail(error));
    this.#child.on('close', (status, signal) => {
      const Failure =
        this.#hasAnswered || signal === 'SIGKILL' || signal === 'SIGTERM' ? Error : RuntimeUnavailableError;
      this.#fail(new Failure(`The model's process ended: ${brief(stderr, 300) || (signal ?? `status ${status}`)}.`));
    });
    if (lowPriority) this.#lowerPriority();
  }

  get alive(): boolean {
    return this.#failure === undefined;
  }

  get load(): number {
    return this.#waiting.size;
  }

  embed(texts: string[]): Promise<Float32Array[]> {
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      const request: WorkerRequest = { id: ++this.#lastId, texts };
      this.#waiting.set(request.id, { resolve, reject });
      // If the child is gone, its 'close' event says why.
      this.#child.send(request, () => {});
    });
  }

  close(): void {
    this.#child.kill();
  }

  #lowerPriority(): void {
    try {
      if (this.#child.pid !== undefined) setPriority(this.#child.pid, constants.priority.PRIORITY_BELOW_NORMAL);
    } catch {
      // Some sandboxes forbid it; the work is the same.
    }
  }

  #settle(reply: WorkerReply): void {
    this.#hasAnswered = true;
    const waiting = this.#waiting.get(reply.id);
    this.#waiting.delete(reply.id);
    if ('error' in reply) waiting?.reject(new Error(reply.error));
    else waiting?.resolve(reply.vectors);
  }

  #fail(error: Error): void {
    this.#failure ??= error;
    for (const { reject } of this.#waiting.values()) reject(this.#failure);
    this.#waiting.clear();
  }
}
