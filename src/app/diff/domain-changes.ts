// Two states of a domain model as one, for its picture: the later, with what was removed from it put back.
import type { Association, Attribute, Entity } from '../model/domain.ts';
import type { Element } from '../model/elements.ts';
import { type Pairing, pairUp } from '../model/pairing.ts';
import { annotationId, type DomainModel } from '../render/pictures/domain.ts';
import type { Change, Changes } from '../render/pictures/picture.ts';

export interface DomainHistory {
  /** What each element of the earlier app is in the later one. */
  counterparts: ReadonlyMap<Element, Element>;
  /** The later qualified name by the earlier one. */
  renames: ReadonlyMap<string, string>;
  isChanged(later: Element): boolean;
}

const attributeContent = (attribute: Attribute): string =>
  JSON.stringify({ ...attribute, id: '', unitId: '', qualifiedName: '', owner: '', module: '' });

export function domainChanges(
  before: DomainModel,
  after: DomainModel,
  { counterparts, renames, isChanged }: DomainHistory,
): { model: DomainModel; changes: Changes } {
  const changes = new Map<string, Change>();
  const merged = <Item extends Element>(
    pairing: Pairing<Item>,
    later: Item[],
    differ: (was: Item, is: Item) => boolean,
  ): Item[] => {
    for (const { id } of pairing.added) changes.set(id, 'added');
    for (const { id } of pairing.removed) changes.set(id, 'removed');
    for (const [was, is] of pairing.pairs) if (differ(was, is)) changes.set(is.id, 'changed');
    return [...later, ...pairing.removed];
  };
  // What moved to another module has left this picture.
  const paired = <Item extends Element>(earlier: Item[], later: Item[]): Pairing<Item> => {
    const pairs = earlier.flatMap((was) =>
      later.filter((is) => is === counterparts.get(was)).map((is): [Item, Item] => [was, is]),
    );
    const kept = new Set(pairs.flat());
    return { pairs, removed: earlier.filter((was) => !kept.has(was)), added: later.filter((is) => !kept.has(is)) };
  };
  const renamed = (name: string): string => renames.get(name) ?? name;

  const entityPairs = paired(before.entities, after.entities);
  const earlierEntities = new Map(entityPairs.pairs.map(([was, is]) => [is, was]));
  const entities = merged(entityPairs, after.entities, (_, is) => isChanged(is)).map((entity): Entity => {
    const earlier = earlierEntities.get(entity)?.attributes ?? entity.attributes;
    const pairing = pairUp(earlier, entity.attributes, [({ id }): string => id, ({ name }): string => name]);
    return {
      ...entity,
      attributes: merged(pairing, entity.attributes, (was, is) => attributeContent(was) !== attributeContent(is)),
    };
  });
  const associations = merged(paired(before.associations, after.associations), after.associations, (_, is) =>
    isChanged(is),
  ).map(
    (each): Association =>
      changes.get(each.id) === 'removed' ? { ...each, from: renamed(each.from), to: renamed(each.to) } : each,
  );

  const notes = pairUp(before.annotations, after.annotations, [
    ({ caption }): string => `"${caption}`,
    ({ position }): string => `${position?.x} ${position?.y}`,
  ]);
  const annotations = [...after.annotations, ...notes.removed];
  const markNote = (note: (typeof annotations)[number], change: Change): unknown =>
    changes.set(annotationId(annotations.indexOf(note)), change);
  for (const note of notes.added) markNote(note, 'added');
  for (const note of notes.removed) markNote(note, 'removed');
  for (const [was, is] of notes.pairs) if (was.caption !== is.caption) markNote(is, 'changed');
  return { model: { entities, associations, annotations }, changes };
}
