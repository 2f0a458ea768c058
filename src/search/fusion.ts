export interface Ranking<Item> {
  /** Best first. */
  items: Item[];
  weight: number;
}

/** Reciprocal rank fusion: an item gets `weight / (damping + rank)` from each ranking that holds it. Best first. */
export function fuse<Item>(rankings: Ranking<Item>[], damping: number): { item: Item; score: number }[] {
  const scores = new Map<Item, number>();
  for (const { items, weight } of rankings) {
    if (weight === 0) continue;
    for (const [index, item] of items.entries())
      scores.set(item, (scores.get(item) ?? 0) + weight / (damping + index + 1));
  }
  return [...scores].map(([item, score]) => ({ item, score })).sort((a, b) => b.score - a.score);
}

/** The places of the `count` highest scores above zero, highest first. */
export function highest(scores: Float32Array, count: number): number[] {
  const places: number[] = [];
  let floor = 0;
  for (let place = 0; place < scores.length; place++) {
    const score = scores[place] ?? 0;
    if (score <= floor) continue;
    let at = Math.min(places.length, count - 1);
    for (; at > 0 && (scores[places[at - 1] ?? 0] ?? 0) < score; at--) places[at] = places[at - 1] ?? 0;
    places[at] = place;
    if (places.length === count) floor = scores[places[count - 1] ?? 0] ?? 0;
  }
  return places;
}
