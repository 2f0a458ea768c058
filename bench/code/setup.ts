import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AppLibrary } from '../../src/app/library.ts';
import type { Embedders } from '../../src/code/index/embeddings.ts';
import { readCodeSettings } from '../../src/code/sources/settings.ts';
import { type Wait, Workspace } from '../../src/code/workspace.ts';
import { LocalEmbedder } from '../../src/embedding/local-embedder.ts';
import { TokenEmbedder } from '../../src/embedding/token-embedder.ts';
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

export const CLONES = option('clones') ?? process.env.MXPERT_BENCH_CLONES;

/** The product's own pair. The model is fetched if it is not there. */
export async function realEmbedders(): Promise<Embedders> {
  const files = new TokenEmbedder(settings);
  await files.prepare(() => {});
  return { files, elements: new LocalEmbedder(settings, { inBackground: true }) };
}

/** With a cache of its own, so that it starts cold. */
export function openWorkspace(root: string, embedders?: Embedders, serving = false): Workspace {
  const apps = new AppLibrary();
  return new Workspace({
    root,
    cacheFolder: scratchFolder(),
    embedders,
    serving,
    readSettings: () => readCodeSettings(root, settings, {}),
    readAppModel: async (file) => modelElements(apps.open(file).model),
  });
}

/** Milliseconds of CPU, which a busy machine distorts less than elapsed time. */
export async function cpuTime(work: () => unknown): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}
