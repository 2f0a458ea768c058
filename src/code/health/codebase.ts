import { ImportGraph } from './imports/graph.ts';
import type { Sources } from './imports/resolver.ts';
import { type AppFacts, MendixApps } from './mendix.ts';
import { Projects } from './reachability/projects.ts';

/** The files of a workspace, and how they belong together. */
export interface Codebase extends Sources {
  graph: ImportGraph;
  projects: Projects;
  apps: MendixApps;
}

export async function codebaseOf(sources: Sources, appsByFolder: ReadonlyMap<string, AppFacts>): Promise<Codebase> {
  const apps = new MendixApps(appsByFolder);
  return { ...sources, apps, graph: await ImportGraph.of(sources), projects: new Projects(sources, apps) };
}
