import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { addTo } from '../../../platform/groups.ts';
import { isRecord } from '../../../platform/json.ts';
import { folderOf, foldersAbove, inFolder, nameOf } from '../../sources/paths.ts';
import type { FileFacts } from '../parsing/file-facts.ts';
import { dependenciesOf, type PackageJson, TSCONFIG_FILE, targetsIn } from './manifests.ts';
import { nearestTo, type Resolved, type Resolver, type Sources } from './resolver.ts';

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.cts', '.mjs', '.cjs', '.d.ts', '.json', '.vue'];
/** An import names what the compiler writes, and the workspace has the source. */
const COMPILED = /(\.d\.[cm]?ts|\.[cm]?js|\.jsx)$/;
const OUTPUT_FOLDER = /^(\.\/)?((dist|build|lib|out|esm|cjs|es|types)\/){0,2}/;
const PACKAGE_NAME = /^(@[^/]+\/)?[^/]+/;
const MOST_EXTENDS = 10;

/** The aliases of a tsconfig, with its folders from the workspace's top. */
interface Aliases {
  baseUrl?: string;
  paths?: Record<string, string[]>;
  pathsFolder?: string;
}

const join = (folder: string, path: string): string => posix.join(folder, path).replace(/^\.\/?$|\/$/, '');

/** Node's and TypeScript's rules, on the workspace's files alone: nothing needs to be installed or built. */
export class ScriptResolver implements Resolver {
  readonly #sources: Sources;
  /** The folders of the workspace's own packages, by name. */
  readonly #packages = new Map<string, string[]>();
  readonly #aliases = new Map<string, Aliases[]>();
  readonly #dependencies = new Set<string>();

  constructor(sources: Sources) {
    this.#sources = sources;
    const manifests = [...sources.files.values()].filter(({ manifest }) => manifest);
    for (const { path, manifest } of manifests) {
      const json = manifest?.packageJson;
      if (json?.name) addTo(this.#packages, json.name, folderOf(path));
      for (const name of json ? dependenciesOf(json) : []) this.#dependencies.add(name.replace(/^@types\//, ''));
    }
    for (const { path } of manifests)
      if (TSCONFIG_FILE.test(nameOf(path))) addTo(this.#aliases, folderOf(path), this.#aliasesOf(path, new Set()));
  }

  resolve({ path, links }: FileFacts): Resolved {
    const resolved: Resolved = { targets: [], unresolved: [] };
    for (const { specifier: written, isDeferred } of links?.imports ?? []) {
      const specifier = written.split('?')[0] ?? written;
      const to = this.#find(specifier, path);
      if (to !== undefined) resolved.targets.push({ to, isDeferred });
      else if (!this.#isOutside(specifier, path)) resolved.unresolved.push(written);
    }
    return resolved;
  }

  /** The source of a path in a manifest, which often names what a build writes. */
  sourceOf(folder: string, target: string): string | undefined {
    const inOutput = target.replace(OUTPUT_FOLDER, '');
    return this.#firstFile([target, `src/${inOutput}`, inOutput].map((path) => join(folder, path)));
  }

  #find(specifier: string, importer: string): string | undefined {
    if (specifier.startsWith('.')) {
      const path = join(folderOf(importer), specifier);
      const namesFolder = /(^|\/)\.{0,2}$/.test(specifier);
      return (namesFolder ? undefined : this.#firstFile([path], false)) ?? this.#inPackage(path, '.');
    }
    const folders = foldersAbove(importer);
    const aliases = folders.map((folder) => this.#aliases.get(folder)).find(Boolean) ?? [];
    const aliased = this.#firstFile(aliases.flatMap((each) => pathsFor(specifier, each)));
    if (aliased !== undefined || isBuiltin(specifier)) return aliased;
    if (specifier.startsWith('#')) {
      const own = folders.find((folder) => this.#packageIn(folder)) ?? '';
      return this.#firstSource(own, mapped(this.#packageIn(own)?.imports, specifier));
    }
    const { folder, subpath } = this.#ownPackage(specifier, importer);
    return folder === undefined ? undefined : this.#inPackage(folder, subpath);
  }

  #ownPackage(specifier: string, importer: string): { folder: string | undefined; subpath: string } {
    const name = PACKAGE_NAME.exec(specifier)?.[0] ?? '';
    return { folder: nearestTo(importer, this.#packages.get(name) ?? []), subpath: `.${specifier.slice(name.length)}` };
  }

  #inPackage(folder: string, subpath: string): string | undefined {
    const json = this.#packageIn(folder);
    if (!json) return this.#firstFile([inFolder(folder, 'index')], false);
    const hasSubpaths = isRecord(json.exports) && Object.keys(json.exports).some((key) => key.startsWith('.'));
    const exported = mapped(hasSubpaths ? json.exports : { '.': json.exports }, subpath);
    const others = subpath === '.' ? targetsIn([json.source, json.module, json.main, json.types, 'index']) : [subpath];
    return this.#firstSource(folder, [...exported, ...others]);
  }

  #isOutside(specifier: string, importer: string): boolean {
    if (specifier.startsWith('.')) {
      const path = join(folderOf(importer), specifier);
      const candidates = [...spellingsOf(path), ...foldersAbove(path)];
      return path.startsWith('..') || candidates.some((each) => this.#sources.skipped.has(each));
    }
    const name = PACKAGE_NAME.exec(specifier)?.[0] ?? '';
    if (isBuiltin(specifier) || specifier.includes(':')) return true;
    if (this.#packages.has(name) || /^([#~$/]|@\/)/.test(specifier)) return false;
    // Mendix provides the packages of JavaScript actions, and without a manifest nothing says which exist.
    const hasManifest = foldersAbove(importer).some((folder) => this.#packageIn(folder));
    const isFromMendix = /^(mendix|mx-\w+)$/.test(name) || /(^|\/)(javascript|theme)source\//.test(importer);
    return this.#dependencies.has(name) || !hasManifest || isFromMendix;
  }

  #aliasesOf(path: string, seen: Set<string>): Aliases {
    const config = this.#sources.files.get(path)?.manifest?.tsconfig;
    if (!config || seen.has(path) || seen.size > MOST_EXTENDS) return {};
    seen.add(path);
    const folder = folderOf(path);
    const aliases: Aliases = {};
    for (const name of config.extends) {
      const own = name.startsWith('.') ? { folder, subpath: name } : this.#ownPackage(name, path);
      if (own.folder === undefined) continue;
      const base = join(own.folder, own.subpath);
      const file = [base, `${base}.json`, inFolder(base, 'tsconfig.json')].find((each) =>
        this.#sources.files.has(each),
      );
      if (file) Object.assign(aliases, this.#aliasesOf(file, seen));
    }
    const { baseUrl, paths } = config.compilerOptions;
    if (baseUrl !== undefined) aliases.baseUrl = join(folder, baseUrl);
    return paths ? { ...aliases, paths, pathsFolder: folder } : aliases;
  }

  #packageIn(folder: string): PackageJson | undefined {
    return this.#sources.files.get(inFolder(folder, 'package.json'))?.manifest?.packageJson;
  }

  #firstSource(folder: string, targets: string[]): string | undefined {
    return targets.map((target) => this.sourceOf(folder, target)).find(Boolean);
  }

  #firstFile(paths: string[], orIndex: boolean = true): string | undefined {
    const candidates = paths.flatMap((path) => (orIndex ? [path, inFolder(path, 'index')] : [path]));
    return candidates.flatMap(spellingsOf).find((path) => this.#sources.files.has(path));
  }
}

function spellingsOf(path: string): string[] {
  const stem = path.replace(COMPILED, '');
  return [path, ...EXTENSIONS.map((extension) => stem + extension)];
}

function pathsFor(specifier: string, { baseUrl, paths, pathsFolder = '' }: Aliases): string[] {
  const aliased = mapped(paths, specifier).map((target) => join(baseUrl ?? pathsFolder, target));
  return baseUrl === undefined ? aliased : [...aliased, join(baseUrl, specifier)];
}

/** The targets of a name in `exports`, `imports` or `paths`. Of the patterns that match, the longest start wins. */
function mapped(map: unknown, name: string): string[] {
  if (!isRecord(map)) return [];
  if (Object.hasOwn(map, name)) return targetsIn(map[name]);
  const patterns = Object.keys(map).filter((key) => key.includes('*'));
  for (const key of patterns.sort((a, b) => b.indexOf('*') - a.indexOf('*'))) {
    const [start = '', end = ''] = key.split('*');
    if (!name.startsWith(start) || !name.endsWith(end)) continue;
    const middle = name.slice(start.length, name.length - end.length);
    return targetsIn(map[key]).map((target) => target.split('*').join(middle));
  }
  return [];
}
