// The changes that can lose data when the runtime brings the database in line with the model.
import { guidOf } from '../decode/compare/elements.ts';
import type { App } from '../model/app.ts';
import { type Association, type Attribute, attributeTypeOf, type Entity } from '../model/domain.ts';
import { type Element, isKind } from '../model/elements.ts';
import { pairUp } from '../model/pairing.ts';
import type { Matching } from './changes.ts';

export interface DataLoss {
  /** As it was called before the change. */
  element: string;
  message: string;
}

const RECREATED = 'was deleted and made again under the same name, so the database drops what it held.';
/** The conversions that keep every value. */
const WIDENINGS: Record<string, string[]> = { Integer: ['Long', 'Decimal'], Long: ['Decimal'], AutoNumber: ['Long'] };

export function dataLosses(matching: Matching): DataLoss[] {
  const { pairs, removed, renames } = matching;
  const [before, after] = [matching.before.app, matching.after.app];
  const losses: DataLoss[] = [];
  const note = ({ qualifiedName }: Element, message: string | false | undefined): void => {
    if (message) losses.push({ element: qualifiedName, message });
  };
  for (const element of removed.filter((each) => !matching.after.cannotRead(each))) {
    if (isKind(element, 'entity') && hasTable(element, before)) note(element, 'is removed, with all its objects.');
    if (isKind(element, 'association') && isStored(element, before)) note(element, 'is removed, with all its links.');
  }
  for (const [was, is] of pairs) {
    if (isKind(was, 'entity') && isKind(is, 'entity') && hasTable(was, before)) {
      const whole = entityLoss(was, is, after, renames);
      note(was, whole);
      if (whole) continue;
      note(was, systemMemberLoss(was, is, after));
      for (const [attribute, message] of attributeLosses(was, is, renames)) note(attribute, message);
    } else if (isKind(was, 'association') && isKind(is, 'association') && isStored(was, before)) {
      note(was, associationLoss(was, is, renames));
    } else if (was.kind === 'enumeration') {
      const messages = valueLosses(before.partsOf(was), after.partsOf(is));
      if (messages.length > 0 && isInDatabase(was, before)) for (const message of messages) note(was, message);
    }
  }
  return losses;
}

function hasTable({ qualifiedName, source }: Entity, { domain }: App): boolean {
  return !source && domain.isPersistable(qualifiedName) !== false;
}

function isStored({ from }: Association, app: App): boolean {
  const owner = app.domain.entities.get(from);
  return owner !== undefined && hasTable(owner, app);
}

function isInDatabase({ qualifiedName }: Element, app: App): boolean {
  return app
    .ofKind('attribute')
    .some((each) => each.enumeration === qualifiedName && !each.calculatedBy && hasTable(each.owner, app));
}

/** The database knows tables and columns by a GUID, not by their names. */
function isRecreated(was: Element, is: Element): boolean {
  return guidOf(was) !== '' && guidOf(is) !== '' && guidOf(was) !== guidOf(is);
}

function isSame(was: string | undefined, is: string | undefined, renames: Matching['renames']): boolean {
  return (renames.get(was ?? '') ?? was) === is;
}

function entityLoss(was: Entity, is: Entity, after: App, renames: Matching['renames']): string | false {
  if (isRecreated(was, is)) return RECREATED;
  if (!hasTable(is, after)) return 'is no longer persistable, so its objects are dropped.';
  if (!was.generalization || isSame(was.generalization, is.generalization, renames)) return false;
  return `no longer specializes ${was.generalization}, so its objects can lose what they inherited.`;
}

function systemMemberLoss(was: Entity, is: Entity, { domain }: App): string | false {
  const kept = domain.lineage(is.qualifiedName).flatMap(({ systemMembers }) => systemMembers);
  const gone = was.systemMembers.filter((member) => !kept.includes(member));
  return gone.length > 0 && `no longer stores ${gone.join(', ')}, so those values are dropped.`;
}

function valueLosses(was: readonly Element[], is: readonly Element[]): string[] {
  const isKept = ({ name }: Element): boolean => is.some((value) => value.name === name);
  const gone = was.filter((value) => !isKept(value)).map(({ name }) => name);
  const passedOn = pairUp(was, is, [({ id }): string => id])
    .pairs.filter(([old, now]) => old.name !== now.name && isKept(old))
    .map(([{ name }]) => name);
  const loss = (names: string[], what: string, result: string): string[] =>
    names.length > 0 ? [`${what} ${names.join(', ')}. Values are stored by name, so objects with one ${result}.`] : [];
  return [
    ...loss(gone, 'no longer has', 'lose it'),
    ...loss(passedOn, 'now has other values under the names', 'change their meaning'),
  ];
}

function attributeLosses(was: Entity, is: Entity, renames: Matching['renames']): [Attribute, string | false][] {
  const stored = was.attributes.filter(({ calculatedBy }) => !calculatedBy);
  const { pairs, removed } = pairUp(stored, is.attributes, [
    guidOf,
    ({ id }): string => id,
    ({ name }): string => name,
  ]);
  return [
    ...removed.map((attribute): [Attribute, string] => [attribute, 'is removed, with its values.']),
    ...pairs.map(([old, now]): [Attribute, string | false] => [old, attributeLoss(old, now, renames)]),
  ];
}

function attributeLoss(was: Attribute, is: Attribute, renames: Matching['renames']): string | false {
  if (isRecreated(was, is)) return RECREATED;
  if (is.calculatedBy) return 'is now calculated, so its stored values are dropped.';
  if (was.type !== is.type || !isSame(was.enumeration, is.enumeration, renames)) {
    const isWidened = Object.hasOwn(WIDENINGS, was.type) && WIDENINGS[was.type]?.includes(is.type);
    return (
      !isWidened && `goes from ${attributeTypeOf(was)} to ${attributeTypeOf(is)}, which not every value may survive.`
    );
  }
  const isShortened =
    was.length !== undefined && Boolean(is.length) && (was.length === 0 || (is.length ?? 0) < was.length);
  return isShortened && `is cut from ${was.length || 'unlimited'} to ${is.length} characters.`;
}

function associationLoss(was: Association, is: Association, renames: Matching['renames']): string | false {
  if (isRecreated(was, is)) return RECREATED;
  if (!isSame(was.from, is.from, renames) || !isSame(was.to, is.to, renames)) {
    return `now joins ${is.from} to ${is.to}, so its links can be dropped.`;
  }
  const isNarrowed =
    is.type === 'Reference' && (was.type !== is.type || (is.ownership === 'Both' && was.ownership !== 'Both'));
  if (isNarrowed) return 'allows fewer links for each object, so the others are dropped.';
  const end = (['from', 'to'] as const).find(
    (side) => is.onDelete[side].kind === 'cascade' && was.onDelete[side].kind !== 'cascade',
  );
  return (
    end !== undefined && `now makes deleting a ${is[end]} delete its ${end === 'from' ? is.to : is.from} objects too.`
  );
}
