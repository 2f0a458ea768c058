import { addTo } from '../../platform/groups.ts';
import { CorruptUnit, faultOf, type StoredApp } from '../mpr/unit.ts';
import type { ContentOf, Decoded } from './contents.ts';
import { Domain } from './domain.ts';
import { type Element, type ElementOf, isKind, type UnreadPart } from './elements.ts';
import type { Mentions, PlacedText } from './mentions.ts';
import type { Module } from './module.ts';
import type { Security } from './project/security.ts';
import type { Settings } from './project/settings.ts';
import type { MaskedValue } from './values.ts';

/** All that has a name in an app. */
export interface AppIndex {
  /** By name, with System among them. */
  modules: Module[];
  elements: Element[];
  gaps: UnreadPart[];
}

/** Reads from the stored form of an element, which only the decoder knows. */
export interface ElementReader {
  decode(document: Element): Decoded;
  mentionsIn(element: Element): Mentions;
  textsIn(element: Element): PlacedText[];
  mayCallOut(flow: Element): boolean;
}

/** One state of an app. It never changes: after a save there is a new one. */
export class App {
  readonly stored: StoredApp;
  /** By name, with System among them. */
  readonly modules: Module[];
  /** Navigation, security, settings and system texts. */
  readonly projectDocuments: Element[];
  readonly elements: Element[];
  readonly domain: Domain;
  readonly gaps: UnreadPart[];
  readonly #documents: ElementReader | undefined;
  readonly #parts = new Map<Element, Element[]>();
  readonly #byName = new Map<string, Element[]>();

  /** Without a reader it has only its index, and each document reads as damaged. */
  constructor(stored: StoredApp, { modules, elements, gaps }: AppIndex, reader?: ElementReader) {
    this.stored = stored;
    this.modules = modules;
    this.elements = elements;
    this.projectDocuments = elements.filter(({ module, kind, owner }) => !module && !owner && kind !== 'user role');
    this.domain = new Domain(modules);
    this.gaps = gaps;
    this.#documents = reader;
    for (const element of elements) this.#index(element);
  }

  /** Undefined for an exported module, and when the unit is damaged. */
  get security(): Security | undefined {
    return this.contentNamed('Security', 'security');
  }

  get settings(): Settings | undefined {
    return this.contentNamed('Settings', 'settings');
  }

  /** The code of the default language, such as `en_US`. */
  get language(): string {
    return this.settings?.defaultLanguage || 'en_US';
  }

  /** The elements with exactly this qualified name. An excluded one gives way to an included one of its kind. */
  named(qualifiedName: string): readonly Element[] {
    return this.#byName.get(qualifiedName) ?? [];
  }

  find<Kind extends string>(qualifiedName: string, kind: Kind): ElementOf<Kind> | undefined {
    return this.named(qualifiedName).find((element) => isKind(element, kind));
  }

  /** Excluded ones too. */
  ofKind<Kind extends string>(...kinds: Kind[]): ElementOf<Kind>[] {
    return this.elements.filter((element) => isKind(element, ...kinds));
  }

  /** What a document holds, decoded on first use. Throws `CorruptUnit` if it is damaged. */
  contentOf<Kind extends string>(document: Element<Kind>): ContentOf<Kind> {
    return this.#reader.decode(document).content as ContentOf<Kind>;
  }

  /** What the document of this name holds, unless it is missing or damaged. */
  contentNamed<Kind extends string>(qualifiedName: string, kind: Kind): ContentOf<Kind> | undefined {
    const document = this.find(qualifiedName, kind);
    try {
      return document && this.contentOf<Kind>(document);
    } catch (error) {
      faultOf(error);
      return undefined;
    }
  }

  /** Where secrets were masked in a document. */
  maskedIn(document: Element): readonly MaskedValue[] {
    return this.#reader.decode(document).masked;
  }

  /** The strings of a document, entity or association that may name other elements. */
  mentionsIn(element: Element): Mentions {
    return this.#reader.mentionsIn(element);
  }

  /** The translatable texts of a document, entity or association. Throws `CorruptUnit` if it is damaged. */
  textsIn(element: Element): PlacedText[] {
    return this.#reader.textsIn(element);
  }

  /** False if a flow surely has no activity that calls a service, which is found out without decoding it. */
  mayCallOut(flow: Element): boolean {
    return this.#reader.mayCallOut(flow);
  }

  /** The attributes of an entity, or the values of an enumeration. */
  partsOf(owner: Element): readonly Element[] {
    return this.#parts.get(owner) ?? [];
  }

  /** Whether this is an excluded document whose name an included one has taken. */
  isShadowed(element: Element): boolean {
    return element.excluded && this.find(element.qualifiedName, element.kind) !== element;
  }

  /** The same app, which tells of each document that is decoded through it. */
  observed(onDecode: (document: Element) => void): App {
    const reader = this.#reader;
    const decode = (document: Element): Decoded => {
      onDecode(document);
      return reader.decode(document);
    };
    return new App(this.stored, this, { ...reader, decode });
  }

  get #reader(): ElementReader {
    if (!this.#documents) throw new CorruptUnit('only its name was loaded');
    return this.#documents;
  }

  #index(element: Element): void {
    if (element.owner) addTo(this.#parts, element.owner, element);
    const namesakes = this.#byName.get(element.qualifiedName) ?? [];
    const twin = namesakes.findIndex(({ kind }) => kind === element.kind);
    if (twin < 0) addTo(this.#byName, element.qualifiedName, element);
    else if (namesakes[twin]?.excluded && !element.excluded) namesakes[twin] = element;
  }
}
