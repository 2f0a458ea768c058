import { afterEach } from 'vitest';
import { readCodeSettings } from '../../src/code/sources/settings.ts';
import { type Wait, Workspace, type WorkspaceOptions } from '../../src/code/workspace.ts';
import { LocalEmbedder } from '../../src/embedding/local-embedder.ts';
import { TokenEmbedder } from '../../src/embedding/token-embedder.ts';
import { readSettings } from '../../src/platform/settings.ts';
import { tempFolder } from '../support/folders.ts';
import { MODELS } from '../support/product.ts';

export const settings = readSettings({ ...process.env, MXPERT_HOME: tempFolder(), MXPERT_MODELS: MODELS });
export const untilDone: Wait = (job) => job.done;

const opened: Workspace[] = [];
afterEach(() => Promise.all(opened.splice(0).map((workspace) => workspace.close())));

/** On keywords and with a cache of its own, unless told otherwise. */
export function open(root: string, options: Partial<WorkspaceOptions> = {}) {
  const workspace = new Workspace({
    root,
    cacheFolder: tempFolder(),
    embedders: undefined,
    serving: false,
    readSettings: () => readCodeSettings(root, settings, {}),
    readAppModel: async () => [],
    ...options,
  });
  opened.push(workspace);
  const search = async (query: string, path?: string) =>
    (await workspace.search({ query, path, limit: 100 }, untilDone)).results;
  const paths = async (query: string, path?: string) => [
    ...new Set((await search(query, path)).map((hit) => hit.path)),
  ];
  const skipped = () => Object.fromEntries(workspace.indexer.tree?.skipped ?? []);
  return { workspace, search, paths, skipped };
}

export async function realEmbedders() {
  const files = new TokenEmbedder(settings);
  await files.prepare(() => {});
  return { files, elements: new LocalEmbedder(settings, { inBackground: true }) };
}

/** Files that all hold the word `needle`. */
export const needles = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, 'const needle = 1;\n']));

export function manyFiles(count: number) {
  const text = (at: number) =>
    Array.from(
      { length: 60 },
      (_, line) => `export function task${at}n${line}() {\n  return haystack(${line});\n}\n`,
    ).join('\n');
  return Object.fromEntries(Array.from({ length: count }, (_, at) => [`src/p${at % 20}/file${at}.ts`, text(at)]));
}
