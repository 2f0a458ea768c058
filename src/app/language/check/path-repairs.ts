// What someone may have meant by a step that leads nowhere.
import { isSameName } from '../../../platform/nearest.ts';
import { lastPart } from '../../../platform/text.ts';
import { attributeNames, lineageOf, type Schema } from '../schema.ts';
import { meantNames, onlyOne } from '../spelling.ts';
import { quoted } from '../syntax/lexer.ts';
import type { Step } from '../syntax/tree.ts';

/** An association as seen from one of its ends. */
interface Link {
  name: string;
  target: string;
}

const MOST_HOPS = 3;

export function associationsOf(schema: Schema, entity: string): Link[] {
  const lineage = lineageOf(schema, entity);
  const stored = lineage.flatMap((name) => schema.entities.get(name)?.userAssociations ?? []);
  const links: Link[] = [];
  for (const { name, from, to } of schema.associations.values()) {
    if (lineage.includes(from)) links.push({ name, target: to });
    else if (lineage.includes(to)) links.push({ name, target: from });
  }
  return [...links, ...stored.map((name) => ({ name, target: 'System.User' }))];
}

/** The shortest chain of associations from an entity to one that passes the test, unless another is as short. */
export function routesTo(schema: Schema, start: string, isGoal: (entity: string) => boolean): Link[][] {
  const seen = new Set([start]);
  let routes: Link[][] = [[]];
  for (let hop = 0; hop < MOST_HOPS; hop++) {
    const longer = routes.flatMap((route) =>
      associationsOf(schema, route.at(-1)?.target ?? start).map((link) => ({ route, link })),
    );
    const arrived = longer.filter(({ link }) => isGoal(link.target));
    if (arrived.length > 0) return onlyOne(arrived).map(({ route, link }) => [...route, link]);
    routes = [];
    // Two ways to one entity are enough to show that there is a choice.
    const ways = new Map<string, number>();
    for (const { route, link } of longer) {
      const count = ways.get(link.target) ?? 0;
      if (!seen.has(link.target) && count < 2) routes.push([...route, link]);
      ways.set(link.target, count + 1);
    }
    for (const target of ways.keys()) seen.add(target);
  }
  return [];
}

export const routeText = (route: Link[]): string => route.map(({ name, target }) => `${name}/${target}`).join('/');

const withoutTarget = (route: Link[]): string => routeText(route).split('/').slice(0, -1).join('/');

/** Of some qualified names, that which is meant by one that may lack its module, or have the wrong one. */
export function nearestQualified(wrong: string, qualifiedNames: Iterable<string>): string[] {
  const names = [...qualifiedNames];
  const [bare] = meantNames(lastPart(wrong), names.map(lastPart));
  const namesakes = names.filter((name) => lastPart(name) === bare);
  return namesakes.length > 1 ? meantNames(`${wrong.slice(0, -lastPart(wrong).length)}${bare}`, namesakes) : namesakes;
}

export function repairStep(schema: Schema, entity: string, step: Step, next: Step | undefined): string[] {
  const { text } = step;
  const written = (route: Link[]): string => {
    const entityFollows =
      next && (schema.entities.has(next.text) || next.text === lastPart(route.at(-1)?.target ?? ''));
    const needsEntity = (next && !entityFollows) || step.predicates.length > 0;
    return needsEntity ? routeText(route) : withoutTarget(route);
  };
  const association = schema.associations.get(text);
  if (association) {
    const ends = [association.from, association.to];
    const toEnd = routesTo(schema, entity, (name) => lineageOf(schema, name).some((each) => ends.includes(each)));
    const toNext = routesTo(schema, entity, (name) => name === next?.text);
    return [...toNext.map(written), ...toEnd.map((route) => `${routeText(route)}/${text}`)];
  }
  if (schema.entities.has(text)) {
    const lineage = lineageOf(schema, text);
    const routes = routesTo(schema, entity, (name) => lineage.includes(name));
    return routes.map((route) => `${withoutTarget(route)}/${text}`);
  }
  const qualifier = text.slice(0, Math.max(0, text.lastIndexOf('.')));
  if (schema.associations.has(qualifier) || schema.entities.has(qualifier)) {
    return [lineageOf(schema, entity).includes(qualifier) ? lastPart(text) : `${qualifier}/${lastPart(text)}`];
  }
  const { exact, near } = meantLinks(schema, entity, text);
  const toNext = routesTo(schema, entity, (name) => name === next?.text).filter((route) => route.length === 1);
  // `Customer.Name` is a path with dots for slashes.
  const [head = '', ...tail] = text.split('.');
  const dotted = tail.length > 0 ? meantLinks(schema, entity, head).exact : [];
  const attributes =
    next || dotted.length > 0 || (qualifier && !isSameName(qualifier, lastPart(entity)))
      ? []
      : meantAttributes(schema, entity, text);
  return [
    ...attributes.filter((name) => isSameName(name, lastPart(text))),
    ...exact.map(written),
    ...dotted.map((route) => `${routeText(route)}/${tail.join('/')}`),
    ...attributes,
    ...toNext.map(written),
    ...near.map(written),
  ];
}

/** In a query, `Open` and `Status.Open` are the key `'Open'`. */
export function asKey(schema: Schema, text: string): string[] {
  const key = lastPart(text);
  return [...schema.enumerations.values()].some((values) => values.includes(key)) ? [quoted(key)] : [];
}

/** The entity's own attribute with a near name, and that of the one nearest entity with that very name. */
function meantAttributes(schema: Schema, entity: string, text: string): string[] {
  const routes = routesTo(schema, entity, (name) => attributeNames(schema, name).includes(text));
  // `OrderNumber` is how a table would call the `Number` of an order.
  const [bare, prefix] = [lastPart(text), lastPart(entity)];
  const forms = bare.toLowerCase().startsWith(prefix.toLowerCase()) ? [bare, bare.slice(prefix.length)] : [bare];
  return [
    ...forms.flatMap((form) => meantNames(form, attributeNames(schema, entity))),
    ...routes.map((route) => `${routeText(route)}/${text}`),
  ];
}

/** `Customer`, `CustomerId` and `Customers` are how other languages name the association that leads there. */
function meantLinks(schema: Schema, entity: string, text: string): { exact: Link[][]; near: Link[][] } {
  const bare = lastPart(text);
  const stems = [bare, bare.split('_').reverse().join('_'), bare.replace(/_?id$/i, ''), bare.replace(/s$/, '')];
  const isTarget = (name: string): boolean => stems.some((stem) => isSameName(lastPart(name), stem));
  const links = associationsOf(schema, entity);
  const named = links.filter(({ name }) => isTarget(name));
  const exact = onlyOne(named.length > 0 ? named : links.filter(({ target }) => isTarget(target)));
  const names = nearestQualified(
    text,
    links.map(({ name }) => name),
  );
  const near = names.flatMap((name) => links.filter((link) => link.name === name));
  return {
    exact: exact.map((link) => [link]),
    near: [...near.map((link) => [link]), ...routesTo(schema, entity, isTarget)],
  };
}
