import { inWords } from '../../platform/text.ts';
import { decodeDocument } from '../decode/documents.ts';
import type { ModelNode } from '../mpr/node.ts';
import { faultOf, type StoredApp, type Unit } from '../mpr/unit.ts';
import type { ContentOf, MaskedValue } from './contents.ts';
import { Domain, readDomainModel } from './domain.ts';
import { addTo, compareText, type Element, type Gap, isKind, type Module, partOf } from './elements.ts';
import { kindOfType } from './kinds.ts';
import { SYSTEM_ID, systemUnits } from './system-units.ts';

type Place = Pick<Element, 'module' | 'folder'>;

/** Every answer reads the parts of these, so damage must not lie in wait there. */
const HOLDS_ELEMENTS = /^(DomainModels\$DomainModel|Security\$|Enumerations\$)/;

/** One state of an app. It never changes: after a save there is a new one. */
export class App {
  readonly stored: StoredApp;
  /** By name, with System among them. */
  readonly modules: Module[];
  /** Navigation, security, settings and system texts. */
  readonly projectDocuments: Element[] = [];
  readonly elements: Element[] = [];
  readonly domain: Domain;
  readonly gaps: Gap[];
  /** The code of the default language, such as `en_US`. */
  language = 'en_US';
  readonly #units: Map<string, Unit>;
  readonly #modules = new Map<Unit, Module>();
  readonly #places = new Map<string, Place>();
  readonly #parts = new Map<Element, Element[]>();
  readonly #byName = new Map<string, Element[]>();

  constructor(stored: StoredApp) {
    this.stored = stored;
    this.gaps = stored.protectedModules.map((name) => ({ what: `module ${name}`, why: 'it is protected' }));
    const units = [...stored.units, ...systemUnits()];
    this.#units = new Map(units.map((unit) => [unit.id, unit]));
    for (const unit of units) if (unit.containment === 'Modules') this.#modules.set(unit, readModule(unit));
    for (const unit of units) this.#addUnit(unit);
    this.modules = [...this.#modules.values()].sort((a, b) => compareText(a.name, b.name));
    for (const { documents } of this.modules) documents.sort((a, b) => compareText(a.name, b.name));
    this.domain = new Domain(this.modules);
  }

  /** The elements with exactly this qualified name. An excluded one gives way to an included one of its kind. */
  named(qualifiedName: string): readonly Element[] {
    return this.#byName.get(qualifiedName) ?? [];
  }

  find<Kind extends string>(qualifiedName: string, kind: Kind): Element<Kind> | undefined {
    return this.named(qualifiedName).find((element) => isKind(element, kind));
  }

  /** Excluded ones too. */
  ofKind<Kind extends string>(...kinds: Kind[]): Element<Kind>[] {
    return this.elements.filter((element) => isKind(element, ...kinds));
  }

  /** What a document holds, decoded on first use. Throws `CorruptUnit` if it is damaged. */
  contentOf<Kind extends string>(document: Element<Kind>): ContentOf<Kind> {
    return decodeDocument(document.kind, document.node).content as ContentOf<Kind>;
  }

  /** What the document of this name holds, unless it is missing or damaged. */
  contentNamed<Kind extends string>(qualifiedName: string, kind: Kind): ContentOf<Kind> | undefined {
    const document = this.find(qualifiedName, kind);
    try {
      return document && this.contentOf(document);
    } catch (error) {
      faultOf(error);
      return undefined;
    }
  }

  /** Where secrets were masked in a document. */
  maskedIn(document: Element): readonly MaskedValue[] {
    return decodeDocument(document.kind, document.node).masked;
  }

  /** The attributes of an entity, or the values of an enumeration. */
  partsOf(owner: Element): readonly Element[] {
    return this.#parts.get(owner) ?? [];
  }

  /** Whether this is an excluded document whose name an included one has taken. */
  isShadowed(element: Element): boolean {
    return element.excluded && this.find(element.qualifiedName, element.kind) !== element;
  }

  /** One part of the app's settings, such as `ModelSettings`. */
  settings(shortType: string): ModelNode | undefined {
    const parts = this.find('Settings', 'settings')?.node.children('Settings');
    return parts?.find((part) => part.shortType === shortType);
  }

  #addUnit(unit: Unit): void {
    const place = this.#placeIn(unit.containment === 'Modules' ? unit.id : unit.containerId);
    try {
      if (unit.root) this.#addContents(unit, unit.root, place);
      else this.gaps.push(gapOf(unit, place, unit.fault));
    } catch (error) {
      this.gaps.push(gapOf(unit, place, faultOf(error)));
    }
  }

  #addContents(unit: Unit, root: ModelNode, place: Place): void {
    const { module } = place;
    if (HOLDS_ELEMENTS.test(root.type)) root.verify();
    if (unit.containment === 'Documents' || unit.containment === 'ProjectDocuments') {
      this.#addDocument(unit, root, place);
    } else if (module && unit.containment === 'Modules') {
      this.#add(partOf({ module, unit }, 'module', root, ''));
    } else if (module && unit.containment === 'DomainModel') {
      Object.assign(module, readDomainModel(module, unit, root));
      const members = module.entities.flatMap(({ attributes }) => attributes);
      for (const element of [...module.entities, ...members, ...module.associations]) this.#add(element);
    } else if (module && unit.containment === 'ModuleSecurity') {
      module.roles = root
        .children('ModuleRoles')
        .map((role) => partOf({ module, unit }, 'module role', role, module.name));
      for (const role of module.roles) this.#add(role);
    } else if (module && unit.containment === 'ModuleSettings') {
      module.settings = root;
    }
  }

  #addDocument(unit: Unit, node: ModelNode, { module, folder }: Place): void {
    const kind = kindOfType(node.shortType);
    const name = node.name || kind.replace(/(?:^| )(.)/g, (_, first: string) => first.toUpperCase());
    const qualifiedName = module ? `${module.name}.${name}` : name;
    const document = { kind, name, qualifiedName, module, folder, excluded: node.flag('Excluded'), node, unit };
    (module?.documents ?? this.projectDocuments).push(document);
    this.#add(document);
    if (kind === 'enumeration') {
      for (const value of node.children('Values')) {
        const element = partOf(document, 'enumeration value', value, qualifiedName);
        this.#add(Object.assign(element, { owner: document, excluded: document.excluded }));
      }
    } else if (kind === 'security') {
      for (const role of node.children('UserRoles')) this.#add(partOf(document, 'user role', role, ''));
    } else if (kind === 'settings') {
      this.language = this.settings('LanguageSettings')?.string('DefaultLanguageCode') || this.language;
    }
  }

  #add(element: Element): void {
    this.elements.push(element);
    if (element.owner) addTo(this.#parts, element.owner, element);
    const namesakes = this.#byName.get(element.qualifiedName) ?? [];
    const twin = namesakes.findIndex(({ kind }) => kind === element.kind);
    if (twin < 0) addTo(this.#byName, element.qualifiedName, element);
    else if (namesakes[twin]?.excluded && !element.excluded) namesakes[twin] = element;
  }

  /** The place of what a unit contains, which for a module is also its own. */
  #placeIn(id: string): Place {
    let place = this.#places.get(id);
    if (place) return place;
    place = { module: undefined, folder: [] };
    // Set first, so that units which contain each other are in no module.
    this.#places.set(id, place);
    const unit = this.#units.get(id);
    const module = unit && this.#modules.get(unit);
    if (module) place.module = module;
    else if (unit?.containment === 'Folders') {
      const outer = this.#placeIn(unit.containerId);
      place.module = outer.module;
      place.folder = [...outer.folder, unit.root?.name ?? '(unreadable folder)'];
    }
    return place;
  }
}

function readModule({ id, root }: Unit): Module {
  return {
    name: root?.name || `UnreadableModule_${id.slice(0, 8)}`,
    fromMarketplace: root?.flag('FromAppStore') ?? false,
    version: root?.string('AppStoreVersion') ?? '',
    builtIn: id === SYSTEM_ID,
    documents: [],
    entities: [],
    associations: [],
    roles: [],
  };
}

function gapOf({ id, containment }: Unit, { module, folder }: Place, why: string): Gap {
  const role = inWords(containment).replace(/(document|folder|module)s$/, '$1') || 'root';
  const where = module ? ` in ${[module.name, ...folder].join('/')}` : '';
  return { what: `${role} unit ${id}${where}`, why };
}
