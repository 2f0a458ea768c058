import { dirname } from 'node:path';
import type { UnreadPart } from '../../model/elements.ts';
import type { SourceFile } from '../../mpr/app-files.ts';
import { libraryPaths } from '../../mpr/library-files.ts';
import type { Links } from '../references/usages.ts';
import { type Jar, jarsOf } from './jars.ts';
import { type MarketplaceModule, marketplaceModulesOf } from './modules.ts';
import { readWidgetPackage, type WidgetPackage } from './widget-packages.ts';

/** All that an app has from others. */
export interface Libraries {
  modules: MarketplaceModule[];
  packages: WidgetPackage[];
  jars: Jar[];
  /** The packages and jars that could not be read. */
  gaps: UnreadPart[];
}

/** The folder with an app's widgets, jars and theme. An app in an .mpk has none. */
export function folderBeside(appFile: string | undefined): string | undefined {
  return appFile && /\.mpr$/i.test(appFile) ? dirname(appFile) : undefined;
}

/** Decodes no document, so a catalog can be brought up to date without that. */
export function librariesOf(links: Links, sources: SourceFile[], appFile: string | undefined): Libraries {
  const folder = folderBeside(appFile) ?? '';
  const paths = folder ? libraryPaths(folder) : [];
  const packages = paths
    .filter((path) => /^widgets\/.*\.mpk$/i.test(path))
    .map((path) => readWidgetPackage(folder, path));
  const jars = jarsOf(links.app.modules, folder, paths);
  return {
    modules: marketplaceModulesOf(links, sources),
    packages,
    jars,
    gaps: [...packages, ...jars].flatMap(({ file, fault }) => (file && fault ? { what: file, why: fault } : [])),
  };
}
