import { readFileSync } from 'node:fs';
import { parse } from 'node:path';
import { messageOf, UserError } from '../../platform/errors.ts';
import { fingerprint } from '../../platform/hash.ts';
import { type AppFiles, isSource, type SourceFile, sourceFileOf } from './app-files.ts';
import { readStoredApp } from './database.ts';
import { stampOf } from './files.ts';
import type { StoredApp } from './unit.ts';
import { unzipWithin } from './zip.ts';

const MAX_UNPACKED_MB = 1024;
const MODEL_FILE = /^[^/]+\.mpr$/i;

interface Unpacked {
  stamp: string;
  model: StoredApp;
  sources: SourceFile[];
}

/** A module or an app exported as an .mpk, which is a zip file. */
export class AppPackage implements AppFiles {
  readonly #path: string;
  #unpacked: Unpacked | undefined;

  constructor(path: string) {
    this.#path = path;
  }

  model(): StoredApp {
    return this.#current().model;
  }

  sources(): SourceFile[] {
    return this.#current().sources;
  }

  stamp(): string {
    return fingerprint(stampOf(this.#path));
  }

  #current(): Unpacked {
    const stamp = stampOf(this.#path);
    if (this.#unpacked?.stamp === stamp) return this.#unpacked;
    const files = unzip(this.#path);
    const [mprName, mpr] = [...files].find(([path]) => MODEL_FILE.test(path)) ?? [];
    if (!mpr) throw new UserError(`${this.#path} holds no model. It may be a widget: name a module's .mpk or an app.`);
    const sources = [...files].filter(([path]) => isSource(path)).map(([path, bytes]) => sourceFileOf(path, bytes));
    const model = readStoredApp(parse(this.#path).name, mpr, (path) => files.get(path));
    // A module comes wrapped in an empty app, whose security and navigation say nothing of it.
    if (mprName === 'project.mpr')
      model.units = model.units.filter(({ containment }) => containment !== 'ProjectDocuments');
    this.#unpacked = { stamp, sources, model };
    return this.#unpacked;
  }
}

function unzip(path: string): Map<string, Uint8Array> {
  const isWanted = (name: string): boolean => MODEL_FILE.test(name) || name.endsWith('.mxunit') || isSource(name);
  try {
    return unzipWithin(readFileSync(path), isWanted, MAX_UNPACKED_MB).files;
  } catch (error) {
    throw new UserError(`${path} cannot be read as a zip file (${messageOf(error)}). Export or download it again.`);
  }
}
