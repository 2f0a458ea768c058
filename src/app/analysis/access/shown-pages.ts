// The pages that a role gets to see through flows. A page's own roles are not asked about that way.
import type { App } from '../../model/app.ts';
import { type Element, isKind } from '../../model/elements.ts';
import { holdsAny, type Role } from './roles.ts';

/** A shortest path to each page, by its qualified name. `started` has the paths to the microflows that the role sets off. */
export function pagesShownTo(role: Role, started: Map<Element, string[]>, app: App): Map<string, string[]> {
  const flows = new Map(started);
  for (const nanoflow of app.ofKind('nanoflow')) {
    const roles = app.contentNamed(nanoflow.qualifiedName, 'nanoflow')?.allowedRoles ?? [];
    if (!nanoflow.excluded && holdsAny(role, roles)) flows.set(nanoflow, [nanoflow.qualifiedName]);
  }
  const pages = new Map<string, string[]>();
  for (const [flow, path] of flows) {
    if (!isKind(flow, 'microflow', 'nanoflow')) continue;
    for (const step of app.contentNamed(flow.qualifiedName, flow.kind)?.steps ?? []) {
      if (step.kind !== 'activity' || step.disabled) continue;
      if (step.action.kind !== 'show page' && step.action.kind !== 'call nanoflow') continue;
      const { target } = step.action.call;
      const longer = [...path, target];
      const callee = step.action.kind === 'call nanoflow' ? app.find(target, 'nanoflow') : undefined;
      if (callee && !callee.excluded && !flows.has(callee)) flows.set(callee, longer);
      const isShorter = longer.length < (pages.get(target)?.length ?? Number.POSITIVE_INFINITY);
      if (step.action.kind === 'show page' && isShorter) pages.set(target, longer);
    }
  }
  return pages;
}
