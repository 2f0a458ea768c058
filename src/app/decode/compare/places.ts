import type { App } from '../../model/app.ts';
import type { Element } from '../../model/elements.ts';
import { faultOf, type Unit } from '../../mpr/unit.ts';
import { decodeElement, originOf } from '../elements.ts';

/** These change as part of their entity, their enumeration or the app's security. */
const MEMBER = /^(attribute|enumeration value|user role)$/;

/** One side of a comparison: what it holds, and where. */
export class Places {
  readonly app: App;
  /** Everything that can be added, removed, renamed or moved by itself, folders too. */
  readonly elements: Element[];
  readonly #units: Map<string, Unit>;
  readonly #containers: Set<string>;

  constructor(app: App) {
    const { units } = app.stored;
    this.app = app;
    this.#units = new Map(units.map((unit) => [unit.id, unit]));
    this.#containers = new Set(units.map(({ containerId }) => containerId));
    const named = app.elements.filter(({ kind, module }) => !MEMBER.test(kind) && !module?.builtIn);
    this.elements = [...named, ...units.flatMap((unit) => this.#asFolder(unit))];
  }

  moduleIdOf(element: Element): string | undefined {
    return this.#lineage(originOf(element).unit).find(({ containment }) => containment === 'Modules')?.id;
  }

  /** The id of the folder or module that an element's unit is in. */
  containerIdOf(element: Element): string {
    return originOf(element).unit.containerId;
  }

  /** A module's unit of one sort, such as its `DomainModel`. */
  unitIn(module: Element, containment: string): Unit | undefined {
    return this.app.stored.units.find((unit) => unit.containerId === module.unitId && unit.containment === containment);
  }

  holdsAnything({ unitId }: Element): boolean {
    return this.#containers.has(unitId);
  }

  /** Whether this side has an element's unit but cannot read it, so that nothing can be said of what is in it. */
  cannotRead({ unitId }: Element): boolean {
    const unit = this.#units.get(unitId);
    try {
      unit?.root?.verify();
      return unit?.fault !== undefined;
    } catch (error) {
      return Boolean(faultOf(error));
    }
  }

  #asFolder(unit: Unit): Element[] {
    if (unit.containment !== 'Folders' || !unit.root) return [];
    const names = this.#lineage(unit).map(({ root }) => root?.name ?? '');
    const [moduleName = '', ...folder] = names.slice(1).reverse();
    const module = this.app.modules.find(({ name }) => name === moduleName);
    const qualifiedName = names.toReversed().join('/');
    return [Object.assign(decodeElement('folder', unit.root, { unit, module, folder }, ''), { qualifiedName })];
  }

  /** The unit, then those around it, up to its module. */
  #lineage(unit: Unit): Unit[] {
    const chain: Unit[] = [];
    for (let next: Unit | undefined = unit; next && !chain.includes(next); next = this.#units.get(next.containerId)) {
      chain.push(next);
      if (next.containment === 'Modules') break;
    }
    return chain;
  }
}
