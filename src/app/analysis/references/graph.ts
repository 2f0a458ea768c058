import type { App } from '../../model/app.ts';
import { addTo, type Element, type Gap, groupBy } from '../../model/elements.ts';
import { faultOf } from '../../mpr/unit.ts';
import type { LooseName, Reference } from './reference.ts';
import { ReferenceWalk } from './walk.ts';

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
    const attributes = groupBy(
      app.elements.filter(({ kind }) => kind === 'attribute'),
      ({ name }) => name,
    );
    const holders = app.modules.flatMap((module) => [...module.documents, ...module.entities, ...module.associations]);
    for (const from of [...app.projectDocuments, ...holders]) {
      const walk = new ReferenceWalk(app, from, (name) => attributes.get(name) ?? []);
      try {
        walk.run();
      } catch (error) {
        this.gaps.push({ what: `${from.kind} ${from.qualifiedName}`, why: faultOf(error) });
        // The objects around a reference may be the damaged ones, while the element's own fields are known to be sound.
        for (const reference of walk.references) reference.node = from.node;
      }
      if (walk.loose.length > 0) this.#loose.set(from, walk.loose);
      for (const name of walk.quoted) this.quotedNames.add(name);
      // A view's query is stored apart, but to a developer it is part of the entity.
      const owner = (from.kind === 'view source' && app.find(from.qualifiedName, 'entity')) || from;
      for (const reference of walk.references) this.#add(owner === from ? reference : { ...reference, from: owner });
    }
    for (const from of app.domain.associations.values()) {
      for (const end of [from.from, from.to]) {
        const to = app.domain.entities.get(end);
        if (to) this.#add({ from, to, how: 'connects', node: from.node });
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
