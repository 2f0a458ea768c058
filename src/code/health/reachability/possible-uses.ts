import { posix } from 'node:path';
import { addTo } from '../../../platform/groups.ts';
import { isProse } from '../../sources/languages.ts';
import { folderOf, foldersAbove, inFolder, nameOf } from '../../sources/paths.ts';
import type { Codebase } from '../codebase.ts';
import { type FileFacts, familyOf } from '../parsing/file-facts.ts';
import { DJANGO_MODULE, LOADS_ANY_FILE, MAY_BE_LOADED } from './conventions.ts';
import { isAuxiliary } from './entry-points.ts';
import { keysOfFile, keysOfMention } from './mentions.ts';

/** These name files that once existed, or that a tool is to leave alone. */
const NAMES_WITHOUT_USING =
  /^(change(log|s)|history|news|release[-_ ]?notes|biome|codecov|jacoco\w*|coverage[\w-]*)\b/i;

const MOST_MENTIONERS = 5;

const familyKey = ({ language }: FileFacts, folder: string): string => `${familyOf(language)} ${folder}`;

/** Says why a file that no import reaches may be in use all the same. */
export class PossibleUses {
  readonly #codebase: Codebase;
  /** By a folder and a key of a mention that holds within it, the files that have the mention. */
  readonly #mentions = new Map<string, string[]>();
  /** By family and folder, a file that loads from that folder by a computed name. */
  readonly #loaders = new Map<string, string>();
  /** By family and folder, a file of the product that has that folder's path in a string, as a loader takes it. */
  readonly #folderNamers = new Map<string, string>();
  /** By family and project: those where the product is known to start, and those that are programs. */
  readonly #started = new Set<string>();
  readonly #applications = new Set<string>();

  constructor(codebase: Codebase, entryPoints: ReadonlySet<string>) {
    this.#codebase = codebase;
    for (const file of codebase.files.values()) {
      const project = codebase.projects.of(file.path);
      if (!NAMES_WITHOUT_USING.test(nameOf(file.path)))
        for (const mention of file.mentions) this.#recordMention(mention, file.path, project);
      for (const folder of this.#loadedFolders(file, project)) this.#loaders.set(familyKey(file, folder), file.path);
      for (const folder of this.#namedFolders(file, project))
        this.#folderNamers.set(familyKey(file, folder), file.path);
      if (file.manifest?.declaresCommands) this.#applications.add(`python ${project}`);
      if (!entryPoints.has(file.path)) continue;
      this.#started.add(familyKey(file, project));
      if (file.language === 'java' || /^(__main__|manage)\.py$/.test(nameOf(file.path)))
        this.#applications.add(familyKey(file, project));
    }
    // An alias that only a bundler knows leaves an import unresolved.
    for (const { from, specifier } of codebase.graph.unresolved)
      this.#recordMention(specifier, from, codebase.projects.of(from));
  }

  /** A file that names this one, other than by an import that resolves. One that is not prose comes first. */
  mentionerOf({ path }: FileFacts): FileFacts | undefined {
    const { files, projects } = this.#codebase;
    const keys = keysOfFile(path, projects.of(path));
    const mentioners = foldersAbove(path)
      .flatMap((folder) => keys.flatMap((key) => this.#mentions.get(`${folder} ${key}`) ?? []))
      .flatMap((other) => (other === path ? [] : (files.get(other) ?? [])));
    return mentioners.find(({ language }) => !isProse(language)) ?? mentioners[0];
  }

  about(file: FileFacts): string | undefined {
    if (file.fault) return 'it does not parse';
    const mentioner = this.mentionerOf(file);
    if (mentioner) return `${mentioner.path} names it`;
    const place = this.#codebase.apps.placeOf(file.path);
    if (place?.whyUnknown) return place.whyUnknown;
    if (place?.action) return place.action.isInLibrary ? 'its module offers actions or flows to other apps' : undefined;
    if (place && !place.moduleFolder) return 'Mendix loads the files of themes and widgets itself';
    const loader = foldersAbove(file.path)
      .map((folder) => this.#loaders.get(familyKey(file, folder)))
      .find((path) => path && path !== file.path);
    if (loader) return `${loader} loads code by a computed name`;
    const namer = this.#folderNamers.get(familyKey(file, folderOf(file.path)));
    if (namer && namer !== file.path) return `${namer} names its folder`;
    return this.#byConvention(file) ?? file.links?.mayRun ?? (place ? undefined : this.#byProject(file));
  }

  #byConvention({ path, language, links }: FileFacts): string | undefined {
    const { projects } = this.#codebase;
    const [project, inProject] = [projects.of(path), projects.inside(path)];
    if (language === 'python' && DJANGO_MODULE.test(inProject)) {
      if (foldersAbove(path).some((folder) => projects.has(folder, 'manage.py'))) return 'Django loads it by its name';
    }
    // A Java folder is a package, whatever its name.
    if (links?.java) return /\/db\/migration\//.test(path) ? 'a migration tool loads its package' : undefined;
    const framework = projects.dependenciesOf(project).find((name) => LOADS_ANY_FILE.test(name));
    if (framework && language !== 'python') return `${framework} loads files without an import`;
    return MAY_BE_LOADED.find(([pattern]) => pattern.test(inProject))?.[1];
  }

  #byProject(file: FileFacts): string | undefined {
    const { projects, files } = this.#codebase;
    const project = projects.of(file.path);
    const key = familyKey(file, project);
    if (files.get(inFolder(project, 'package.json'))?.fault) return 'its package.json does not parse';
    if (this.#applications.has(key)) return undefined;
    const isPackaged = ['pyproject.toml', 'setup.py', 'setup.cfg'].some((name) => projects.has(project, name));
    if (file.links?.java || (file.language === 'python' && isPackaged)) {
      const isPrivate =
        /(^|\/)(internal\/|_[^_])/.test(projects.inside(file.path)) || file.links?.java?.isPublic === false;
      return isPrivate ? undefined : 'it is public in a library, so other projects may import it';
    }
    return this.#started.has(key) ? undefined : 'no entry point of its project is known';
  }

  #recordMention(mention: string, path: string, project: string): void {
    for (const key of keysOfMention(mention)) {
      const holdsAnywhere = !key.includes('/') || mention.startsWith('../');
      const name = `${holdsAnywhere ? '' : project} ${key}`;
      const known = this.#mentions.get(name) ?? [];
      if (known.length < MOST_MENTIONERS && !known.includes(path)) addTo(this.#mentions, name, path);
    }
  }

  /** Tools are left out: their settings name the folders that they compile or check. */
  #namedFolders(file: FileFacts, project: string): string[] {
    if (!file.links || isAuxiliary(file, this.#codebase)) return [];
    const paths = file.mentions.filter((mention) => /^[^/]+\/[^/]/.test(mention));
    return paths.flatMap((path) => [folderOf(file.path), project].map((base) => posix.join(base, path, '.')));
  }

  #loadedFolders(file: FileFacts, project: string): string[] {
    const folder = folderOf(file.path);
    const below = (base: string, start: string): string => folderOf(posix.join(base, `${start}x`));
    const computed = (file.links?.computedLoads ?? []).map((start) => {
      if (start.startsWith('.')) return below(folder, start);
      return isAuxiliary(file, this.#codebase) ? folder : project;
    });
    // A build's or a framework's list of files, such as `src/jobs/*.ts`. One with `**` is a linter's or a test runner's.
    const globs = familyOf(file.language) ? file.mentions.filter((each) => /^[^*]+\/\*\.[cm]?[jt]sx?$/.test(each)) : [];
    return [...computed, ...globs.flatMap((glob) => [folder, project].map((base) => below(base, glob)))];
  }
}
