import type { Embedder } from '../../embedding/embedder.ts';
import { unit } from '../../embedding/unit.ts';
import { messageOf } from '../../platform/errors.ts';
import { log } from '../../platform/log.ts';
import type { Corpus } from '../../search/corpus.ts';
import type { PassageVectors } from '../../search/vectors/passage-vectors.ts';
import type { DocumentMeta } from '../index/document-meta.ts';
import type { CodeIndex } from '../index/documents.ts';
import type { ChunkEmbeddings, CodeEmbeddings } from '../index/embeddings.ts';

/** Gives the cosine of each chunk with a query, or 0 where the chunk has no vector. */
export type CosineScorer = (corpus: Corpus<DocumentMeta>) => Float32Array;

/** How much of the centroid's direction is taken out of a query. */
const CENTROID_SHARE = 0.75;
/** With this many chunks half as much is taken out: the centroid of a few is their subject, not what they share. */
const FEW_CHUNKS = 20;

const centroids = new WeakMap<PassageVectors, Float32Array>();

/** Embeds a query with each embedder that has vectors to compare it with. Undefined when none has. */
export async function scorerFor(
  query: string,
  index: CodeIndex,
  { files, elements }: CodeEmbeddings,
): Promise<CosineScorer | undefined> {
  const vectorFor = (embeddings: ChunkEmbeddings): Promise<Float32Array | undefined> | undefined =>
    index.read((corpus) => embeddings.vectorsOf(corpus)?.count) ? embedQuery(embeddings.embedder, query) : undefined;
  const [forFiles, forElements] = await Promise.all([vectorFor(files), vectorFor(elements)]);
  if (!forFiles && !forElements) return undefined;
  return (corpus): Float32Array => {
    const cosines = new Float32Array(corpus.size);
    if (forFiles) files.vectorsOf(corpus)?.score(forFiles, cosines);
    if (forElements) {
      const vectors = elements.vectorsOf(corpus);
      vectors?.score(withoutCentroid(forElements, vectors), cosines);
    }
    return cosines;
  };
}

async function embedQuery(embedder: Embedder, query: string): Promise<Float32Array | undefined> {
  if (!embedder.isReady()) return undefined;
  try {
    return await embedder.embedQuery(query.replace(/(?<=[a-z])(?=[A-Z][a-z])|_/g, ' '));
  } catch (error) {
    log('warn', `This search does without the vectors of ${embedder.model}: ${messageOf(error)}`);
    return undefined;
  }
}

/**
 * A query without what all chunks have in common. In an app about tests everything is near a question about tests, and
 * the rest of the question has to decide.
 */
function withoutCentroid(query: Float32Array, vectors: PassageVectors): Float32Array {
  const centroid = centroids.get(vectors) ?? unit(vectors.sum());
  centroids.set(vectors, centroid);
  const projection = query.reduce((sum, value, at) => sum + value * (centroid[at] ?? 0), 0);
  const removed = (projection * CENTROID_SHARE * vectors.count) / (vectors.count + FEW_CHUNKS);
  return unit(query.map((value, at) => value - removed * (centroid[at] ?? 0)));
}
