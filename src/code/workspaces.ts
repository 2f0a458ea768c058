import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { LocalEmbedder } from '../embedding/local-embedder.ts';
import { TokenEmbedder } from '../embedding/token-embedder.ts';
import { realFolder } from '../platform/paths.ts';
import type { Settings } from '../platform/settings.ts';
import type { Embedders } from './index/embeddings.ts';
import { cacheNameOf } from './sources/location.ts';
import type { ModelReader } from './sources/model-element.ts';
import { type CodeSettings, readCodeSettings } from './sources/settings.ts';
import type { CodeStatus } from './status.ts';
import { Workspace } from './workspace.ts';

/** The workspaces that this process has opened. */
export class CodeWorkspaces {
  readonly #settings: Settings;
  readonly #serving: boolean;
  readonly #embedders: Embedders | undefined;
  readonly #open = new Map<string, Workspace>();
  #readAppModel: ModelReader = async (): Promise<never[]> => [];

  constructor(settings: Settings, { serving }: { serving: boolean }) {
    this.#settings = settings;
    this.#serving = serving;
    // Whatever provider embeds the knowledge, code stays on this machine.
    if (settings.embeddings !== 'none')
      this.#embedders = {
        files: new TokenEmbedder(settings),
        elements: new LocalEmbedder(settings, { inBackground: serving }),
      };
  }

  open(folder: string, readAppModel: ModelReader): Workspace {
    this.#readAppModel = readAppModel;
    return this.#workspace(realFolder(folder) ?? resolve(folder));
  }

  /** What is held for a folder or an `.mpr` file; undefined if it was never indexed. It reads none of its files. */
  status(folder: string): CodeStatus | undefined {
    const root = realFolder(folder) ?? resolve(folder);
    return this.#open.has(root) || existsSync(this.#cacheOf(root)) ? this.#workspace(root).status() : undefined;
  }

  #cacheOf(root: string): string {
    return join(this.#settings.home, 'cache', 'code', cacheNameOf(root));
  }

  #workspace(root: string): Workspace {
    const workspace =
      this.#open.get(root) ??
      new Workspace({
        root,
        cacheFolder: this.#cacheOf(root),
        embedders: this.#embedders,
        serving: this.#serving,
        readSettings: (): CodeSettings => readCodeSettings(root, this.#settings, process.env),
        readAppModel: (file: string): ReturnType<ModelReader> => this.#readAppModel(file),
      });
    this.#open.set(root, workspace);
    return workspace;
  }
}
