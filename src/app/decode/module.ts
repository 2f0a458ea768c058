import type { Module } from '../model/module.ts';
import type { ModelNode } from '../mpr/node.ts';
import type { Unit } from '../mpr/unit.ts';
import { Decoder } from './decoder.ts';
import { SYSTEM_ID } from './system/units.ts';

/** A module with nothing in it yet: its contents are in other units. */
export function decodeModule({ id, root }: Unit): Module {
  return {
    name: root?.name || `UnreadableModule_${id.slice(0, 8)}`,
    fromMarketplace: root?.flag('FromAppStore') ?? false,
    version: root?.string('AppStoreVersion') ?? '',
    marketplaceId: root?.string('AppStorePackageIdString') || String(root?.number('AppStorePackageId') || ''),
    builtIn: id === SYSTEM_ID,
    documents: [],
    entities: [],
    associations: [],
    roles: [],
    documentation: '',
    annotations: [],
    javaDependencies: [],
    options: new Decoder().options(root, { IsThemeModule: false, IsReusableComponent: false, ExportLevel: 'Source' }),
  };
}

export function addModuleSettings(module: Module, root: ModelNode): void {
  module.javaDependencies = root.children('JarDependencies').map((jar) => ({
    group: jar.string('GroupId'),
    artifact: jar.string('ArtifactId'),
    version: jar.string('Version'),
    included: jar.flag('IsIncluded', true),
    exclusions: jar.children('Exclusions').map((each) => `${each.string('GroupId')}:${each.string('ArtifactId')}`),
  }));
  const defaults = {
    Version: '1.0.0',
    BasedOnVersion: '',
    ExportLevel: 'Source',
    ProtectedModuleType: 'AddOn',
    ExtensionName: '',
    SolutionIdentifier: '',
    EnableDetailedTroubleshooting: false,
  };
  Object.assign(module.options, new Decoder().options(root, defaults));
}
