import { maskText } from '../../platform/secrets/index.ts';
import type { Element } from '../model/elements.ts';
import { isFlow } from '../model/kinds.ts';
import type { Module } from '../model/module.ts';
import type { ModelNode } from '../mpr/node.ts';
import type { Unit } from '../mpr/unit.ts';
import { firstString } from './values.ts';

/** Where in an app the contents of a unit are. */
export interface Placement {
  unit: Unit;
  module: Module | undefined;
  folder: string[];
}

/** The stored form of an element. It is kept here, so that the element itself stays plain data. */
export interface Origin {
  node: ModelNode;
  unit: Unit;
}

const TOOLBOX_FIELDS = ['MicroflowActionInfo', 'WorkflowActionInfo'];
const origins = new WeakMap<Element, Origin>();

export function originOf(element: Element): Origin {
  const origin = origins.get(element);
  if (!origin) throw new Error(`${element.qualifiedName} was not decoded from an app.`);
  return origin;
}

/** What all elements have. Add to it with `Object.assign`, since a copy would have no origin. */
export function decodeElement<Kind extends string>(
  kind: Kind,
  node: ModelNode,
  { unit, module, folder }: Placement,
  prefix: string,
  name: string = node.name,
): Element<Kind> {
  const isCallable = isFlow(kind) || kind.endsWith(' action');
  const written = firstString(node, kind.endsWith(' role') ? ['Description'] : ['Documentation']);
  let masked: string | undefined;
  const element: Element<Kind> = {
    kind,
    id: node.id,
    name,
    qualifiedName: prefix ? `${prefix}.${name}` : name,
    module,
    folder,
    // Masked on first use: most of it is in Marketplace modules, and no answer reads that.
    get documentation(): string {
      masked ??= maskText(written);
      return masked;
    },
    get documentationMasked(): boolean {
      return this.documentation !== written;
    },
    excluded: node.flag('Excluded'),
    markedAsUsed: node.flag('MarkAsUsed'),
    isApi: /^(API|Usable)$/.test(node.string('ExportLevel')),
    inToolbox: isCallable && TOOLBOX_FIELDS.some((field) => node.child(field) !== undefined),
    hasUrl: (kind === 'page' || kind === 'microflow') && node.string('Url') !== '',
    unitId: unit.id,
  };
  origins.set(element, { node, unit });
  return element;
}
