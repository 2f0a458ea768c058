import type { App } from '../../model/app.ts';
import { addTo, type Element, type Gap, groupBy } from '../../model/elements.ts';
import type { LooseName, Reference } from './reference.ts';
import { resolveReferences } from './resolver.ts';

/** Every reference in an app's model, by what it is from and by what it is to. */
export class ReferenceGraph {
  /** The elements that turned out to be corrupt. What was found before the damage is kept. */
  readonly gaps: Gap[] = [];
  /** The qualified names that expressions hold as text, which code may look up at run time. */
  readonly quotedNames = new Set<string>();
  readonly #loose = new Map<Element, LooseName[]>();
  readonly #incoming = new Map<Element, Reference[]>();
  readonly #outgoing = new Map<Element, Reference[]>();

  constructor(app: App) {
    const attributes = groupBy(app.ofKind('attribute'), ({ name }) => name);
    const holders = app.modules.flatMap((module) => [...module.documents, ...module.entities, ...module.associations]);
    for (const from of [...app.projectDocuments, ...holders]) {
      const { references, loose, quoted, fault } = resolveReferences(app, from, (name) => attributes.get(name) ?? []);
      if (fault) this.gaps.push({ what: `${from.kind} ${from.qualifiedName}`, why: fault });
      if (loose.length > 0) this.#loose.set(from, loose);
      for (const name of quoted) this.quotedNames.add(name);
      // A view's query is stored apart, but to a developer it is part of the entity.
      const owner = (from.kind === 'view source' && app.find(from.qualifiedName, 'entity')) || from;
      for (const reference of references) {
        this.#add(owner === from ? reference : { ...reference, from: owner, partId: owner.id });
      }
    }
    for (const from of app.domain.associations.values()) {
      for (const end of [from.from, from.to]) {
        const to = app.domain.entities.get(end);
        if (to) this.#add({ from, to, how: 'connects', partId: from.id, place: '', disabled: false });
      }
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
