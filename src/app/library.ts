import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { codeOf, UserError } from '../platform/errors.ts';
import { shutdown } from '../platform/shutdown.ts';
import type { AppState } from './catalog/build.ts';
import { CatalogCache } from './catalog/cache.ts';
import type { Catalog } from './catalog/catalog.ts';
import { SqlRunner } from './catalog/sql/runner.ts';
import { type AppFiles, SOURCE_TOO_LARGE, UNIT_MISSING } from './mpr/app-files.ts';
import { AppFolder } from './mpr/app-folder.ts';
import { AppPackage } from './mpr/app-package.ts';
import { LockedApp, readVersion } from './mpr/database.ts';
import { stampOf } from './mpr/files.ts';
import { locateApp } from './mpr/locate.ts';
import { type AppOnDisk, OpenApp } from './open-app.ts';

/** An open app holds the bytes of all its units. */
const MOST_APPS = 2;
const SAVE_WAIT_MS = 5000;
const RETRY_MS = 50;
/** These end only when a file changes. Any other fault may be a lock, which ends by itself. */
const LASTING_FAULTS = [SOURCE_TOO_LARGE, UNIT_MISSING];

export interface OpenedApp {
  name: string;
  modules: number;
}

interface KnownApp {
  files: AppFiles;
  /** Absent while only its catalog has been asked for. */
  app?: AppOnDisk;
  catalogs?: CatalogCache;
}

/** The apps that this thread has opened. */
export class AppLibrary {
  readonly sql = new SqlRunner();
  /** By real path. */
  readonly #apps = new LRUCache<string, KnownApp>({ max: MOST_APPS });
  readonly #versions = new Map<string, { stamp: string; version: string }>();

  /** The app at a path as it is now. A relative path starts from `workspace`. */
  open(path: string, workspace: string = '.'): AppOnDisk {
    try {
      return this.#open(locateApp(path, workspace));
    } catch (error) {
      throw explained(error, path);
    }
  }

  /** As `open`, but waits for a save that has the file locked. */
  openAfterSave(path: string): Promise<AppOnDisk> {
    return afterSave(path, () => this.open(path));
  }

  /** The catalog of the app as it is now. The app itself is opened only if the cache does not have that. */
  catalogOf(path: string, cacheFolder: string): Promise<Catalog> {
    return afterSave(path, () => {
      const file = locateApp(path, '.');
      const known = this.#known(file);
      known.catalogs ??= new CatalogCache(cacheFolder, file);
      return known.catalogs.current(known.files.stamp(), (): AppState => {
        const [app, sources] = [this.#open(file).model, known.files.sources()];
        const faults = [...app.stored.units, ...sources].filter(
          ({ fault }) => fault && !LASTING_FAULTS.includes(fault),
        );
        return { app, sources, file, isWhole: faults.length === 0 };
      });
    });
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
      if (!isLocked(error)) this.#versions.delete(workspace);
    }
    return this.#versions.get(workspace)?.version;
  }

  /** The apps that are open now. */
  opened(): OpenedApp[] {
    const models = [...this.#apps.values()].flatMap(({ app }) => app?.model ?? []);
    return models.map(({ stored, modules }) => ({
      name: stored.name,
      modules: modules.filter(({ builtIn }) => !builtIn).length,
    }));
  }

  #known(file: string): KnownApp {
    const known = this.#apps.get(file) ?? { files: /\.mpk$/i.test(file) ? new AppPackage(file) : new AppFolder(file) };
    this.#apps.set(file, known);
    return known;
  }

  #open(file: string): AppOnDisk {
    const known = this.#known(file);
    const stored = known.files.model();
    if (known.app?.model.stored !== stored)
      known.app = new OpenApp(stored, () => known.files.sources(), file) as AppOnDisk;
    return known.app;
  }
}

async function afterSave<Result>(path: string, read: () => Result | Promise<Result>): Promise<Result> {
  const deadline = Date.now() + SAVE_WAIT_MS;
  while (true) {
    try {
      return await read();
    } catch (error) {
      if (!isLocked(error) || Date.now() > deadline || shutdown.signal.aborted) throw explained(error, path);
    }
    await sleep(RETRY_MS);
  }
}

/** Windows refuses a file that another program has opened for itself alone. */
function isLocked(error: unknown): boolean {
  return error instanceof LockedApp || codeOf(error) === 'EBUSY';
}

/** An error of the file system becomes one that names the app. */
function explained(error: unknown, path: string): unknown {
  const code = codeOf(error);
  if (code === 'EBUSY')
    return new LockedApp(`The app at ${path} is locked by another program, most likely Studio Pro. Try again.`);
  if (!code || !/^E[A-Z]+$/.test(code)) return error;
  return new UserError(
    `The app at ${path} cannot be read (${code}). Check that you may read its files, and try again.`,
  );
}
