import type { Corpus, Document } from '../search/corpus.ts';
import type { Entry } from './documents.ts';
import { folderOf } from './languages.ts';
import type { Role } from './ranking/roles.ts';

/** What only the index as a whole can tell. */
export interface Census {
  files: Document<Entry>[];
  elements: Document<Entry>[];
  /** By document number: a role that a file has because of what else is in the workspace. */
  standing: (Role | undefined)[];
  /** By qualified name: how many elements use it. */
  users: Map<string, number>;
}

const MODULE_FOLDER = /^(.*?)\/?(?:javasource|javascriptsource|themesource)\/([^/]+)\//;
const VERSION_FOLDER = /^((?:.*?\/)??)v(\d+)\//;

const taken = new WeakMap<Corpus<Entry>, { writes: number; census: Census }>();

/** Taken once for each state of the index. */
export function censusOf(corpus: Corpus<Entry>): Census {
  const writes = corpus.segments.length;
  const known = taken.get(corpus);
  if (known?.writes === writes) return known.census;
  const census: Census = { files: [], elements: [], standing: [], users: new Map() };
  for (const document of corpus.byKey.values()) {
    (document.meta.element ? census.elements : census.files).push(document);
    for (const name of document.meta.element?.uses ?? []) census.users.set(name, (census.users.get(name) ?? 0) + 1);
  }
  census.standing = standingOf(census.files);
  taken.set(corpus, { writes, census });
  return census;
}

/** The code that came with a Marketplace module, and a `v1` folder that has a `v2` beside it. */
function standingOf(files: Document<Entry>[]): Census['standing'] {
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
  const standing: Census['standing'] = [];
  for (const { number, parent, version } of versioned)
    if (version !== newest.get(parent)) standing[number] = 'superseded';
  for (const { meta, number } of marketplace.size > 0 ? files : []) {
    const [, app, module] = MODULE_FOLDER.exec(meta.path) ?? [];
    if (marketplace.has(`${app}:${module?.toLowerCase()}`)) standing[number] = 'marketplace';
  }
  return standing;
}
