import { addTo } from '../../../platform/groups.ts';
import type { App } from '../../model/app.ts';
import type { Element } from '../../model/elements.ts';
import { isHolder, isSample } from '../../model/kinds.ts';
import type { Module } from '../../model/module.ts';
import { ReferenceGraph } from './graph.ts';

export interface PartialGraph {
  graph: ReferenceGraph;
  /** The modules whose documents are in it. Of the others it has only the domain model. */
  modules: ReadonlySet<Module>;
}

/** Leaves out the modules that cannot lead to the given ones. That is most Marketplace modules, and half of most apps. */
export function graphAround(app: App, given: Module[]): PartialGraph {
  const modules = modulesLeadingTo(app, given);
  const isWanted = ({ module, kind }: Element): boolean =>
    !module || modules.has(module) || kind === 'entity' || kind === 'association';
  return { modules, graph: new ReferenceGraph(app, app.elements.filter(isHolder).filter(isWanted)) };
}

/** These modules, and those that name one of them, directly or through others. */
function modulesLeadingTo(app: App, modules: Module[]): Set<Module> {
  const found = new Set(modules);
  const namedBy = new Map<string, Module[]>();
  for (const element of app.elements) {
    const { module } = element;
    if (!module || found.has(module) || !isHolder(element) || isSample(element)) continue;
    const { found: mentions, fault } = app.mentionsIn(element);
    // What is damaged may name anything.
    if (fault) found.add(module);
    for (const name of new Set(mentions.flatMap(({ text }) => text.match(QUALIFIER) ?? [])))
      addTo(namedBy, name, module);
  }
  for (const { name } of found) for (const user of namedBy.get(name) ?? []) found.add(user);
  return found;
}

/** A word before a dot, which OQL may put in quotes. */
const QUALIFIER = /(?<![\w.])\w+(?="?\.)/g;
