import { VERSION } from '../../platform/version.ts';
import type { Inventory } from '../analysis/inventory/inventory.ts';
import type { Jar } from '../analysis/inventory/jars.ts';
import type { MarketplaceModule } from '../analysis/inventory/modules.ts';
import { technologyOf, type WidgetPackage } from '../analysis/inventory/widget-packages.ts';

interface Component {
  type: 'application' | 'framework' | 'library';
  'bom-ref': string;
  group?: string;
  name: string;
  version?: string;
  purl?: string;
  /** For what has no package address, but is in the National Vulnerability Database. */
  cpe?: string;
  externalReferences?: { type: 'distribution'; url: string }[];
  properties?: { name: string; value: string }[];
}

/** The inventory as a CycloneDX 1.5 bill of materials. It has no time or serial number, so one app always gives one text. */
export function billOfMaterials(inventory: Inventory): string {
  const { name, modules, packages, jars, incomplete } = inventory;
  const app: Component = { type: 'application', 'bom-ref': 'app', name };
  const runtime = runtimeComponent(inventory.mendixVersion);
  const dependencies = [
    ...modules.map((module) => ({
      component: moduleComponent(module),
      needs: jars.filter(({ neededBy }) => neededBy.includes(module.name)).map(jarComponent),
    })),
    ...packages.map((each) => ({ component: packageComponent(each), needs: each.bundles.map(npmComponent) })),
  ];
  const direct = [runtime, ...dependencies.map(({ component }) => component), ...jars.map(jarComponent)];
  const all = [...direct, ...dependencies.flatMap(({ needs }) => needs)];
  const unidentified = jars
    .filter(({ group, fault }) => !group && !fault)
    .map(({ file }) => ({ what: file, why: 'it names no Maven group, so a scanner cannot look it up' }));
  const bom = {
    $schema: 'http://cyclonedx.org/schema/bom-1.5.schema.json',
    bomFormat: 'CycloneDX',
    specVersion: '1.5',
    version: 1,
    metadata: {
      tools: { components: [{ type: 'application', name: 'mxpert', version: VERSION }] },
      component: app,
      properties: [...incomplete, ...unidentified].map(({ what, why }) => ({
        name: 'mxpert:incomplete',
        value: `${what}: ${why}`,
      })),
    },
    components: [...new Map(all.map((component) => [component['bom-ref'], component])).values()],
    dependencies: [{ component: app, needs: direct }, ...dependencies].map(({ component, needs }) => ({
      ref: component['bom-ref'],
      dependsOn: [...new Set(needs.map((each) => each['bom-ref']))],
    })),
  };
  return JSON.stringify(bom, null, 2);
}

function runtimeComponent(mendixVersion: string): Component {
  const version = mendixVersion.match(/^\d+\.\d+\.\d+/)?.[0];
  const cpe = version && `cpe:2.3:a:mendix:mendix:${version}:*:*:*:*:*:*:*`;
  return { type: 'framework', 'bom-ref': 'runtime', name: 'Mendix Runtime', version, cpe };
}

function moduleComponent({ name, version, marketplaceId }: MarketplaceModule): Component {
  const url = `https://marketplace.mendix.com/link/component/${encodeURIComponent(marketplaceId)}`;
  return {
    type: 'library',
    'bom-ref': `module:${name}`,
    name,
    version: version || undefined,
    externalReferences: marketplaceId ? [{ type: 'distribution', url }] : undefined,
    properties: propertiesOf({ kind: 'module' }),
  };
}

function packageComponent(widgetPackage: WidgetPackage): Component {
  const { file, name, version } = widgetPackage;
  const properties = propertiesOf({ kind: 'widget', file, technology: technologyOf(widgetPackage) });
  return { type: 'library', 'bom-ref': file, name, version: version || undefined, properties };
}

/** Without its group a jar gets no package address: a guessed one would hide its vulnerabilities behind a clean result. */
function jarComponent({ group, artifact, version, file }: Jar): Component {
  return {
    type: 'library',
    'bom-ref': file ?? `managed:${group}:${artifact}:${version}`,
    group: group || undefined,
    name: artifact,
    version: version || undefined,
    purl: group ? purlOf('maven', [group, artifact], version) : undefined,
    properties: propertiesOf({ kind: 'jar', file }),
  };
}

function npmComponent({ name, version }: WidgetPackage['bundles'][number]): Component {
  const purl = purlOf('npm', name.split('/'), version);
  return { type: 'library', 'bom-ref': purl, name, version, purl };
}

function purlOf(type: string, path: string[], version: string): string {
  const encoded = (text: string): string => encodeURIComponent(Buffer.from(text).toString());
  return `pkg:${type}/${path.map(encoded).join('/')}${version && `@${encoded(version)}`}`;
}

function propertiesOf(values: Record<string, string | undefined>): Component['properties'] {
  return Object.entries(values).flatMap(([name, value]) => (value ? { name: `mxpert:${name}`, value } : []));
}
