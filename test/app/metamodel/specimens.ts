// Objects to change, each inside a whole unit, and the text that `describe` gives for that unit.
import { deserialize, serialize } from 'bson';
import { decodeApp } from '../../../src/app/decode/app.ts';
import { AppFolder } from '../../../src/app/mpr/app-folder.ts';
import type { ModelNode } from '../../../src/app/mpr/node.ts';
import { parseUnit, type Unit } from '../../../src/app/mpr/unit.ts';
import { describe } from '../../../src/app/render/text/describe.ts';
import { mprIn, REAL_APPS, realApp } from '../support.ts';

// biome-ignore lint/suspicious/noExplicitAny: a stored object has any fields.
export type Stored = Record<string, any>;

export interface Specimen {
  /** Of the unit, such as `Documents`. */
  containment: string;
  root: Stored;
  /** Somewhere in `root`. */
  object: Stored;
  /** Whether the unit is too large to be written again for many changes. */
  isLarge?: boolean;
}

const unit = (id: string, containerId: string, containment: string, root: Stored): Unit => ({
  id,
  containerId,
  containment,
  ...parseUnit(serialize(root)),
});

const MODULE = unit('module', 'project', 'Modules', { $Type: 'Projects$ModuleImpl', Name: 'Shop' });

/** An app that has only this unit, and a module around it. System is left out, for speed. */
function appOf({ containment, root }: Specimen) {
  const subject = unit('subject', containment === 'ProjectDocuments' ? 'project' : 'module', containment, root);
  const units = containment === 'Modules' ? [subject] : [MODULE, subject];
  return decodeApp({ name: 'App', mendixVersion: '11.0.0', format: 'v1', units, protectedModules: [] }, []);
}

/** All that `describe` says about it. */
export function textOf(specimen: Specimen): string {
  const app = appOf(specimen);
  return app.elements.map((element) => describe(app, element, { styling: true }).text).join('\n');
}

/** All that is decoded of it, which the texts, the catalog and the reports are made from. */
export function dataOf(specimen: Specimen): string {
  const app = appOf(specimen);
  const documents = [...app.projectDocuments, ...app.modules.flatMap((module) => module.documents)];
  const data = [app.modules, app.elements, documents.map((each) => [app.contentOf(each), app.textsIn(each)])];
  const seen = new Set();
  // Elements refer to their modules and owners, and those back to them.
  const once = (_: string, value: unknown) => {
    if (typeof value !== 'object') return value;
    if (seen.has(value)) return undefined;
    seen.add(value);
    return value;
  };
  return JSON.stringify(data, once);
}

const UNITS_PER_TYPE = 4;
const OBJECTS_PER_UNIT = 3;
const LARGE_UNIT_BYTES = 30_000;

/** For each stored type, its objects in the smallest units of the sample apps. Parts that `skips` names are not entered. */
export function realSpecimens(skips: (type: string, field: string) => boolean): Map<string, Specimen[]> {
  const specimens = new Map<string, Specimen[]>();
  for (const { containment, bytes } of chooseUnits()) {
    const root = deserialize(bytes as Buffer);
    const isLarge = (bytes as Buffer).length > LARGE_UNIT_BYTES;
    const counts = new Map<string, number>();
    const visit = (object: Stored) => {
      const count = (counts.get(object.$Type) ?? 0) + 1;
      counts.set(object.$Type, count);
      const known = specimens.get(object.$Type) ?? [];
      const hasRoom = count <= OBJECTS_PER_UNIT && known.length < UNITS_PER_TYPE * OBJECTS_PER_UNIT;
      const hasNewField = () => Object.keys(object).some((field) => known.every((each) => !(field in each.object)));
      if (hasRoom || (count === 1 && hasNewField()))
        specimens.set(object.$Type, [...known, { containment, root, object, isLarge }]);
      for (const [field, value] of Object.entries(object)) {
        const parts = Array.isArray(value) ? value.slice(1) : [value];
        if (parts[0]?.$Type && !skips(object.$Type, field)) parts.forEach(visit);
      }
    };
    visit(root);
  }
  return specimens;
}

/** The smallest units with each type, and at least one for each major version, since those store other fields. */
function chooseUnits(): Unit[] {
  const all = REAL_APPS.flatMap((name) => {
    const { units, mendixVersion } = new AppFolder(mprIn(realApp(name))).model();
    return units.map((each) => ({ unit: each, major: Number.parseInt(mendixVersion, 10) }));
  });
  const size = ({ unit }) => unit.bytes?.length ?? 0;
  const seen = new Map<string, number[]>();
  const chosen: Unit[] = [];
  for (const { unit, major } of all.sort((a, b) => size(a) - size(b))) {
    if (!unit.root || /^(Folders|)$/.test(unit.containment)) continue;
    const wanted = [...typesIn(unit.root, new Set())].filter((type) => {
      const majors = seen.get(type) ?? [];
      return majors.length < UNITS_PER_TYPE || !majors.includes(major);
    });
    for (const type of wanted) seen.set(type, [...(seen.get(type) ?? []), major]);
    if (wanted.length > 0) chosen.push(unit);
  }
  return chosen;
}

function typesIn(node: ModelNode, types: Set<string>) {
  types.add(node.type);
  // A widget's definition is most of an app's bytes, and is no part of what the developer made.
  if (node.type !== 'CustomWidgets$CustomWidgetType') for (const part of node.contents()) typesIn(part, types);
  return types;
}
