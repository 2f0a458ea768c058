// The elements that both sides of an open merge changed, each in its three states.
import { basename, dirname } from 'node:path';
import { UserError } from '../../platform/errors.ts';
import type { OpenApp } from '../open-app.ts';
import { describe } from '../render/text/describe.ts';
import { type Change, diffApps } from './changes.ts';
import type { MergeKind, OpenMerge } from './merge.ts';
import { Repository } from './repository.ts';
import { openRevision } from './revision.ts';

export interface Conflict {
  name: string;
  kind: string;
  /** The text form on each side; null where the element does not exist. Absent if git does not have the side. */
  base?: string | null;
  mine: string | null;
  theirs?: string | null;
  /** What each side changed since the base, as in a `Change`. */
  mineDiff?: string;
  theirsDiff?: string;
}

/** The revision that is being brought in, and the one that its changes count from, unless that is where the two part. */
const SIDES: Partial<Record<MergeKind, { theirs: string; base?: string }>> = {
  merge: { theirs: 'MERGE_HEAD' },
  rebase: { theirs: 'REBASE_HEAD', base: 'REBASE_HEAD^' },
  'cherry-pick': { theirs: 'CHERRY_PICK_HEAD', base: 'CHERRY_PICK_HEAD^' },
  revert: { theirs: 'REVERT_HEAD^', base: 'REVERT_HEAD' },
};

type Sides = Record<'base' | 'mine' | 'theirs', OpenApp>;

export async function conflictsIn(app: OpenApp, file: string, merge: OpenMerge): Promise<Conflict[]> {
  const sides = await openSides(file, merge.kind).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
  });
  const unmergedUnits = merge.unmergedFiles.map((path) => basename(path, '.mxunit'));
  const units = new Set([...merge.markedUnits, ...unmergedUnits]);
  const found = sides ? changedOnBothSides(sides, merge.markedUnits) : [];
  const explained = new Set(found.map(({ unitId }) => unitId));
  // What only the .mpr or git calls a conflict, such as a move on both sides.
  const others = app.model.elements
    .filter(({ unitId, owner }) => !owner && units.has(unitId) && !explained.has(unitId))
    .filter((element) => !sides || merge.markedUnits.includes(element.unitId))
    .map(({ qualifiedName: name, kind }): Conflict => {
      const text = (side: OpenApp): string | null => textIn(side, name, kind);
      return sides
        ? { name, kind, base: text(sides.base), mine: text(sides.mine), theirs: text(sides.theirs) }
        : { name, kind, mine: text(app) };
    });
  return [...found.map(({ conflict }) => conflict), ...others];
}

async function openSides(file: string, kind: MergeKind): Promise<Sides | undefined> {
  const names = SIDES[kind];
  const repository = new Repository(dirname(file));
  const [mine, theirs] = [await repository.commitOf('HEAD'), names && (await repository.commitOf(names.theirs))];
  if (!mine || !theirs) return undefined;
  const base = names?.base ? await repository.commitOf(names.base) : await repository.forkOf(mine, theirs);
  const open = (commit: string): Promise<OpenApp> =>
    openRevision(repository, commit, basename(file), { mayHaveMoved: false });
  return base ? { base: await open(base), mine: await open(mine), theirs: await open(theirs) } : undefined;
}

/** Where Mendix's own merge has marked units, it has joined the changes to all others. */
function changedOnBothSides(
  { base, mine, theirs }: Sides,
  markedUnits: string[],
): { conflict: Conflict; unitId: string }[] {
  const keyOf = ({ kind, name, previousName }: Change): string => `${kind} ${previousName ?? name}`;
  const editsOf = (side: OpenApp, since: OpenApp = base): Change[] =>
    diffApps(since, side).changes.filter(({ followsRename }) => !followsRename);
  const theirEdits = new Map(editsOf(theirs).map((change) => [keyOf(change), change]));
  let between: Change[] | undefined;
  // Two edits can read the same and still differ, in a secret or an image.
  const differs = ({ kind, name }: Change): boolean => {
    between ??= editsOf(theirs, mine);
    return between.some((change) => change.kind === kind && change.name === name);
  };
  return editsOf(mine).flatMap((myEdit) => {
    const theirEdit = theirEdits.get(keyOf(myEdit));
    if (!theirEdit || (theirEdit.text === myEdit.text && !differs(theirEdit))) return [];
    const { kind, name, previousName = name } = myEdit;
    const unitId = (base.model.find(previousName, kind) ?? mine.model.find(name, kind))?.unitId ?? '';
    if (markedUnits.length > 0 && !markedUnits.includes(unitId)) return [];
    const conflict: Conflict = {
      name: previousName,
      kind,
      base: textIn(base, previousName, kind),
      mine: textIn(mine, name, kind),
      theirs: textIn(theirs, theirEdit.name, kind),
      mineDiff: myEdit.text,
      theirsDiff: theirEdit.text,
    };
    return { conflict, unitId };
  });
}

function textIn({ model }: OpenApp, name: string, kind: string): string | null {
  const element = model.find(name, kind);
  return element ? describe(model, element, { canonicalOrder: true }).text : null;
}
