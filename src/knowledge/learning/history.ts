import { type EarlierVersion, type Entry, type EntryText, isSameText, textOf, versionOf } from './entry.ts';
import { maskEntry } from './entry-secrets.ts';

/** How a copy of an entry, as an export has it, relates to the entry that the store holds. */
export type Relation = 'same' | 'behind' | 'ahead' | 'edited' | 'diverged';

/** A copy may have been masked on its way, and is no other version for that. */
export function saysTheSame(copy: EntryText, held: EntryText): boolean {
  return isSameText(copy, held) || isSameText(copy, maskEntry(textOf(held)));
}

export function relationOf(copy: Entry, held: Entry): Relation {
  if (saysTheSame(copy, held)) return 'same';
  // Only an editor changes the text and leaves the date.
  if (copy.updated_at === held.updated_at) return 'edited';
  const isBehind = held.history.some((version) => saysTheSame(copy, version));
  const isAhead = copy.history.some((version) => saysTheSame(version, held));
  if (isBehind && isAhead) return copy.updated_at > held.updated_at ? 'ahead' : 'behind';
  if (isBehind) return 'behind';
  return isAhead ? 'ahead' : 'diverged';
}

/** The entry's history with those of `others` that it lacks, oldest first. */
export function mergedHistory(entry: Entry, others: EarlierVersion[]): EarlierVersion[] {
  const known = [versionOf(entry), ...entry.history];
  const added = others.filter(
    (other) =>
      !known.some(
        (version) => version.updated_at === other.updated_at && version.id === other.id && saysTheSame(other, version),
      ),
  );
  if (added.length === 0) return entry.history;
  return [...entry.history, ...added].sort((a, b) => a.updated_at.localeCompare(b.updated_at));
}
