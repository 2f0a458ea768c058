import { yieldToEventLoop } from '../../../platform/event-loop.ts';
import { folderOf, foldersAbove, inFolder } from '../../sources/paths.ts';
import { type Family, familyOf } from '../parsing/file-facts.ts';
import { JavaResolver } from './java.ts';
import { PythonResolver } from './python.ts';
import type { Resolver, Sources } from './resolver.ts';
import { ScriptResolver } from './script.ts';

export interface UnresolvedImport {
  from: string;
  specifier: string;
}

/** By importer, the files that it imports. */
type Edges = Map<string, Set<string>>;

export class ImportGraph {
  readonly edges: Edges = new Map();
  readonly unresolved: UnresolvedImport[] = [];
  readonly scripts: ScriptResolver;
  readonly #sources: Sources;
  /** The imports that run as their file loads. */
  readonly #eager: Edges = new Map();

  private constructor(sources: Sources) {
    this.#sources = sources;
    this.scripts = new ScriptResolver(sources);
  }

  static async of(sources: Sources): Promise<ImportGraph> {
    const graph = new ImportGraph(sources);
    const resolvers: Record<Family, Resolver> = {
      script: graph.scripts,
      java: new JavaResolver(sources),
      python: new PythonResolver(sources),
    };
    for (const file of sources.files.values()) {
      const family = familyOf(file.language);
      if (!family) continue;
      await yieldToEventLoop();
      const { targets, unresolved } = resolvers[family].resolve(file);
      const others = targets.filter(({ to }) => to !== file.path);
      graph.edges.set(file.path, new Set(others.map(({ to }) => to)));
      graph.#eager.set(file.path, new Set(others.filter(({ isDeferred }) => !isDeferred).map(({ to }) => to)));
      for (const specifier of new Set(unresolved)) graph.unresolved.push({ from: file.path, specifier });
    }
    return graph;
  }

  /** Each file that the roots lead to, with the root that does. */
  reachedFrom(roots: Iterable<string>): Map<string, string> {
    const reached = new Map([...roots].map((root) => [root, root]));
    for (const [path, root] of reached) {
      // Python runs the `__init__.py` of each package around a module.
      const packages = path.endsWith('.py') ? foldersAbove(path).map((folder) => inFolder(folder, '__init__.py')) : [];
      for (const next of [...(this.edges.get(path) ?? []), ...packages])
        if (!reached.has(next) && this.#sources.files.has(next)) reached.set(next, root);
    }
    return reached;
  }

  /** Groups of files that all lead to each other as they load, the largest first. */
  cycles(): string[][] {
    return stronglyConnected(this.#eager)
      .filter((group) => group.length > 1)
      .map((group) => group.sort())
      .sort((a, b) => b.length - a.length);
  }

  /** A shortest way from a file of a cycle back to itself. It leaves the folder if it can. */
  loopIn(cycle: string[]): string[] {
    const members = new Set(cycle);
    const nextOf = (path: string): string[] => [...(this.#eager.get(path) ?? [])].filter((to) => members.has(to));
    const leaves = (from: string): string | undefined => nextOf(from).find((to) => folderOf(to) !== folderOf(from));
    const first = cycle.find(leaves) ?? cycle[0] ?? '';
    const second = leaves(first) ?? nextOf(first)[0] ?? '';
    const cameFrom = new Map([[second, first]]);
    for (const path of cameFrom.keys()) for (const to of nextOf(path)) if (!cameFrom.has(to)) cameFrom.set(to, path);
    const loop = [first];
    for (let path = cameFrom.get(first); path && path !== first; path = cameFrom.get(path)) loop.push(path);
    return [...loop, first].reverse();
  }
}

/** Kosaraju's algorithm, without recursion: a chain of imports can be longer than the call stack. */
function stronglyConnected(edges: Edges): string[][] {
  const finished: string[] = [];
  const importers: Edges = new Map();
  const seen = new Set<string>();
  const stack: { path?: string; rest: Iterator<string> }[] = [{ rest: edges.keys() }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const { done, value: next } = top.rest.next();
    if (done) {
      if (top.path) finished.push(top.path);
      stack.pop();
      continue;
    }
    if (top.path) importers.set(next, (importers.get(next) ?? new Set<string>()).add(top.path));
    if (!seen.has(next)) stack.push({ path: next, rest: (edges.get(next) ?? new Set<string>()).values() });
    seen.add(next);
  }
  const groups: string[][] = [];
  for (const start of finished.reverse()) {
    if (!seen.delete(start)) continue;
    const group = [start];
    for (const path of group) for (const from of importers.get(path) ?? []) if (seen.delete(from)) group.push(from);
    groups.push(group);
  }
  return groups;
}
