import { maskExpression } from '../../language/masking.ts';
import { stringsIn } from '../../language/reading.ts';
import type { Language } from '../../language/syntax/tree.ts';
import type { App } from '../../model/app.ts';
import type { Element } from '../../model/elements.ts';
import type { Mention, Site } from '../../model/mentions.ts';
import { faultOf } from '../../mpr/unit.ts';
import { elementsInQuery, namesIn } from './expressions.ts';
import { type LooseName, type Reference, UNCERTAIN, verbFor } from './reference.ts';
import { GLOBAL_SCOPE, type Scope, scopeOf } from './scope.ts';

/** What one document, entity or association refers to. */
export interface Outgoing {
  references: Reference[];
  loose: LooseName[];
  /** The qualified names that expressions hold as text. */
  quoted: string[];
  /** Why the rest could not be read, if the element is damaged. */
  fault?: string;
}

type AttributesNamed = (name: string) => readonly Element[];

export function resolveReferences(app: App, from: Element, attributesNamed: AttributesNamed): Outgoing {
  const { found, fault } = app.mentionsIn(from);
  const { scope, damage } = scopeUnlessDamaged(app, from);
  const resolver = new Resolver(app, from, scope, attributesNamed);
  for (const mention of found) resolver.resolve(mention);
  for (const { site, name, kind, how } of scope.implied) resolver.add(site, app.find(name, kind), how);
  return { ...resolver.outgoing, fault: fault ?? damage };
}

function scopeUnlessDamaged(app: App, element: Element): { scope: Scope; damage?: string } {
  try {
    return { scope: scopeOf(app, element) };
  } catch (error) {
    return { scope: GLOBAL_SCOPE, damage: faultOf(error) };
  }
}

class Resolver {
  readonly outgoing: Outgoing = { references: [], loose: [], quoted: [] };
  readonly #app: App;
  readonly #from: Element;
  readonly #scope: Scope;
  readonly #attributesNamed: AttributesNamed;

  constructor(app: App, from: Element, scope: Scope, attributesNamed: AttributesNamed) {
    this.#app = app;
    this.#from = from;
    this.#scope = scope;
    this.#attributesNamed = attributesNamed;
  }

  add({ partId, place, disabled }: Site, to: Element | undefined, how: string, xpath?: string): void {
    if (to) this.outgoing.references.push({ from: this.#from, to, how, partId, place, disabled, xpath });
  }

  resolve(mention: Mention): void {
    const { text, slot, site } = mention;
    switch (slot.form) {
      case 'user role':
        this.add(site, this.#app.find(text, 'user role'), 'uses');
        break;
      case 'json':
        // In an extension's document, a string that is a whole qualified name is a reference.
        for (const [, name = ''] of text.matchAll(/(?<!\\)"(\w+(?:\.\w+)+)"/g))
          this.#addNamed(mention, this.#app.named(name));
        break;
      case 'oql':
      case 'xpath':
        this.#resolveText(mention, slot.form);
        break;
      case 'name':
        if (!this.#resolveName(mention)) this.#resolveText(mention, 'expression');
    }
  }

  /** A whole string that is a qualified name: of an element, or of a part of one, such as a parameter or an image. */
  #resolveName(mention: Mention): boolean {
    const { text, slot, site } = mention;
    // Most expressions end here, before the cost of a look-up.
    if (/[\n$@'(]/.test(text)) return false;
    const named = this.#app.named(text);
    const candidates = named.length > 0 ? named : this.#ownersOf(text);
    if (candidates.length === 0) return false;
    if (named.length === 0 && slot.isParameter) return true;
    const isRequired = ({ kind }: Element): boolean => slot.requiredKinds.some((ending) => kind.endsWith(ending));
    if (slot.requiredKinds.length > 0 && !candidates.some(isRequired))
      this.outgoing.loose.push({ ...site, name: text });
    else this.#addNamed(mention, candidates.length > 1 ? likeliest(candidates, slot.likelyKinds) : candidates);
    return true;
  }

  /** The documents that `Mod.Document.Part` may be a part of. */
  #ownersOf(text: string): Element[] {
    const owner = text.match(/^(\w+\.\w+)\.[\w. -]+$/)?.[1];
    return this.#app.named(owner ?? '').filter(({ kind }) => kind !== 'entity' && kind !== 'enumeration');
  }

  #addNamed({ site, purpose }: Mention, elements: readonly Element[]): void {
    for (const element of elements) this.add(site, element, verbFor(purpose, element));
  }

  /** Code is often told by name what to run or create, or is given a query that is put together from pieces. */
  #resolveLiterals(site: Site, literals: string[]): void {
    for (const element of literals.flatMap((literal) => this.#app.named(literal))) {
      if (element !== this.#from) this.add(site, element, 'names');
    }
    // Text can be anything, so a doubtful name in it is neither a usage nor a broken reference.
    for (const element of elementsInQuery(this.#app, literals.join(' '))) {
      this.add(site, element, element.kind === 'entity' ? 'retrieves' : 'reads');
    }
  }

  #resolveText({ text, slot, site, purpose, subjects }: Mention, language: Language): void {
    const literals = text.includes("'") ? stringsIn(text) : [];
    if (slot.reachesCode && language === 'expression' && literals.length > 0) this.#resolveLiterals(site, literals);
    for (const literal of literals) if (/^\w+\.\w+$/.test(literal)) this.outgoing.quoted.push(literal);

    const typesOf = (variable: string): string[] => this.#scope.typesOf(variable, site.partId);
    const { elements, looseMembers, missing } = namesIn(this.#app, text, language, { typesOf, subjects });
    const isSearch = language === 'xpath' && (purpose === 'retrieves' || purpose === 'supplies');
    const xpath = isSearch ? maskExpression('', text) : undefined;
    for (const element of elements) {
      if (language === 'oql' && element.kind === 'entity') this.add(site, element, 'retrieves');
      else if (language === 'expression' && slot.isPath) this.add(site, element, verbFor(purpose, element));
      else this.add(site, element, 'reads', xpath);
    }
    for (const name of looseMembers) {
      for (const attribute of this.#attributesNamed(name)) this.add(site, attribute, UNCERTAIN, xpath);
    }
    if (slot.mustResolve) for (const name of missing) this.outgoing.loose.push({ ...site, name });
  }
}

/** Those of several namesakes whose kind is one of the words, else has one in it, else all. */
function likeliest(namesakes: readonly Element[], words: string[]): readonly Element[] {
  const exact = namesakes.filter(({ kind }) => words.includes(kind));
  const alike = namesakes.filter(({ kind }) => words.some((word) => kind.includes(word)));
  return [exact, alike].find((fitting) => fitting.length > 0) ?? namesakes;
}
