import { addTo, groupBy } from '../../../platform/groups.ts';
import type { App } from '../../model/app.ts';
import { type Element, isKind, type UnreadPart } from '../../model/elements.ts';
import type { LooseName, Reference } from './reference.ts';
import { type Outgoing, resolveReferences } from './resolver.ts';

/** Finds what each document, entity or association of an app refers to. */
export class ReferenceFinder {
  readonly #app: App;
  readonly #attributes: Map<string, Element[]>;

  constructor(app: App) {
    this.#app = app;
    this.#attributes = groupBy(app.ofKind('attribute'), ({ name }) => name);
  }

  outgoingOf(from: Element): Outgoing {
    const app = this.#app;
    const outgoing = resolveReferences(app, from, (name) => this.#attributes.get(name) ?? []);
    // A view's query is stored apart, but to a developer it is part of the entity.
    const view = from.kind === 'view source' && app.find(from.qualifiedName, 'entity');
    if (view) outgoing.references = outgoing.references.map((each) => ({ ...each, from: view, partId: view.id }));
    for (const end of isKind(from, 'association') ? [from.from, from.to] : []) {
      const to = app.domain.entities.get(end);
      if (to) outgoing.references.push({ from, to, how: 'connects', partId: from.id, place: '', disabled: false });
    }
    return outgoing;
  }
}

/** The references in an app's model, by what it is from and by what it is to. */
export class ReferenceGraph {
  /** The elements that turned out to be corrupt. What was found before the damage is kept. */
  readonly gaps: UnreadPart[] = [];
  /** The qualified names that expressions hold as text, which code may look up at run time. */
  readonly quotedNames = new Set<string>();
  readonly #loose = new Map<Element, LooseName[]>();
  readonly #incoming = new Map<Element, Reference[]>();
  readonly #outgoing = new Map<Element, Reference[]>();

  /** `holders` are the documents, entities and associations whose references it takes. */
  constructor(app: App, holders: Element[]) {
    const finder = new ReferenceFinder(app);
    for (const from of holders) {
      const { references, loose, quoted, fault } = finder.outgoingOf(from);
      if (fault) this.gaps.push({ what: `${from.kind} ${from.qualifiedName}`, why: fault });
      if (loose.length > 0) this.#loose.set(from, loose);
      for (const name of quoted) this.quotedNames.add(name);
      for (const reference of references) this.#add(reference);
    }
  }

  to(element: Element): readonly Reference[] {
    return this.#incoming.get(element) ?? [];
  }

  from(element: Element): readonly Reference[] {
    return this.#outgoing.get(element) ?? [];
  }

  /** The names in an element that stand for nothing. */
  looseIn(element: Element): readonly LooseName[] {
    return this.#loose.get(element) ?? [];
  }

  #add(reference: Reference): void {
    addTo(this.#incoming, reference.to, reference);
    addTo(this.#outgoing, reference.from, reference);
  }
}
