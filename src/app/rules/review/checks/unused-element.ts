import { countOf } from '../../../../platform/text.ts';
import { keptBy } from '../../../analysis/reachability.ts';
import type { App } from '../../../model/app.ts';
import { type Element, isKind } from '../../../model/elements.ts';
import { SOURCE_TOO_LARGE } from '../../../mpr/app-files.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import { FLOWS, type ReviewRule, SCREENS } from '../rule.ts';

const OTHER_KINDS = [
  'entity',
  'enumeration',
  'constant',
  'java action',
  'javascript action',
  'import mapping',
  'export mapping',
  'json structure',
  'regular expression',
  'document template',
  'menu',
];
const REACHED_BY_CODE = /^(microflow|entity|enumeration|constant|java action)$/;
/** By convention, these hold what a module offers to the apps that import it. */
const PUBLIC_FOLDER = /^[\W_\d]*(use[ _-]?me|public)\b/i;
/** Notes, version markers and examples are there to be read in Studio Pro. */
const FOR_READING = /(^|[\W_\d])(read_?me|change_?log|release_?notes|copyright|documentation|examples?)([\W_\d]|$)/i;
const VERSION_MARKER = /(^|_)version$|(^|_)v?\d+_\d+(_\d+)?$/i;

export const unusedElement: ReviewRule = {
  id: 'unused-element',
  category: 'upkeep',
  severity: 'info',
  title: 'Nothing uses an element',
  why: 'It still has to be read, kept working and upgraded, and a microflow with allowed roles can still be called.',
  fix: 'Delete it. If code calls it by a name that it puts together, mark it as used or add mxpert-ignore to its documentation.',
  practice: 'remove-unused-elements',
  page: 'refguide/general-best-practices',
  kinds: [...FLOWS, ...SCREENS, ...OTHER_KINDS],
  withheld({ gaps, isExportedModule }: Inspection): string | undefined {
    if (isExportedModule) return 'this is an exported module, and the apps that use it are not here';
    // A script too large to read is a bundled library, which knows nothing of the model.
    const { length } = gaps.filter(
      ({ what, why }) => !(what.startsWith('javascriptsource/') && why === SOURCE_TOO_LARGE),
    );
    return length > 0 ? `${countOf(length, 'part')} of the app could not be read, and may use any element` : undefined;
  },
  check(element: Element, inspection: Inspection): Problem[] {
    const { app, graph, sourceFiles } = inspection;
    // A page or flow that only refers to itself is still unused, and so is an entity with only its own rules.
    const isUsed = [element, ...app.partsOf(element)].some(
      (part) => graph.to(part).some(({ from }) => from !== element) || inspection.once(usedByCode).has(part),
    );
    if (isUsed || graph.quotedNames.has(element.qualifiedName) || keptBy(element).length > 0 || isOffered(app, element))
      return [];
    if (isForReading(element)) return [];
    const searched =
      sourceFiles > 0 ? 'Nothing in the model or in the Java and JavaScript sources' : 'Nothing in the model';
    const unseen =
      sourceFiles === 0 && REACHED_BY_CODE.test(element.kind)
        ? ' There were no Java or JavaScript sources to search.'
        : '';
    return [{ message: `${searched} uses this ${element.kind}.${unseen}` }];
  },
};

function usedByCode({ code }: Inspection): Set<Element> {
  return new Set(code.map(({ to }) => to));
}

/** Whether it is there for other apps to use. */
function isOffered(app: App, element: Element): boolean {
  return element.isApi || isInToolbox(app, element) || element.folder.some((name) => PUBLIC_FOLDER.test(name));
}

function isInToolbox(app: App, element: Element): boolean {
  if (isKind(element, 'java action', 'javascript action')) return app.contentOf(element).toolbox !== undefined;
  if (!isKind(element, ...FLOWS)) return false;
  const { toolbox, workflowToolbox } = app.contentOf(element);
  return toolbox !== undefined || workflowToolbox !== undefined;
}

function isForReading({ kind, name, folder }: Element): boolean {
  const isMarker = (kind === 'constant' || kind === 'snippet') && VERSION_MARKER.test(name);
  return isMarker || [name, ...folder].some((each) => FOR_READING.test(each));
}
