/** Runs of at most `count` items that weigh at most `weight` together, unless a single item is heavier. */
export function batchesOf<Item>(
  items: readonly Item[],
  count: number,
  { weight, of }: { weight: number; of(item: Item): number } = { weight: 0, of: (): number => 0 },
): Item[][] {
  const batches: Item[][] = [];
  let load = 0;
  for (const item of items) {
    const last = batches.at(-1);
    const own = of(item);
    const fits = last !== undefined && last.length < count && load + own <= weight;
    if (fits) last.push(item);
    else batches.push([item]);
    load = fits ? load + own : own;
  }
  return batches;
}
