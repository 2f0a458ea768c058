import type { Element } from '../../model/elements.ts';
import { originOf } from '../elements.ts';
import { Comparison, type Difference } from './comparison.ts';
import type { Places } from './places.ts';

/** The identity under which the database knows an entity or association; empty for other elements. */
export function guidOf(element: Element): string {
  return originOf(element).node.pointer('GUID');
}

/** Whether an element is a unit of its own, as a document is, or a part of one, as an entity is. */
export function isWholeUnit(element: Element): boolean {
  return !originOf(element).node.parent;
}

export function compareElements(was: Element, is: Element, before: Places, after: Places): Comparison {
  const comparison = new Comparison(before.app.stored.mendixVersion !== after.app.stored.mendixVersion);
  const [earlier, later] = [originOf(was), originOf(is)];
  const isUntouched = isWholeUnit(was) && earlier.node.bytes.equals(later.node.bytes);
  if (!isUntouched) comparison.compare(earlier.node, later.node);
  if (is.kind !== 'module') return comparison;
  // A module answers for what in its units belongs to no element: its settings, and the notes on its domain model.
  for (const containment of ['ModuleSettings', 'DomainModel']) {
    const [old, current] = [before.unitIn(was, containment)?.root, after.unitIn(is, containment)?.root];
    if (old && current) comparison.compare(old, current, ['Entities', 'Associations', 'CrossAssociations']);
  }
  return comparison;
}

/** Whether a difference is only that names follow elements which were renamed. `renames` has the new name by the old. */
export function followsRename({ how, before, after }: Difference, renames: ReadonlyMap<string, string>): boolean {
  const updated = (text: string): string =>
    text.replace(
      /\b(\w+\.\w+)(\.\w+)?/g,
      (name, owner: string, member: string = '') => renames.get(name) ?? (renames.get(owner) ?? owner) + member,
    );
  const [was, is] = [[before].flat(), [after].flat()];
  return (
    how === 'set' &&
    was.length === is.length &&
    was.every((text) => typeof text === 'string' && is.includes(updated(text)))
  );
}
