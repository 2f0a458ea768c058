import { schemaOf } from '../../../analysis/expressions/schema.ts';
import type { LooseName, Reference } from '../../../analysis/references/reference.ts';
import type { App } from '../../../model/app.ts';
import type { Element } from '../../../model/elements.ts';
import type { Inspection } from '../inspection.ts';

const SYSTEM_MEMBER = /\.(createdDate|changedDate|owner|changedBy|id)$/i;

/** The qualified names in an element that lead to nothing that is built, outside disabled activities. */
export function brokenNames(element: Element, inspection: Inspection): (LooseName & { state: string })[] {
  const { app, graph } = inspection;
  const missing = graph
    .looseIn(element)
    .filter(({ name }) => isSurelyMissing(name, inspection))
    .map((loose) => ({ ...loose, state: 'does not exist' }));
  const excluded = graph
    .from(element)
    .filter((reference) => needsExcluded(reference, app))
    .map((site) => ({ ...site, name: (site.to.owner ?? site.to).qualifiedName, state: 'is excluded from the app' }));
  return [...missing, ...excluded].filter(({ disabled }) => !disabled);
}

/** Studio Pro accepts a value for an excluded constant, and a default from an excluded enumeration. */
function needsExcluded({ from, to, how }: Reference, app: App): boolean {
  if (!to.excluded || how === 'names' || how === 'overrides') return false;
  if (from.kind === 'entity' && to.kind === 'enumeration value') return false;
  return app.named(to.qualifiedName).every((each) => each.excluded);
}

function isSurelyMissing(name: string, { app }: Inspection): boolean {
  const [module, , member] = name.split('.');
  return module !== 'System' && !(member && SYSTEM_MEMBER.test(name)) && schemaOf(app).covers(name);
}
