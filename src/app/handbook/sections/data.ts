import { brief, countOf } from '../../../platform/text.ts';
import { sensitiveMembers } from '../../analysis/access/sensitivity.ts';
import type { Links } from '../../analysis/references/usages.ts';
import type { Entity } from '../../model/domain.ts';
import { isOwn, link, linkTo, listed, type Phrase, paragraph, table } from '../blocks.ts';
import type { Block } from '../content.ts';

const MOST_ENTITIES = 20;

export function data({ app, graph }: Links): Block[] {
  const own = app.ofKind('entity').filter(isOwn);
  const isStored = ({ qualifiedName, source, module }: Entity): boolean =>
    !source && !module?.builtIn && app.domain.isPersistable(qualifiedName) !== false;
  const stored = own.filter(isStored);
  const usersOf = (entity: Entity): number =>
    new Set(
      [entity, ...entity.attributes]
        .flatMap((each) => graph.to(each).map(({ from }) => from))
        .filter((from) => from !== entity),
    ).size;
  const ranked = stored.map((entity) => ({ entity, users: usersOf(entity) })).sort((a, b) => b.users - a.users);
  const row = ({ entity, users }: (typeof ranked)[number]): Phrase[] => [
    [link(entity), entity.generalization && [', a ', linkTo(app, entity.generalization, 'entity')]],
    String(entity.attributes.length),
    String(users),
    listed(
      [...app.domain.associations.values()]
        .filter(({ from }) => from === entity.qualifiedName)
        .map(({ to }) => to)
        .filter((to, index, all) => all.indexOf(to) === index)
        .map((to) => linkTo(app, to, 'entity')),
      4,
    ),
    brief(entity.documentation, 200),
  ];
  const sensitive = app
    .ofKind('entity')
    .filter(isStored)
    .flatMap((entity): Phrase[][] => {
      const members = [...sensitiveMembers(entity.qualifiedName, app.domain)];
      return members.length > 0 ? [[link(entity), listed(members.map(([name, sort]) => `${name} (${sort})`))]] : [];
    });
  return [
    ...paragraph(
      `The app's own modules have ${countOf(own.length, 'entity', 'entities')}`,
      own.length > 0
        ? `, of which ${stored.length} ${stored.length === 1 ? 'is' : 'are'} stored in its database.`
        : '.',
    ),
    ...table(
      stored.length > MOST_ENTITIES ? `The ${MOST_ENTITIES} most used stored entities` : 'Stored entities',
      ['Entity', 'Attributes', 'Elements that use it', 'Refers to', 'Documentation'],
      ranked.slice(0, MOST_ENTITIES).map(row),
    ),
    ...table('Stored data that looks personal or secret, by its name', ['Entity', 'Attributes'], sensitive),
  ];
}
