// Which known name a wrong one is a slip for. A name that is merely similar, as Inactive is to Active, means something else.
import { editDistance, isSameName } from '../../platform/nearest.ts';

/** A choice among several would be a guess. */
export function onlyOne<Item>(items: Item[]): Item[] {
  return items.length === 1 ? items : [];
}

/** The one name that is plainly meant, or none. */
export function meantNames(wrong: string, known: Iterable<string>): string[] {
  const names = [...new Set(known)];
  if (names.includes(wrong)) return [wrong];
  const same = names.filter((name) => isSameName(name, wrong));
  if (same.length > 0) return onlyOne(same);
  const within = (edits: number): string[] =>
    names.filter((name) => isMisspelt(wrong.toLowerCase(), name.toLowerCase(), edits));
  const slips = within(1);
  return onlyOne(slips.length > 0 ? slips : within(2));
}

/** Only a longer name that starts alike may be two keystrokes off. Names that differ in a number are different names. */
function isMisspelt(wrong: string, name: string, edits: number): boolean {
  const length = Math.max(wrong.length, name.length);
  const limit = length >= 6 && wrong.slice(0, 2) === name.slice(0, 2) ? edits : 1;
  if (length < 4 || editDistance(wrong, name, limit) > limit) return false;
  return wrong.replace(/\D/g, '') === name.replace(/\D/g, '');
}
