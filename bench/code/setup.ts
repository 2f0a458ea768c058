import { AppLibrary } from '../../src/app/library.ts';
import type { Embedders } from '../../src/code/index/embeddings.ts';
import { readCodeSettings } from '../../src/code/sources/settings.ts';
import { Workspace } from '../../src/code/workspace.ts';
import { LocalEmbedder } from '../../src/embedding/local-embedder.ts';
import { TokenEmbedder } from '../../src/embedding/token-embedder.ts';
import { modelElements } from '../../src/operations/code/model-elements.ts';
import { readSettings } from '../../src/platform/settings.ts';
import { MODELS } from '../../test/support/product.ts';
import { flags, scratchFolder } from '../run.ts';

export const settings = readSettings({ ...process.env, MXPERT_HOME: scratchFolder(), MXPERT_MODELS: MODELS });

export const CLONES = flags.clones ?? process.env.MXPERT_BENCH_CLONES;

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
