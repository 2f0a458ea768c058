import { folderOf, foldersAbove, inFolder, nameOf } from '../../sources/paths.ts';
import { dependenciesOf, PROJECT_FILE } from '../imports/manifests.ts';
import type { Sources } from '../imports/resolver.ts';
import type { MendixApps } from '../mendix.ts';

/** Divides a workspace into projects: a folder with a manifest, a Mendix module's code, or else the workspace. */
export class Projects {
  readonly folders = new Set(['']);
  readonly #sources: Sources;
  readonly #apps: MendixApps;

  constructor(sources: Sources, apps: MendixApps) {
    this.#sources = sources;
    this.#apps = apps;
    for (const path of sources.files.keys()) if (PROJECT_FILE.test(nameOf(path))) this.folders.add(folderOf(path));
  }

  of(path: string): string {
    return this.#apps.placeOf(path)?.moduleFolder ?? foldersAbove(path).find((each) => this.folders.has(each)) ?? '';
  }

  /** A file's path from its project's folder. */
  inside(path: string): string {
    return path.slice(inFolder(this.of(path), '').length);
  }

  has(project: string, name: string): boolean {
    return this.#sources.files.has(inFolder(project, name));
  }

  /** With those of the workspace's own package.json, where a monorepo may keep them all. */
  dependenciesOf(project: string): string[] {
    return [project, ''].flatMap((folder) => {
      const json = this.#sources.files.get(inFolder(folder, 'package.json'))?.manifest?.packageJson;
      return json ? dependenciesOf(json) : [];
    });
  }
}
