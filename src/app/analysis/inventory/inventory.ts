import { groupBy } from '../../../platform/groups.ts';
import { compareText, decodeText } from '../../../platform/text.ts';
import type { App } from '../../model/app.ts';
import type { UnreadPart } from '../../model/elements.ts';
import { widgetsOf } from '../../model/pages/walk.ts';
import type { Client } from '../../model/project/settings.ts';
import { numbersOf } from '../../model/versions.ts';
import type { SourceFile } from '../../mpr/app-files.ts';
import { entriesOf } from '../../mpr/files.ts';
import { readLibrary } from '../../mpr/library-files.ts';
import type { Links } from '../references/usages.ts';
import type { Jar } from './jars.ts';
import { folderBeside, librariesOf } from './libraries.ts';
import type { MarketplaceModule } from './modules.ts';
import type { WidgetPackage } from './widget-packages.ts';

/** What an app is built on. */
export interface Inventory {
  name: string;
  mendixVersion: string;
  /** These two are absent for an exported module, which has no settings. */
  javaVersion?: number;
  client?: Client;
  /** Such as `3.18.0`. Absent if the app has no Atlas module, or that has no version. */
  atlasVersion?: string;
  modules: MarketplaceModule[];
  packages: WidgetPackage[];
  /** The pluggable and Dojo widgets that are in use. */
  widgets: UsedWidget[];
  jars: Jar[];
  /** What could not be read, or is missing. */
  incomplete: UnreadPart[];
}

export interface UsedWidget {
  id: string;
  name: string;
  pluggable: boolean;
  /** Of its package; absent if that is missing. */
  file?: string;
  count: number;
  /** The pages, snippets and layouts that hold it, excluded ones aside. */
  documents: string[];
}

export function inventoryOf(links: Links, sources: SourceFile[], appFile: string | undefined): Inventory {
  const { app } = links;
  const { name, mendixVersion } = app.stored;
  const { modules, packages, jars, gaps } = librariesOf(links, sources, appFile);
  const widgets = usedWidgets(app, packages);
  const { settings } = app;
  return {
    name,
    mendixVersion,
    javaVersion: settings && (settings.javaVersion ?? fixedJavaVersion(mendixVersion)),
    client: settings?.client,
    atlasVersion: atlasVersionOf(app, folderBeside(appFile)),
    modules,
    packages,
    widgets,
    jars,
    incomplete: [...links.gaps, ...gaps, ...missingPackages(widgets, packages)],
  };
}

/** Before an app could choose its Java version, each major of Mendix had one. */
function fixedJavaVersion(mendixVersion: string): number {
  const [major = 0, minor = 0] = numbersOf(mendixVersion);
  if (major <= 7) return 8;
  return major > 10 || (major === 10 && minor >= 21) ? 21 : 11;
}

function atlasVersionOf({ modules }: App, folder: string | undefined): string | undefined {
  const atlas = ['Atlas_Core', 'Atlas_UI_Resources'].flatMap((name) => modules.filter((each) => each.name === name))[0];
  const written = folder && atlas?.name === 'Atlas_Core' ? versionFileIn(folder) : '';
  return numbersOf(written || (atlas?.version ?? '')).join('.') || undefined;
}

/** A starter app has Atlas with no Marketplace version, but with this file. No link is followed to it. */
function versionFileIn(folder: string): string {
  let path = folder;
  for (const part of ['themesource', 'atlas_core', '.version']) {
    const entry = entriesOf(path).find(({ name, isLink }) => name.toLowerCase() === part && !isLink);
    if (!entry) return '';
    path = entry.path;
  }
  const { value: bytes } = readLibrary(path, '');
  return bytes ? decodeText(bytes) : '';
}

function usedWidgets(app: App, packages: WidgetPackage[]): UsedWidget[] {
  const files = new Map(packages.flatMap(({ file, widgets }) => widgets.map(({ id }) => [id, file])));
  const uses = app
    .ofKind('page', 'snippet', 'layout')
    .filter(({ excluded }) => !excluded)
    .flatMap(({ qualifiedName: document, kind }) => {
      const page = app.contentNamed(document, kind);
      return (page ? widgetsOf(page) : []).flatMap(({ widget }) =>
        widget.custom ? { ...widget.custom, document } : [],
      );
    });
  return [...groupBy(uses, ({ widgetId }) => widgetId)]
    .map(([id, all]) => ({
      id,
      name: all[0]?.name || id,
      pluggable: all.every(({ pluggable }) => pluggable),
      file: files.get(id),
      count: all.length,
      documents: [...new Set(all.map(({ document }) => document))].sort(compareText),
    }))
    .sort((a, b) => compareText(a.name, b.name));
}

function missingPackages(widgets: UsedWidget[], packages: WidgetPackage[]): UnreadPart[] {
  const missing = widgets.filter(({ file }) => !file);
  if (missing.length === 0) return [];
  if (packages.length === 0)
    return [{ what: 'the widget packages', why: 'there is no widgets folder with any beside the model' }];
  return missing.map(({ name, id }) => ({
    what: `the package of the widget ${name}`,
    why: `none that could be read holds ${id}`,
  }));
}
