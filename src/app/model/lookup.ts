import { UserError } from '../../platform/errors.ts';
import { nearestNames, suggest } from '../../platform/nearest.ts';
import { brief, countOf } from '../../platform/text.ts';
import type { App } from './app.ts';
import type { Element } from './elements.ts';
import type { Module } from './module.ts';

const MOST_CANDIDATES = 25;

/** The one element that a user means. The name may be unqualified or in the wrong case. */
export function lookUp(app: App, given: string, kind?: string): Element {
  const name = given
    .trim()
    .replace(/^@|\(\)$/g, '')
    .replaceAll('/', '.');
  const pool = ofKind(app, kind);
  const exact = bestMatches(app, pool, name);
  const matches = preferred(exact.length > 0 ? exact : holdersOf(app, pool, name));
  const [first] = matches;
  if (!first) throw new UserError(notFound(app, pool, name, kind));
  if (matches.length === 1) return first;
  const listed = matches.slice(0, MOST_CANDIDATES).map((match) => `- ${match.qualifiedName} (${match.kind})`);
  if (matches.length > listed.length) listed.push(`- and ${matches.length - listed.length} more`);
  throw new UserError(
    [`"${brief(name)}" names ${matches.length} elements. Give the qualified name, or the kind too:`, ...listed].join(
      '\n',
    ),
  );
}

export function lookUpModule(app: App, given: string): Module {
  const name = given.trim();
  const module =
    app.modules.find((each) => each.name === name) ??
    app.modules.find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (module) return module;
  const names = app.modules.map((each) => each.name);
  throw new UserError(`There is no module "${brief(name)}". ${suggest(name, names)}${gapHint(app)}`);
}

/** `java_action` and `JavaAction` are `java action`; `role` is both kinds of role. */
function ofKind(app: App, kind: string | undefined): Element[] {
  if (!kind) return app.elements;
  const letters = (words: string): string => words.toLowerCase().replace(/[^a-z]/g, '');
  const wanted = letters(kind);
  const kinds = [...new Set(app.elements.map((element) => element.kind))].sort();
  const exact = kinds.filter((each) => letters(each) === wanted);
  const meant = exact.length > 0 ? exact : kinds.filter((each) => letters(each).includes(wanted));
  if (meant.length === 0)
    throw new UserError(`This app has nothing of the kind "${brief(kind)}". ${suggest(kind, kinds)}`);
  return app.elements.filter((element) => meant.includes(element.kind));
}

function bestMatches(app: App, pool: Element[], name: string): Element[] {
  const lower = name.toLowerCase();
  const alike = pool.filter(({ qualifiedName }) => endsIn(qualifiedName.toLowerCase(), lower));
  const tiers = [
    alike.filter(({ qualifiedName }) => qualifiedName === name),
    alike.filter(({ qualifiedName }) => qualifiedName.toLowerCase() === lower),
    alike.filter(({ qualifiedName }) => endsIn(qualifiedName, name)),
    alike,
  ];
  const matches = tiers.find((tier) => tier.length > 0) ?? inherited(app, lower).filter((each) => pool.includes(each));
  return matches.filter((element) => !app.isShadowed(element));
}

function endsIn(qualifiedName: string, name: string): boolean {
  return (
    qualifiedName.endsWith(name) && (qualifiedName.length === name.length || qualifiedName.at(-name.length - 1) === '.')
  );
}

/** `Administration.Account.Name` is stored as `System.User.Name`. */
function inherited(app: App, lowerName: string): Element[] {
  const dot = lowerName.lastIndexOf('.');
  if (dot < 0) return [];
  const attributes = [...app.domain.entities.keys()]
    .filter((entity) => endsIn(entity.toLowerCase(), lowerName.slice(0, dot)))
    .flatMap((entity) => app.domain.lineage(entity).flatMap((each) => each.attributes));
  return [...new Set(attributes.filter(({ name }) => name.toLowerCase() === lowerName.slice(dot + 1)))];
}

/** Texts name the operation of a service and the query of a connection, which are shown with their document. */
function holdersOf(app: App, pool: Element[], name: string): Element[] {
  const [, whole, part] = name.match(/^(.+)\.(\w+)$/) ?? [];
  const hasPart = ({ qualifiedName, kind }: Element): boolean => {
    const operations = kind === 'consumed rest service' ? app.contentNamed(qualifiedName, kind)?.operations : [];
    const queries = kind === 'database connection' ? app.contentNamed(qualifiedName, kind)?.queries : [];
    return [...(operations ?? []), ...(queries ?? [])].some((each) => each.name === part);
  };
  return whole ? bestMatches(app, pool, whole).filter(hasPart) : [];
}

/** A view's source bears its entity's name and is shown with it. */
function preferred(matches: Element[]): Element[] {
  const others = matches.filter(({ kind }) => kind !== 'view source');
  return others.length > 0 ? others : matches;
}

function notFound(app: App, pool: Element[], name: string, kind: string | undefined): string {
  const [other] = kind ? bestMatches(app, app.elements, name) : [];
  if (other) return `There is no ${kind} "${brief(name)}", but there is the ${other.kind} ${other.qualifiedName}.`;
  const key = (element: Element): string => (name.includes('.') ? element.qualifiedName : element.name);
  const near = nearestNames(name, new Set(pool.map(key)), 5).flatMap((each) =>
    pool.filter((element) => key(element) === each),
  );
  const moved = pool.filter((element) => element.name.toLowerCase() === name.toLowerCase().split('.').at(-1));
  const names = [...new Set([...near, ...moved].map(({ qualifiedName }) => qualifiedName))].slice(0, 5);
  const fix = names.length > 0 ? `Did you mean ${names.join(' or ')}?` : "A module's overview lists its elements.";
  return `There is no ${kind ?? 'element'} "${brief(name)}" in ${app.stored.name}. ${fix}${gapHint(app)}`;
}

function gapHint({ gaps }: App): string {
  if (gaps.length === 0) return '';
  return ` It may be in ${countOf(gaps.length, 'part')} of the app that could not be read, such as ${gaps[0]?.what}: ${gaps[0]?.why}.`;
}
