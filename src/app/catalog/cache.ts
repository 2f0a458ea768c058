import { randomUUID } from 'node:crypto';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { messageOf } from '../../platform/errors.ts';
import { fingerprint } from '../../platform/hash.ts';
import { log } from '../../platform/log.ts';
import { packageFile } from '../../platform/paths.ts';
import { entriesOf, stampOf } from '../mpr/files.ts';
import type { AppState } from './build.ts';
import { Catalog } from './catalog.ts';

/** A catalog is valid for one build of mxpert and one version of Node, whose serialization may differ. */
const BUILD = fingerprint(`${stampOf(packageFile('dist', 'main.js'))} ${process.version}`).slice(0, 8);
/** Another process may be about to open a catalog that this one has just replaced, or be writing one. */
const KEEP_REPLACED_MS = 60_000;

/**
 * The catalogs of one app on disk. A file is written once and named `BUILD-STAMP-CHECKSUM.db`, so processes need no lock,
 * and one that is stale or damaged is known by its name.
 */
export class CatalogCache {
  #folder: string;
  #last: { catalog: Catalog; fileStamp: string } | undefined;

  constructor(cacheFolder: string, appFile: string) {
    this.#folder = join(cacheFolder, 'catalog', fingerprint(appFile));
  }

  /** The catalog of the app whose files have this stamp. The stamp must be taken before `read` reads any. */
  async current(stamp: string, read: () => AppState): Promise<Catalog> {
    return this.#find(`${BUILD}-${stamp}-`) ?? this.#build(stamp, read());
  }

  /** The newest sound catalog whose name starts so. */
  #find(prefix: string): Catalog | undefined {
    const last = this.#last;
    if (last && basename(last.catalog.file).startsWith(prefix) && stampOf(last.catalog.file) === last.fileStamp) {
      return last.catalog;
    }
    const files = entriesOf(this.#folder).flatMap(({ name, path }) => (name.startsWith(prefix) ? path : []));
    const sound = files.sort((a, b) => ageOf(a) - ageOf(b)).find(isSound);
    return sound ? this.#open(sound) : undefined;
  }

  #open(file: string): Catalog {
    this.#last = { fileStamp: stampOf(file), catalog: new Catalog(file) };
    return this.#last.catalog;
  }

  async #build(stamp: string, state: AppState): Promise<Catalog> {
    const { app, sources, isWhole } = state;
    const { fillCatalog, serializedIndex } = await import('./build.ts');
    const index = serializedIndex(app, sources);
    const write = (previous: Catalog | undefined): Catalog => {
      mkdirSync(this.#folder, { recursive: true });
      const draft = join(this.#folder, `draft-${randomUUID()}`);
      try {
        if (previous?.indexHash === index.hash) copyFileSync(previous.file, draft);
        const read = fillCatalog(draft, state, index);
        log('debug', `The catalog of ${app.stored.name} is current, after reading ${read} parts.`);
        const file = join(this.#folder, `${BUILD}-${isWhole ? stamp : 'partial'}-${checksumOf(draft)}.db`);
        if (!isSound(file)) renameSync(draft, file);
        this.#removeAllBut(file);
        return this.#open(file);
      } finally {
        rmSync(draft, { force: true });
      }
    };
    try {
      return write(this.#find(`${BUILD}-`));
    } catch (error) {
      log(
        'warn',
        `The catalog cannot be kept in ${this.#folder}, so it lasts only as long as this process. ${messageOf(error)}`,
      );
      const folder = mkdtempSync(join(tmpdir(), 'mxpert-catalog-'));
      process.once('exit', () => remove(folder));
      this.#folder = folder;
      return write(undefined);
    }
  }

  #removeAllBut(kept: string): void {
    const others = entriesOf(this.#folder).filter(({ path }) => path !== kept);
    for (const { path } of others) if (ageOf(path) > KEEP_REPLACED_MS) remove(path);
  }
}

function checksumOf(file: string): string {
  return crc32(readFileSync(file)).toString(16);
}

/** SQLite itself notices only damage to its structure, and only in the pages that a statement reads. */
function isSound(file: string): boolean {
  try {
    return file.endsWith(`-${checksumOf(file)}.db`);
  } catch {
    return false;
  }
}

function ageOf(file: string): number {
  return Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0);
}

function remove(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    // On Windows a file that a query has open stays until the next build.
  }
}
