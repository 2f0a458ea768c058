import type { App } from '../../model/app.ts';
import type { Entity } from '../../model/domain.ts';
import { type Element, isKind } from '../../model/elements.ts';
import { FLOW_KINDS } from '../../model/flows/contents.ts';
import type { Flow } from '../../model/flows/flow.ts';
import { isSample } from '../../model/kinds.ts';
import type { Site } from '../../model/mentions.ts';
import { PAGE_KINDS, type Page } from '../../model/pages/contents.ts';
import { impliedReferences } from '../flows/implied.ts';
import { FlowVariables } from '../flows/variables.ts';
import { PageContext } from '../pages/context.ts';
import { impliedByPage } from '../pages/implied.ts';

/** What the typed model adds to the names that an element stores. */
export interface Scope {
  /** The entities or enumerations that a variable may hold in a part of the element; none if that is not known. */
  typesOf(variable: string, partId: string): string[];
  /** The uses that store no qualified name, such as a commit of a variable. */
  implied: Implied[];
}

interface Implied {
  site: Site;
  name: string;
  kind: string;
  how: string;
}

const GLOBALS = new Map([
  ['currentUser', 'System.User'],
  ['currentSession', 'System.Session'],
  ['WorkflowInstance', 'System.Workflow'],
]);

function withVariables(entities: ReadonlyMap<string, string>): Scope {
  return { typesOf: (variable: string): string[] => [entities.get(variable) ?? []].flat(), implied: [] };
}

export const GLOBAL_SCOPE = withVariables(GLOBALS);

/** Throws `CorruptUnit` if the element is damaged. */
export function scopeOf(app: App, element: Element): Scope {
  if (isKind(element, ...FLOW_KINDS)) return flowScope(app, app.contentOf(element));
  // These samples are bound to no data, and are a third of most apps.
  if (isSample(element)) return GLOBAL_SCOPE;
  if (isKind(element, ...PAGE_KINDS)) return pageScope(app, app.contentOf(element));
  if (isKind(element, 'entity')) return { ...GLOBAL_SCOPE, implied: impliedByEntity(element) };
  if (!isKind(element, 'workflow')) return GLOBAL_SCOPE;
  const { name, entity } = app.contentOf(element).context;
  return withVariables(new Map([...GLOBALS, [name || 'WorkflowContext', entity]]));
}

function flowScope(app: App, flow: Flow): Scope {
  const variables = new FlowVariables(app, flow);
  const steps = new Map(flow.steps.map((step) => [step.id, step]));
  const siteOf = (partId: string): Site => {
    const step = steps.get(partId);
    return step?.kind === 'activity' ? { partId, place: '', disabled: step.disabled } : enabled(partId, 'decision');
  };
  const typesOf = (variable: string, partId: string): string[] => {
    const types = variables.namesAt(variable, partId);
    if (types.length > 0) return types;
    // A name that is wrong only in its case still tells which entity is meant.
    const names = [
      ...flow.parameters.map(({ name }) => name),
      ...flow.steps.map((step) => (step.kind === 'activity' ? step.result : '')),
    ];
    const meant = names.find((name) => name.toLowerCase() === variable.toLowerCase());
    return meant ? variables.namesAt(meant, partId) : [];
  };
  return {
    typesOf,
    implied: impliedReferences(app, flow, variables).map(({ partId, ...use }) => ({ site: siteOf(partId), ...use })),
  };
}

function pageScope(app: App, page: Page): Scope {
  const context = new PageContext(app, page);
  const siteOf = (partId: string): Site => enabled(partId, context.widgetAt(partId)?.widget.name ?? '');
  return {
    typesOf: (variable: string, partId: string): string[] => context.typesOf(variable, partId),
    implied: impliedByPage(app, context).map(({ partId, ...use }) => ({ site: siteOf(partId), ...use })),
  };
}

function impliedByEntity({ attributes, indexes, qualifiedName }: Entity): Implied[] {
  const defaults = attributes
    .filter(({ enumeration, defaultValue }) => enumeration && defaultValue)
    .map(({ id, name, enumeration, defaultValue }) => ({
      site: enabled(id, name),
      name: `${enumeration}.${defaultValue}`,
      kind: 'enumeration value',
      how: 'reads',
    }));
  const indexed = indexes.flatMap(({ id, columns }) =>
    columns.map(({ name }) => ({
      site: enabled(id, 'index'),
      name: `${qualifiedName}.${name}`,
      kind: 'attribute',
      how: 'indexes',
    })),
  );
  return [...defaults, ...indexed];
}

function enabled(partId: string, place: string): Site {
  return { partId, place, disabled: false };
}
