import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AppLibrary } from '../../src/app/library.ts';
import { readCodeSettings } from '../../src/code/settings.ts';
import { type Wait, Workspace } from '../../src/code/workspace.ts';
import type { Embedder } from '../../src/embedding/embedder.ts';
import { modelElements } from '../../src/operations/code/model-elements.ts';
import { readSettings } from '../../src/platform/settings.ts';
import { MODELS } from '../../test/support/product.ts';

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'mxpert-bench-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export const scratchFolder = (): string => mkdtempSync(join(scratch, 'f-'));
export const settings = readSettings({ ...process.env, MXPERT_HOME: scratchFolder(), MXPERT_MODELS: MODELS });
export const untilDone: Wait = (job) => job.done;

export function option(name: string): string | undefined {
  return process.argv.find((arg) => arg === `--${name}` || arg.startsWith(`--${name}=`))?.slice(name.length + 3);
}

/** With a cache of its own, so that it starts cold. */
export function openWorkspace(root: string, embedder?: Embedder, serving = false): Workspace {
  const apps = new AppLibrary();
  return new Workspace({
    root,
    cacheFolder: scratchFolder(),
    embedder,
    serving,
    readSettings: () => readCodeSettings(root, settings, {}),
    readModel: async (file) => modelElements(apps.open(file).model),
  });
}

/** Milliseconds of CPU, which a busy machine distorts less than elapsed time. */
export async function cpuTime(work: () => unknown): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}
