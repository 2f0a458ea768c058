import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { analyze } from '../../src/search/analyzer.ts';
import { Corpus } from '../../src/search/corpus.ts';
import { VectorStore } from '../../src/search/vectors/vector-store.ts';
import { tempFolder } from '../support/folders.ts';

const unit = (values) => Float32Array.from(values, (value) => value / Math.hypot(...values));
const newPath = () => join(tempFolder(), 'vectors.db');

/** One document, whose passages have these text hashes. */
function corpusOf(hashes: number[]) {
  const corpus = new Corpus();
  corpus.append({
    ...analyze(hashes.map(() => ({ fields: {}, embedded: '' }))),
    textHashes: Float64Array.from(hashes),
    documents: [{ key: 'all', count: hashes.length }],
    removed: [],
  });
  return corpus;
}

function cosines(store: VectorStore, hashes: number[], query: Float32Array) {
  store.refresh();
  return store.vectorsOf(corpusOf(hashes)).score(query, new Float32Array(hashes.length));
}

describe('the vector store', () => {
  it.each([384, 40])('equals a Float32 scan at %i dimensions', (dimensions) => {
    const values = fc.array(fc.integer({ min: -1000, max: 1000 }), { minLength: dimensions, maxLength: dimensions });
    const [query, ...distinct] = fc.sample(values, 51).map(unit);
    const vectors = Array.from({ length: 5000 }, (_, row) => distinct[row % distinct.length]);
    const store = new VectorStore(newPath(), dimensions);
    store.add(new Map(vectors.entries()));
    const found = cosines(store, [...vectors.keys()], query);
    const errors = vectors.map(
      (vector, hash) => found[hash] - vector.reduce((sum, value, at) => sum + value * query[at], 0),
    );
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.005);
  });

  it('refuses a vector of zeros or of another length', () => {
    const store = new VectorStore(newPath(), 2);
    expect(() => store.add(new Map([[1, new Float32Array(2)]]))).toThrow(/unusable vector/);
    expect(() => store.add(new Map([[1, unit([1, 2, 3])]]))).toThrow(/unusable vector/);
  });

  it('drops unused vectors once they are the most, and another process follows', () => {
    const path = newPath();
    const [writer, reader] = [new VectorStore(path, 2), new VectorStore(path, 2)];
    const hashes = [...Array(3000).keys()];
    writer.add(new Map(hashes.map((hash) => [hash, unit([1, hash])])));
    reader.refresh();
    writer.prune(corpusOf(hashes.slice(0, 2000)));
    reader.refresh();
    expect(reader.has(2999)).toBe(true);
    writer.prune(corpusOf([1]));
    expect([...cosines(reader, [2999, 1], unit([1, 1]))]).toEqual([0, expect.closeTo(1, 2)]);
  });
});
