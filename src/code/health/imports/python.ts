import { addTo } from '../../../platform/groups.ts';
import { folderOf, foldersAbove, inFolder, nameOf } from '../../sources/paths.ts';
import type { FileFacts } from '../parsing/file-facts.ts';
import { nearestTo, type Resolved, type Resolver, type Sources } from './resolver.ts';

/** A module is looked for beside the importer and above it, then where any package of that name lies. */
export class PythonResolver implements Resolver {
  readonly #sources: Sources;
  /** By a top-level name, the folders that would be on `sys.path` for it. */
  readonly #roots = new Map<string, string[]>();

  constructor(sources: Sources) {
    this.#sources = sources;
    const tops = new Set<string>();
    for (const { path, language } of sources.files.values()) {
      if (language !== 'python') continue;
      const chain = [path.replace(/\.\w+$/, ''), ...foldersAbove(path).slice(0, -1)];
      const outermostPackage = chain.findLast((folder) => this.#isPackage(folder));
      const belowSrc = chain.find((each) => nameOf(folderOf(each)) === 'src');
      for (const top of [outermostPackage, belowSrc]) if (top) tops.add(top);
    }
    for (const top of tops) addTo(this.#roots, nameOf(top), folderOf(top));
  }

  resolve({ path, links }: FileFacts): Resolved {
    const resolved: Resolved = { targets: [], unresolved: [] };
    for (const { specifier, names = [], isDeferred } of links?.imports ?? []) {
      const base = this.#pathOf(specifier, names, path);
      if (base === undefined) continue;
      const module = this.#module(base);
      const found = names.length === 0 ? [module] : names.map((name) => this.#module(inFolder(base, name)) ?? module);
      for (const to of found) if (to) resolved.targets.push({ to, isDeferred });
      if (found.includes(undefined) && !this.#sources.skipped.has(`${base}.py`)) resolved.unresolved.push(specifier);
    }
    return resolved;
  }

  /** Where a module would be, without an extension. Undefined for one of the standard library or of another project. */
  #pathOf(specifier: string, names: string[], importer: string): string | undefined {
    const dotted = specifier.replace(/^\.+/, '');
    const path = dotted.replaceAll('.', '/');
    const folders = foldersAbove(importer);
    if (dotted !== specifier) {
      const folder = folders[specifier.length - dotted.length - 1];
      return folder === undefined || path === '' ? folder : inFolder(folder, path);
    }
    const [top = ''] = dotted.split('.');
    const holds = (root: string): boolean =>
      [top, path, ...names.map((name) => `${path}/${name}`)].some((each) => this.#module(inFolder(root, each)));
    const root =
      folders.find((folder) => (folder === '' || !this.#isPackage(folder)) && holds(folder)) ??
      nearestTo(importer, this.#roots.get(top) ?? []);
    return root === undefined ? undefined : inFolder(root, path);
  }

  #module(path: string): string | undefined {
    return [inFolder(path, '__init__.py'), `${path}.py`, `${path}.pyi`].find((each) => this.#sources.files.has(each));
  }

  #isPackage(folder: string): boolean {
    return this.#sources.files.has(inFolder(folder, '__init__.py'));
  }
}
