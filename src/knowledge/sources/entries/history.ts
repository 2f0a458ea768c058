import { type EarlierVersion, type Entry, type EntryText, textOf, versionOf } from '../../model/entry.ts';
import { maskEntry } from '../../model/entry-secrets.ts';

/** How a copy of an entry, as an export has it, relates to the entry that the store holds. */
export type Relation = 'same' | 'behind' | 'ahead' | 'edited' | 'diverged';

const keyOf = (text: EntryText): string => JSON.stringify(textOf(text));

/** A copy may have been masked on its way, and is no other version for that. */
function keysOf(held: EntryText): string[] {
  return [keyOf(held), keyOf(maskEntry(textOf(held)))];
}

export function saysTheSame(copy: EntryText, held: EntryText): boolean {
  return keysOf(held).includes(keyOf(copy));
}

export function isInHistory(copy: EntryText, held: Entry): boolean {
  return held.history.flatMap(keysOf).includes(keyOf(copy));
}

export function relationOf(copy: Entry, held: Entry): Relation {
  const heldKeys = keysOf(held);
  if (heldKeys.includes(keyOf(copy))) return 'same';
  // Only an editor changes the text and leaves the date.
  if (copy.updated_at === held.updated_at) return 'edited';
  const isBehind = isInHistory(copy, held);
  const isAhead = copy.history.some((version) => heldKeys.includes(keyOf(version)));
  if (isBehind && isAhead) return copy.updated_at > held.updated_at ? 'ahead' : 'behind';
  if (isBehind) return 'behind';
  return isAhead ? 'ahead' : 'diverged';
}

/** The entry's history with those of `others` that it lacks, oldest first. */
export function mergedHistory(entry: Entry, others: EarlierVersion[]): EarlierVersion[] {
  if (others.length === 0) return entry.history;
  const dated = ({ updated_at, id }: EarlierVersion, key: string): string => `${updated_at} ${id} ${key}`;
  const known = new Set(
    [versionOf(entry), ...entry.history].flatMap((version) => keysOf(version).map((key) => dated(version, key))),
  );
  const added = others.filter((other) => !known.has(dated(other, keyOf(other))));
  if (added.length === 0) return entry.history;
  return [...entry.history, ...added].sort((a, b) => a.updated_at.localeCompare(b.updated_at));
}
