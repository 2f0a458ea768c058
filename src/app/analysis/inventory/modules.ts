import { isEntryPoint, isSample } from '../../model/kinds.ts';
import type { Module } from '../../model/module.ts';
import type { SourceFile } from '../../mpr/app-files.ts';
import { UNCERTAIN } from '../references/reference.ts';
import type { Links } from '../references/usages.ts';

export interface MarketplaceModule {
  name: string;
  version: string;
  /** The number of its page in the Marketplace; empty if not known. */
  marketplaceId: string;
  used: boolean;
}

/** Giving a module's role to a user role, or its constant a value, does not put it to use. */
const NO_USE = new Set(['allows', 'overrides', 'sets access to', UNCERTAIN]);

/** A module is in use if it styles the app or starts by itself, or if the team's own work or a module in use refers to it. */
export function marketplaceModulesOf(links: Links, sources: SourceFile[]): MarketplaceModule[] {
  const modules = links.app.modules.filter(({ fromMarketplace }) => fromMarketplace);
  const inCode = codeUsers(links, sources);
  const unused = new Map<Module, Set<Module | undefined>>();
  for (const module of modules.filter((each) => !worksByItself(each))) {
    unused.set(module, new Set([...modelUsers(links, module), ...(inCode.get(module) ?? [])]));
  }
  for (let count = -1; count !== unused.size; ) {
    count = unused.size;
    for (const [module, users] of unused) {
      if ([...users].some((user) => !user || !unused.has(user))) unused.delete(module);
    }
  }
  return modules.map((module) => {
    const { name, version, marketplaceId } = module;
    return { name, version, marketplaceId, used: !unused.has(module) };
  });
}

/** The module whose folder in `javasource`, `javascriptsource` or `themesource` holds a file. */
export function moduleOfFile(modules: Module[], path: string): Module | undefined {
  const folder = path.match(/^(?:java|javascript|theme)source\/([^/]+)\//i)?.[1]?.toLowerCase();
  return modules.find(({ name }) => name.toLowerCase() === folder);
}

function worksByItself({ options, documents }: Module): boolean {
  return Boolean(options['is theme module']) || documents.some((each) => isEntryPoint(each) || isSample(each));
}

/** The search ends at the first user that is not from the Marketplace. The app itself is the user `undefined`. */
function modelUsers({ graph }: Links, module: Module): Set<Module | undefined> {
  const users = new Set<Module | undefined>();
  for (const element of [...module.entities, ...module.documents]) {
    for (const { from, how, disabled } of graph.to(element)) {
      if (from.excluded || disabled || NO_USE.has(how)) continue;
      users.add(from.module);
      if (!from.module?.fromMarketplace) return users;
    }
  }
  return users;
}

/** Java also uses a module by importing its helper classes, which are no elements. */
function codeUsers({ app, code }: Links, sources: SourceFile[]): Map<Module, Set<Module | undefined>> {
  const users = new Map(app.modules.map((module) => [module, new Set<Module | undefined>()]));
  const byPackage = new Map(app.modules.map((module) => [module.name.toLowerCase(), module]));
  const note = (used: Module | undefined, path: string): void => {
    if (used) users.get(used)?.add(moduleOfFile(app.modules, path));
  };
  for (const { path, to } of code) note(to.module, path);
  for (const { path, text = '' } of sources.filter((file) => file.path.endsWith('.java'))) {
    for (const [, name = ''] of text.matchAll(/^import (?:static )?(\w+)\./gm)) note(byPackage.get(name), path);
  }
  return users;
}
