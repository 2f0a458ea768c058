import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, messageOf } from '../../../platform/errors.ts';
import { compareText, decodeText } from '../../../platform/text.ts';
import type { UnreadPart } from '../../model/elements.ts';
import { entriesOf } from '../../mpr/files.ts';

const MAX_FILE_BYTES = 5 * 1024 * 1024;
/** Down to `node_modules/@scope/name/dist/css`. */
const PACKAGE_DEPTH = 5;
const AT_THE_ROOT = /^(theme|themesource|javascriptsource|widgets|styles|settings\.json)$/i;
const NEVER_STYLING = /^(node_modules|\.git|\._.*)$/;

/** The files of an app that bear on its theme. Paths are from the app's folder, with `/`. */
export class ThemeFiles {
  readonly folder: string;
  readonly paths: string[];
  readonly gaps: UnreadPart[] = [];
  readonly #byLowerCase: Map<string, string>;
  readonly #texts = new Map<string, string | undefined>();

  constructor(folder: string) {
    this.folder = folder;
    this.paths = this.#pathsIn('').sort(compareText);
    this.#byLowerCase = new Map(this.paths.map((path) => [path.toLowerCase(), path]));
  }

  /** The path as it is spelled on disk. Case is ignored, as Windows ignores it. */
  find(path: string): string | undefined {
    const found = this.#byLowerCase.get(path.toLowerCase());
    return found !== undefined && found !== path && this.paths.includes(path) ? path : found;
  }

  /** Whether a file is in the app but outside its theme's folders. Nothing outside the app is looked at. */
  liesElsewhere(path: string): boolean {
    return !path.startsWith('../') && existsSync(join(this.folder, path));
  }

  matching(pattern: RegExp): string[] {
    return this.paths.filter((path) => pattern.test(path));
  }

  /** A file that cannot be read is noted in `gaps`. */
  text(path: string): string | undefined {
    if (!this.#texts.has(path)) this.#texts.set(path, this.#read(path));
    return this.#texts.get(path);
  }

  textIfPresent(path: string): string {
    const found = this.find(path);
    return (found && this.text(found)) ?? '';
  }

  /** The style sheets of the npm packages that JavaScript actions bring. Finding them is slow, so they are not in `paths`. */
  packageStyles(): string[] {
    const within = (folder: string, depth: number): string[] =>
      entriesOf(join(this.folder, folder)).flatMap(({ name, isFolder, isLink }) => {
        if (isFolder) return depth > 0 ? within(`${folder}${name}/`, depth - 1) : [];
        return !isLink && name.endsWith('.css') ? [folder + name] : [];
      });
    const actions = new Set(this.paths.flatMap((path) => path.match(/^javascriptsource\/[^/]+\/actions\//i) ?? []));
    return [...actions].flatMap((folder) => within(folder, PACKAGE_DEPTH));
  }

  #read(path: string): string | undefined {
    try {
      if (statSync(join(this.folder, path)).size > MAX_FILE_BYTES) throw new Error('it is larger than 5 MB');
      return decodeText(readFileSync(join(this.folder, path)));
    } catch (error) {
      this.gaps.push({ what: path, why: codeOf(error) ?? messageOf(error) });
      return undefined;
    }
  }

  /** Links are left out, so that nothing outside the app is read. */
  #pathsIn(folder: string): string[] {
    return entriesOf(join(this.folder, folder)).flatMap(({ name, isFolder, isLink }) => {
      if (folder ? NEVER_STYLING.test(name) : !AT_THE_ROOT.test(name)) return [];
      if (isFolder) return this.#pathsIn(`${folder}${name}/`);
      return isLink ? [] : [folder + name];
    });
  }
}
