import { unit } from '../../embedding/unit.ts';
import type { VectorIndex } from '../../search/vector-index.ts';
import type { VectorRows } from '../../search/vector-rows.ts';

/** How much of the common direction is taken out of a query. */
const STRENGTH = 0.75;
/** With this many chunks it is half as much: the mean of a few is what they say, not what they share. */
const FEW_CHUNKS = 20;

const centroids = new WeakMap<VectorRows, Float32Array>();

/**
 * A query without what all the chunks have in common. In an app about tests everything is near a question about tests,
 * and the rest of the question has to decide.
 */
export function withoutCentroid(query: Float32Array, store: VectorIndex, known: VectorRows): Float32Array {
  const centroid = centroids.get(known) ?? unit(store.sum(known.rows));
  centroids.set(known, centroid);
  const along = query.reduce((sum, value, at) => sum + value * (centroid[at] ?? 0), 0);
  const taken = (along * STRENGTH * known.embedded) / (known.embedded + FEW_CHUNKS);
  return unit(query.map((value, at) => value - taken * (centroid[at] ?? 0)));
}
