// The tree of an app, and the index that the browser searches.
import type { App } from '../../app/model/app.ts';
import { type Element, isKind } from '../../app/model/elements.ts';
import { FLOW_KINDS } from '../../app/model/flows/contents.ts';
import { isHolder } from '../../app/model/kinds.ts';
import type { Module } from '../../app/model/module.ts';
import { faultOf } from '../../app/mpr/unit.ts';
import { compareText } from '../../platform/text.ts';
import type { AppView, OverviewView, SearchEntry, TreeEntry } from './views.ts';

/** The elements that have an address. An excluded document has none once an included one has taken its name. */
export function addressed(app: App, elements: readonly Element[] = app.elements): Element[] {
  return elements.filter((element) => app.find(element.qualifiedName, element.kind) === element);
}

const GROUPS: Record<string, string> = {
  entity: 'Entities',
  association: 'Associations',
  'module role': 'Module roles',
  'user role': 'User roles',
};

function entriesOf(app: App, elements: Element[]): TreeEntry[] {
  return addressed(app, elements)
    .map(({ kind, qualifiedName: name, folder, excluded }) => ({
      kind,
      name,
      folder: GROUPS[kind] ? [GROUPS[kind]] : folder,
      excluded: excluded || undefined,
    }))
    .sort((a, b) => compareText(a.name.toLowerCase(), b.name.toLowerCase()));
}

export function contentsOf(app: App, { entities, associations, documents, roles }: Module): TreeEntry[] {
  return entriesOf(app, [...entities, ...associations, ...documents, ...roles]);
}

export function appView(app: App): AppView {
  return {
    name: app.stored.name,
    mendixVersion: app.stored.mendixVersion,
    modules: app.modules.map(({ name, builtIn, fromMarketplace }) => ({
      name,
      origin: builtIn ? 'built in' : fromMarketplace ? 'marketplace' : 'app',
    })),
    shared: entriesOf(app, [...app.projectDocuments, ...app.ofKind('user role')]),
    incomplete: app.gaps,
  };
}

const COUNTED = {
  Modules: 'module',
  Entities: 'entity',
  Microflows: 'microflow',
  Nanoflows: 'nanoflow',
  Pages: 'page',
};

export function countsOf(app: App): OverviewView['counts'] {
  return Object.entries(COUNTED).map(([label, kind]) => {
    const all = app.ofKind(kind).filter(({ excluded, module }) => !excluded && !module?.builtIn);
    return { label, own: all.filter(({ module }) => !module?.fromMarketplace).length, all: all.length };
  });
}

/** The team's own elements come first, so that they win among equal matches. */
export function searchIndex(app: App): SearchEntry[] {
  const isForeign = ({ module }: Element): number => Number(Boolean(module?.fromMarketplace || module?.builtIn));
  return addressed(app)
    .sort((a, b) => isForeign(a) - isForeign(b))
    .map((element) => {
      const texts = [element.documentation, ...textsIn(app, element)].map((text) => text.replace(/\s+/g, ' ').trim());
      return [element.kind, element.qualifiedName, ...new Set(texts.filter(Boolean))];
    });
}

function textsIn(app: App, element: Element): string[] {
  if (element.kind === 'module') return element.module?.annotations.map(({ caption }) => caption) ?? [];
  if (!isHolder(element)) return [];
  try {
    const steps = isKind(element, ...FLOW_KINDS) ? app.contentOf(element).steps : [];
    return [
      ...app.textsIn(element).flatMap(({ text }) => Object.values(text)),
      ...steps.flatMap(({ caption, documentation }) => [caption, documentation]),
    ];
  } catch (error) {
    // A damaged document is still found by its name.
    faultOf(error);
    return [];
  }
}
