import { posix } from 'node:path';
import * as z from 'zod';
import { groupBy } from '../../../platform/groups.ts';
import { compareText, decodeText } from '../../../platform/text.ts';
import type { Module } from '../../model/module.ts';
import { compareVersions } from '../../model/versions.ts';
import { readLibrary } from '../../mpr/library-files.ts';
import { type Coordinate, coordinateInName, identifyJar } from './jar-identity.ts';

/** A Java library on the app's class path. */
export interface Jar extends Coordinate {
  /** Absent for a managed dependency that has not been downloaded. */
  file?: string;
  /** Whether the build fetches it, rather than finding it in `userlib`. */
  managed: boolean;
  /** The modules that declare it, directly or through another library, or that mark it as theirs. */
  neededBy: string[];
  /** Whether the class path has the same library once more. */
  doubled: boolean;
  /** Why its file could not be read. It is then known by its name alone. */
  fault?: string;
}

type Found = Omit<Jar, 'doubled'>;

/** What Studio Pro writes beside the managed dependencies that it has resolved. */
const Resolution = z.object({
  components: z.array(z.object({ 'bom-ref': z.string(), group: z.string(), name: z.string(), version: z.string() })),
  dependencies: z.array(z.object({ ref: z.string(), dependsOn: z.array(z.string()).default([]) })).default([]),
});

/** The sources, documentation and tests that are published beside a library hold none of its classes. */
const COMPANION = /-(sources|javadoc|tests)\.jar$/i;

const keyOf = ({ group, artifact }: Coordinate): string => `${group}:${artifact}`;

/** ServiceMix publishes other libraries again, with the same classes, under a group and a prefix of its own. */
const REPACKAGER = 'org.apache.servicemix.bundles';

const libraryOf = ({ artifact }: Coordinate): string => artifact.toLowerCase().replace(`${REPACKAGER}.`, '');

export function jarsOf(modules: Module[], folder: string, paths: string[]): Jar[] {
  const unmanaged = paths
    .filter((path) => /^userlib\/.*\.jar$/i.test(path))
    .map((file) => ({ ...identifyJar(folder, file), file, managed: false, neededBy: markedBy(file, paths, modules) }));
  const all = [...unmanaged, ...managedJars(modules, folder, paths)];
  const byLibrary = groupBy(all, libraryOf);
  return all
    .map((jar) => {
      const doubled = byLibrary.get(libraryOf(jar))?.some((other) => isSameLibrary(jar, other));
      return { ...jar, doubled: doubled ?? false };
    })
    .sort((a, b) => compareText(a.artifact.toLowerCase(), b.artifact.toLowerCase()));
}

/** Whether two entries are one library. Two files of one managed version are its builds for different platforms. */
export function isSameLibrary(a: Found, b: Found): boolean {
  if (a === b || libraryOf(a) !== libraryOf(b)) return false;
  if ([a, b].some(({ file = '' }) => COMPANION.test(file))) return false;
  if (a.managed && b.managed && a.version === b.version) return false;
  return a.group === b.group || [a, b].some(({ group }) => !group || group === REPACKAGER);
}

/** By convention, an empty file such as `guava-19.0.jar.CommunityCommons.RequiredLib` says who needs a jar. */
function markedBy(jar: string, paths: string[], modules: Module[]): string[] {
  const stem = jar.slice(0, -'jar'.length);
  const markers = paths.filter((path) => path.startsWith(stem) && !/\.jar$/i.test(path));
  const words = markers.flatMap((path) =>
    path
      .slice(stem.length)
      .toLowerCase()
      .replace(/required(lib)?$/, '')
      .split('.'),
  );
  return modules.map(({ name }) => name).filter((name) => words.includes(name.toLowerCase()));
}

function managedJars(modules: Module[], folder: string, paths: string[]): Found[] {
  const { components, dependencies } = resolutionIn(folder, paths);
  const files = new Set(paths.filter((path) => /^vendorlib\/.*\.jar$/i.test(path)));
  const fileByName = new Map([...files].map((path) => [posix.parse(path).name, path]));
  const byReference = new Map<string, Found>();
  for (const { 'bom-ref': reference, group, name: artifact, version } of components) {
    const file = fileByName.get(`${artifact}-${version}`);
    if (file) files.delete(file);
    // A `pom` only gathers other libraries.
    if (!reference.includes('type=pom'))
      byReference.set(reference, { group, artifact, version, file, managed: true, neededBy: [] });
  }
  const others = [...files].map((file) => ({ ...identifyJar(folder, file), file, managed: true, neededBy: [] }));
  const jars: Found[] = [...byReference.values(), ...others];
  const needs = new Map(dependencies.map(({ ref, dependsOn }) => [byReference.get(ref), dependsOn]));
  for (const { name, javaDependencies } of modules) {
    const needed = new Set(javaDependencies.filter(({ included }) => included).map((each) => resolved(each, jars)));
    for (const jar of needed) {
      jar.neededBy.push(name);
      for (const next of (needs.get(jar) ?? []).flatMap((reference) => byReference.get(reference) ?? []))
        needed.add(next);
    }
  }
  return jars;
}

/** The jar that a declared dependency comes to, which is added if it is new. The build takes the highest version asked for. */
function resolved({ group, artifact, version }: Coordinate, jars: Found[]): Found {
  const declared = { group, artifact, version, managed: true, neededBy: [] };
  const isNamedSo = ({ file }: Found): boolean => coordinateInName(file ?? '').artifact === artifact;
  const jar =
    jars.find((each) => keyOf(each) === keyOf(declared)) ?? jars.find((each) => !each.group && isNamedSo(each));
  if (!jar) jars.push(declared);
  else if (!jar.file && compareVersions(version, jar.version) > 0) jar.version = version;
  else jar.group = group;
  return jar ?? declared;
}

/** Without a sound list, each jar in `vendorlib` is opened instead. */
function resolutionIn(folder: string, paths: string[]): z.output<typeof Resolution> {
  const path = paths.find((each) => /^vendorlib\/vendorlib-sbom\.json$/i.test(each));
  const bytes = path === undefined ? undefined : readLibrary(folder, path).value;
  try {
    return Resolution.parse(JSON.parse(bytes ? decodeText(bytes) : ''));
  } catch {
    return { components: [], dependencies: [] };
  }
}
