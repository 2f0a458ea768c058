import { groupBy } from '../../../platform/groups.ts';
import type { App } from '../../model/app.ts';
import type { Association } from '../../model/domain.ts';
import type { Module } from '../../model/module.ts';
import { annotationHeight, drawAnnotation } from './annotation.ts';
import { drawAssociationName, drawEnds, nameSize } from './domain/associations.ts';
import { cardSize, drawCard, type EntityCard } from './domain/entities.ts';
import { type Item, placesOf, type Relation, STRETCH } from './domain/places.ts';
import { type Box, boundsOf, boxAround, freeSpotOn, reversed, samplesOf } from './geometry.ts';
import {
  arrowhead,
  type Changes,
  connection,
  type Drawing,
  framed,
  NO_CHANGES,
  type Picture,
  stroke,
  together,
} from './picture.ts';

export type DomainModel = Pick<Module, 'entities' | 'associations' | 'annotations'>;

/** A module's entities at their stored positions, or laid out if those are missing or cover each other. */
export function domainPicture(app: App, module: Module): Picture {
  return framed(`domain model of ${module.name}`, drawDomain(app, module));
}

export const annotationId = (index: number): string => `annotation ${index}`;

export function drawDomain(app: App, model: DomainModel, changes: Changes = NO_CHANGES): Drawing {
  const ids = new Map(model.entities.map(({ qualifiedName, id }) => [qualifiedName, id]));
  const outward = groupBy(
    model.associations.filter(({ to }) => !ids.has(to)),
    ({ from }) => from,
  );
  const cards = model.entities.map(
    (entity): EntityCard => ({
      entity,
      attributes: entity.attributes,
      outward: outward.get(entity.qualifiedName) ?? [],
    }),
  );
  const notes = model.annotations.map(({ caption, position, width: stored }, index) => {
    const width = Math.max(120, stored * STRETCH.x);
    return {
      id: annotationId(index),
      caption,
      position,
      isBackdrop: true,
      width,
      height: annotationHeight(caption, width),
    };
  });
  const items: Item[] = [
    ...cards.map((card) => ({ id: card.entity.id, position: card.entity.position, ...cardSize(card) })),
    ...notes,
  ];
  const associations = new Map<Relation, Association>();
  for (const association of model.associations) {
    const [from, to] = [ids.get(association.from), ids.get(association.to)];
    if (from && to)
      associations.set({ from, to, connections: association.connections, label: nameSize(association) }, association);
  }
  // From the generalization down, so that a layout puts it above its specializations.
  const inheritance = model.entities.flatMap(({ id, generalization }): Relation[] => {
    const parent = ids.get(generalization ?? '');
    return parent ? [{ from: parent, to: id, weight: 2 }] : [];
  });
  const { boxes, lines } = placesOf(items, [...associations.keys(), ...inheritance]);
  const boxOf = (id: string): Box => boxes.get(id) ?? boundsOf([]);
  const edges = [...lines].map(([relation, { line }]): Drawing => {
    const id = associations.get(relation)?.id;
    const content =
      id === undefined
        ? connection(relation.to, 'inherits', [stroke(line), arrowhead(reversed(line), 13, 'hollow')])
        : connection(id, '', stroke(line), changes.get(id));
    return { content, bounds: boundsOf(line.flatMap((curve) => samplesOf(curve))) };
  });
  const drawn = [...associations].flatMap(([relation, association]) => {
    const route = lines.get(relation);
    return route ? { association, ...route } : [];
  });
  const taken = cards.map(({ entity }) => boxOf(entity.id));
  const ends = drawn.map(({ association, line }) => drawEnds(association, line, taken));
  const names = drawn.map(({ association, line, label }) => {
    const box = label ? boxAround(label, nameSize(association)) : freeSpotOn(line, nameSize(association), taken);
    taken.push(box);
    return drawAssociationName(association, box, changes.get(association.id));
  });
  return together([
    ...notes.map(({ id, caption }) => drawAnnotation(id, caption, boxOf(id), changes.get(id))),
    ...edges,
    ...cards.map((card) => drawCard(app, card, boxOf(card.entity.id), changes)),
    ...ends,
    ...names,
  ]);
}
