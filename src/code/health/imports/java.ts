import { addTo } from '../../../platform/groups.ts';
import { lastPart } from '../../../platform/text.ts';
import type { FileFacts } from '../parsing/file-facts.ts';
import { nearestTo, type Resolved, type Resolver, type Sources } from './resolver.ts';

const qualified = (packageName: string, name: string): string => (packageName ? `${packageName}.${name}` : name);
const outerOf = (name: string): string => name.slice(0, Math.max(0, name.lastIndexOf('.')));

/** Java needs no import for a type of the same package or with its full name, so those count as imports too. */
export class JavaResolver implements Resolver {
  /** The files that declare each top-level type, by its qualified name. */
  readonly #types = new Map<string, string[]>();
  readonly #packages = new Set<string>();

  constructor({ files }: Sources) {
    for (const { path, links } of files.values()) {
      if (!links?.java) continue;
      const { packageName, declared } = links.java;
      this.#packages.add(packageName);
      for (const name of declared) addTo(this.#types, qualified(packageName, name), path);
    }
  }

  resolve({ path, links }: FileFacts): Resolved {
    const { packageName = '', used = [] } = links?.java ?? {};
    const found: (string | undefined)[] = [];
    const unresolved: string[] = [];
    const visiblePackages = [packageName];
    const importedNames = new Set<string>();
    for (const { specifier } of links?.imports ?? []) {
      const to = this.#holderOf(specifier, path);
      found.push(to);
      if (specifier.endsWith('.*')) visiblePackages.push(outerOf(specifier));
      else if (!to && this.#packages.has(outerOf(specifier))) unresolved.push(specifier);
      importedNames.add(lastPart(specifier));
    }
    for (const name of used) {
      const [simple = ''] = name.split('.', 1);
      if (importedNames.has(simple)) continue;
      const visible = visiblePackages.map((each) => this.#fileOf(qualified(each, simple), path)).find(Boolean);
      found.push(visible ?? this.#holderOf(name, path));
    }
    return { targets: found.flatMap((to) => (to ? { to, isDeferred: false } : [])), unresolved };
  }

  /** The file of a qualified name, which may go on to a nested type or a member. */
  #holderOf(name: string, importer: string): string | undefined {
    let type = name;
    while (type.includes('.') && !this.#types.has(type)) type = outerOf(type);
    return type.includes('.') ? this.#fileOf(type, importer) : undefined;
  }

  #fileOf(type: string, importer: string): string | undefined {
    return nearestTo(importer, this.#types.get(type) ?? []);
  }
}
