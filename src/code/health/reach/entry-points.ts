import { posix } from 'node:path';
import { folderOf } from '../../sources/languages.ts';
import type { Codebase } from '../codebase.ts';
import { targetsIn } from '../imports/manifests.ts';
import type { FileFacts } from '../parsing/file-facts.ts';
import { ENTRY_POINTS, TOOL_FILES, WIDGET_ENTRY } from './conventions.ts';

/** Tests, examples, scripts and the configuration of tools: what runs, but is not the product. */
export function isAuxiliary({ path, role }: FileFacts, { projects, apps }: Codebase): boolean {
  if (apps.placeOf(path)?.action) return false;
  const inProject = projects.inside(path);
  return /^(test|example|declarations)$/.test(role) || TOOL_FILES.some((each) => each.test(inProject));
}

/** The files where the product starts: by a manifest, a name, a `main`, or the model of a Mendix app. */
export function productEntryPoints(codebase: Codebase): Set<string> {
  const { files, projects, apps } = codebase;
  const entries = new Set<string>();
  for (const file of files.values()) {
    const { path, links } = file;
    for (const entry of declaredBy(file, codebase)) entries.add(entry);
    if (!links) continue;
    const place = apps.placeOf(path);
    const isWidget = /(^|\/)src$/.test(folderOf(path)) && files.has(path.replace(WIDGET_ENTRY, '.xml'));
    const isByName = !place && !links.java && ENTRY_POINTS.some((each) => each.test(projects.inside(path)));
    const isProgram = links.isProgram && !isAuxiliary(file, codebase);
    if (place?.action ? place.action.isUsed : isWidget || isByName || isProgram) entries.add(path);
  }
  return entries;
}

/** What a package.json offers to run or to import. */
function declaredBy({ path, manifest }: FileFacts, { files, graph }: Codebase): string[] {
  if (!manifest?.packageJson) return [];
  const { main, module, source, types, browser, bin, exports } = manifest.packageJson;
  const folder = folderOf(path);
  return targetsIn([main, module, source, types, browser, bin, exports]).flatMap((target) => {
    if (!target.includes('*')) return graph.scripts.sourceOf(folder, target) ?? [];
    const [start = ''] = target.split('*');
    const starts = [start, start.replace(/^(\.\/)?(dist|build|lib|out)\//, 'src/')].map((each) =>
      posix.join(folder, each).replace(/^\.\/?$/, ''),
    );
    return [...files.keys()].filter((each) => starts.some((prefix) => each.startsWith(prefix)));
  });
}
