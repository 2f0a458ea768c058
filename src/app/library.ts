import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { codeOf, UserError } from '../platform/errors.ts';
import { shutdown } from '../platform/shutdown.ts';
import type { AppFiles } from './mpr/app-files.ts';
import { AppFolder } from './mpr/app-folder.ts';
import { AppPackage } from './mpr/app-package.ts';
import { LockedApp, readVersion } from './mpr/database.ts';
import { stampOf } from './mpr/files.ts';
import { locateApp } from './mpr/locate.ts';
import { OpenApp } from './open-app.ts';

/** An open app holds the bytes of all its units. */
const MOST_APPS = 2;
const SAVE_WAIT_MS = 5000;
const RETRY_MS = 50;

export interface OpenedApp {
  name: string;
  modules: number;
}

/** The apps that this thread has opened. */
export class AppLibrary {
  /** By real path. */
  readonly #apps = new LRUCache<string, { files: AppFiles; app: OpenApp }>({ max: MOST_APPS });
  readonly #versions = new Map<string, { stamp: string; version: string }>();

  /** The app at a path as it is now. A relative path starts from `workspace`. */
  open(path: string, workspace: string = '.'): OpenApp {
    try {
      return this.#open(locateApp(path, workspace));
    } catch (error) {
      const code = codeOf(error);
      if (!code || !/^E[A-Z]+$/.test(code)) throw error;
      throw new UserError(
        `The app at ${path} cannot be read (${code}). Check that you may read its files, and try again.`,
      );
    }
  }

  /** As `open`, but waits for a save that has the file locked. */
  async openAfterSave(path: string): Promise<OpenApp> {
    const deadline = Date.now() + SAVE_WAIT_MS;
    while (true) {
      try {
        return this.open(path);
      } catch (error) {
        if (!(error instanceof LockedApp) || Date.now() > deadline || shutdown.signal.aborted) throw error;
      }
      await sleep(RETRY_MS);
    }
  }

  /** The Mendix version of the app in a workspace, such as `10.24.8.80126`. Parses no units and never throws. */
  versionOf(workspace: string): string | undefined {
    try {
      const file = locateApp(workspace, '.');
      const stamp = `${file} ${stampOf(file)}`;
      const known = this.#versions.get(workspace);
      if (known?.stamp !== stamp) this.#versions.set(workspace, { stamp, version: readVersion(file) });
    } catch (error) {
      // During a save, the version from before it still holds.
      if (!(error instanceof LockedApp)) this.#versions.delete(workspace);
    }
    return this.#versions.get(workspace)?.version;
  }

  /** The apps that are open now. */
  opened(): OpenedApp[] {
    return [...this.#apps.values()].map(({ app }) => ({
      name: app.model.stored.name,
      modules: app.model.modules.filter(({ builtIn }) => !builtIn).length,
    }));
  }

  #open(file: string): OpenApp {
    const known = this.#apps.get(file);
    const files = known?.files ?? (/\.mpk$/i.test(file) ? new AppPackage(file) : new AppFolder(file));
    const stored = files.model();
    const app = known?.app.model.stored === stored ? known.app : new OpenApp(stored, () => files.sources(), file);
    this.#apps.set(file, { files, app });
    return app;
  }
}
