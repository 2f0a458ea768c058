import type { Element, UnreadPart } from '../../model/elements.ts';
import { keptBy } from '../reachability.ts';
import { type Effects, findEffects } from './effects.ts';
import { findUsages, findUses, type Links, type Usage, type Use } from './usages.ts';

export interface UsageReport {
  name: string;
  kind: string;
  usages: Usage[];
  uses: Use[];
  /** With a depth above 1. */
  effects?: Effects;
  /** Why the element may be in use even with no usages. */
  keptBy: string[];
  /** Whether an entry point leads to it. Absent when what could not be read may. */
  reachable?: boolean;
  sourceFiles: number;
  /** What could not be read. */
  incomplete: UnreadPart[];
}

export function usageReport(links: Links, element: Element, depth: number, isReached: boolean): UsageReport {
  return {
    name: element.qualifiedName,
    kind: element.kind,
    usages: findUsages(links, element, depth),
    uses: findUses(links, element),
    effects: depth > 1 ? findEffects(links, element, depth) : undefined,
    keptBy: keptBy(element),
    reachable: isReached || (links.gaps.length > 0 ? undefined : false),
    sourceFiles: links.sourceFiles,
    incomplete: links.gaps,
  };
}
