import { Worker } from 'node:worker_threads';
import type { OpenedApp } from '../app/library.ts';
import { type FailureKind, UserError } from '../platform/errors.ts';
import { packageFile } from '../platform/paths.ts';
import type { Settings } from '../platform/settings.ts';
import { shutdown } from '../platform/shutdown.ts';
import type { Access, AppRunner, PartsOptions } from './context.ts';

export interface AppThreadData {
  settings: Settings;
  options: PartsOptions;
}

export interface AppRequest {
  id: number;
  command: string;
  input: Record<string, unknown>;
  access: Access;
  workspaces: string[];
}

/** A result travels as JSON, as it does to every caller. An error without a `kind` is a bug. */
export type AppOutcome = { json: string } | { error: { message: string; stack?: string; kind?: FailureKind } };
export type AppReply = AppOutcome & { id: number; opened: OpenedApp[] };

/**
 * Runs a server's app operations on a second thread. Reading or reviewing a large app is seconds of unbroken work, during
 * which the main thread must still answer `/health`, searches and signals.
 */
export class AppThread implements AppRunner {
  opened: OpenedApp[] = [];
  readonly #data: AppThreadData;
  readonly #waiting = new Map<number, (outcome: AppOutcome) => void>();
  #worker: Worker | undefined;
  #lastId = 0;

  constructor(data: AppThreadData) {
    this.#data = data;
    shutdown.signal.addEventListener('abort', () => this.#worker?.postMessage('shutdown'));
  }

  async run(request: Omit<AppRequest, 'id'>): Promise<unknown> {
    const id = ++this.#lastId;
    const outcome = await new Promise<AppOutcome>((resolve) => {
      this.#worker ??= this.#start();
      this.#worker.postMessage({ ...request, id });
      this.#waiting.set(id, resolve);
    }).finally(() => this.#waiting.delete(id));
    if ('json' in outcome) return JSON.parse(outcome.json);
    const { message, stack, kind } = outcome.error;
    throw kind ? new UserError(message, { kind }) : Object.assign(new Error(message), { stack });
  }

  /** The thread runs the same bundle. If it dies, as when out of memory, its calls fail and the next call starts another. */
  #start(): Worker {
    return new Worker(packageFile('dist', 'mxpert.cjs'), { workerData: this.#data })
      .on('message', (reply: AppReply) => {
        this.opened = reply.opened;
        this.#waiting.get(reply.id)?.(reply);
      })
      .on('error', ({ message, stack }: Error) => {
        this.#worker = undefined;
        this.opened = [];
        for (const settle of this.#waiting.values()) settle({ error: { message, stack } });
      });
  }
}
