import { countOf } from '../../../../platform/text.ts';
import type { Reference } from '../../../analysis/references/reference.ts';
import type { Element } from '../../../model/elements.ts';
import type { Module } from '../../../model/module.ts';
import type { Problem } from '../../rule.ts';
import { dependencies, tangles } from '../facts/modules.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const moduleCycle: ReviewRule = {
  id: 'module-cycle',
  category: 'upkeep',
  severity: 'warning',
  title: 'Modules depend on each other',
  why: 'None of them can be replaced, exported or understood without the others.',
  fix: 'Move what they share into one of them or into a new module, so that the dependencies point one way.',
  practice: 'keep-modules-independent',
  page: 'refguide/naming-convention-best-practices',
  kinds: ['module'],

  check(element: Element, inspection: Inspection): Problem[] {
    const { module } = element;
    const group = module && inspection.once(tangles).find((each) => each.includes(module));
    if (!module || !group) return [];
    const uses = inspection.once(dependencies);
    const cycle = shortestCycle(module, group, uses);
    // The first reviewed module of a cycle reports it for all.
    const reporter = group.find(
      (each) =>
        inspection.reviewed.has(each) && cycle.includes(each) && isSame(shortestCycle(each, group, uses), cycle),
    );
    if (reporter !== module) return [];
    const links = cycle.map((from, index) => uses.get(from)?.get(cycle[index + 1] ?? module) ?? []);
    const [weakest = []] = links.toSorted((a, b) => a.length - b.length);
    const path = [...cycle, module].map(({ name }) => name).join(' → ');
    const example = weakest[0] && `${weakest[0].from.qualifiedName} ${weakest[0].how} ${weakest[0].to.qualifiedName}`;
    return [{ message: `${path}. The weakest link has ${countOf(weakest.length, 'reference')}: ${example}.` }];
  },
};

function isSame(a: Module[], b: Module[]): boolean {
  return a.length === b.length && a.every((module) => b.includes(module));
}

function shortestCycle(start: Module, group: Module[], uses: Map<Module, Map<Module, Reference[]>>): Module[] {
  const paths = new Map([[start, [start]]]);
  for (const [module, path] of paths) {
    const used = uses.get(module);
    if (used?.has(start)) return path;
    for (const next of group) if (used?.has(next) && !paths.has(next)) paths.set(next, [...path, next]);
  }
  return [];
}
