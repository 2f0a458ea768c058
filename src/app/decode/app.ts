import { compareText, inWords } from '../../platform/text.ts';
import { App, type AppIndex } from '../model/app.ts';
import type { Decoded } from '../model/contents.ts';
import type { Element, UnreadPart } from '../model/elements.ts';
import type { Module } from '../model/module.ts';
import { MODULE_PROTECTED } from '../mpr/app-files.ts';
import type { ModelNode } from '../mpr/node.ts';
import { faultOf, type StoredApp, type Unit } from '../mpr/unit.ts';
import { decodeDocument } from './documents.ts';
import { decodeDomainModel } from './domain.ts';
import { decodeElement, originOf, type Placement } from './elements.ts';
import { kindOfType } from './kinds.ts';
import { mentionsIn } from './mentions/search.ts';
import { textsIn } from './mentions/texts.ts';
import { addModuleSettings, decodeModule } from './module.ts';
import { mayCallOut } from './services/calls-out.ts';
import { systemUnits } from './system/units.ts';

/** Decodes the names, the domain models and the roles now, and each document when it is asked for. */
export function decodeApp(stored: StoredApp, system: Unit[] = systemUnits(stored.mendixVersion)): App {
  const decode = (document: Element): Decoded => decodeDocument(document.kind, originOf(document).node);
  const index = new Indexer([...stored.units, ...system]).index();
  const unopened = stored.protectedModules.map((name) => ({ what: `module ${name}`, why: MODULE_PROTECTED }));
  return new App(stored, { ...index, gaps: [...unopened, ...index.gaps] }, { decode, mentionsIn, textsIn, mayCallOut });
}

type Folder = Omit<Placement, 'unit'>;

/** Every answer reads the parts of these, so damage must not lie in wait there. */
const HOLDS_ELEMENTS = /^(DomainModels\$DomainModel|Security\$|Enumerations\$)/;

class Indexer {
  readonly #units: Map<string, Unit>;
  readonly #modules = new Map<Unit, Module>();
  readonly #folders = new Map<string, Folder>();
  readonly #elements: Element[] = [];
  readonly #gaps: UnreadPart[] = [];

  constructor(units: Unit[]) {
    this.#units = new Map(units.map((unit) => [unit.id, unit]));
    for (const unit of units) if (unit.containment === 'Modules') this.#modules.set(unit, decodeModule(unit));
  }

  index(): AppIndex {
    for (const unit of this.#units.values()) this.#addUnit(unit);
    const modules = [...this.#modules.values()].sort((a, b) => compareText(a.name, b.name));
    for (const { documents } of modules) documents.sort((a, b) => compareText(a.name, b.name));
    return { modules, elements: this.#elements, gaps: this.#gaps };
  }

  #addUnit(unit: Unit): void {
    const placement = { unit, ...this.#folderOf(unit.containment === 'Modules' ? unit.id : unit.containerId) };
    try {
      if (!unit.root) this.#gaps.push(gapOf(placement, unit.fault));
      else for (const element of elementsIn(unit.root, placement)) this.#elements.push(element);
    } catch (error) {
      this.#gaps.push(gapOf(placement, faultOf(error)));
    }
  }

  /** The place of what a unit contains, which for a module is also its own. */
  #folderOf(id: string): Folder {
    let place = this.#folders.get(id);
    if (place) return place;
    place = { module: undefined, folder: [] };
    // Set first, so that units which contain each other are in no module.
    this.#folders.set(id, place);
    const unit = this.#units.get(id);
    const module = unit && this.#modules.get(unit);
    if (module) place.module = module;
    else if (unit?.containment === 'Folders') {
      const outer = this.#folderOf(unit.containerId);
      place.module = outer.module;
      place.folder = [...outer.folder, unit.root?.name ?? '(unreadable folder)'];
    }
    return place;
  }
}

/** The elements of a unit. Each is added to its module too. */
function elementsIn(root: ModelNode, placement: Placement): Element[] {
  const { unit, module } = placement;
  if (HOLDS_ELEMENTS.test(root.type)) root.verify();
  if (unit.containment === 'Documents' || unit.containment === 'ProjectDocuments') return documentIn(root, placement);
  if (!module) return [];
  switch (unit.containment) {
    case 'Modules':
      return [decodeElement('module', root, placement, '')];
    case 'DomainModel':
      Object.assign(module, decodeDomainModel(root, placement, module.name));
      return [...module.entities, ...module.entities.flatMap(({ attributes }) => attributes), ...module.associations];
    case 'ModuleSecurity':
      module.roles = root
        .children('ModuleRoles')
        .map((role) => decodeElement('module role', role, placement, module.name));
      return module.roles;
    case 'ModuleSettings':
      addModuleSettings(module, root);
      return [];
    default:
      return [];
  }
}

/** A document, then the named parts of an enumeration or of the app's security. */
function documentIn(root: ModelNode, placement: Placement): Element[] {
  const kind = kindOfType(root.shortType);
  const name = root.name || kind.replace(/(?:^| )(.)/g, (_, first: string) => first.toUpperCase());
  const document = decodeElement(kind, root, placement, placement.module?.name ?? '', name);
  placement.module?.documents.push(document);
  const inside = { ...placement, folder: [] };
  if (kind === 'security') {
    return [document, ...root.children('UserRoles').map((role) => decodeElement('user role', role, inside, ''))];
  }
  const values = (kind === 'enumeration' ? root.children('Values') : []).map((value) =>
    Object.assign(decodeElement('enumeration value', value, inside, document.qualifiedName), {
      owner: document,
      excluded: document.excluded,
    }),
  );
  return [document, ...values];
}

function gapOf({ unit, module, folder }: Placement, why: string): UnreadPart {
  const role = inWords(unit.containment).replace(/(document|folder|module)s$/, '$1') || 'root';
  const where = module ? ` in ${[module.name, ...folder].join('/')}` : '';
  return { what: `${role} unit ${unit.id}${where}`, why };
}
