import { groupBy } from '../../platform/groups.ts';

export interface Pairing<Item> {
  /** In the order of the later side. */
  pairs: [before: Item, after: Item][];
  removed: Item[];
  added: Item[];
}

/** Finds each item's counterpart by the first key that gives it one. An empty key matches nothing. */
export function pairUp<Item>(
  before: readonly Item[],
  after: readonly Item[],
  keys: readonly ((item: Item) => string)[],
): Pairing<Item> {
  const unpaired = new Set(before);
  const partners = new Map<Item, Item>();
  for (const keyOf of keys) {
    if (unpaired.size === 0 || partners.size === after.length) break;
    const waiting = groupBy(unpaired, keyOf);
    waiting.delete('');
    for (const item of after) {
      const partner = partners.has(item) ? undefined : waiting.get(keyOf(item))?.shift();
      if (partner === undefined) continue;
      partners.set(item, partner);
      unpaired.delete(partner);
    }
  }
  return {
    pairs: after.flatMap((item): [Item, Item][] => {
      const partner = partners.get(item);
      return partner === undefined ? [] : [[partner, item]];
    }),
    removed: [...unpaired],
    added: after.filter((item) => !partners.has(item)),
  };
}
