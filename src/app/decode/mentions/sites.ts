import type { Site } from '../../model/mentions.ts';
import type { ModelNode } from '../../mpr/node.ts';
import { partOf } from '../decoder.ts';

const PLACES = new Map([
  ['AccessRule', 'access rule'],
  ['EntityEvent', 'event handler'],
  ['EntityIndex', 'index'],
  ['ValidationRule', 'validation rule'],
  ['ActionActivity', ''],
  ['ExclusiveSplit', 'decision'],
  ['InheritanceSplit', 'decision'],
  ['SequenceFlow', 'decision'],
  ['EndEvent', 'return'],
  ['LoopedActivity', 'loop'],
  ['MenuItem', 'menu item'],
  ['ModelSettings', 'runtime settings'],
]);

/** The sites of the objects in one element. Objects share the site of the nearest one around them that can be named. */
export class Sites {
  readonly #known = new Map<ModelNode, Site>();
  readonly #element: Site;
  readonly #elementName: string;

  constructor(root: ModelNode) {
    this.#element = { partId: root.id, place: '', disabled: false };
    this.#elementName = root.name;
    this.#known.set(root, this.#element);
  }

  of(node: ModelNode | undefined): Site {
    if (!node) return this.#element;
    let site = this.#known.get(node);
    if (site) return site;
    const place = this.#placeOf(node);
    site = this.of(node.parent);
    if (place !== undefined) {
      const disabled = node.shortType === 'ActionActivity' ? node.flag('Disabled') : site.disabled;
      site = { partId: partOf(node).id, place, disabled };
    }
    this.#known.set(node, site);
    return site;
  }

  #placeOf(node: ModelNode): string | undefined {
    const { shortType } = node;
    if (PLACES.has(shortType)) return PLACES.get(shortType);
    if (shortType === 'PublishedRestServiceOperation') {
      const path = [node.parent?.name, node.string('Path')].filter(Boolean).join('/');
      return `${node.string('HttpMethod').toUpperCase()} ${path}`;
    }
    if (shortType === 'ServiceOperation') return node.string('MessageName');
    if (node.type.startsWith('ODataPublish$') && node.string('ExposedName')) return node.string('ExposedName');
    const { name } = node;
    if (!name) return undefined;
    if (name === this.#elementName) return '';
    return shortType.endsWith('Parameter') ? `parameter ${name}` : name;
  }
}
