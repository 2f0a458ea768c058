import { groupBy } from '../../../platform/groups.ts';
import { compareText } from '../../../platform/text.ts';
import type { App } from '../../model/app.ts';
import type { EventHandler } from '../../model/domain.ts';
import { type Element, isKind, type UnreadPart } from '../../model/elements.ts';
import { isEntryPoint } from '../../model/kinds.ts';
import type { ReferenceGraph } from './graph.ts';
import type { Reference } from './reference.ts';
import type { CodeReference } from './source-code.ts';

export interface Usage {
  /** The qualified name of the document, entity or association that holds the reference, or a file's path. */
  from: string;
  kind: string;
  how: string;
  /** 1 for a direct use. */
  depth: number;
  /** What is used: the element asked for, a member of it, or at greater depth an element that leads to it. */
  target: string;
  /** Widgets, members or lines. */
  places: string[];
  entryPoint?: true;
  excluded?: true;
  /** Every such use is in a disabled activity. */
  disabled?: true;
}

export interface Use {
  name: string;
  kind: string;
  how: string;
}

/** The references of an app's model and of its sources. */
export interface Links {
  app: App;
  graph: Pick<ReferenceGraph, 'to' | 'from' | 'quotedNames'>;
  code: readonly CodeReference[];
  actionOf(path: string): Element | undefined;
  sourceFiles: number;
  /** All that could not be read, of the model and of the sources. */
  gaps: UnreadPart[];
}

/** An element that a change has reached. With `only`, the change matters just to those that use it in these ways. */
interface Reached {
  element: Element;
  only?: RegExp;
}

const TRIGGERS: Record<EventHandler['event'], RegExp> = {
  create: /creates/,
  commit: /commits/,
  delete: /deletes/,
  'roll back': /rolls back/,
};

/** Who uses an element, then who uses those, to the given depth. Each user is listed at the least depth that it has. */
export function findUsages(links: Links, start: Element, depth: number): Usage[] {
  const { app, graph } = links;
  const code = groupBy(links.code, ({ to }) => to);
  const usages: Usage[] = [];
  const listed = new Set<Element | string>();
  const followed = new Set([start]);
  let frontier: Reached[] = [{ element: start }];
  for (let level = 1; level <= depth && frontier.length > 0; level++) {
    const references: Reference[] = [];
    const inCode: CodeReference[] = [];
    for (const { element, only } of frontier) {
      for (const target of wholeOf(app, element)) {
        const matters = ({ how }: { how: string }): boolean => only?.test(how) ?? true;
        // An entity's own rules are no use of it, while a flow that calls itself is one.
        const isOwn = ({ from }: Reference): boolean => from === element && (level > 1 || from.kind === 'entity');
        for (const each of graph.to(target)) {
          if (matters(each) && !isOwn(each) && !isInModule(each, start)) references.push(each);
        }
        for (const each of code.get(target) ?? []) if (matters(each) && !isInModule(each, start)) inCode.push(each);
      }
    }
    const found = [
      ...modelUsages(
        references.filter(({ from }) => !listed.has(from) && (level === 1 || from !== start)),
        level,
      ),
      ...codeUsages(
        inCode.filter(({ path }) => !listed.has(path)),
        level,
      ),
    ];
    for (const usage of found.sort((a, b) => compareText(a.from, b.from) || compareText(a.how, b.how)))
      usages.push(usage);
    for (const { from } of references) listed.add(from);
    for (const { path } of inCode) listed.add(path);

    const actions = inCode.flatMap(({ path }) => links.actionOf(path) ?? []).map((element): Reached => ({ element }));
    frontier = [...references.flatMap((reference) => onward(app, reference)), ...actions].filter(
      ({ element, only }) => {
        if (followed.has(element)) return false;
        if (!only) followed.add(element);
        return true;
      },
    );
  }
  return usages;
}

/** An element and all that goes when it does. */
function wholeOf(app: App, element: Element): Element[] {
  if (element.kind === 'module') return app.elements.filter(({ module }) => module === element.module);
  return [element, ...app.partsOf(element)];
}

/** Whether the element is a module, and the reference starts inside it. */
function isInModule(reference: Reference | CodeReference, { kind, module, name }: Element): boolean {
  if (kind !== 'module') return false;
  if ('from' in reference) return reference.from.module === module;
  return reference.path.split('/')[1]?.toLowerCase() === name.toLowerCase();
}

/** Where a change goes on from a reference. An access rule that names an attribute does not touch all users of the entity. */
function onward(app: App, { from, to, how, partId, disabled }: Reference): Reached[] {
  if (from.excluded || disabled) return [];
  // Outside its members and rules, an entity names only its generalization and the source of its objects.
  if (!isKind(from, 'entity') || how === 'extends' || partId === from.id) return [{ element: from }];
  const handler = from.eventHandlers.find(({ id }) => id === partId);
  if (handler) {
    const heirs = [from, ...app.domain.specializationsOf(from.qualifiedName)];
    return heirs.map((element) => ({ element, only: TRIGGERS[handler.event] }));
  }
  const attribute = from.attributes.find(({ id }) => id === partId);
  return attribute && to.kind !== 'enumeration value' ? [{ element: attribute }] : [];
}

function modelUsages(references: Reference[], depth: number): Usage[] {
  return [...groupBy(references, ({ from }) => from)].flatMap(([from, all]) =>
    [...groupBy(all, ({ how }) => how)].map(
      ([how, group]): Usage => ({
        from: from.qualifiedName,
        kind: from.kind,
        how,
        depth,
        target: targetOf(group),
        places: [...new Set(group.map(({ place }) => place))].filter(Boolean),
        ...(isEntryPoint(from) && { entryPoint: true }),
        ...(from.excluded && { excluded: true }),
        ...(group.every(({ disabled }) => disabled) && { disabled: true }),
      }),
    ),
  );
}

function codeUsages(references: CodeReference[], depth: number): Usage[] {
  return [...groupBy(references, ({ path }) => path)].flatMap(([path, all]) =>
    [...groupBy(all, ({ how }) => how)].map(([how, group]) => ({
      from: path,
      kind: path.endsWith('.java') ? 'java file' : 'javascript file',
      how,
      depth,
      target: targetOf(group),
      places: [...new Set(group.map(({ line }) => `line ${line}`))],
    })),
  );
}

/** The one element that the references are to, else the first one's entity or enumeration. */
function targetOf(references: { to: Element }[]): string {
  const [first, ...others] = new Set(references.map(({ to }) => to));
  return (others.length > 0 ? (first?.owner ?? first) : first)?.qualifiedName ?? '';
}

/** What an element uses in turn. A Java or JavaScript action uses what its source does. */
export function findUses({ app, graph, code, actionOf }: Links, element: Element): Use[] {
  const isModule = element.kind === 'module';
  const holder = element.kind === 'user role' ? app.find('Security', 'security') : (element.owner ?? element);
  const within = ({ partId }: Reference): boolean => holder === element || partId === element.id;
  const holders = isModule ? wholeOf(app, element) : [holder ?? element];
  const references = [
    ...holders.flatMap((each) => graph.from(each)).filter(within),
    ...code.filter((each) => actionOf(each.path) === element || isInModule(each, element)),
  ];
  const uses = references
    .filter(({ to }) => (isModule ? to.module !== element.module : to.owner !== element))
    .map(({ to, how }): [string, Use] => [
      `${to.qualifiedName} ${to.kind} ${how}`,
      { name: to.qualifiedName, kind: to.kind, how },
    ]);
  return [...new Map(uses)].sort(([a], [b]) => compareText(a, b)).map(([, use]) => use);
}
