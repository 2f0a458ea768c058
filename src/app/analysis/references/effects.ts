import { compareText } from '../../../platform/text.ts';
import type { Element } from '../../model/elements.ts';
import type { Links } from './usages.ts';

/** What running an element sets off. */
export interface Effects {
  /** The flows, actions and mappings that run, nearest first. */
  runs: { name: string; kind: string; depth: number; from: string }[];
  /** The entities that those write to: how, and which of them does. */
  writes: { entity: string; how: string[]; by: string[] }[];
}

const RUNS = /^(microflow|nanoflow|rule|workflow|java action|javascript action|import mapping|consumed rest service)$/;
const WRITES = /^(creates|changes|commits|deletes)$/;

/** Follows calls down from an element, to the given depth. Disabled activities and excluded documents do not run. */
export function findEffects({ graph, code, actionOf }: Links, start: Element, depth: number): Effects {
  const runs: Effects['runs'] = [];
  const writes = new Map<string, { how: Set<string>; by: Set<string> }>();
  const levels = new Map([[start, 0]]);
  for (const [element, level] of levels) {
    const references = [
      ...graph.from(element).filter(({ disabled }) => !disabled),
      ...code.filter(({ path }) => actionOf(path) === element),
    ];
    for (const { to, how } of references) {
      const entity = to.kind === 'attribute' ? to.owner : to;
      if (entity?.kind === 'entity' && WRITES.test(how)) {
        const known = writes.get(entity.qualifiedName) ?? { how: new Set(), by: new Set() };
        writes.set(entity.qualifiedName, { how: known.how.add(how), by: known.by.add(element.qualifiedName) });
      } else if (RUNS.test(to.kind) && !to.excluded && !levels.has(to) && level < depth) {
        levels.set(to, level + 1);
        runs.push({ name: to.qualifiedName, kind: to.kind, depth: level + 1, from: element.qualifiedName });
      }
    }
  }
  const written = [...writes].map(([entity, { how, by }]) => ({ entity, how: [...how].sort(), by: [...by] }));
  return { runs, writes: written.sort((a, b) => compareText(a.entity, b.entity)) };
}
