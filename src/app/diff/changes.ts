import { compareText } from '../../platform/text.ts';
import { detailLines } from '../decode/compare/details.ts';
import { compareElements, followsRename, guidOf, isWholeUnit } from '../decode/compare/elements.ts';
import { Places } from '../decode/compare/places.ts';
import type { Element, UnreadPart } from '../model/elements.ts';
import { type Pairing, pairUp } from '../model/pairing.ts';
import { faultOf } from '../mpr/unit.ts';
import type { OpenApp } from '../open-app.ts';
import { describe } from '../render/text/describe.ts';
import { diffLines, marked } from './hunks.ts';

export interface Change {
  /** As it is now, or was when it was removed. */
  name: string;
  kind: string;
  /** The first that applies of renamed, moved and changed. The text has the rest. */
  change: 'added' | 'removed' | 'changed' | 'renamed' | 'moved';
  /** A unified diff of the text form, and a `~` line for each change that this form does not show. Masked. */
  text: string;
  previousName?: string;
  /** Absent for what belongs to the whole app. */
  module?: string;
  fromMarketplace: boolean;
  /** Nothing changed but the names of other elements that were renamed or moved. */
  followsRename?: true;
}

export interface ModelDiff {
  changes: Change[];
  /** What could not be read on either side, and is therefore not compared. */
  incomplete: UnreadPart[];
}

interface Sides {
  before: Places;
  after: Places;
  /** The new qualified name by the old one. */
  renames: ReadonlyMap<string, string>;
}

/** Ids outlive a rename or a move. Names find what an import of a module has given new ids. */
const ELEMENT_KEYS = [
  (element: Element): string => `${element.kind} ${element.unitId} ${isWholeUnit(element) ? '' : element.id}`,
  (element: Element): string => guidOf(element) && `${element.kind} ${guidOf(element)}`,
  ({ kind, qualifiedName, excluded }: Element): string => `${kind} ${qualifiedName} ${excluded}`,
  ({ kind, qualifiedName }: Element): string => `${kind} ${qualifiedName}`,
  ({ kind, id }: Element): string => id && `${kind} ${id}`,
];

/** Which element of one state of an app is which of another. */
export interface Matching extends Sides, Pairing<Element> {}

export function matchApps(from: OpenApp, to: OpenApp): Matching {
  const [before, after] = [new Places(from.model), new Places(to.model)];
  const pairing = pairUp(before.elements, after.elements, ELEMENT_KEYS);
  return { ...pairing, before, after, renames: renamesOf(pairing.pairs, before, after) };
}

/** What differs between two states of an app. The app's own modules come before those from the Marketplace. */
export function diffApps(from: OpenApp, to: OpenApp): ModelDiff {
  const sides = matchApps(from, to);
  const { before, after, pairs, added, removed } = sides;
  const incomplete = [...gapsOf(before, 'before'), ...gapsOf(after, 'after')];
  const changes = [
    ...removed.flatMap((element) => wholeChange('removed', element, before, after)),
    ...added.flatMap((element) => wholeChange('added', element, after, before)),
  ];
  for (const [was, is] of pairs) {
    try {
      changes.push(...changeBetween(was, is, sides));
    } catch (error) {
      incomplete.push({ what: `${is.kind} ${is.qualifiedName}`, why: faultOf(error) });
    }
  }
  changes.sort((a, b) => Number(a.fromMarketplace) - Number(b.fromMarketplace) || compareText(a.name, b.name));
  return { changes, incomplete };
}

function gapsOf({ app }: Places, side: string): UnreadPart[] {
  return app.gaps.map(({ what, why }) => ({ what: `${what}, ${side} the change`, why }));
}

function changeOf({ qualifiedName, kind, module }: Element, change: Change['change'], lines: string[]): Change {
  const fromMarketplace = module?.fromMarketplace ?? false;
  return { name: qualifiedName, kind, change, text: lines.join('\n'), module: module?.name, fromMarketplace };
}

function textOf(element: Element, { app }: Places): string {
  return element.kind === 'folder' ? `folder ${element.name}` : describe(app, element, { canonicalOrder: true }).text;
}

function wholeChange(change: 'added' | 'removed', element: Element, side: Places, other: Places): Change[] {
  // A folder with something in it comes and goes with its contents.
  if (other.cannotRead(element) || (element.kind === 'folder' && side.holdsAnything(element))) return [];
  return [changeOf(element, change, marked(change === 'added' ? '+' : '-', textOf(element, side)))];
}

function changeBetween(was: Element, is: Element, sides: Sides): Change[] {
  const { differences, doubtful } = compareElements(was, is, sides.before, sides.after);
  const moved = hasMoved(was, is, sides);
  const edited = differences.length > 0 || doubtful;
  if (!edited && !moved) return [];
  const hunks = edited ? diffLines(textOf(was, sides.before), textOf(is, sides.after)) : [];
  const lines = [...(moved ? [`~ moved from ${placeOf(was)} to ${placeOf(is)}`] : []), ...hunks];
  const unexplained = differences.filter((difference) => !followsRename(difference, sides.renames));
  lines.push(...detailLines(hunks.length > 0 ? unexplained : differences, hunks));
  if (lines.length === 0) return [];
  const change = changeOf(is, was.name !== is.name ? 'renamed' : moved ? 'moved' : 'changed', lines);
  if (was.qualifiedName !== is.qualifiedName) change.previousName = was.qualifiedName;

  if (change.change === 'changed' && !doubtful && unexplained.length === 0) change.followsRename = true;
  return [change];
}

/** What stays in a folder or module that was renamed has not moved. */
function hasMoved(was: Element, is: Element, { before, after }: Sides): boolean {
  if (is.kind === 'module') return false;
  const sameModule = was.module?.name === is.module?.name || before.moduleIdOf(was) === after.moduleIdOf(is);
  return (
    !sameModule ||
    (before.containerIdOf(was) !== after.containerIdOf(is) && was.folder.join('/') !== is.folder.join('/'))
  );
}

const placeOf = ({ module, folder }: Element): string => [module?.name ?? 'the app', ...folder].join('/');

function renamesOf(pairs: [Element, Element][], before: Places, after: Places): Map<string, string> {
  const members = pairs.flatMap(
    ([was, is]) => pairUp(before.app.partsOf(was), after.app.partsOf(is), [({ id }): string => id]).pairs,
  );
  const renamed = [...pairs, ...members].filter(([was, is]) => was.qualifiedName !== is.qualifiedName);
  return new Map(renamed.map(([was, is]) => [was.qualifiedName, is.qualifiedName]));
}
