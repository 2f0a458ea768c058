import { readFileSync } from 'node:fs';
import { parse } from 'node:path';
import { unzipSync } from 'fflate';
import { messageOf, UserError } from '../../platform/errors.ts';
import { fingerprint } from '../../platform/hash.ts';
import { decodeText } from '../../platform/text.ts';
import { type AppFiles, isSource, MAX_SOURCE_BYTES, SOURCE_TOO_LARGE, type SourceFile } from './app-files.ts';
import { readStoredApp } from './database.ts';
import { stampOf } from './files.ts';
import type { StoredApp } from './unit.ts';

const MAX_UNPACKED_BYTES = 1024 ** 3;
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
    const sources = [...files]
      .filter(([path]) => isSource(path))
      .map(([path, bytes]) =>
        bytes.length > MAX_SOURCE_BYTES ? { path, fault: SOURCE_TOO_LARGE } : { path, text: decodeText(bytes) },
      );
    const model = readStoredApp(parse(this.#path).name, mpr, (path) => files.get(path));
    // A module comes wrapped in an empty app, whose security and navigation say nothing of it.
    if (mprName === 'project.mpr')
      model.units = model.units.filter(({ containment }) => containment !== 'ProjectDocuments');
    this.#unpacked = { stamp, sources, model };
    return this.#unpacked;
  }
}

function unzip(path: string): Map<string, Uint8Array> {
  const slashed = (name: string): string => name.replaceAll('\\', '/');
  let total = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    const wanted = MODEL_FILE.test(slashed(name)) || name.endsWith('.mxunit') || isSource(slashed(name));
    if (wanted) total += originalSize;
    if (total > MAX_UNPACKED_BYTES) throw new Error('its model is larger than 1 GB');
    return wanted;
  };
  try {
    const files = Object.entries(unzipSync(readFileSync(path), { filter }));
    return new Map(files.map(([name, bytes]) => [slashed(name), bytes]));
  } catch (error) {
    throw new UserError(`${path} cannot be read as a zip file (${messageOf(error)}). Export or download it again.`);
  }
}
