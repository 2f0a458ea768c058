import type { App } from '../../model/app.ts';
import type { ThemeFiles } from './files.ts';
import { JsonFault, parseJsonWithLines, stringsUnder } from './json.ts';

export type Owner = 'atlas' | 'marketplace' | 'project';

/** Where one generation of Atlas keeps what. */
export interface Layout {
  /** Atlas 1 stands also for the framework before it, which has the same folders. */
  generation: 1 | 2 | 3 | 4;
  version?: string;
  /** The files that compiling starts from, in order, for each set of styles that is served together. */
  outputs: string[][];
  /** The paths of the SCSS that is meant to be compiled. */
  sources: RegExp;
  /** Where the team's variables, rules and settings belong. These files may be absent. */
  variablesFile: string;
  mainFile: string;
  settingsFile?: string;
  /** The folders in `themesource`. */
  modules: { name: string; owner: Owner }[];
  ownerOf(path: string): Owner;
}

const ATLAS_MODULE = /^atlas_(core|web_content|nativemobile_content|ui_resources)$/;
/** Mendix's own modules that bring styling. They are known by name, for when there is no model to ask. */
const PLATFORM_MODULE =
  /^(datawidgets|feedbackmodule|workflowcommons|webactions|nanoflowcommons|nativemobileresources|conversationalui|fileuploader)$/;

export function layoutOf(files: ThemeFiles, app: App | undefined): Layout | undefined {
  const modular = files.matching(/^(theme|themesource\/[^/]+)\/web\/.*\.s?css$/i).length > 0;
  const older = atlas2Layout(files) ?? atlas1Layout(files);
  // An app can stay on its older theme in Mendix 9 and later, where Studio Pro adds modular files beside it.
  const hasMoved = files.matching(/^theme\/web\/(_?main\.scss|settings\.json)$/i).length > 0;
  return modular && (hasMoved || !older) ? modularLayout(files, app) : older;
}

function modularLayout(files: ThemeFiles, app: App | undefined): Layout {
  const imported = [
    ...(app?.modules.filter(({ fromMarketplace }) => fromMarketplace).map(({ name }) => name) ?? []),
    ...(app?.stored.protectedModules ?? []),
  ].map((name) => name.toLowerCase());
  const ownerOf = (path: string): Owner => {
    const module = path.toLowerCase().match(/^themesource\/([^/]+)/)?.[1] ?? '';
    if (ATLAS_MODULE.test(module)) return 'atlas';
    return imported.includes(module) || PLATFORM_MODULE.test(module) ? 'marketplace' : 'project';
  };
  const names = new Set(files.paths.flatMap((path) => path.match(/^themesource\/([^/]+)\//i)?.[1] ?? []));
  const modules = [...names].map((name) => ({ name, owner: ownerOf(`themesource/${name}`) }));
  const [variablesFile = '', mainFile = ''] = ['custom-variables', 'main'].map(
    (name) => files.find(`theme/web/${name}.scss`) ?? files.find(`theme/web/_${name}.scss`) ?? `theme/web/${name}.scss`,
  );
  const moduleMains = (['atlas', 'marketplace', 'project'] as const).flatMap((owner) =>
    modules.filter((module) => module.owner === owner).map(({ name }) => `themesource/${name}/web/main.scss`),
  );
  const entries = ['theme/web/exclusion-variables.scss', ...moduleMains, variablesFile, mainFile];
  const version = files.textIfPresent('themesource/atlas_core/.version').match(/(?<!\d)\d+(\.\d+)+/)?.[0];
  const isAtlas4 = version
    ? Number.parseInt(version, 10) >= 4
    : files.find('themesource/atlas_core/web/themes/_theme-default.scss') !== undefined ||
      /^[ \t]*\$use-css-variables\b/m.test(files.textIfPresent(variablesFile));
  return {
    generation: isAtlas4 ? 4 : 3,
    version,
    outputs: [entries, ...plainCss(files)].map((paths) => paths.flatMap((path) => files.find(path) ?? [])),
    sources: /^(theme|themesource\/[^/]+)\/web\/.*\.scss$/i,
    variablesFile,
    mainFile,
    settingsFile:
      files.find('theme/web/settings.json') ?? files.find('theme/settings.json') ?? 'theme/web/settings.json',
    modules,
    ownerOf,
  };
}

/** The style sheets that settings.json has the app load beside the compiled one. */
function plainCss(files: ThemeFiles): string[][] {
  const settings = parseJsonWithLines(files.textIfPresent('theme/web/settings.json'));
  const listed = settings instanceof JsonFault ? [] : stringsUnder(settings, 'cssFiles');
  return listed.filter(({ text }) => text !== 'theme.compiled.css').map(({ text }) => [`theme/web/${text}`]);
}

function atlas2Layout(files: ThemeFiles): Layout | undefined {
  const sources = /^(theme\/)?styles\/web\/sass\/.*\.scss$/i;
  const [first] = files.matching(sources);
  if (!first) return undefined;
  const sass = first.replace(/(?<=\/sass\/).*/i, '');
  return {
    generation: 2,
    sources,
    outputs: files.matching(/\/web\/sass\/[^_/][^/]*\.scss$/i).map((path) => [path]),
    variablesFile: `${sass}app/_custom-variables.scss`,
    mainFile: `${sass}app/_custom.scss`,
    settingsFile: sass.replace(/styles\/.*/i, 'settings.json'),
    modules: [],
    ownerOf: (path: string): Owner => (/\/sass\/(core|ui_resources)\//i.test(path) ? 'atlas' : 'project'),
  };
}

function atlas1Layout(files: ThemeFiles): Layout | undefined {
  const sources = /^theme\/styles\/sass\/.*\.scss$/i;
  const sheets = files.matching(sources);
  if (sheets.length === 0) return undefined;
  const ownerOf = (path: string): Owner => (/\/sass\/lib\//i.test(path) ? 'atlas' : 'project');
  const entries = sheets.filter((path) => !/\/_[^/]*$/.test(path));
  const library = entries.filter((path) => ownerOf(path) === 'atlas');
  return {
    generation: 1,
    sources,
    outputs: [...entries.filter((path) => !library.includes(path)).map((path) => [...library, path]), library],
    variablesFile: 'theme/styles/sass/custom/_custom-variables.scss',
    mainFile: 'theme/styles/sass/custom/custom.scss',
    modules: [],
    ownerOf,
  };
}
