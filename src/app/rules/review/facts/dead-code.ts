import { addTo } from '../../../../platform/groups.ts';
import { compareText, countOf, inWords } from '../../../../platform/text.ts';
import { isOffered, Reachability } from '../../../analysis/reachability.ts';
import type { App } from '../../../model/app.ts';
import type { Attribute } from '../../../model/domain.ts';
import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { isFlow } from '../../../model/kinds.ts';
import type { Module } from '../../../model/module.ts';
import { SOURCE_TOO_LARGE } from '../../../mpr/app-files.ts';
import type { Inspection } from '../inspection.ts';
import { SCREENS } from '../rule.ts';
import { isSuppressed } from '../suppression.ts';
import { whileMerging } from './merge.ts';

export const REMOVABLE_KINDS = [
  ...[...FLOW_KINDS, ...SCREENS, 'workflow', 'java action', 'javascript action', 'document template', 'menu'],
  ...['entity', 'enumeration', 'constant', 'regular expression', 'import mapping', 'export mapping', 'json structure'],
];

/** Notes, version markers and examples are there to be read in Studio Pro. */
const FOR_READING = /(^|[\W_\d])(read_?me|change_?log|release_?notes|copyright|documentation|examples?)([\W_\d]|$)/i;
const VERSION_MARKER = /(^|_)version$|(^|_)v?\d+_\d+(_\d+)?$/i;
const API_NAME = /^_?api(\b|_)/i;
const PRIVATE_FOLDER = /private|internal|deprecated/i;

/** An element that nothing reaches. */
export interface DeadElement {
  /** The dead element at the top of those that lead to it; itself if none does. */
  root: Element;
  /** The other dead elements that use it. */
  users: Element[];
}

/** Why it cannot be told what is dead, if so. */
export function whyDeadCodeIsUnknown(inspection: Inspection): string | undefined {
  const { gaps, isExportedModule } = inspection;
  if (isExportedModule) return 'this is an exported module, and the apps that use it are not here';
  // A script too large to read is a bundled library, which knows nothing of the model.
  const { length } = gaps.filter(
    ({ what, why }) => !(what.startsWith('javascriptsource/') && why === SOURCE_TOO_LARGE),
  );
  return length > 0
    ? `${countOf(length, 'part')} of the app could not be read, and may use any element`
    : whileMerging(inspection);
}

/** The elements that the team could delete, because nothing that runs or has to stay leads to them. */
export function deadCode(inspection: Inspection): Map<Element, DeadElement> {
  const candidates = inspection.app.elements.filter(({ kind }) => REMOVABLE_KINDS.includes(kind));
  const staying = candidates.filter((element) => hasToStay(element, inspection));
  const reachability = new Reachability(inspection.links, staying);
  const unreached = candidates
    .filter((element) => !element.excluded && !reachability.reaches(element))
    .sort((a, b) => compareText(a.qualifiedName, b.qualifiedName));
  const uses = new Map(unreached.map((element) => [element, new Set(reachability.usedBy(element))]));
  const users = new Map<Element, Element[]>();
  for (const [user, used] of uses) {
    for (const element of used) if (element !== user) addTo(users, element, user);
  }
  const dead = new Map<Element, DeadElement>();
  const claimFrom = (root: Element): void => {
    const below = new Set([root]);
    for (const element of below) {
      if (dead.has(element) || !uses.has(element)) continue;
      dead.set(element, { root, users: users.get(element) ?? [] });
      for (const used of uses.get(element) ?? []) below.add(used);
    }
  };
  for (const element of unreached) if (!users.has(element)) claimFrom(element);
  // What is left hangs below elements that use each other.
  for (const element of unreached) if (!dead.has(element)) claimFrom(cycleAbove(element, users));
  return dead;
}

function cycleAbove(start: Element, users: Map<Element, Element[]>): Element {
  const passed = new Set<Element>();
  let element = start;
  while (!passed.has(element)) {
    passed.add(element);
    element = users.get(element)?.[0] ?? element;
  }
  return element;
}

function hasToStay(element: Element, inspection: Inspection): boolean {
  const { module } = element;
  // A library offers its examples excluded, for its users to copy.
  if (isOffered(element) || isForReading(element)) return true;
  if (element.excluded || !module) return false;
  return (
    !inspection.owns(module) ||
    isSuppressed('unused-element', element, {}) ||
    (isLibraryApi(element) && inspection.once(libraries).has(module)) ||
    isAccountEntity(element, inspection.app) ||
    (element.kind === 'microflow' && inspection.once(storedFlowNames).some((each) => suits(element, each)))
  );
}

function isVersionMarker({ kind, name }: Element): boolean {
  return (kind === 'constant' || kind === 'snippet') && VERSION_MARKER.test(name);
}

function isForReading(element: Element): boolean {
  return isVersionMarker(element) || [element.name, ...element.folder].some((each) => FOR_READING.test(each));
}

/** Users sign in as these without anything in the model that names them. */
function isAccountEntity({ kind, qualifiedName }: Element, { domain }: App): boolean {
  return kind === 'entity' && domain.lineage(qualifiedName).some((each) => each.qualifiedName === 'System.User');
}

function isLibraryApi(element: Element): boolean {
  const { kind, name, folder } = element;
  if (folder.some((each) => PRIVATE_FOLDER.test(each))) return false;
  return isAction(element) || (isFlow(kind) && [name, ...folder].some((each) => API_NAME.test(each)));
}

const isAction = ({ kind }: Element): boolean => kind.endsWith(' action');

/** The modules that are made for other apps: published, with an API or a version marker, or mostly made of actions. */
export function libraries({ app }: Inspection): Set<Module> {
  const isLibrary = ({ fromMarketplace, marketplaceId, documents }: Module): boolean =>
    fromMarketplace ||
    marketplaceId !== '' ||
    documents.some((each) => isOffered(each) || isVersionMarker(each)) ||
    documents.filter(isAction).length > Math.max(1, documents.length / 3);
  return new Set(app.modules.filter(isLibrary));
}

/** The attributes in which the app stores the name of a microflow to call, such as a deep link's or an agent's tool's. */
export function storedFlowNames({ app }: { app: App }): Attribute[] {
  return app
    .ofKind('attribute')
    .filter(({ type, name, module }) => type === 'String' && /microflow(name)?$/i.test(name) && !module?.builtIn)
    .filter(({ owner }) => app.domain.isPersistable(owner.qualifiedName));
}

/** Whether a flow's name, folder or documentation says that it is one of the things whose names an attribute stores. */
function suits({ name, folder, documentation }: Element, { owner }: Attribute): boolean {
  const thing = inWords(owner.name);
  if (thing === 'microflow') return false;
  const words = ` ${[name, ...folder, documentation]
    .map(inWords)
    .join(' ')
    .replace(/[\W_]+/g, ' ')} `;
  const spellings = thing === 'deep link' ? [thing, 'deeplink', 'dl'] : [thing];
  return spellings.some((each) => words.includes(` ${each} `) || words.includes(` ${each}s `));
}
