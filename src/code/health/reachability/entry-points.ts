import { posix } from 'node:path';
import { folderOf } from '../../sources/paths.ts';
import type { Codebase } from '../codebase.ts';
import { targetsIn } from '../imports/manifests.ts';
import type { FileFacts } from '../parsing/file-facts.ts';
import { ENTRY_POINTS, FRAMEWORKS, TOOL_FILES, WIDGET_ENTRY } from './conventions.ts';

/** Tests, examples, scripts and the configuration of tools: what runs, but is not the product. */
export function isAuxiliary({ path, role }: FileFacts, { projects, apps }: Codebase): boolean {
  if (apps.placeOf(path)?.action) return false;
  const inProject = projects.inside(path);
  return /^(test|example|declarations)$/.test(role) || TOOL_FILES.some((each) => each.test(inProject));
}

/** The files where the product starts: by a manifest, a name, a `main`, a framework, or the model of a Mendix app. */
export function productEntryPoints(codebase: Codebase): Set<string> {
  const files = [...codebase.files.values()];
  const declared = files.flatMap((file) => declaredBy(file, codebase));
  return new Set([...declared, ...files.filter((file) => startsProduct(file, codebase)).map(({ path }) => path)]);
}

function startsProduct(file: FileFacts, codebase: Codebase): boolean {
  const { path, links, language } = file;
  const { files, projects, apps } = codebase;
  if (!links) return false;
  const place = apps.placeOf(path);
  if (place?.action) return place.action.isUsed;
  if (links.isProgram && !isAuxiliary(file, codebase)) return true;
  if (place || links.java) return false;
  const inProject = projects.inside(path);
  if (ENTRY_POINTS.some((pattern) => pattern.test(inProject))) return true;
  if (language === 'python') return false;
  const isWidget = /(^|\/)src$/.test(folderOf(path)) && files.has(path.replace(WIDGET_ENTRY, '.xml'));
  const uses = (framework: RegExp): boolean =>
    projects.dependenciesOf(projects.of(path)).some((name) => framework.test(name));
  return isWidget || FRAMEWORKS.some(([framework, started]) => started.test(inProject) && uses(framework));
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
