import { groupBy } from '../../../../platform/groups.ts';
import { compareText } from '../../../../platform/text.ts';
import { type Reference, UNCERTAIN } from '../../../analysis/references/reference.ts';
import type { Element } from '../../../model/elements.ts';
import { isFlow, isSample } from '../../../model/kinds.ts';
import type { Module } from '../../../model/module.ts';
import type { ModuleLinks } from '../../../render/pictures/modules.ts';
import type { Inspection } from '../inspection.ts';

export type { ModuleLinks };

/** Whether an element is in a module that the review leaves out, where only what the team exposes is reported. */
export function isImported({ module }: Element, { owns }: Inspection): boolean {
  return module !== undefined && !owns(module);
}

/** Studio Pro lists another module's association in the access rules of the entity at its other end. */
export function isDependency({ how, disabled }: Reference): boolean {
  return how !== UNCERTAIN && how !== 'sets access to' && !disabled;
}

/** The flows in these modules that the team has changed, since they use its own modules, and those that call them. */
export function editedFlows(imported: Module[], { graph, owns }: Inspection): Set<Element> {
  const usesTeams = (reference: Reference): boolean =>
    isDependency(reference) && reference.to.module !== undefined && owns(reference.to.module);
  const flows = imported.flatMap(({ documents }) => documents.filter(({ kind }) => isFlow(kind)));
  const edited = new Set(flows.filter((flow) => graph.from(flow).some(usesTeams)));
  return new Set(flows.filter((flow) => edited.has(flow) || graph.from(flow).some(({ to }) => edited.has(to))));
}

/** For each module, its references to each other module. Every module uses System, so that is left out. */
export function dependencies({ app, graph }: Inspection): Map<Module, Map<Module, Reference[]>> {
  const usedBy = (module: Module): Map<Module, Reference[]> => {
    const references = [...module.documents, ...module.entities, ...module.associations]
      .filter((element) => !element.excluded && !isSample(element))
      .flatMap((element) =>
        graph.from(element).filter(({ to }) => to.module && to.module !== module && !to.module.builtIn),
      )
      .filter(isDependency);
    return groupBy(references, ({ to }) => to.module ?? module);
  };
  return new Map(app.modules.filter(({ builtIn }) => !builtIn).map((module) => [module, usedBy(module)]));
}

/** The groups of two or more modules in which each depends on each other, directly or not (Kosaraju's algorithm). */
export function tangles(inspection: Inspection): Module[][] {
  const uses = inspection.once(dependencies);
  const edges = [...uses].flatMap(([from, targets]) => [...targets.keys()].map((to) => ({ from, to })));
  const users = groupBy(edges, ({ to }) => to);
  const finished: Module[] = [];
  const unplaced = new Set<Module>();
  const visit = (module: Module): void => {
    if (unplaced.has(module)) return;
    unplaced.add(module);
    for (const used of uses.get(module)?.keys() ?? []) visit(used);
    finished.push(module);
  };
  for (const module of uses.keys()) visit(module);
  return finished.reverse().flatMap((first) => {
    const group = unplaced.delete(first) ? [first] : [];
    for (const member of group)
      for (const { from } of users.get(member) ?? []) if (unplaced.delete(from)) group.push(from);
    return group.length > 1 ? [group.sort((a, b) => compareText(a.name, b.name))] : [];
  });
}

/** The given modules with what they use, and the modules that they use. */
export function linksOf(modules: Module[], inspection: Inspection): ModuleLinks[] {
  const uses = inspection.once(dependencies);
  const tangleOf = new Map(inspection.once(tangles).flatMap((group) => group.map((module) => [module, group])));
  const shown = new Set([...modules, ...modules.flatMap((module) => [...(uses.get(module)?.keys() ?? [])])]);
  return [...shown].map((module) => ({
    name: module.name,
    fromMarketplace: module.fromMarketplace,
    uses: [...(modules.includes(module) ? (uses.get(module) ?? []) : [])].map(([used, { length }]) => ({
      module: used.name,
      references: length,
      inCycle: tangleOf.get(module)?.includes(used) ?? false,
    })),
  }));
}
