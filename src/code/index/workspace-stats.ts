import type { Corpus, Document } from '../../search/corpus.ts';
import { folderOf } from '../sources/paths.ts';
import type { DocumentMeta } from './document-meta.ts';
import type { Role } from './roles.ts';

/** What only the index as a whole can tell. */
export interface WorkspaceStats {
  files: Document<DocumentMeta>[];
  elements: Document<DocumentMeta>[];
  /** By document number: a role that a file has because of what else is in the workspace. */
  derivedRoles: (Role | undefined)[];
  /** By qualified name: how many elements use it. */
  users: Map<string, number>;
}

const MODULE_FOLDER = /^(.*?)\/?(?:javasource|javascriptsource|themesource)\/([^/]+)\//;
const VERSION_FOLDER = /^((?:.*?\/)??)v(\d+)\//;

const taken = new WeakMap<Corpus<DocumentMeta>, { writes: number; stats: WorkspaceStats }>();

/** Taken once for each state of the index. */
export function workspaceStatsOf(corpus: Corpus<DocumentMeta>): WorkspaceStats {
  const writes = corpus.segments.length;
  const known = taken.get(corpus);
  if (known?.writes === writes) return known.stats;
  const stats: WorkspaceStats = { files: [], elements: [], derivedRoles: [], users: new Map() };
  for (const document of corpus.byKey.values()) {
    (document.meta.element ? stats.elements : stats.files).push(document);
    for (const name of document.meta.element?.uses ?? []) stats.users.set(name, (stats.users.get(name) ?? 0) + 1);
  }
  stats.derivedRoles = derivedRolesOf(stats.files);
  taken.set(corpus, { writes, stats });
  return stats;
}

/** The code that came with a Marketplace module, and a `v1` folder that has a `v2` beside it. */
function derivedRolesOf(files: Document<DocumentMeta>[]): WorkspaceStats['derivedRoles'] {
  const marketplace = new Set<string>();
  const newest = new Map<string, number>();
  const versioned: { number: number; parent: string; version: number }[] = [];
  for (const { meta, number } of files) {
    for (const name of meta.marketplace ?? []) marketplace.add(`${folderOf(meta.path)}:${name}`);
    const [, parent, version] = VERSION_FOLDER.exec(meta.path) ?? [];
    if (parent === undefined) continue;
    versioned.push({ number, parent, version: Number(version) });
    newest.set(parent, Math.max(Number(version), newest.get(parent) ?? 0));
  }
  const derivedRoles: WorkspaceStats['derivedRoles'] = [];
  for (const { number, parent, version } of versioned)
    if (version !== newest.get(parent)) derivedRoles[number] = 'superseded';
  for (const { meta, number } of marketplace.size > 0 ? files : []) {
    const [, app, module] = MODULE_FOLDER.exec(meta.path) ?? [];
    if (marketplace.has(`${app}:${module?.toLowerCase()}`)) derivedRoles[number] = 'marketplace';
  }
  return derivedRoles;
}
